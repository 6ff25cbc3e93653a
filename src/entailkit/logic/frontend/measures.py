"""Find the numbers, quantities, dates and times of a sentence."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import NamedTuple

from entailkit.logic.calculus.amounts import Amount
from entailkit.logic.english import bounds, dates, numerals, units
from entailkit.logic.frontend.measuring.dates import read_moment
from entailkit.logic.frontend.measuring.pieces import Found, Pieces
from entailkit.logic.frontend.measuring.quantities import read_quantity
from entailkit.logic.frontend.measuring.times import read_time
from entailkit.syntax import Document, Token

_CUES = numerals.NUMBER_WORDS.union(
    numerals.MULTIPLES, numerals.DENOMINATORS, dates.CALENDAR_WORDS
) - {"may"}
_UNIT_WORDS = {name[0].lower() for name in units.UNITS if len(name[0]) > 2} | {*units.POWERS_BEFORE}
_MAYBE_CUES = _CUES | _UNIT_WORDS | {"may"}
# The words that may stand in a measure before its cue.
_LEAD_INS = bounds.words_of("a an the between from for within every minus negative may q").union(
    numerals.ORDINALS, *bounds.BEFORE, *dates.PREPOSITIONS, *units.UNITS
)
_DIGIT = re.compile(r"[0-9¼-¾⅐-⅞]")
_LONGEST_LEAD_IN = 8
_JOINERS = ("-", "/", "^", "_", "+", "*", "×", "#", "@", "=", "\\", ".", ":", ",")


class Measure(NamedTuple):
    """The tokens from position `first` up to `end`, with their bound, sign and unit.

    `role` is "amount", "count" (of a noun that follows), "time" or "duration". The last two hold
    their preposition. Where the wording is ambiguous, the measure is not `sure`.
    """

    first: int
    end: int
    amount: Amount
    role: str
    sure: bool


def _is_cue(word: str, before: str, tag: str) -> bool:
    if word in _CUES or (word == "may" and tag != "MD"):
        return True
    if word.isalpha():
        return before in ("a", "an") and word in _UNIT_WORDS
    return bool(_DIGIT.search(word)) or word.partition("-")[0].rstrip(".") in _CUES


def _cues(words: Sequence[str], token: Callable[[int], Token]) -> list[int]:
    return [
        at
        for at, word in enumerate(words)
        if (word in _MAYBE_CUES or not word.isalpha())
        and _is_cue(word, words[at - 1] if at else "", token(at).tag)
    ]


def _starts(pieces: Pieces) -> list[int]:
    """Where a measure may start: at a cue, or in the run of words that leads into one."""
    starts = set()
    for cue in _cues(pieces.words, pieces.token):
        before = range(cue - 1, max(cue - _LONGEST_LEAD_IN, 0) - 1, -1)
        lead_in = takewhile(lambda at: pieces[at] in _LEAD_INS or not pieces[at].isalpha(), before)
        starts |= {cue, *lead_in}
    return sorted(starts)


def _is_part_of_a_name(pieces: Pieces, at: int, end: int) -> bool:
    """As in "A4", "COVID-19", "3D", "10^6" and "555-0100"."""
    if not (pieces.starts_token(at) and pieces.starts_token(end)):
        return True
    if pieces.glued(at) and pieces[at][0].isalnum():
        joined = pieces[at - 1] in _JOINERS[:7] and pieces.glued(at - 1)
        if pieces[at - 1].isalnum() or joined or pieces[at - 1] == "#":
            return True
    if not pieces.glued(end):
        return False
    joined = pieces[end] in _JOINERS and pieces.glued(end + 1) and pieces[end + 1][:1].isdigit()
    return pieces[end].isalnum() or joined


def _touches_a_number(pieces: Pieces, at: int, found: Found) -> bool:
    """As in "nineteen eighty", "5 ft 10", "thirty days (60 days)" and "5 below zero"."""
    if found.role in ("time", "duration") or found.amount.moments:
        return False
    end, before = found.end, at - 1 - (pieces[at - 1] in ("(", ")"))
    after = pieces.skip(pieces.skip(pieces.skip(end, ")"), "(", "below", "above"), "$", "£", "€")
    if pieces.token(after).pos == "NUM" or pieces.token(before).pos == "NUM":
        return True
    return (pieces[before],) in units.UNITS and pieces.token(before - 1).pos == "NUM"


def _is_a_version(pieces: Pieces, at: int, found: Found) -> bool:
    """3.10 comes after 3.9."""
    dotted = any("." in word for word in pieces.words[at : found.end])
    named = (
        pieces.lemmas_near(at, 5) & {"version", "release"} or pieces.token(at - 1).pos == "PROPN"
    )
    named = named or pieces[found.end - 1].endswith("0")  # A quantity would seldom end so.
    return dotted and found.amount.unit is units.NO_UNIT and found.role != "count" and bool(named)


def _is_settled(pieces: Pieces, at: int, found: Found) -> bool:
    """Whether nothing next to it changes its meaning: "the last 5", "well over 5", "5 (6)"."""
    before, after = pieces[at - 1], pieces[found.end]
    if any(map(pieces.is_respelt, range(at, found.end))):
        return False
    if _touches_a_number(pieces, at, found) or _is_a_version(pieces, at, found):
        return False
    if after in ("±", "+", "×", "*", "^", "/", "plus", "minus", "odd", "point", *dates.ERAS):
        return False
    if found.role in ("time", "duration"):
        return before not in ("least", "most", "nor")
    is_bounded_twice = pieces.phrase(found.end, bounds.AFTER)[0] is not None
    return (before == "=" or before not in bounds.UNSETTLING) and not is_bounded_twice


def find_measures(tokens: Sequence[Token]) -> list[Measure]:
    """The measures from left to right. What is not understood is left out, or is not sure."""
    if not _cues([token.norm for token in tokens], tokens.__getitem__):
        return []
    pieces = Pieces(tokens)
    measures, free = [], 0
    for at in _starts(pieces):
        if at < free:
            continue
        found = read_time(pieces, at)
        if not found and (no_date := read_moment(pieces, at)) and not no_date.readings:
            free = no_date.end
        elif found := found or read_quantity(pieces, at):
            free = found.end
            if not _is_part_of_a_name(pieces, at, found.end):
                first, last = pieces.token(at).position, pieces.token(found.end - 1).position
                sure = found.sure and _is_settled(pieces, at, found)
                measures.append(Measure(first, last + 1, found.amount, found.role, sure))
    return measures


def measures_of(text: Document, tokens: Sequence[Token]) -> list[Measure]:
    """The measures in a run of a text's own tokens, kept for as long as the text lives."""
    found = vars(text).setdefault("_measures", {})
    if (run := (tokens[0].position if tokens else 0, len(tokens))) not in found:
        found[run] = find_measures(tokens)
    return found[run]
