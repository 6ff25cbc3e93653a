"""A figure: a number with its sign, its currency or unit, and what it is a rate of."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from entailkit.logic.calculus.units import Unit
from entailkit.logic.english import bounds, numerals, units
from entailkit.logic.english.units import NO_UNIT, UNITS
from entailkit.logic.frontend.measuring.numbers import HALF, Number, and_a_half, read_number
from entailkit.logic.frontend.measuring.pieces import Pieces

_CUE_DISTANCE = 10
_RATIOS = {units.LENGTH: units.SPEED, "data": "data rate"}
# Before degrees, these make them a step.
_STEPS = bounds.words_of("""
    by within difference tolerance accuracy precision resolution error margin deviation variation
    drift warm cool warming cooling anomaly uncertainty swing overshoot undershoot offset gap spread
    hysteresis bias fluctuation differential delta
""")
# In lower case these would be read as millimetres, megapascals and the like.
_OTHER_UNITS = frozenset(["mM", "nM", "µM", "μM", "uM", "pM", "mPa", "mHz", "Nm", "NM"])
# Near one of these, "5 g" is an acceleration.
_FORCES = bounds.words_of("acceleration accelerate deceleration force shock vibration")
_LETTERED = bounds.words_of("seat runway gate flat apartment suite platform section exit")
_CURRENCY_WORDS = ("dollar", "euro", "cent", "pound", "pence", "rupee", "yen", "yuan")


class Figure(NamedTuple):
    number: Number
    unit: Unit
    end: int

    @property
    def value(self) -> Fraction:
        return self.number.value

    def worth(self, value: Fraction) -> Figure:
        return self._replace(number=self.number._replace(value=value))


def _sense(unit: Unit, dimension: str) -> Unit:
    return next((sense for sense in unit.senses if sense.dimension == dimension), unit)


def _is_a_letter(pieces: Pieces, at: int) -> bool:
    """Whether one letter is not the unit that it spells: "5G", "the seat is 12C"."""
    letter = pieces.cased(at)
    if len(letter) != 1 or not letter.isalpha():
        return False
    if letter == "g":
        return bool(pieces.lemmas_near(at, _CUE_DISTANCE, _CUE_DISTANCE) & _FORCES)
    labelled = letter.isupper() and pieces.glued(at) and pieces.lemmas_near(at, 3) & _LETTERED
    return letter in "GMSH" or bool(labelled)


def _plain_unit(pieces: Pieces, at: int) -> tuple[Unit | None, int]:
    power = units.POWERS_BEFORE.get(pieces[at], 1)
    unit, end = pieces.phrase(at + (power > 1), UNITS, cased=True)
    if unit is None or pieces.cased(end - 1) in _OTHER_UNITS:
        return None, at
    if _is_a_letter(pieces, at):
        return None, at
    if pieces.glued(end) and pieces[end] in units.POWERS_AFTER:
        power, end = units.POWERS_AFTER[pieces[end]], end + 1
    if power > 1:
        side = _sense(unit, units.LENGTH)
        if side.dimension != units.LENGTH:
            return None, at
        dimension, size = ("area", 1) if power == 2 else ("volume", 1000)
        name = f"{'square' if power == 2 else 'cubic'} "
        sizes = (side.sizes[0] ** power * size,)
        return Unit(name + side.name, dimension, sizes, name + side.family), end
    if unit.senses:
        near = pieces.lemmas_near(at, _CUE_DISTANCE, _CUE_DISTANCE)
        cued = [s for s in unit.senses if near & units.SENSE_CUES.get(s.dimension, frozenset())]
        unit = cued[0]._replace(name=pieces[at]) if len(cued) == 1 else unit
    return unit, end


def _per(pieces: Pieces, at: int, unit: Unit) -> tuple[Unit, int]:
    """Only a speed converts between periods: 5 mg a day is not 35 mg a week."""
    below, end = None, at
    if pieces[at] in units.RATE_ADVERBS and not pieces.noun_after(at + 1):
        below, end = UNITS[units.RATE_ADVERBS[pieces[at]],], at + 1
    elif pieces[at] in ("per", "/", "a", "an", "each", "every"):
        below, end = _plain_unit(pieces, at + 1)
    if below is None or (pieces[at] not in ("per", "/") and pieces[end] in ("ago", "later")):
        return unit, at
    top = _sense(unit, units.LENGTH)
    if top.dimension in _RATIOS and below.dimension == units.TIME and below.sizes[0] <= 3600:
        sizes = tuple(size / below.sizes[0] for size in top.sizes)
        name, family = f"{unit.name}/{below.name}", f"{top.family}/{below.family}"
        return Unit(name, _RATIOS[top.dimension], sizes, family), end
    period = "year" if below.multiple == 12 else below.family.rstrip("+")
    period += "" if below.multiple in (1, 12) else f" × {below.multiple}"
    return unit.qualified(f"per {period}")._replace(name=f"{unit.name} per {below.name}"), end


def with_rate(pieces: Pieces, at: int, unit: Unit) -> tuple[Unit, int]:
    for _ in range(2):  # As in "mg/kg/day".
        unit, at = _per(pieces, at, unit)
    return unit, at


def read_unit(pieces: Pieces, at: int) -> tuple[Unit | None, int]:
    unit, end = _plain_unit(pieces, pieces.skip(at, "-"))
    return (unit, end) if unit else (None, at)


def _sign(pieces: Pieces, at: int) -> int:
    """1 or -1 if a sign stands here, else 0."""
    if pieces[at] in ("minus", "negative"):
        return (
            -1 if pieces.token(at - 1).pos not in ("NUM", "NOUN") and pieces[at - 1] != "," else 0
        )
    joins = pieces.glued(at) and (pieces[at - 1].isalnum() or pieces[at - 1] in ("%", ")"))
    if pieces[at] in ("-", "+") and pieces.glued(at + 1) and not joins:
        return -1 if pieces[at] == "-" else 1
    return 0


def _with_smaller_parts(pieces: Pieces, figure: Figure) -> Figure:
    """Add the rest of "2 hours and 30 minutes" or "an hour and a half"."""
    if and_a_half(pieces, figure.end):
        return figure.worth(figure.value + HALF)._replace(end=figure.end + 3)
    while number := read_number(pieces, pieces.skip(figure.end, "and")):
        unit, end = read_unit(pieces, number.end)
        if unit is None or unit.dimension != figure.unit.dimension or figure.value < 0:
            break
        sizes = set(figure.unit.convert(Fraction(1), unit))
        size = sizes.pop()
        if sizes or unit.offset or size.denominator > 1 or not number.value < size > 1:
            break
        figure = Figure(number._replace(value=figure.value * size + number.value), unit, end)
    return figure


def _money(pieces: Pieces, number: Number, currency: Unit) -> Figure:
    if scale := numerals.SHORT_SCALES.get(pieces[number.end]):
        number = number.times(scale, number.end + 1)
    again, end = pieces.phrase(number.end, UNITS)
    if again and currency.name == "$" and "dollars" in again.dimension and pieces[end - 1] != "$":
        return Figure(number, again, end)  # As in "$5 CAD".
    return Figure(number, currency, number.end)


def _with_unit(pieces: Pieces, number: Number) -> Figure:
    at = number.end
    if number.is_fraction:
        article = pieces.skip(at, "of")
        at = article + 1 if pieces[article] in ("a", "an") else at
    elif pieces.glued(at) and pieces.cased(at) in ("k", "K", "M", "B"):
        noun = pieces.noun_after(at + 1)  # "5M users", but not "a 4K screen" or "seat 12B".
        if pieces.cased(at) == "k" or (noun and noun.tag == "NNS" and number.value not in (4, 8)):
            number = number.times(numerals.SHORT_SCALES[pieces[at]], at := at + 1)
    unit, end = read_unit(pieces, at)
    if unit:
        return _with_smaller_parts(pieces, Figure(number, unit, end))
    if number.is_fraction and pieces[number.end] in ("of", "the"):
        return Figure(number, UNITS["%",], number.end).worth(number.value * 100)
    return Figure(number, NO_UNIT, number.end)


def _without_digits(pieces: Pieces, at: int) -> Figure | None:
    """ "Twice" or "a year"."""
    if pieces[at] in numerals.MULTIPLES:
        return Figure(
            Number(Fraction(numerals.MULTIPLES[pieces[at]]), at + 1), UNITS["times",], at + 1
        )
    if pieces[at] in ("a", "an") and len(pieces[at + 1]) > 2:
        unit, end = _plain_unit(pieces, at + 1)
        if unit and unit.dimension not in ("times", "pressure", "degrees"):
            return _with_smaller_parts(pieces, Figure(Number(Fraction(1), at + 1), unit, end))
    return None


def _figure(pieces: Pieces, at: int) -> Figure | None:
    sign = _sign(pieces, at)
    at += abs(sign)
    currency, after = pieces.phrase(at, UNITS, cased=True)
    if (
        currency
        and currency.dimension in units.CURRENCIES
        and not currency.name.startswith(_CURRENCY_WORDS)
    ):
        if not sign and pieces[after] == "-":
            sign, after = -1, after + 1
        number = read_number(pieces, after)
        figure = number and _money(pieces, number, currency)
    else:
        number = read_number(pieces, at)
        figure = _with_unit(pieces, number) if number else _without_digits(pieces, at)
    if not figure:
        return None
    if figure.unit is not NO_UNIT:
        unit, end = with_rate(pieces, figure.end, figure.unit)
        figure = figure._replace(unit=unit, end=end)
    return figure.worth(-figure.value) if sign < 0 else figure


def _is_a_difference(pieces: Pieces, at: int, end: int) -> bool:
    """Whether degrees are a step and no temperature: a rise of 10 °C is one of 18 °F."""
    before = pieces.lemmas_near(at, 4)
    if (pieces[end], "than") in bounds.BEFORE or pieces[end] in ("above", "below", "rise", "drop"):
        return True
    if pieces[at - 1] == "than" and pieces.token(at - 2).norm in ("warmer", "cooler"):
        return False
    moves = pieces.lemmas_near(at, 6, end - at + 1) & bounds.CHANGES
    stays = before & {"to", "from", "at", "above", "below"}
    return bool(before & _STEPS or moves) and not stays


def read_figure(pieces: Pieces, at: int) -> Figure | None:
    figure = _figure(pieces, at)
    if figure is None:
        return None
    again = _figure(pieces, figure.end + 1) if pieces[figure.end] == "(" else None
    if again and pieces[again.end] == ")" and again.value == figure.value:  # "Five percent (5%)".
        is_same = again.unit[1:] == figure.unit[1:]
        figure = figure._replace(end=again.end + 1) if is_same else figure
    if figure.unit.dimension == "temperature" and _is_a_difference(pieces, at, figure.end):
        return figure._replace(
            unit=figure.unit.qualified("difference")._replace(offset=Fraction(0))
        )
    return figure
