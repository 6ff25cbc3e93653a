"""Whether two words may stand for one another in a rewording, whatever their classes."""

from __future__ import annotations

from functools import cache, lru_cache
from typing import NamedTuple

from entailkit.documents.comparison import wording
from entailkit.documents.terms import key_of
from entailkit.lexicon.senses import entry, linked

_SHORTEST_STEM, _LONGEST_ENDING = 5, 2
_KEY_LENGTH = 7


class _Senses(NamedTuple):
    """`own` includes what is derived from the word, and `above` is one step broader."""

    own: frozenset[int]
    above: frozenset[int]
    opposite: frozenset[int]


@lru_cache(8_000)
def _senses(word: str) -> _Senses:
    entries = [found for word_class in "nvar" if (found := entry(word, word_class))]
    usual = {sense for found in entries for sense in found.usual}
    own = linked(usual, "derived").union(*([*found.possible, *found.leading] for found in entries))
    above = linked(usual, "hypernym") | linked(usual, "similar")
    return _Senses(own, above, linked(own, "antonym"))


def loose_keys(keys: frozenset[str]) -> frozenset[str]:
    """The keys, with one for each group of akin words, and for "subcontract" and its like."""
    return frozenset(_akin_keys().get(key, key)[:_KEY_LENGTH] for key in keys)


@cache
def _akin_keys() -> dict[str, str]:
    return {key_of(word): key_of(head) for (word,), head in wording.AKIN.items()}


def are_opposed(one: str, other: str) -> bool:
    return not _senses(one).opposite.isdisjoint(_senses(other).own)


def are_akin(one: str, other: str) -> bool:
    """As "vendor" is to "seller", "ownership" to "own", and "photograph" to "picture"."""
    if wording.AKIN.get((one,), one) == wording.AKIN.get((other,), other):
        return True
    shorter, longer = sorted((one, other), key=len)
    stem = max(_SHORTEST_STEM, len(shorter) - _LONGEST_ENDING)
    if len(shorter) >= stem and longer.startswith(shorter[:stem]):
        return True
    ours, theirs = _senses(one), _senses(other)
    return bool(ours.own & theirs.own or ours.own & theirs.above or theirs.own & ours.above)
