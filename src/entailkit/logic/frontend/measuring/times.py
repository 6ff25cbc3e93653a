"""Phrases that say when, how long or how often."""

from __future__ import annotations

from entailkit.logic.calculus import amounts
from entailkit.logic.calculus.amounts import Amount
from entailkit.logic.calculus.moments import Moment, stretch, when
from entailkit.logic.calculus.units import quantity, values_of
from entailkit.logic.english import bounds, dates, units
from entailkit.logic.frontend.measuring.dates import Dated, read_clock, read_day, read_moment
from entailkit.logic.frontend.measuring.figures import read_figure, read_unit
from entailkit.logic.frontend.measuring.pieces import Found, Pieces
from entailkit.logic.frontend.measuring.quantities import read_quantity, tells_of_change

FROM_NOW, BETWEEN_REPEATS = "from then", "between repeats"
_LENGTHS_OF_TIME = (
    units.TIME,
    "business days",
    "business hours",
    "calendar months",
    "calendar years",
)
_RANGE_LINKS = {"between": ("and", "-"), "from": ("to", "until", "till", "through", "-")}
_COUNTED_BACK = {
    amounts.AT_MOST: amounts.AT_LEAST,
    amounts.AT_LEAST: amounts.AT_MOST,
    amounts.LESS_THAN: amounts.MORE_THAN,
    amounts.MORE_THAN: amounts.LESS_THAN,
}
_MODIFYING = ("compound", "nummod", "poss", "nmod", "amod")


def _is_a_quantity(pieces: Pieces, at: int, found: Dated) -> bool:
    """Whether what looks like a year is a number: "2000 km", "1500 people"."""
    if not (found.weak and pieces[at].isdecimal() and found.end == at + 1):
        return False
    figure = read_figure(pieces, at)
    if figure and figure.end > at + 1:
        return True
    noun = pieces.noun_after(at + 1)
    if noun is None or noun.tag != "NNS" or pieces.token(at).dep != "nummod":
        return False
    return pieces[at - 1] not in ("in", "the", "since")


def _stands_alone(pieces: Pieces, at: int, end: int) -> bool:
    """Not so in "early March", "Monday's meeting", "Monday morning" or "500 BC"."""
    before = pieces[at - 1 - (pieces[at - 1] == "-")]
    before = "" if (pieces[at - 2], before) == ("as", "of") else before
    last = pieces.token(end - 1)
    modifies = last.dep in _MODIFYING and last.head > last.position and pieces.noun_after(end)
    goes_on = pieces[end] in (
        "'s",
        "-",
        "/",
        "morning",
        "afternoon",
        "evening",
        "night",
        *dates.ERAS,
    )
    offset = pieces.token(at - 1).lemma in ("minute", "hour", "day", "week", "month", "year")
    listed = pieces[end] in ("or", "and", "to") and bool(read_moment(pieces, end + 1))
    listed = listed or (before in ("and", "or") and pieces.token(at - 2).pos == "NUM")
    goes_on = goes_on or (pieces[end + 1] == "time" and pieces[end].isalpha())
    return not (before in dates.NARROWING or modifies or goes_on or offset or listed)


def _first_end(pieces: Pieces, at: int, link: int, last: Moment) -> list[Moment]:
    """The start of a range, with what it leaves to the end: "5 to 10 March", "2 to 4 pm"."""
    found = read_moment(pieces, at)
    if found and found.end == link:
        readings = found.readings
    elif last.clock is not None and (found := read_clock(pieces, at, bare=True)):
        readings = found.readings if found.end == link else []
    else:
        day = read_day(pieces, at)
        readings = [Moment(day=day[0])] if day and day[1] == link and last.day else []
    if last.clock is not None and found and found.weak and len(pieces[at]) < 3:
        earlier = [each for each in readings if each.clock and each.clock < last.clock]
        readings = sorted(earlier, key=lambda each: -(each.clock or 0))[:1] or readings[:1]
    filled = []
    for first in readings:
        first = first._replace(month=first.month or (last.month if first.day else None))
        if first.month and not first.year and last.year and first.month <= (last.month or 0):
            first = first._replace(year=last.year)
        filled.append(first._replace(zone=first.zone or last.zone))
    return [first for first in filled if first.exists]


def _office_hours(pieces: Pieces, at: int) -> Found | None:
    """ "From 9 to 5"."""
    first, last = read_clock(pieces, at + 1, bare=True), read_clock(pieces, at + 3, bare=True)
    if not (first and last and pieces[at + 2] == "to") or tells_of_change(pieces, at):
        return None
    start, end = first.readings[0], last.readings[-1]
    if pieces.noun_after(last.end) or read_unit(pieces, last.end)[0]:
        return None
    if (start.clock or 0) <= (last.readings[0].clock or 0) or len(last.readings) != 2:
        return None
    amount = stretch(start, end)
    return Found(last.end, amount, "duration", False) if amount else None


