"""Quantifiers: their monotonicity, and how two of them relate over the same noun.

Each is a range of counts and a range on the vague scale from none to all. Nouns are taken to
name something, so all ⊨ some.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf

from entailkit.logic.calculus.relations import DOWN, FLAT, UP, Relation, inclusion
from entailkit.logic.english.numerals import read_number

Range = tuple[float, float]
_NONE, _SOME, _SEVERAL, _MANY, _HALF, _MOST, _NEARLY_ALL, _ALL = range(8)
_ANY_COUNT, _ANY_SHARE = (0, inf), (_NONE, _ALL)
_JUST = 1e-6  # "More than 2" starts just above 2.


@dataclass(frozen=True, slots=True)
class Quantifier:
    """`restrictor` and `scope` are UP, DOWN or FLAT: the monotonicity in the noun and the rest.

    `name` is the same for synonyms. `count` and `share` are the ranges that make it true.
    One that is not `gradable` says more than its ranges, so they alone do not prove it.
    """

    name: str
    restrictor: int
    scope: int
    count: Range = _ANY_COUNT
    share: Range = _ANY_SHARE
    gradable: bool = True
    number: float | None = None

    def entails(self, other: Quantifier) -> bool:
        if self.name == other.name or (self.name, other.name) in _ALSO_ENTAILS:
            return True
        count, share = self._implied()
        return other.gradable and _within(count, other.count) and _within(share, other.share)

    def excludes(self, other: Quantifier) -> bool:
        if {self.name, other.name} == {"both", "not all"}:
            return True
        return any(map(_apart, self._implied(), other._implied()))

    def _implied(self) -> tuple[Range, Range]:
        (fewest, most), (lowest, highest) = self.count, self.share
        if lowest >= _SOME:
            fewest = max(fewest, 1)
        if fewest > 0:
            lowest = max(lowest, _SEVERAL if fewest >= 3 else _SOME)
        if most == 0 or highest == _NONE:
            most = highest = 0
        return (fewest, most), (lowest, highest)


def _within(inner: Range, outer: Range) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]


def _apart(first: Range, second: Range) -> bool:
    return first[1] < second[0] or second[1] < first[0]


def _vague(names: str, restrictor: int, scope: int, low: int, high: int) -> dict[str, Quantifier]:
    spellings = names.split(", ")
    return dict.fromkeys(spellings, Quantifier(spellings[0], restrictor, scope, share=(low, high)))


QUANTIFIERS: dict[str, Quantifier] = {
    **_vague("all, every, each, each and every, every single, every one", DOWN, UP, _ALL, _ALL),
    **_vague("some, a, an, any, a single, a little, a bit of, a certain", UP, UP, _SOME, _ALL),
    **_vague(
        "several, a few, a number of, various, multiple, a handful of", UP, UP, _SEVERAL, _ALL
    ),
    **_vague(
        "many, much, a lot of, lots of, plenty of, numerous, a great many, a great deal of, "
        "a large number of, quite a few, countless",
        *(UP, UP, _MANY, _ALL),
    ),
    **_vague("half, at least half", FLAT, UP, _HALF, _ALL),
    **_vague(
        "most, more than half, over half, the majority of, a majority of", FLAT, UP, _MOST, _ALL
    ),
    **_vague(
        "almost all, almost every, nearly all, nearly every, virtually all, virtually every",
        *(FLAT, UP, _NEARLY_ALL, _ALL),
    ),
    **_vague("no, none, not a single, not one, not any, zero", DOWN, DOWN, _NONE, _NONE),
    **_vague("few, not many, not much", DOWN, DOWN, _NONE, _SEVERAL),
    **_vague(
        "very few, very little, hardly any, scarcely any, barely any, almost no, almost none",
        *(DOWN, DOWN, _NONE, _SOME),
    ),
    **_vague("only a few, just a few", FLAT, DOWN, _SOME, _SEVERAL),
    **_vague("less than half, fewer than half, a minority of", FLAT, DOWN, _NONE, _MANY),
    **_vague("at most half, no more than half", FLAT, DOWN, _NONE, _HALF),
    **_vague("exactly half", FLAT, FLAT, _HALF, _HALF),
    **_vague("not all, not every, not each", UP, DOWN, _NONE, _NEARLY_ALL),
    **_vague("some but not all, only some", UP, FLAT, _SOME, _NEARLY_ALL),
    "a couple of": Quantifier("2", UP, UP, (2, inf), number=2),
    "a pair of": Quantifier("2", UP, UP, (2, inf), number=2),
    "dozens of": Quantifier("dozens of", UP, UP, (24, inf), (_MANY, _ALL)),
    "hundreds of": Quantifier("hundreds of", UP, UP, (200, inf), (_MANY, _ALL)),
    "thousands of": Quantifier("thousands of", UP, UP, (2e3, inf), (_MANY, _ALL)),
    "millions of": Quantifier("millions of", UP, UP, (2e6, inf), (_MANY, _ALL)),
    # These three take it as given that there are just two.
    "both": Quantifier("both", FLAT, UP, (2, 2), gradable=False),
    "either": Quantifier("either", FLAT, UP, (1, 2), gradable=False),
    "neither": Quantifier("neither", FLAT, DOWN, (0, 0), gradable=False),
}
_ALSO_ENTAILS = {("both", "either"), ("both", "all")}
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


def counting(bound: str, number: float) -> Quantifier:
    """The quantifier for a number after "at least", "exactly" and so on, or after nothing."""
    bound = bound or ("" if number else "exactly")
    name = f"{bound} {number:.15g}".strip()
    step = 1 if number == int(number) and number < 100 else _JUST
    if bound in ("about", "almost"):
        count = (0.9 * number, 1.1 * number if bound == "about" else number)
        return Quantifier(name, FLAT, FLAT, count, number=number)
    if bound == "all but":
        return Quantifier(name, FLAT, FLAT, share=(_NONE, _NEARLY_ALL), gradable=False)
    direction, count = {
        "": (UP, (number, inf)),
        "at least": (UP, (number, inf)),
        "more than": (UP, (number + step, inf)),
        "at most": (DOWN, (0, number)),
        "fewer than": (DOWN, (0, number - step)),
        "exactly": (FLAT, (number, number)),
    }[bound]
    return Quantifier(name, direction, direction, count, number=number)


def measuring(number: float) -> Quantifier:
    """Five dollars are not three dollars, though five dogs include three."""
    return replace(counting("exactly", number), restrictor=UP, scope=UP)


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


def quantifier_relation(first: Quantifier, second: Quantifier) -> Relation | None:
    """How "`first` N VP" relates to "`second` N VP". None if neither settles the other.

    >>> quantifier_relation(QUANTIFIERS["all"], QUANTIFIERS["some"]).name
    'FORWARD'
    """
    if first.excludes(second):
        return Relation.EXCLUSION
    return inclusion(first.entails(second), second.entails(first))
