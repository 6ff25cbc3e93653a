"""A date, a clock time or both, with every way in which it may be read."""

from __future__ import annotations

import re
from fractions import Fraction
from typing import NamedTuple

from entailkit.logic.calculus.moments import Moment
from entailkit.logic.english import dates
from entailkit.logic.frontend.measuring.numbers import read_number, read_ordinal
from entailkit.logic.frontend.measuring.pieces import Pieces

_YEAR = re.compile(r"1[0-9]{3}|2[01][0-9]{2}")
_NUMERIC_DATE = re.compile(r"([0-9]{1,4})([-/.])([0-9]{1,2})\2([0-9]{1,4})")
_CLOCK = re.compile(r"([0-9]{1,2})(?:([:.])([0-5][0-9])(?::([0-5][0-9]))?)?")


class Dated(NamedTuple):
    """`weak` marks what is a date only after a preposition of time: "1987", "the 5th", "May"."""

    readings: list[Moment]
    end: int
    weak: bool = False


def _year(pieces: Pieces, at: int) -> int | None:
    return int(pieces[at]) if _YEAR.fullmatch(pieces[at]) else None


def _with_year(pieces: Pieces, moment: Moment, at: int, weak: bool = False) -> Dated:
    after = pieces.skip(at, ",", "of", "-", ".")
    if (year := _year(pieces, after)) and (pieces[at] != "." or len(pieces[at - 1]) < 5):
        return Dated([moment._replace(year=year)], after + 1)
    return Dated([moment], at, weak)


def _named(pieces: Pieces, at: int, names: dict[str, int]) -> int | None:
    if pieces[at] in dates.ALSO_PLAIN_WORDS and not pieces.is_noun(at):
        return None
    return names.get(pieces[at])


def read_day(pieces: Pieces, at: int) -> tuple[int, int] | None:
    """A day of the month, and where it ends."""
    if ordinal := read_ordinal(pieces, at):
        return ordinal
    return (int(pieces[at]), at + 1) if pieces[at].isdecimal() and len(pieces[at]) < 3 else None


def _in_digits(pieces: Pieces, at: int) -> Dated | None:
    end = at + 5 if pieces[at + 1] == pieces[at + 3] == "-" else at + 1
    match = _NUMERIC_DATE.fullmatch("".join(pieces.words[at:end]))
    if match is None:
        return None
    first, middle, last = int(match[1]), int(match[3]), int(match[4])
    if _YEAR.fullmatch(match[1]):
        return Dated([Moment(first, middle, last)], end)
    if _YEAR.fullmatch(match[4]):
        orders = [(last, first, middle), (last, middle, first)]
    elif len(match[4]) == 2 and match[2] == "/" and len(match[1]) < 3:
        orders = [
            (c + last, m, d) for c in (2000, 1900) for m, d in ((first, middle), (middle, first))
        ]
        orders.append((2000 + first, middle, last))
    else:
        return None
    return Dated([Moment(*order) for order in dict.fromkeys(orders)], end)


def _with_month(pieces: Pieces, at: int) -> Dated | None:
    if day := read_day(pieces, pieces.skip(at, "the")):
        after = pieces.skip(pieces.skip(day[1], "day"), "of", "-")
        month = dates.MONTHS.get(pieces[after])
        if month and (pieces.token(after).tag != "MD" or _year(pieces, after + 1)):
            return _with_year(pieces, Moment(month=month, day=day[0]), after + 1)
        if pieces[day[1] - 1].isalpha() and not pieces.noun_after(day[1]):
            in_words = not pieces[day[1] - 2].isdecimal()
            return (
                None
                if in_words or pieces[day[1]] == "of"
                else Dated([Moment(day=day[0])], day[1], True)
            )
    if not (month := dates.MONTHS.get(pieces[at])):
        return None
    is_name = _named(pieces, at, dates.MONTHS)
    day = read_day(
        pieces, pieces.skip(pieces.skip(at + 1, "the"), "." if len(pieces[at]) < 5 else "")
    )
    if day and (is_name or pieces.cased(at).istitle()):
        return _with_year(pieces, Moment(month=month, day=day[0]), day[1])
    found = _with_year(pieces, Moment(month=month), at + 1, weak=True)
    if found.weak and (
        not is_name
        or (
            pieces.token(at + 1).pos == "PROPN" == pieces.token(at).pos
            and pieces.token(at).dep == "compound"
        )
    ):
        return None
    return found


