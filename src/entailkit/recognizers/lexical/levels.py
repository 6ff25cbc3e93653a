"""Tell words and noun phrases from sentences, without a parser. In doubt it is a sentence."""

from __future__ import annotations

import re
from itertools import pairwise

from entailkit.logic.english.numerals import NUMBER_WORDS
from entailkit.logic.english.vocabulary import NUMBERED
from entailkit.logic.knowledge.taxonomy import is_unit
from entailkit.recognizers.lexical.chunks import (
    DEFINITE,
    MAX_NOUN_WORDS,
    Chunk,
    read_chunk,
    tokens_of,
)
from entailkit.recognizers.lexical.word_classes import class_shares, is_adjective, is_inflected
from entailkit.recognizers.verdict import Level

_MAX_WORDS = 9
_MARKUP = re.compile(r"[<>*&\r\n]")
_WORD = re.compile(r"[^\W\d_]\w*(?:['-]\w+)*")
_COUNT = re.compile(r"[a-z-]+|[0-9]+(?:,[0-9]{3})*")
_ONLY_IN_SENTENCES = frozenset(
    """
    i you he she it we they me him us them there who which is are was were am been has have had do
    does did would could should shall isn't aren't don't doesn't didn't someone somebody something
    everyone everybody everything nobody nothing anyone anybody anything
    """.split()  # noqa: SIM905
)
_NOT_MODIFIERS = DEFINITE | frozenset(
    """
    a an and or but not no never in on at of to by for with from into over under near as if than
    will can may must might all some every each
    """.split()  # noqa: SIM905
)
_UNMARKED_PLURALS = frozenset(("people", "police", "cattle", "fish", "sheep", "deer"))


def _is_clause(subject: str, verb: str) -> bool:
    """Whether two neighbours read as a noun and its verb. In doubt they do."""
    shares = class_shares(verb)
    if is_adjective(subject):  # Unless it is a gerund, as in "smoking kills".
        return subject.endswith("ing") and verb.endswith("s") and shares.get("v", 0) > 0.85
    plural = subject in _UNMARKED_PLURALS or is_inflected(subject, "n")
    if not shares:
        return plural or verb.endswith(("ed", "ing"))
    if plural or (subject.endswith("s") and not class_shares(subject)):
        return "v" in shares
    return shares.get("v", 0) > (0.15 if is_inflected(verb, "v") else 0.85)


def _is_noun_phrase(words: list[str], determined: bool) -> bool:
    *modifiers, head = words
    if len(words) > MAX_NOUN_WORDS or not _NOT_MODIFIERS.isdisjoint(modifiers):
        return False
    shares = class_shares(head)
    if shares and shares.get("n", 0) < (0.02 if modifiers or not is_inflected(head, "v") else 0.1):
        return False
    for word in modifiers:
        shares = class_shares(word)
        if not is_adjective(word) and shares and shares.get("n", 0) < (0.1 if determined else 0.3):
            return False
    return not any(_is_clause(first, second) for first, second in pairwise(words))


def _is_plural(noun: str) -> bool:
    return (
        noun in _UNMARKED_PLURALS or is_inflected(noun, "n") or (noun[-1] == "s" and len(noun) > 3)
    )


def _is_plain(chunk: Chunk) -> bool:
    """Whether it has nothing but words, and perhaps a count of things: no symbol, no measure."""
    if not all(map(_COUNT.fullmatch, chunk.determiner.split())):
        return False
    words = chunk.noun.split()
    number = chunk.quantifier.number if chunk.quantifier else None
    if number is not None and not words:
        return not any(map(str.isdigit, chunk.determiner))
    if number is not None and (
        any(map(is_unit, words)) or (number != 1 and not _is_plural(words[-1]))
    ):
        return False
    if not chunk.modifiers and class_shares(chunk.head):  # Such as "st. louis".
        return not chunk.head[0].isdigit()
    return all(
        before in NUMBERED and word.isdecimal()
        if word[0].isdigit()
        else _WORD.fullmatch(word) and word not in NUMBER_WORDS
        for before, word in pairwise(["", *words])
    )


def _has_named_subject(chunk: Chunk) -> bool:
    """As in "Frank left", where the name could pass for an adjective and the verb for a noun."""
    if chunk.determiner or not chunk.modifiers or not is_inflected(chunk.head, "v"):
        return False
    subject, verb = (token.word for token in chunk.tokens[-2:])
    past = not verb.endswith(("s", "ing"))
    return past and subject.istitle() and verb.islower()


def _has_past_verb(chunk: Chunk, text: str) -> bool:
    """As in "no native ate pork". One that may be a participle counts only before a full stop."""
    endings = ("s", "ing") if text.rstrip().endswith(".") else ("s", "ing", "ed", "n")
    return any(
        is_inflected(word, "v") and not word.endswith(endings) and class_shares(word)["v"] > 0.85
        for word in chunk.modifiers[1:]
    )


def _level_of(text: str) -> Level:
    words = text.split(maxsplit=_MAX_WORDS)
    if len(words) > _MAX_WORDS or _MARKUP.search(text.strip()):
        return "sentence"
    if len(words) > 1 and not _ONLY_IN_SENTENCES.isdisjoint(t.norm for t in tokens_of(text)):
        return "sentence"
    chunk = read_chunk(text)
    if not _is_plain(chunk) or _has_named_subject(chunk) or _has_past_verb(chunk, text):
        return "sentence"
    if chunk.is_word:
        return "word"
    if chunk.determiner == "not" and not chunk.modifiers:
        return "phrase"
    nominal = _is_noun_phrase([*chunk.modifiers, chunk.head], bool(chunk.determiner))
    return "phrase" if nominal and "'" not in chunk.noun else "sentence"


def find_level(premise: str, hypothesis: str) -> Level:
    """The higher of the two sides' levels.

    >>> find_level("ice cream", "food"), find_level("all dogs", "some dogs")
    ('word', 'phrase')
    >>> find_level("Some dogs bark", "dogs"), find_level("5 mg", "a dose")
    ('sentence', 'sentence')
    """
    if (first := _level_of(premise)) == "sentence":
        return first
    second = _level_of(hypothesis)
    return first if second == "word" else second