def _stretch(pieces: Pieces, at: int) -> Found | None:
    opener = pieces[at] if pieces[at] in _RANGE_LINKS else ""
    start = at + bool(opener)
    if not (pieces[start][:1].isdigit() or pieces[start] in dates.CALENDAR_WORDS or opener):
        return None
    links = _RANGE_LINKS.get(opener, ("-", "to", "through"))
    for link in range(start + 1, start + 9):
        last = read_moment(pieces, link + 1) if pieces[link] in links else None
        if not last or not last.readings or _is_a_quantity(pieces, link + 1, last):
            continue
        firsts = _first_end(pieces, start, link, last.readings[0])
        if firsts and (amount := stretch(firsts[0], last.readings[0])):
            sure = opener == "between" and len(firsts) == len(last.readings) == 1
            role = {"between": "time", "from": "duration"}.get(opener, "amount")
            return Found(last.end, amount, role, sure and _stands_alone(pieces, at, last.end))
    return _office_hours(pieces, at) if opener == "from" else None


def _moment(pieces: Pieces, at: int) -> Found | None:
    meaning, start = pieces.phrase(at, dates.PREPOSITIONS)
    bound, role = meaning or (amounts.EXACTLY, "amount")
    found = read_moment(pieces, start)
    if not found or not found.readings or _is_a_quantity(pieces, start, found):
        return None
    sure = role != "duration" and bound != amounts.ABOUT
    if found.weak:
        moment = found.readings[0]
        if moment.year and pieces[at] in ("at", "on", "about", "up"):
            return None
        if moment.clock is not None and pieces[at] in ("in", "on", "during"):
            return None
        if not meaning and moment.weekday is not None:
            return None
        if not meaning and moment.day and pieces[at - 1] not in ("from", "to"):
            return None
        if not meaning and moment.year and pieces[at - 1] in bounds.LABELS:
            return None
        by_so_much = pieces[at] == "by" and moment.year and tells_of_change(pieces, at)
        sure = sure and bool(meaning) and not by_so_much
    beyond, end = pieces.phrase(found.end, dates.OR_BEYOND)
    if beyond and bound == amounts.EXACTLY and not read_moment(pieces, end):
        bound, found = beyond, found._replace(end=end)
    sure = sure and _stands_alone(pieces, at, found.end)
    return Found(found.end, when(tuple(found.readings), bound), role, sure)


def _rebuilt(amount: Amount, bound: str, qualifier: str = "") -> Amount:
    """The amount under a preposition's bound, unless it has one of its own."""
    assert amount.values and amount.unit
    unit = amount.unit.qualified(qualifier) if qualifier else amount.unit
    if amount.stated or amount.value is None:
        return quantity(amount.values, unit, amount.bound, stated=True)
    return quantity(values_of(bound, amount.value), unit, bound, stated=bound != amounts.EXACTLY)


def _length_of_time(pieces: Pieces, at: int) -> Found | None:
    meaning, start = pieces.phrase(at, dates.PREPOSITIONS)
    word = pieces[at]
    if word in ("for", "within", "every"):
        start = at + 1
    elif (
        not meaning
        or meaning[1] != "time"
        or word in ("on", "at", "by", "during", "about", "around", "circa")
    ):
        return None
    found = read_quantity(pieces, start)
    if found is None or not found.amount.values or not found.amount.values.ends:
        return None
    amount, plain = found.amount, found.sure and not found.amount.stated
    if amount.dimension not in _LENGTHS_OF_TIME:
        if word != "within" or amount.unit is units.NO_UNIT:
            return None
        return Found(found.end, _rebuilt(amount, amounts.AT_MOST), "amount", plain)
    if pieces[found.end] == "old" or pieces[found.end - 2] == "-" or pieces[found.end] == "-":
        return None
    if word == "for":
        return found._replace(role="duration")
    if word == "every":
        return Found(found.end, _rebuilt(amount, amounts.EXACTLY, BETWEEN_REPEATS), "amount", plain)
    bound = amounts.AT_MOST if word == "within" else meaning[0] if meaning else amounts.EXACTLY
    # "In 2 days" and "after 2 days" may be exact or bounds. Counting back turns a bound round.
    sure = plain and word not in ("in", "after") and pieces[found.end] != "ago"
    if word != "within" and pieces[found.end] in ("before", "prior", "ahead", "in", "ago"):
        return found._replace(
            amount=_rebuilt(amount, _COUNTED_BACK.get(bound, bound)), role="time", sure=False
        )
    if word == "in" and amount.bound in (amounts.LESS_THAN, amounts.AT_MOST):
        sure = found.sure
    return Found(found.end, _rebuilt(amount, bound, FROM_NOW), "time", sure)


def read_time(pieces: Pieces, at: int) -> Found | None:
    return _stretch(pieces, at) or _moment(pieces, at) or _length_of_time(pieces, at)
