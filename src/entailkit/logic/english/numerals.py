"""Numbers as English writes them, in words or digits."""

from __future__ import annotations

import re
from collections.abc import Sequence

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: value for value, word in enumerate(_SMALL.split())} | {
    word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)
}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1e3, "million": 1e6, "billion": 1e9}
_SCALES["trillion"] = 1e12
NUMBER_WORDS = frozenset(_VALUES) | frozenset(_SCALES)
_DIGITS = re.compile(r"-?(?:[0-9]{1,3}(?:,[0-9]{3}){1,4}|[0-9]{1,15})(?:\.[0-9]{1,9})?")
_MAX_WORDS = 16

SCALES = {word: int(value) for word, value in _SCALES.items()}
# These are read only after digits, and those of one letter only in a sum of money.
SHORT_SCALES = {"k": 10**3, "m": 10**6, "mn": 10**6, "mln": 10**6, "b": 10**9, "bn": 10**9}
SHORT_SCALES |= {"tn": 10**12, "lakh": 10**5, "crore": 10**7, "mil": 10**6}
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
ORDINALS = {word: value for value, word in enumerate(_ORDINALS.split(), 1)} | {"thirtieth": 30}
DENOMINATORS = {"half": 2, "quarter": 4, "quarters": 4} | {
    word + plural: value for word, value in ORDINALS.items() if value > 2 for plural in ("", "s")
}
MULTIPLES = {"once": 1, "twice": 2, "thrice": 3}


def _value(word: str) -> float | None:
    if word in _VALUES:
        return _VALUES[word]
    if _DIGITS.fullmatch(word):
        return float(word.replace(",", ""))
    tens, _, units = word.partition("-")
    if _VALUES.get(tens, 0) >= 20 and 0 < _VALUES.get(units, 0) < 10:
        return _VALUES[tens] + _VALUES[units]
    return None


def read_number(words: Sequence[str], start: int = 0) -> tuple[float, int] | None:
    """The number that begins at `start` in lower-case words, and the position after it.

    >>> read_number("two hundred and five dogs".split())
    (205.0, 4)
    """
    total = group = 0.0
    room = float("inf")  # What may still be added: after "twenty", anything below ten.
    end = start
    for at in range(start, min(len(words), start + _MAX_WORDS)):
        word = words[at]
        if word in _SCALES and (group or end == start):
            group, room = (group or 1) * _SCALES[word], _SCALES[word]
            if room > 100:
                total, group = total + group, 0
        elif (value := _value(word)) is not None:
            if end > start and (not 0 < value < room or not word[0].isalpha()):
                break
            group += value
            room = 10 if word in _VALUES and value >= 20 else 0
        elif (
            (word == "a" and at == start and words[at + 1 : at + 2] and words[at + 1] in _SCALES)
            or (word == "and" and at == end > start and room >= 100)
            or (word == "-" and at == end > start and room == 10)
        ):
            continue
        else:
            break
        end = at + 1
    return (round(total + group, 9), end) if end > start else None
