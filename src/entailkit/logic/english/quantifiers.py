"""How English spells its quantifiers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from math import inf

from entailkit.logic.calculus.quantifiers import (
    ALL,
    HALF,
    MANY,
    MOST,
    NEARLY_ALL,
    NONE,
    SEVERAL,
    SOME,
    Quantifier,
    counting,
)
from entailkit.logic.calculus.relations import DOWN, FLAT, UP
from entailkit.logic.english.numerals import read_number


def _vague(names: str, restrictor: int, scope: int, low: int, high: int) -> dict[str, Quantifier]:
    spellings = names.split(", ")
    return dict.fromkeys(spellings, Quantifier(spellings[0], restrictor, scope, share=(low, high)))


QUANTIFIERS: dict[str, Quantifier] = {
    **_vague("all, every, each, each and every, every single, every one", DOWN, UP, ALL, ALL),
    **_vague("some, a, an, any, a single, a little, a bit of, a certain", UP, UP, SOME, ALL),
    **_vague("several, a few, a number of, various, multiple, a handful of", UP, UP, SEVERAL, ALL),
    **_vague(
        "many, much, a lot of, lots of, plenty of, numerous, a great many, a great deal of, "
        "a large number of, quite a few, countless",
        *(UP, UP, MANY, ALL),
    ),
    **_vague("half, at least half", FLAT, UP, HALF, ALL),
    **_vague(
        "most, more than half, over half, the majority of, a majority of", FLAT, UP, MOST, ALL
    ),
    **_vague(
        "almost all, almost every, nearly all, nearly every, virtually all, virtually every",
        *(FLAT, UP, NEARLY_ALL, ALL),
    ),
    **_vague("no, none, not a single, not one, not any, zero", DOWN, DOWN, NONE, NONE),
    **_vague("few, not many, not much", DOWN, DOWN, NONE, SEVERAL),
    **_vague(
        "very few, very little, hardly any, scarcely any, barely any, almost no, almost none",
        *(DOWN, DOWN, NONE, SOME),
    ),
    **_vague("only a few, just a few", FLAT, DOWN, SOME, SEVERAL),
    **_vague("less than half, fewer than half, a minority of", FLAT, DOWN, NONE, MANY),
    **_vague("at most half, no more than half", FLAT, DOWN, NONE, HALF),
    **_vague("exactly half", FLAT, FLAT, HALF, HALF),
    **_vague("not all, not every, not each", UP, DOWN, NONE, NEARLY_ALL),
    **_vague("some but not all, only some", UP, FLAT, SOME, NEARLY_ALL),
    "a couple of": Quantifier("2", UP, UP, (2, inf), number=2),
    "a pair of": Quantifier("2", UP, UP, (2, inf), number=2),
    "dozens of": Quantifier("dozens of", UP, UP, (24, inf), (MANY, ALL)),
    "hundreds of": Quantifier("hundreds of", UP, UP, (200, inf), (MANY, ALL)),
    "thousands of": Quantifier("thousands of", UP, UP, (2e3, inf), (MANY, ALL)),
    "millions of": Quantifier("millions of", UP, UP, (2e6, inf), (MANY, ALL)),
    # These three take it as given that there are just two.
    "both": Quantifier("both", FLAT, UP, (2, 2), gradable=False),
    "either": Quantifier("either", FLAT, UP, (1, 2), gradable=False),
    "neither": Quantifier("neither", FLAT, DOWN, (0, 0), gradable=False),
}
_LONGEST = max(len(name.split()) for name in QUANTIFIERS)
_BOUNDS = {
    spelling: spellings.split(", ")[0]
    for spellings in (
        "at least, no less than, no fewer than, not less than, not fewer than, a minimum of",
        "more than, over, greater than, in excess of",
        "at most, no more than, not more than, up to, a maximum of",
        "fewer than, less than, under",
        "exactly, precisely, just, only",
        "about, around, roughly, approximately",
        "almost, nearly",
        "all but",
        "between",
    )
    for spelling in spellings.split(", ")
}
CURRENCIES = {"$": "dollar", "£": "pound", "€": "euro"}
_BOUNDS_AFTER = {"or more": "at least", "or fewer": "at most", "or less": "at most"}
FIRST_WORDS = frozenset(name.split()[0] for name in (*QUANTIFIERS, *_BOUNDS))


def _read_counting(words: Sequence[str]) -> tuple[Quantifier, int] | None:
    for length in (3, 2, 1, 0):
        bound = _BOUNDS.get(" ".join(words[:length])) if length else ""
        priced = bool(bound) and not CURRENCIES.keys().isdisjoint(words[length : length + 1])
        if bound is None or not (found := read_number(words, length + priced)):
            continue
        number, end = found
        if bound == "between":
            if words[end : end + 1] != ["and"] or not (upper := read_number(words, end + 1)):
                return None
            name = f"between {number:.15g} and {upper[0]:.15g}"
            return Quantifier(name, FLAT, FLAT, (number, upper[0]), number=number), upper[1]
        if not bound and (after := _BOUNDS_AFTER.get(" ".join(words[end : end + 2]))):
            bound, end = after, end + 2
        return counting(bound, number), end
    return None


def read_quantifier(words: Sequence[str]) -> tuple[Quantifier, int] | None:
    """The quantifier that the words begin with, and how many words it takes, with any "of the".

    >>> quantifier, length = read_quantifier("At least three of the dogs".split())
    >>> quantifier.name, length
    ('at least 3', 5)
    """
    words = [word.lower() for word in words[:24]]
    found = _read_counting(words) if words[:1] != ["zero"] else None
    for length in range(min(_LONGEST, len(words)), found[1] if found else 0, -1):
        if quantifier := QUANTIFIERS.get(" ".join(words[:length])):
            found = quantifier, length
            break
    if found is None:
        return None
    quantifier, end = found
    if quantifier.name in ("all", "both") and (number := read_number(words, end)):
        name = f"all {number[0]:.15g}"
        quantifier, end = replace(QUANTIFIERS["all"], name=name, count=(number[0],) * 2), number[1]
    if words[end : end + 1] == ["of"]:
        end += 1
    if words[end : end + 1] == ["the"] and words[end - 1] in ("of", "all", "both", "half"):
        end += 1
    return quantifier, end
