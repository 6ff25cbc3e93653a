"""Telling a line break that ends a sentence from one that only wraps it."""

from __future__ import annotations

import re

from entailkit.syntax.casing import ends_in_abbreviation
from entailkit.syntax.usage import english_usage
from entailkit.syntax.wordlists import CONTINUING, DANGLING, OFTEN_DANGLING, OPENING

_STOP = re.compile(r"[.!?…][\"')\]\ufffc]{0,4}$")
_HAS_STOP = re.compile(r"[.!?][\"')\]]?(?: |$)")
_FIELD = re.compile(r"[\"']?\w[\w .\"'/()-]{0,40}(?::| =) \S")
_WORD = re.compile(r"[\w']+")
_GOVERNING = re.compile(
    r"\b(?:no|not|never|none|nobody|nothing|neither|few|if|unless|when|only|except|false|"
    r"den(?:y|ie[sd])|doubt\w*|claim(?:s|ed)|alleg\w+)\b|n't\b",
    re.IGNORECASE,
)
# Text is seldom wrapped to fewer columns.
_FULL_LINE = 50


def ends_sentence(line: str) -> bool:
    return _STOP.search(line[-6:]) is not None


def read_break(before: str, after: str, *, blank: bool = False) -> tuple[bool, bool]:
    """Whether two plainly spelled lines are one sentence, and whether that is sure.

    >>> read_break("It is not true that", "Smith left."), read_break("Fees", "The fee is $5.")
    ((True, True), (False, True))
    """
    last = before[-30:].rpartition(" ")[2]
    first = match[0] if (match := _WORD.search(after[:40])) else ""
    cased = not (before.isupper() and after.isupper()) and not (before + after).islower()
    lower = first.islower() and cased
    if ends_sentence(before):
        abbreviated = not blank and ends_in_abbreviation(before)
        return abbreviated and (lower or first.lower() not in OPENING), True
    if before.endswith(":") or (_FIELD.match(after) and _FIELD.match(before)):
        return False, True
    if _FIELD.match(before) and before.lower().endswith(": no") and first.istitle():
        return False, True  # A value, and no determiner.
    # "Plan A" and "in May" end in names.
    ending = last.lower() if not cased or (last.isupper() and len(last) > 1) else last
    dangling = ending in DANGLING or ending.endswith("n't") or last[-1] in ",-(—&/"
    continuing = first.lower() in CONTINUING and not first.istitle()
    if blank:
        joined = (dangling and not first.istitle()) or (
            lower and (continuing or before[0].isupper())
        )
        return joined, not joined and not dangling
    if dangling or lower or after[0] in ",;)":
        return True, True
    if continuing:
        return True, first.lower() not in ("if", "when", "only", "not")
    if _FIELD.match(after):
        return False, True
    if first.lower() in CONTINUING and _HAS_STOP.search(after):
        return False, False
    return _read_unmarked_break(before, after, first, ending, cased)


def _read_unmarked_break(
    before: str, after: str, first: str, ending: str, cased: bool
) -> tuple[bool, bool]:
    """No punctuation or function word tells, so go by capitals and the lines' shape."""
    full, stopped = len(before) >= _FULL_LINE, _HAS_STOP.search(after) is not None
    opening = cased and first.istitle() and first.lower() in OPENING
    if opening:
        return False, True
    if ending in OFTEN_DANGLING:
        return True, stopped
    if full and (stopped or _HAS_STOP.search(before)):
        return True, True
    # A capital on a word that seldom has one opens a sentence, or a contract's defined term.
    fresh = cased and first.istitle() and english_usage().is_common(first.lower())
    governing = _GOVERNING.search(before) is not None
    if not fresh and (full or (governing and stopped)):
        return True, False
    if governing:
        return False, fresh and not stopped and not full
    heading = before.istitle() or " " not in before
    return False, (fresh and not full) or heading or (cased and not stopped and not full)
