"""Calendar words, and the prepositions of time."""

from __future__ import annotations

from fractions import Fraction

from entailkit.logic.calculus.amounts import (
    ABOUT,
    AT_LEAST,
    AT_MOST,
    EXACTLY,
    LESS_THAN,
    MORE_THAN,
)
from entailkit.logic.english.bounds import phrases, words_of

_MONTHS = "january february march april may june july august september october november december"
_WEEKDAYS = "sunday monday tuesday wednesday thursday friday saturday"
_DECADES = "twenties thirties forties fifties sixties seventies eighties nineties"
MONTH_NAMES, WEEKDAY_NAMES = _MONTHS.split(), _WEEKDAYS.split()
MONTHS = {form: n for n, name in enumerate(MONTH_NAMES, 1) for form in (name, name[:3])}
MONTHS["sept"] = 9
WEEKDAYS = {form: n for n, name in enumerate(WEEKDAY_NAMES) for form in (name, name[:3])}
WEEKDAYS |= {"tues": 2, "thur": 4, "thurs": 4}
ALSO_PLAIN_WORDS = words_of("may march mar august sun sat wed")
DECADES = {name: 1900 + 10 * tens for tens, name in enumerate(_DECADES.split(), 2)}
CLOCK_WORDS = {"noon": [Fraction(1, 2)], "midday": [Fraction(1, 2)]}
CLOCK_WORDS["midnight"] = [Fraction(1), Fraction(0)]
HALVES_OF_DAY = dict.fromkeys(phrases("am, in the morning"), 0) | dict.fromkeys(
    phrases("pm, in the afternoon, in the evening"), 12
)
ZONES = words_of("utc gmt bst cet cest est edt et cst cdt ct mst mdt pst pdt pt ist jst")
ERAS = words_of("bc bce")
CALENDAR_WORDS = frozenset([*MONTHS, *WEEKDAYS, *DECADES, *CLOCK_WORDS, "century", "quarter"])

# Each preposition's bound, and the role of its phrase.
PREPOSITIONS = {
    phrase: meaning
    for meaning, text in {
        (EXACTLY, "time"): "on, in, at, during",
        (ABOUT, "time"): "around, about, circa, at about, at around, in about, on or about",
        (LESS_THAN, "time"): "before, prior to, earlier than, sooner than",
        (MORE_THAN, "time"): "after, later than",
        (AT_MOST, "time"): """by, no later than, not later than, by no later than, on or before,
            at or before, in or before, on or prior to""",
        (AT_LEAST, "time"): """no earlier than, not earlier than, no sooner than, on or after,
            at or after, in or after""",
        (AT_LEAST, "duration"): "since",
        (AT_MOST, "duration"): "until, till, through, up to, up until",
    }.items()
    for phrase in phrases(text)
}
OR_BEYOND = dict.fromkeys(phrases("or later, or after"), AT_LEAST) | dict.fromkeys(
    phrases("or earlier, or before, or sooner"), AT_MOST
)
# After one of these, a date is only a part of the time named, or one of many.
NARROWING = words_of("""
    early late mid of last next this that every each fiscal financial fy spring summer autumn fall
    winter shortly just soon long well immediately right past
""")
