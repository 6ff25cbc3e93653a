"""Passages that disagree about a statement: which they are, and which of them prevails."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from entailkit.datasets.pairs import CONTRADICTION, ENTAILMENT, NEUTRAL
from entailkit.documents import cues
from entailkit.documents.context import (
    is_correction,
    is_disowned,
    is_negative,
    is_newer,
    is_set_aside,
    marks_a_change,
)
from entailkit.documents.index import Sentence
from entailkit.documents.judge import DECISIVE, log_odds
from entailkit.documents.passages import Selection
from entailkit.documents.terms import is_mostly_verb, kindred_keys

_FIGURES = ("number", "date")
_SPARE_TERMS = 8
_YEAR = re.compile(r"(?:19|20)\d\d")


class Dispute(NamedTuple):
    label: str
    backer: Sentence
    rival: Sentence
    note: str


def may_dispute(selection: Selection, first: Sentence, second: Sentence) -> bool:
    """Whether it would matter if one of the two gave the statement and the other denied it."""
    return bool(_between(selection, first, second) or _between(selection, second, first))


def find_dispute(selection: Selection, alone: Mapping[Sentence, np.ndarray]) -> Dispute | None:
    """A sentence that gives the statement, and one about the same thing that denies it."""
    backers, rivals = (
        [s for s in alone if log_odds(alone[s], label) > DECISIVE and not is_disowned(s)]
        for label in (ENTAILMENT, CONTRADICTION)
    )
    found = (_between(selection, backer, rival) for backer in backers for rival in rivals)
    disputes = [dispute for dispute in found if dispute]
    # A correction settles what the passages that it corrects leave open.
    return min(disputes, key=lambda dispute: dispute.label == NEUTRAL, default=None)


def _between(selection: Selection, backer: Sentence, rival: Sentence) -> Dispute | None:
    if not selection.speaks_to(backer):
        return None
    # A long clause that merely has "amended" or "supersedes" in it corrects nothing.
    brief = all(
        len(s.keys) <= 2 * len(selection.terms) + _SPARE_TERMS
        for s in (backer, rival)
        if is_newer(s)
    )
    corrected = (
        brief and selection.speaks_to(rival) and is_correction(rival) != is_correction(backer)
    )
    if not (corrected or _same_matter(selection, rival)):
        if is_exception(selection, rival):
            return Dispute(CONTRADICTION, backer, rival, "the source makes an exception")
        return None
    old, new = ((is_newer(s), not is_set_aside(s)) for s in (backer, rival))
    if old != new and (brief or old[1] != new[1]):
        label = CONTRADICTION if new > old else ENTAILMENT
        return Dispute(label, backer, rival, "one passage corrects or replaces the other")
    if rival.index is not backer.index:
        return Dispute(NEUTRAL, backer, rival, "the sources disagree")
    # Within one source, a look-alike is nearly always about something else.
    other_words = {key for key in rival.keys - backer.keys_in_context if key.isalpha()}
    lacking = selection.lacking(selection.window(rival))
    alike = len(other_words) <= 1 and all(term.kind in _FIGURES for term in lacking)
    if alike and "row" not in (rival.block.kind, backer.block.kind):
        return Dispute(NEUTRAL, backer, rival, "the source says both this and the opposite")
    return None


def _same_matter(selection: Selection, rival: Sentence) -> bool:
    """Two differences, such as another plan and another price, make it another fact."""
    if not selection.speaks_to(rival):
        return False
    lacking = selection.lacking(selection.window(rival))
    figures = [term for term in selection.terms if term.kind in _FIGURES]
    changed = [term for term in lacking if term in figures]
    if not any(term.kind == "date" for term in figures):
        other_year = len(figures) > 1 and any(_YEAR.fullmatch(term.key) for term in changed)
        if other_year or len(changed) > 1:
            return False
    other_thing = any(
        not (is_mostly_verb(term.written) or kindred_keys(term.written) & rival.keys)
        for term in lacking
        if term not in figures
    )
    turned = is_negative(rival.reading) != is_negative(selection.statement)
    return not (other_thing and (changed or turned))


def borrows_figure(selection: Selection, row: Sentence) -> bool:
    """Whether this is the subject's row of a table, and the statement's one figure is another's."""
    figures = {term.key for term in selection.terms if term.kind == "number"}
    if row.block.kind != "row" or len(figures) != 1 or figures <= row.keys:
        return False
    subject = selection.terms[0].key
    others = [s for s in selection.pool if figures <= s.keys]
    elsewhere = all(subject not in s.keys for s in others) and any(
        s.block.kind == "row" for s in others
    )
    return subject in row.keys and elsewhere


def is_exception(selection: Selection, rival: Sentence) -> bool:
    """To a statement about all, by a denial or an "except" that has the statement's last word."""
    if not (cues.UNIVERSAL.search(selection.statement) and selection.shares_words(rival)):
        return False
    denies = is_negative(rival.reading) and not is_negative(selection.statement)
    return (denies or marks_a_change(rival)) and selection.terms[-1].key in rival.keys
