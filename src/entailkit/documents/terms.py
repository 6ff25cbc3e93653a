"""The words that a text is searched by: stems, names and numbers. Needs no parser."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np
import snowballstemmer

from entailkit._runtime.once import once
from entailkit.lexicon.wordnet import WordNet
from entailkit.space import Space
from entailkit.syntax.usage import english_usage

_CACHED_WORDS = 50_000
_WORD = re.compile(
    r"\d+(?:,\d{3})*(?:\.\d+)?(?:(?:st|nd|rd|th|s)\b)?"
    # An accent may be a character of its own, as macOS writes it.
    r"|[^\W\d_]+(?:[\u0300-\u036f]+[^\W\d_]*)*(?:['’][a-z]{1,2}\b)?"
)
_FUNCTION_WORDS = """a about additionally after all also although am an and another any are as at be
because been before being both but by can cannot could did do does during each either for from
furthermore had has have having he her hers herself him himself his how however i if in into is it
its itself may me might moreover must my neither no nor not of on one onto or other our ours over
overall s shall she should so some such than that the their theirs them themselves then there these
they this those though through thus to too under until up upon us very was we were what when where
whether which while who whom whose why will with within would yet you your yours"""
FUNCTION_WORDS = frozenset(_FUNCTION_WORDS.split())
_SMALL_NUMBERS = """zero one two three four five six seven eight nine ten eleven twelve thirteen
fourteen fifteen sixteen seventeen eighteen nineteen twenty"""
_TENS = "thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "third fourth fifth sixth seventh eighth ninth tenth"
_MONTHS = "january february march april june july august september october november december"
_DAYS = "monday tuesday wednesday thursday friday saturday sunday"
_DATE_WORDS = frozenset(f"{_MONTHS} {_DAYS}".split())
_SPELLINGS = (
    {word: str(value) for value, word in enumerate(_SMALL_NUMBERS.split())}
    | {word: str(10 * value) for value, word in enumerate(_TENS.split(), 3)}
    | {word: str(value) for value, word in enumerate(_ORDINALS.split(), 3)}
    | {month[:3]: month for month in _MONTHS.split()}
    | {"sept": "september"}
)


class Term(NamedTuple):
    """`key` is shared by a word's forms, and `weight` is its rarity in English."""

    key: str
    written: str
    kind: Literal["word", "name", "number", "date"]
    weight: float


def _plain(word: str) -> str:
    if not word.isascii():
        parts = unicodedata.normalize("NFKD", word.replace("’", "'"))
        word = "".join(part for part in parts if not unicodedata.combining(part))
    word = word.casefold()
    return "not" if word.endswith("n't") else word.partition("'")[0]


@lru_cache(_CACHED_WORDS)
def key_of(word: str) -> str:
    """What a word is indexed under. Empty for a function word.

    >>> [key_of(word) for word in ("Built", "buildings", "1,500.0", "twelve", "the")]
    ['build', 'build', '1500', '12', '']
    """
    word = _plain(word)
    if word in FUNCTION_WORDS:
        return ""
    word = _SPELLINGS.get(word, word)
    if word[:1].isdigit():
        whole, _, fraction = word.rstrip("stndrh").replace(",", "").partition(".")
        return f"{whole.lstrip('0') or 0}.{fraction.rstrip('0')}".rstrip(".")
    wordnet = WordNet.load()
    forms = wordnet.base_forms(word, "v") or wordnet.base_forms(word, "n") or [word]
    # A stemmer keeps state while it works, so threads cannot share one.
    return snowballstemmer.stemmer("english").stemWord(forms[0])


def words_of(text: str) -> list[str]:
    return _WORD.findall(text)


def keys_of(text: str) -> set[str]:
    return set(map(key_of, words_of(text))) - {""}


def terms_of(text: str) -> list[Term]:
    """The text's distinct terms, in order."""
    usage, found = english_usage(), dict[str, Term]()
    for word in words_of(text):
        key = key_of(word)
        if not key or key in found:
            continue
        plain = _plain(word)
        if key[0].isdigit():
            found[key] = Term(key, word, "number", 6.0)
            continue
        if _SPELLINGS.get(plain, plain).removesuffix("s") in _DATE_WORDS and word[0].isupper():
            found[key] = Term(key, word, "date", usage.idf(plain))
            continue
        # A capital alone makes no name: titles and a contract's defined terms have them too.
        named = word[0].isupper() and (plain in usage.cased or not any(_lemmas(plain).values()))
        found[key] = Term(key, word, "name" if named else "word", usage.idf(plain))
    return list(found.values())


def _lemmas(word: str) -> dict[str, list[str]]:
    return {word_class: WordNet.load().base_forms(word, word_class) for word_class in "nvar"}


def is_mostly_verb(word: str) -> bool:
    uses = {
        word_class: sum(sum(WordNet.load().tag_counts(lemma, word_class)) for lemma in lemmas)
        for word_class, lemmas in _lemmas(_plain(word)).items()
    }
    return 2 * uses["v"] > sum(uses.values())


@lru_cache(_CACHED_WORDS // 10)
def kindred_keys(word: str) -> frozenset[str]:
    """The keys of a word's synonyms and derived forms, in its commonest senses."""
    wordnet = WordNet.load()
    senses = [
        sense
        for word_class, lemmas in _lemmas(_plain(word)).items()
        for lemma in lemmas[:2]
        for sense in wordnet.senses(lemma, word_class)[:2]
    ]
    senses += [other for sense in senses for other in wordnet.related(sense, "derived")]
    words = {word for sense in senses for word in wordnet.words(sense) if word.isalpha()}
    return frozenset(map(key_of, words)) - {""}


@once
def _space() -> Space:
    return Space.load()


@lru_cache(_CACHED_WORDS)
def _row_of(word: str) -> str | None:
    return _space().find(word) if word.isalpha() else None


def unit_vectors(words: list[str]) -> np.ndarray:
    """A row for each word, from the shipped space. It is zero for a word that is not there."""
    rows = {n: row for n, word in enumerate(words) if (row := _row_of(_plain(word)))}
    vectors = np.zeros((len(words), _space().dimensions), np.float32)
    vectors[list(rows)] = _space().vectors(rows.values())
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
