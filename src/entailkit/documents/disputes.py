"""Passages that disagree about a statement: which they are, and which of them prevails."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from entailkit.datasets.pairs import CONTRADICTION, ENTAILMENT, NEUTRAL
from entailkit.documents import cues
from entailkit.documents.context import is_correction, is_disowned, marks_a_change
from entailkit.documents.index import Sentence
from entailkit.documents.judge import DECISIVE, log_odds
from entailkit.documents.passages import Selection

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
    if not selection.speaks_to(rival):
        excepted = marks_a_change(rival) and cues.UNIVERSAL.search(selection.statement)
        if excepted and selection.shares_words(rival):
            return Dispute(CONTRADICTION, backer, rival, "the source makes an exception")
        return None
    if is_correction(rival) and not is_correction(backer):
        return Dispute(
            CONTRADICTION, backer, rival, "a correction replaces the passage that says so"
        )
    if is_correction(backer) and not is_correction(rival):
        return Dispute(
            ENTAILMENT, backer, rival, "a correction replaces the passage that denies it"
        )
    lacking = selection.lacking(selection.window(rival))
    figures = [term for term in selection.terms if term.kind in ("number", "date")]
    dated = any(term.kind == "date" for term in figures)
    if len(figures) > 1 and not dated and any(_YEAR.fullmatch(term.key) for term in lacking):
        return None  # Another year's figure.
    if rival.index is not backer.index:
        return Dispute(NEUTRAL, backer, rival, "the sources disagree")
    # Within one source, a look-alike is nearly always about something else.
    other_words = {key for key in rival.keys - backer.keys_in_context if key.isalpha()}
    alike = len(other_words) <= 1 and all(term in figures for term in lacking)
    if (
        alike
        and (dated or len(lacking) <= 1)
        and "row" not in (rival.block.kind, backer.block.kind)
    ):
        return Dispute(NEUTRAL, backer, rival, "the source says both this and the opposite")
    return None
