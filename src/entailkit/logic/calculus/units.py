"""Units, and the amount that a number with a bound and a unit stands for."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from math import inf
from typing import NamedTuple

from entailkit.logic.calculus import amounts
from entailkit.logic.calculus.amounts import Amount, Reading, View, written
from entailkit.logic.calculus.intervals import EVERYTHING, NOTHING, Interval

_ONE = Fraction(1)
_MOST_ROUNDING = Fraction(1, 20)


class Unit(NamedTuple):
    """`sizes` are in the dimension's base unit: the likeliest, then any others that it may have.

    Units of one `family` have exact ratios, given by `multiple`, even where their sizes are vague.
    A word of several dimensions has one of its own, and the units that it may be as `senses`.
    """

    name: str
    dimension: str
    sizes: tuple[Fraction, ...] = (_ONE,)
    family: str = ""
    multiple: Fraction = _ONE
    offset: Fraction = Fraction(0)
    senses: tuple[Unit, ...] = ()

    def qualified(self, words: str) -> Unit:
        """A unit that compares only with those qualified alike, as by "per day"."""
        return self._replace(
            dimension=f"{self.dimension} {words}",
            senses=tuple(sense.qualified(words) for sense in self.senses),
        )

    def convert(self, value: Fraction, other: Unit) -> list[Fraction]:
        """What a value may be in another unit of the dimension, the likeliest first."""
        if self.family == other.family:
            return [value * self.multiple / other.multiple]
        return [
            (value * size + self.offset - other.offset) / theirs
            for size in self.sizes
            for theirs in other.sizes
        ]

    def conversion(self, value: Fraction, other: Unit) -> str:
        if self.dimension != other.dimension:
            return ""
        results = self.convert(value, other)
        if set(results) == {value}:
            return ""
        result = " to ".join(map(written, sorted({min(results), max(results)})))
        return f"{written(value)} {self.name} = {result} {other.name}"


def values_of(bound: str, value: Fraction) -> Interval:
    return {
        amounts.AT_LEAST: Interval(value, inf, has_low=True),
        amounts.MORE_THAN: Interval(value, inf),
        amounts.AT_MOST: Interval(-inf, value, has_high=True),
        amounts.LESS_THAN: Interval(-inf, value),
    }.get(bound, Interval.closed(value, value))


def _near(values: Interval, unit: Unit, side: int) -> View:
    """Near the values: on either side, or only below (-1) or above (1)."""
    size = max(map(abs, values.ends))
    # A temperature's zero is arbitrary, so a share of it is no measure of nearness.
    outer = values.widened(size / 2 + (5 if unit.offset or unit.senses else 0))
    outer = outer.hull(values.scaled(Fraction(2))) if size else EVERYTHING
    likely = values.widened(size / 10)
    if side:
        half = Interval(values.high, inf) if side > 0 else Interval(-inf, values.low)
        return View("", NOTHING, outer & half.hull(values), likely & half, outer)
    return View("", values, outer, likely, outer)


def _views(own: View, unit: Unit, rounding: Fraction) -> Iterator[View]:
    sets = own.inner, own.outer, own.likely, own.reach
    inner, outer, likely, reach = (each.scaled(unit.multiple) for each in sets)
    yield View(f"{unit.dimension} in {unit.family}", inner, outer, likely, reach)
    least, most = min(unit.sizes), max(unit.sizes)

    def hull(values: Interval) -> Interval:
        return values.scaled(least, unit.offset).hull(values.scaled(most, unit.offset))

    yield View(
        unit.dimension,
        own.inner.scaled(least, unit.offset) & own.inner.scaled(most, unit.offset),
        hull(own.outer),
        own.likely.scaled(unit.sizes[0], unit.offset),
        hull(own.reach.hull(own.outer.widened(rounding))),
    )
    for sense in unit.senses:
        yield from (view.guessed() for view in _views(own, sense, rounding))


@lru_cache(2_000)  # Exact fractions are slow, and texts repeat their small numbers.
def _reading(
    values: Interval, unit: Unit, bound: str, stated: bool, step: Fraction, side: int
) -> Reading:
    own = _near(values, unit, side) if bound == amounts.ABOUT else View.exact("", values)
    rounding = Fraction(0)
    if bound == amounts.EXACTLY and not stated:
        rounding = step / 2
        if not unit.offset:
            rounding = min(rounding, abs(values.ends[0]) * _MOST_ROUNDING)
        if step > 1:
            own = own._replace(reach=values.widened(rounding))
    return tuple(_views(own, unit, rounding))


def quantity(
    values: Interval,
    unit: Unit,
    bound: str = amounts.EXACTLY,
    *,
    stated: bool = False,
    step: Fraction = _ONE,
    side: int = 0,
) -> Amount:
    """`step` is the worth of the last digit written, which tells how a bare number was rounded.

    So 5 miles is not apart from 8 km, nor 1.5 million from 1,523,000.
    """
    reading = _reading(values, unit, bound, stated, step, side)
    return Amount(unit.dimension, bound, (reading,), stated, values, unit)
