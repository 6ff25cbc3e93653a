"""Quantifiers: their monotonicity, and how two of them relate over the same noun.

Each is a range of counts and a range on the vague scale from none to all. Nouns are taken to
name something, so all ⊨ some.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from math import inf

from entailkit.logic.calculus.relations import DOWN, FLAT, UP, Relation, inclusion

Range = tuple[float, float]
NONE, SOME, SEVERAL, MANY, HALF, MOST, NEARLY_ALL, ALL = range(8)
_ANY_COUNT, _ANY_SHARE = (0, inf), (NONE, ALL)
_JUST = 1e-6  # "More than 2" starts just above 2.
_ALSO_ENTAILS = {("both", "either"), ("both", "all")}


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

    @property
    def bare(self) -> bool:
        """Whether it is a number with no bound, such as "five"."""
        return self.name[0].isdigit()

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
        if lowest >= SOME:
            fewest = max(fewest, 1)
        if fewest > 0:
            lowest = max(lowest, SEVERAL if fewest >= 3 else SOME)
        if most == 0 or highest == NONE:
            most = highest = 0
        return (fewest, most), (lowest, highest)


def _within(inner: Range, outer: Range) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]


def _apart(first: Range, second: Range) -> bool:
    return first[1] < second[0] or second[1] < first[0]


def counting(bound: str, number: float) -> Quantifier:
    """The quantifier for a number after "at least", "exactly" and so on, or after nothing."""
    bound = bound or ("" if number else "exactly")
    name = f"{bound} {number:.15g}".strip()
    step = 1 if number == int(number) and number < 100 else _JUST
    if bound in ("about", "almost"):
        count = (0.9 * number, 1.1 * number if bound == "about" else number)
        return Quantifier(name, FLAT, FLAT, count, number=number)
    if bound == "all but":
        return Quantifier(name, FLAT, FLAT, share=(NONE, NEARLY_ALL), gradable=False)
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


def quantifier_relation(first: Quantifier, second: Quantifier) -> Relation | None:
    """How "`first` N VP" relates to "`second` N VP". None if neither settles the other.

    >>> quantifier_relation(counting("exactly", 3), counting("at least", 2)).name
    'FORWARD'
    """
    if first.excludes(second):
        return Relation.EXCLUSION
    return inclusion(first.entails(second), second.entails(first))