def _long_period(pieces: Pieces, at: int) -> Dated | None:
    """A quarter, a year, a decade or a century."""
    start, at = at, pieces.skip(at, "the")
    if pieces[at] == "q" and pieces[at + 1] in ("1", "2", "3", "4"):
        return _with_year(pieces, Moment(quarter=int(pieces[at + 1])), at + 2)
    if ordinal := read_ordinal(pieces, at):
        nth, end = ordinal[0], pieces.skip(ordinal[1], "-")
        if pieces[end] == "quarter" and 1 <= nth <= 4:
            return _with_year(pieces, Moment(quarter=nth), end + 1)
        if pieces[end] == "century" and nth > 1:
            return Dated([Moment(100 * (nth - 1), years=100)], end + 1)
    if pieces[at] in dates.DECADES and at > start:
        first = dates.DECADES[pieces[at]]
        return Dated([Moment(first + shift, years=10) for shift in (0, -100, 100)], at + 1, True)
    year = _year(pieces, at)
    if year and year % 10 == 0 and pieces[at + 1] in ("s", "'s") and pieces.glued(at + 1):
        lengths = (10,) if year % 100 else (10, 100) if year >= 2000 else (100, 10)
        return Dated([Moment(year, years=years) for years in lengths], at + 2)
    if pieces[at] == "year" and (year := _year(pieces, at + 1)):
        return Dated([Moment(year)], at + 2, True)
    return Dated([Moment(year)], at + 1, True) if year and at == start else None


def _date(pieces: Pieces, at: int) -> Dated | None:
    weekday = _named(pieces, at, dates.WEEKDAYS)
    if weekday is None:
        return _in_digits(pieces, at) or _long_period(pieces, at) or _with_month(pieces, at)
    after = pieces.skip(at + 1, ",")
    found = _in_digits(pieces, after) or _with_month(pieces, after)
    if found and found.readings[0].day:
        return Dated([moment._replace(weekday=weekday) for moment in found.readings], found.end)
    is_short = pieces[at] not in dates.WEEKDAY_NAMES
    if is_short and pieces.is_noun(at + 1):  # "Sun Valley".
        return None
    return Dated([Moment(weekday=weekday)], at + 1, is_short)


def read_clock(pieces: Pieces, at: int, bare: bool = False) -> Dated | None:
    """With `bare`, a number alone is an hour."""
    named = at + (pieces[at] == "12")
    if pieces[named] in dates.CLOCK_WORDS:
        return _in_zone(pieces, dates.CLOCK_WORDS[pieces[named]], named + 1, False)
    match = _CLOCK.fullmatch(pieces[at])
    if match:
        hour, end = int(match[1]), at + 1
        past = Fraction(60 * int(match[3] or 0) + int(match[4] or 0), 3600)
    elif pieces[at].isalpha() and (number := read_number(pieces, at)) and number.value % 1 == 0:
        hour, end, past = int(number.value), number.end, Fraction(0)
    else:
        return None
    on_the_hour = pieces[end] == "o'clock"
    half, end = pieces.phrase(end + on_the_hour, dates.HALVES_OF_DAY)
    if half is not None and 1 <= hour <= 12:
        hours = [hour % 12 + half]
    elif hour > 24 or not (bare or on_the_hour or (match and match[2] == ":")):
        return None
    elif hour > 12 or pieces[at].startswith("0"):
        hours = [hour % 24]
    else:
        hours = [hour, (hour + 12) % 24]
    clocks = [(each + past) / 24 for each in hours]
    clocks += [Fraction(1)] * (0 in clocks)  # Midnight both starts a day and ends one.
    return _in_zone(pieces, clocks, end, half is None and not on_the_hour)


def _in_zone(pieces: Pieces, clocks: list[Fraction], at: int, weak: bool) -> Dated:
    zone = pieces[at] if pieces[at] in dates.ZONES else ""
    return Dated([Moment(clock=clock, zone=zone) for clock in clocks], at + bool(zone), weak)


def _joined(day: Dated, time: Dated) -> Dated:
    readings = [
        date._replace(clock=clock.clock, zone=clock.zone)
        for date in day.readings
        for clock in time.readings
    ]
    return Dated(readings, max(day.end, time.end))


def _is_a_day(found: Dated) -> bool:
    return bool(found.readings[0].day) or found.readings[0].weekday is not None


def read_moment(pieces: Pieces, at: int) -> Dated | None:
    """What has the form of a date but is none, such as 30 February, has no readings."""
    if found := read_clock(pieces, at):
        day = _date(pieces, pieces.skip(found.end, "on", ","))
        found = _joined(day, found) if day and _is_a_day(day) else found
    elif (found := _date(pieces, at)) and _is_a_day(found):
        time = read_clock(pieces, pieces.skip(found.end, "at", ",", "t"))
        found = _joined(found, time) if time else found
    return found and found._replace(readings=[each for each in found.readings if each.exists])
