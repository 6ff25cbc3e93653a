"""Tell words and noun phrases from sentences, and take a phrase apart, without a parser."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from entailkit.lexicon.wordnet import WORD_CLASSES, WordNet
from entailkit.logic.calculus.quantifiers import Quantifier, measuring
from entailkit.logic.calculus.relations import UP
from entailkit.logic.english.quantifiers import QUANTIFIERS, read_quantifier
from entailkit.logic.knowledge.taxonomy import is_unit
from entailkit.recognizers.verdict import Level

_MAX_WORDS, _MAX_NOUN_WORDS = 9, 4
_ROW_SUFFIX = re.compile(r"(?<=\w\w)-[njv](?=_|$)")
_WORD = re.compile(r"\w[\w.+/-]*")
_DEFINITE = frozenset("the this that these those my your his her its our their".split())  # noqa: SIM905
_ONLY_IN_SENTENCES = frozenset(
    """
    i you he she it we they me him us them there who which is are was were am been has have had do
    does did would could should shall isn't aren't don't doesn't didn't someone somebody something
    everyone everybody everything nobody nothing anyone anybody anything
    """.split()  # noqa: SIM905
)
_NOT_MODIFIERS = _DEFINITE | frozenset(
    """
    a an and or but not no never in on at of to by for with from into over under near as if than
    will can may must might all some every each
    """.split()  # noqa: SIM905
)
_UNMARKED_PLURALS = frozenset(("people", "police", "cattle", "fish", "sheep", "deer"))
DEGREE_WORDS = frozenset(("very", "really", "extremely", "quite"))


@dataclass(frozen=True)
class Phrase:
    """`head` is one word or a compound. `determiner` is the quantifier as it was written."""

    head: str
    modifiers: tuple[str, ...] = ()
    quantifier: Quantifier | None = None
    determiner: str = ""

    @property
    def noun(self) -> str:
        return " ".join((*self.modifiers, self.head)).strip()

    @property
    def text(self) -> str:
        return f"{self.determiner} {self.noun}".strip()

    @property
    def is_word(self) -> bool:
        return not self.modifiers and not (self.determiner and self.head)


@lru_cache(50_000)
def class_shares(word: str) -> dict[str, float]:
    """How a word's uses divide among its classes, by WordNet's counts. Empty if it is not there."""
    wordnet = WordNet.load()
    counts = {
        word_class: sum(sum(wordnet.tag_counts(form, word_class)) + 1 for form in forms)
        for word_class in WORD_CLASSES
        if (forms := wordnet.base_forms(word, word_class))
    }
    return {word_class: count / sum(counts.values()) for word_class, count in counts.items()}


def _inflected(word: str, word_class: str) -> bool:
    return any(form != word for form in WordNet.load().base_forms(word, word_class))


def _is_adjective(word: str) -> bool:
    shares = class_shares(word)
    participle = _inflected(word, "v") and not word.endswith("s")
    return word in DEGREE_WORDS or participle or shares.get("a", 0) > shares.get("n", 0) / 2


def _is_clause(subject: str, verb: str) -> bool:
    """Whether two neighbours read as a noun and its verb. In doubt they do."""
    shares = class_shares(verb)
    if _is_adjective(subject):  # Unless it is a gerund, as in "smoking kills".
        return subject.endswith("ing") and verb.endswith("s") and shares.get("v", 0) > 0.85
    plural = subject in _UNMARKED_PLURALS or _inflected(subject, "n")
    if not shares:
        return plural or verb.endswith(("ed", "ing"))
    if plural or (subject.endswith("s") and not class_shares(subject)):
        return "v" in shares
    return shares.get("v", 0) > (0.15 if _inflected(verb, "v") else 0.85)


def _is_noun_phrase(words: list[str], determined: bool) -> bool:
    *modifiers, head = words
    if len(words) > _MAX_NOUN_WORDS or not _NOT_MODIFIERS.isdisjoint(modifiers):
        return False
    shares = class_shares(head)
    if shares and shares.get("n", 0) < (0.02 if modifiers or not _inflected(head, "v") else 0.1):
        return False
    for word in modifiers:
        shares = class_shares(word)
        if not _is_adjective(word) and shares and shares.get("n", 0) < (0.1 if determined else 0.3):
            return False
    return not any(_is_clause(first, second) for first, second in pairwise(words))


def _is_compound(words: list[str]) -> bool:
    """Whether WordNet lists the words as one, with a meaning that is more than their sum."""
    wordnet, joined = WordNet.load(), " ".join(words)
    if not class_shares(joined):
        return False
    whole, head = (wordnet.base_forms(text, "n") for text in (joined, words[-1]))
    if not (whole and head and all(map(_is_adjective, words[:-1]))):
        return True
    # A big cat is an animal, as a cat is. A hot dog is not.
    kinds = {wordnet.lexicographer_file(wordnet.senses(f[0], "n")[0]) for f in (whole, head)}
    return len(kinds) == 2


def _words(text: str) -> list[str]:
    """Rows' names, such as `big-j_cat-n`, are read as their words."""
    return _ROW_SUFFIX.sub("", text.strip("\"'!? ")).replace("_", " ").split() or [text]


