"""One number without its sign: digits, words, fractions, scales, and "thirty (30)"."""

from __future__ import annotations

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from entailkit.logic.english import numerals
from entailkit.logic.frontend.measuring.pieces import Pieces

_DECIMAL = re.compile(
    r"(?:[1-9][0-9]{0,2}(?:,[0-9]{3}){1,5}|[1-9][0-9]{0,17}|0|(?=\.))(\.[0-9]{1,20})?"
)
_FRACTION = re.compile(r"([1-9][0-9]?)/([1-9][0-9]{0,2})")
_ORDINAL_ENDINGS = ("st", "nd", "rd", "th")
_FIRST_WORDS = numerals.NUMBER_WORDS | {"a", "half"}
HALF = Fraction(1, 2)


class Number(NamedTuple):
    """`step` is the worth of its last digit, and `scale` that of a word like "million" in it."""

    value: Fraction
    end: int
    step: Fraction = Fraction(1)
    scale: int = 1
    is_fraction: bool = False

    def times(self, scale: int, end: int) -> Number:
        return Number(self.value * scale, end, self.step * scale, self.scale * scale)


def _written_fraction(word: str) -> Fraction | None:
    if match := _FRACTION.fullmatch(word):
        value = Fraction(int(match[1]), int(match[2]))
        return value if value < 1 else None
    if len(word) == 1 and unicodedata.name(word, "").startswith("VULGAR FRACTION"):
        return Fraction(unicodedata.numeric(word)).limit_denominator(10)
    return None


def _in_digits(pieces: Pieces, at: int) -> Number | None:
    if part := _written_fraction(pieces[at]):
        return Number(part, at + 1, is_fraction=True)
    if not pieces[at] or not (match := _DECIMAL.fullmatch(pieces[at])):
        return None
    value = Fraction(pieces[at].replace(",", ""))
    if match[1]:
        return Number(value, at + 1, Fraction(1, 10 ** (len(match[1]) - 1)))
    if part := _written_fraction(pieces[at + 1]):
        return Number(value + part, at + 2)
    return Number(value, at + 1)


def _in_words(pieces: Pieces, at: int) -> Number | None:
    if pieces[at] == "half":
        return Number(HALF, at + 1, is_fraction=True)
    if pieces[at] == "a" and pieces[at + 1] in numerals.DENOMINATORS:
        value, end = 1.0, at + 1
    elif pieces[at].isalpha() and (read := numerals.read_number(pieces.words, at)):
        value, end = read
    else:
        return None
    below = pieces.skip(end, "-")
    parts = numerals.DENOMINATORS.get(pieces[below], 0)
    if value < parts and (parts == 2 or (value == 1) != pieces[below].endswith("s")):
        return Number(Fraction(int(value), parts), below + 1, is_fraction=True)
    scale = numerals.SCALES.get(pieces[end - 1], 1)
    scale = scale if scale > 100 else 1
    return (
        Number(Fraction(int(value)), end, Fraction(scale), scale)
        if pieces[end - 1] != "a"
        else None
    )


def and_a_half(pieces: Pieces, at: int) -> bool:
    return pieces.words[at : at + 3] == ["and", "a", "half"]


def read_number(pieces: Pieces, at: int) -> Number | None:
    if pieces[at].isalpha():
        number = _in_words(pieces, at) if pieces[at] in _FIRST_WORDS else None
    else:
        number = _in_digits(pieces, at)
    if number is None:
        return None
    if and_a_half(pieces, number.end) and number.scale == 1:
        number = Number(number.value + HALF, number.end + 3)
    for _ in range(2):  # As in "5 hundred thousand".
        after = (
            pieces.skip(pieces.skip(number.end, "of"), "a") if number.is_fraction else number.end
        )
        word = pieces[after]
        scale = numerals.SCALES.get(word) or (len(word) > 1 and numerals.SHORT_SCALES.get(word))
        if scale:
            number = number.times(scale, after + 1)
            number = number if scale > 100 else number._replace(step=Fraction(1))
    if pieces[number.end] == "(":
        again = (_in_digits if pieces[at].isalpha() else _in_words)(pieces, number.end + 1)
        if again and pieces[again.end] == ")":
            return number._replace(end=again.end + 1) if again.value == number.value else None
    return number


def read_ordinal(pieces: Pieces, at: int) -> tuple[int, int] | None:
    """An ordinal below 100, and where it ends."""
    if pieces[at].isdecimal() and len(pieces[at]) < 3 and pieces[at + 1] in _ORDINAL_ENDINGS:
        return int(pieces[at]), at + 2
    tens = {"twenty": 20, "thirty": 30}.get(pieces[at], 0)
    at = pieces.skip(at + 1, "-") if tens else at
    return (
        (tens + numerals.ORDINALS[pieces[at]], at + 1) if pieces[at] in numerals.ORDINALS else None
    )
