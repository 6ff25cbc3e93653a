"""Dates and times with missing parts, as sets of moments. Every scale counts in days."""

from __future__ import annotations

from calendar import monthrange
from collections.abc import Iterator, Sequence
from datetime import date
from fractions import Fraction
from functools import lru_cache
from math import inf
from typing import NamedTuple

from entailkit.logic.calculus import amounts
from entailkit.logic.calculus.amounts import Amount, Reading, View
from entailkit.logic.calculus.intervals import NOTHING, Interval

DATE, YEARLY, MONTHLY, WEEKLY, CLOCK = "date", "time of year", "day of month", "weekday", "clock"
CYCLES = {YEARLY: 366, MONTHLY: 31, WEEKLY: 7, CLOCK: 1}
_LEAP_YEAR = 2000


class Moment(NamedTuple):
    """`weekday` counts from Sunday as 0, and `clock` is a share of the day.

    A decade or century has its first `year` and the number of `years`.
    """

    year: int | None = None
    month: int | None = None
    day: int | None = None
    weekday: int | None = None
    clock: Fraction | None = None
    quarter: int | None = None
    years: int = 1
    zone: str = ""

    @property
    def exists(self) -> bool:
        if self.month is None:
            return self.day is None or (self.year is None and 1 <= self.day <= 31)
        if not 1 <= self.month <= 12:
            return False
        if self.day is None:
            return True
        if not 1 <= self.day <= monthrange(self.year or _LEAP_YEAR, self.month)[1]:
            return False
        return self.year is None or self.weekday in (None, self._true_weekday())

    def _true_weekday(self) -> int | None:
        if self.year and self.month and self.day:
            return date(self.year, self.month, self.day).isoweekday() % 7
        return self.weekday

    def _days(self, start: int, count: int = 1) -> Interval:
        if self.clock is not None:
            return Interval.closed(start + self.clock, start + self.clock)
        return Interval(Fraction(start), Fraction(start + count), has_low=True)

    def _in_year(self, year: int, origin: int = 0) -> Interval:
        first, last = self.month or 1, self.month or 12
        if self.quarter:
            first, last = 3 * self.quarter - 2, 3 * self.quarter
        start = date(year, first, self.day or 1).toordinal()
        year += self.years - 1
        end = date(year, last, self.day or monthrange(year, last)[1]).toordinal()
        return self._days(start - origin, end - start + 1)

    def places(self) -> Iterator[tuple[str, Interval]]:
        """Where this lies on each scale that it tells of, the most telling first."""
        if self.year:
            yield DATE, self._in_year(self.year)
        if self.month or self.quarter:
            yield YEARLY, self._in_year(_LEAP_YEAR, date(_LEAP_YEAR, 1, 1).toordinal())
        if self.day:
            yield MONTHLY, self._days(self.day - 1)
        if (weekday := self._true_weekday()) is not None:
            yield WEEKLY, self._days(weekday)
        if self.clock is not None:
            yield CLOCK, self._days(0)

    @property
    def proviso(self) -> str:
        """What its first scale leaves unsaid. A quarter may be of a financial year."""
        weekday = self.weekday is not None and self.day and not self.year
        return f"{self.zone}{'Q' * bool(self.quarter)}{self.weekday if weekday else ''}"


def _bounded(scale: str, place: Interval, bound: str) -> View:
    before = Interval(-inf, place.low)
    after = Interval(place.high, inf, has_low=not place.has_high)
    values = {
        amounts.LESS_THAN: before,
        amounts.AT_MOST: before.hull(place),
        amounts.MORE_THAN: after,
        amounts.AT_LEAST: after.hull(place),
    }.get(bound, place)
    view = View.exact(scale, values, cycle=CYCLES.get(scale, 0))
    length = place.ends[1] - place.ends[0]
    if bound == amounts.AT_MOST and length > 1:
        return view._replace(inner=before)  # "By 2030" may mean by its start.
    if bound == amounts.ABOUT:
        near = place.widened(2 * length or Fraction(1, 48))
        return view._replace(likely=near).guessed()._replace(inner=place)
    return view


def _with_proviso(views: Sequence[View], moment: Moment) -> Reading:
    if not moment.proviso:
        return tuple(views)
    own = views[0]._replace(scale=f"{views[0].scale} {moment.proviso}")
    if moment.quarter or moment.zone:
        return own, *(view.guessed() for view in views)
    return own, *(view._replace(defines=False) for view in views)


def _reading(moment: Moment, bound: str) -> Reading:
    (scale, place), *shadows = moment.places()
    views = [_bounded(scale, place, bound)]
    if bound == amounts.EXACTLY:
        views += [View.exact(name, days, False, CYCLES[name]) for name, days in shadows]
    if moment.years == 100:  # Centuries start in the year 0 or the year 1.
        wide = views[0].outer.widened(Fraction(366))
        views[0] = views[0]._replace(
            inner=views[0].inner.widened(Fraction(-366)), outer=wide, reach=wide
        )
    return _with_proviso(views, moment)


@lru_cache(2_000)  # Texts repeat their years and days, and exact fractions are slow.
def when(readings: tuple[Moment, ...], bound: str = amounts.EXACTLY) -> Amount:
    """The moments at, before or after one that may be read in several ways."""
    scale, _ = next(readings[0].places())
    views = tuple(_reading(moment, bound) for moment in readings)
    return Amount(scale, bound, views, bound != amounts.EXACTLY, moments=readings)


def stretch(first: Moment, last: Moment) -> Amount | None:
    """The moments from one to another, or None if they are not of one scale and in order."""
    (scale, start), (other_scale, end) = next(first.places()), next(last.places())
    cycle = CYCLES.get(scale, 0)
    wraps = end.low < start.low
    if scale != other_scale or (wraps and not cycle):
        return None
    if wraps:
        end = end.scaled(Fraction(1), Fraction(cycle))
    view = View.exact(scale, start.hull(end), cycle=cycle)
    if not start.is_point:  # The days or years named may themselves be left out.
        inner = Interval(start.high, end.low, has_low=True)
        view = view._replace(inner=NOTHING if inner.is_empty else inner)
    reading = _with_proviso([view.guessed() if wraps else view], last)
    return Amount(scale, amounts.BETWEEN, (reading,), True, moments=(first, last))
