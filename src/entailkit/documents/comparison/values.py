"""The numbers, times and frequencies of a statement, in a form that rewording leaves alone."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from entailkit.documents.terms import key_of
from entailkit.logic.calculus import amounts
from entailkit.logic.calculus.amounts import (
    AT_LEAST,
    AT_MOST,
    EXACTLY,
    LESS_THAN,
    MORE_THAN,
    Amount,
)
from entailkit.logic.calculus.units import Unit, quantity, values_of
from entailkit.logic.english.units import NO_UNIT
from entailkit.logic.frontend.measures import Measure, find_measures
from entailkit.syntax.document import Token

UNKNOWN = "unknown"
UPPER, LOWER = (AT_MOST, LESS_THAN), (AT_LEAST, MORE_THAN)
_YEAR = Fraction(1461, 4)
_DAYS = {"second": Fraction(1, 86400), "minute": Fraction(1, 1440), "hour": Fraction(1, 24)}
_DAYS |= {"day": Fraction(1), "week": Fraction(7), "fortnight": Fraction(14), "annum": _YEAR}
_DAYS |= {"month": _YEAR / 12, "quarter": _YEAR / 4, "year": _YEAR}
_PERIOD = Unit("days", "period")
_ADVERBS = {f"{unit}ly": unit for unit in _DAYS} | {"daily": "day"}
_ADVERBS |= {"annually": "year", "annual": "year"}
_FREQUENCY = re.compile(
    r"(?<!\S)(?:(?P<least>at least |no less than )|(?P<most>at most |no more than |up to )"
    r"|(?P<more>more than )|exactly )?(?:(?P<times>once|twice|\w+(?= times))(?: times)? )?"
    rf"(?:(?P<each>every|each|per|an?) (?:(?P<count>\w+) )??(?P<unit>{'|'.join(_DAYS)})s?"
    rf"|(?:on an? )?(?P<adverb>{'|'.join(_ADVERBS)})(?: basis)?)(?!\S)"
)
_ORDINAL = re.compile(
    r"(?<!\S)(\w+)(?= (?:(?:business|working) )?day of | of (?:each|every|the) m)"
)
_QUALIFIER = re.compile(rf" (?:\((?:longer|shorter)\)|from then|per (?:{'|'.join(_DAYS)}))$")
_EXCEEDING = ("exceed", "exceeds", "exceeding")
_MORE = ("louder", "brighter", "faster", "stronger", "steeper", "thicker")
_LIMITS = {"limited": AT_MOST, "restricted": AT_MOST, "capped": AT_MOST}


@dataclass(frozen=True)
class Value:
    """Tokens `first` to `end`. `cue` is their first word. A `rate` is the "per day" of a sum."""

    first: int
    end: int
    amount: Amount
    cue: str = ""
    rate: bool = False

    @property
    def bound(self) -> str:
        return self.amount.bound

    @property
    def repeats(self) -> bool:
        return self.amount.unit is _PERIOD

    @property
    def lasts(self) -> bool:
        return self.amount.dimension in ("time", "business days")

    @property
    def plain(self) -> Value:
        """A wait, as in "expires after 15 minutes", as the one length that is meant."""
        waits = self.cue == "after" and not self.amount.moments
        return self.bounded(EXACTLY) if waits else self

    def bounded(self, bound: str) -> Value:
        return replace(self, amount=self.amount.with_bound(bound) or self.amount)

    def relation(self, other: Value) -> str:
        """SAME only if that is sure. Else WITHIN, AROUND, OVERLAPS, APART or UNKNOWN."""
        ours, theirs = self.amount, other.amount
        if ours.within(theirs) and theirs.within(ours):
            return amounts.SAME
        loose = ours.loosely(theirs)
        return amounts.OVERLAPS if loose == amounts.SAME else loose or UNKNOWN


def spelled(tokens: Sequence[Token]) -> tuple[str, dict[int, int]]:
    """The tokens with spaces between them, and the position that each start or end stands for."""
    places, at = {}, 0
    for position, token in enumerate(tokens):
        places[at] = position
        at += len(token.norm) + 1
        places[at - 1] = position + 1
    return " ".join(token.norm.replace(" ", "_") for token in tokens), places


def _number(word: str | None) -> int | None:
    known = {None: "1", "once": "1", "twice": "2", "first": "1", "second": "2", "other": "2"}
    digits = known.get(word) or key_of(word or "")
    return int(digits) if digits.isdecimal() and len(digits) < 9 and int(digits) else None


def _frequencies(text: str, places: dict[int, int]) -> Iterator[Value]:
    for found in _FREQUENCY.finditer(text):
        times, count = _number(found["times"]), _number(found["count"])
        if not (times and count) or (found["each"] in ("a", "an") and not found["times"]):
            continue
        period = _DAYS[found["unit"] or _ADVERBS[found["adverb"]]] * count / times
        # The more often, the shorter the period.
        bounds = {"least": AT_MOST, "most": AT_LEAST, "more": LESS_THAN}
        bound = next((bound for name, bound in bounds.items() if found[name]), EXACTLY)
        rate = (found["each"] == "per" and not found["times"]) or found[0] == "annual"
        amount = quantity(values_of(bound, period), _PERIOD, bound)
        yield Value(places[found.start()], places[found.end()], amount, rate=rate)


def _days_of_the_month(text: str, places: dict[int, int]) -> Iterator[Value]:
    for found in _ORDINAL.finditer(text):
        if day := _number(found[1]):
            amount = quantity(values_of(EXACTLY, Fraction(day)), Unit("", "day of the month"))
            yield Value(places[found.start()], places[found.end()], amount)


def _measured(tokens: Sequence[Token], measure: Measure) -> Iterator[Value]:
    first, end, amount = measure.first, measure.end, measure.amount
    value = Value(first, end, amount, tokens[first].norm)
    if amount.unit and amount.values and (extra := _QUALIFIER.search(amount.dimension)):
        unit = amount.unit._replace(dimension=amount.dimension[: extra.start()])
        value = replace(value, amount=quantity(amount.values, unit, amount.bound))
        if days := _DAYS.get(extra[0].split()[-1]):
            yield Value(end, end, quantity(values_of(EXACTLY, days), _PERIOD), rate=True)
    following = [token.norm for token in tokens[end : end + 2]]
    aged = following[:1] == ["old"] or following == ["of", "age"]
    if aged and amount.values and amount.unit and amount.unit.name.startswith("year"):
        value = replace(value, amount=quantity(amount.values, NO_UNIT, amount.bound))
    before = ["", "", *(token.norm for token in tokens[max(0, first - 2) : first])]
    compared = [token.norm for token in tokens[max(0, first - 3) : first]]
    if amount.bound == EXACTLY and compared[::2] == ["no", "than"] and compared[1] in _MORE:
        value = replace(value.bounded(AT_MOST), first=first - 3, cue="limit")
    elif amount.bound == EXACTLY and before[-1] in _EXCEEDING:
        value = replace(value.bounded(MORE_THAN), first=first - 1, cue="exceed")
    elif amount.bound == EXACTLY and before[-2] in _LIMITS and before[-1] in ("to", "at"):
        value = replace(value.bounded(AT_MOST), first=first - 2, cue="limit")
    yield value


def _is_label(tokens: Sequence[Token], measure: Measure) -> bool:
    """As in "Zone 3", "port 443" and "two-factor"."""
    if measure.amount.dimension != "number" or measure.amount.bound != EXACTLY:
        return False
    joined = measure.end < len(tokens) and tokens[measure.end].norm == "-"
    named = measure.first > 0 and tokens[measure.first - 1].pos in ("NOUN", "PROPN")
    return joined or (named and measure.role != "count")


def find_values(tokens: Sequence[Token]) -> list[Value]:
    """From left to right, and not overlapping."""
    text, places = spelled(tokens)
    own = [*_frequencies(text, places), *_days_of_the_month(text, places)]
    values: list[Value] = []
    for measure in find_measures(tokens):
        repeated = any(v.first <= measure.first and measure.end <= v.end for v in own)
        if not repeated and not _is_label(tokens, measure):
            values += _measured(tokens, measure)
    taken = {position for value in values for position in range(value.first, value.end)}
    values += [value for value in own if taken.isdisjoint(range(value.first, value.end))]
    return sorted(values, key=lambda value: (value.first, value.end))
