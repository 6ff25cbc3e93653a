"""Intervals of the number line, with exact ends that are open or closed."""

from __future__ import annotations

from fractions import Fraction
from math import inf
from typing import NamedTuple

End = Fraction | float  # A float is only ever an infinity.


class Interval(NamedTuple):
    low: End = -inf
    high: End = inf
    has_low: bool = False
    has_high: bool = False

    @classmethod
    def closed(cls, low: End, high: End) -> Interval:
        return cls(low, high, low != -inf, high != inf)

    @property
    def is_empty(self) -> bool:
        return self.low > self.high or (self.low == self.high and not self.is_point)

    @property
    def is_point(self) -> bool:
        return self.low == self.high and self.has_low and self.has_high

    @property
    def ends(self) -> list[Fraction]:
        """The finite ends."""
        return [end for end in (self.low, self.high) if not isinstance(end, float)]

    def __and__(self, other: Interval) -> Interval:
        low, lacks_low = max((self.low, not self.has_low), (other.low, not other.has_low))
        high, has_high = min((self.high, self.has_high), (other.high, other.has_high))
        return Interval(low, high, not lacks_low, has_high)

    def hull(self, other: Interval) -> Interval:
        """The least interval that holds both."""
        if self.is_empty or other.is_empty:
            return other if self.is_empty else self
        low, lacks_low = min((self.low, not self.has_low), (other.low, not other.has_low))
        high, has_high = max((self.high, self.has_high), (other.high, other.has_high))
        return Interval(low, high, not lacks_low, has_high)

    def within(self, other: Interval) -> bool:
        return self.is_empty or self & other == self

    def apart(self, other: Interval) -> bool:
        return (self & other).is_empty

    def scaled(self, factor: Fraction, offset: Fraction = Fraction(0)) -> Interval:
        """Each point times a positive factor, plus an offset."""
        return self._replace(low=self.low * factor + offset, high=self.high * factor + offset)

    def widened(self, margin: Fraction) -> Interval:
        return self._replace(low=self.low - margin, high=self.high + margin)


EVERYTHING = Interval()
NOTHING = Interval(Fraction(0), Fraction(0))