def _take_apart(words: list[str]) -> Phrase:
    quantifier, length = None, 0
    if words[0] in _DEFINITE and len(words) > 1:
        quantifier, length = Quantifier(words[0], UP, UP, (1, float("inf")), gradable=False), 1
    if found := read_quantifier(words):
        quantifier, length = found
    elif words[0] == "not" and len(words) > 1:
        quantifier, length = QUANTIFIERS["no"], 1 + (len(words) > 2 and words[1] in ("a", "an"))
    elif len(words) > 1 and _is_compound(words):
        return Phrase(" ".join(words))
    rest = words[length:]
    if quantifier and quantifier.name[0].isdigit() and len(rest) == 1 and is_unit(rest[0]):
        quantifier = measuring(quantifier.number or 0)
    starts = range(max(len(rest) - _MAX_NOUN_WORDS, 0), len(rest) - 1)
    start = next((start for start in starts if _is_compound(rest[start:])), len(rest) - 1)
    return Phrase(" ".join(rest[start:]), tuple(rest[:start]), quantifier, " ".join(words[:length]))


def read_phrase(text: str) -> Phrase:
    """Any text as a quantifier, modifiers and a head, whether or not it is a noun phrase.

    >>> phrase = read_phrase("at least three big dogs")
    >>> phrase.determiner, phrase.modifiers, phrase.head
    ('at least three', ('big',), 'dogs')
    """
    return _take_apart(_words(text))


def _level_of(words: list[str]) -> Level:
    if len(words) == 1:
        return "word"
    phrase = _take_apart(words)
    if phrase.is_word:
        return "word"
    if phrase.determiner == "not" and not phrase.modifiers:
        return "phrase"
    parts = [*phrase.modifiers, phrase.head]
    plain = all(_WORD.fullmatch(part) for part in phrase.modifiers) and "'" not in phrase.head
    return "phrase" if plain and _is_noun_phrase(parts, bool(phrase.determiner)) else "sentence"


def find_level(premise: str, hypothesis: str) -> Level:
    """The higher of the two sides' levels. Both have been through `plain_text`.

    >>> find_level("ice cream", "food"), find_level("all dogs", "some dogs")
    ('word', 'phrase')
    >>> find_level("some dogs bark", "dogs")
    'sentence'
    """
    for text in (premise, hypothesis):
        spaces = text.count(" ")
        if spaces >= _MAX_WORDS or (spaces and not _ONLY_IN_SENTENCES.isdisjoint(text.split())):
            return "sentence"
    if (first := _level_of(_words(premise))) == "sentence":
        return first
    second = _level_of(_words(hypothesis))
    return first if second == "word" else second
