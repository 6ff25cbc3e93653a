"""Two statements that seem to clash or to follow, and may be of different things or occasions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from entailkit.logic.english import licensed, units
from entailkit.logic.frontend.analysis import Reading
from entailkit.logic.frontend.words import DURATION, PREPOSITION, Lexeme
from entailkit.logic.search.exclusion import ANTONYM
from entailkit.logic.search.magnitudes import compared_amounts
from entailkit.logic.search.senses import AMOUNTS
from entailkit.logic.search.steps import Edit


def _has_an_unnamed_party(words: Sequence[Lexeme]) -> bool:
    """ "Paid $5 to a supplier" and "legal in some states" leave room for another."""
    return any(
        a.kind == PREPOSITION
        and a.lemma in licensed.SITUATING
        and (b.text in licensed.UNSPECIFIED or (b.is_number and not b.amount))
        for a, b in pairwise(words)
    )


def _may_vary(reading: Reading, trail: Sequence[Edit]) -> bool:
    """Over a stretch of time, a rate "has been" both 5% and 3%, or above 5% and below 3%."""
    if any(word.text == "been" and after.is_number for word, after in pairwise(reading.words)):
        return True
    dated = any(word.amount and word.amount.moments for word in reading.words)
    past = any(word.text in ("was", "were") for word in reading.words)
    bounds = any(a.stated and b.stated and not a.moments for a, b in compared_amounts(trail))
    return dated and past and bounds


def _holds_in_part(words: Sequence[Lexeme]) -> bool:
    """Half may pass and half fail, and one may be absent for a day and present for a day."""
    return any(
        word.lemma in (DURATION, "become", "twice", "half")
        or word.token.norm in ("twice", "half")
        or (word.amount and word.amount.dimension == units.PERCENT and after.lemma == "of")
        for word, after in pairwise([*words, *words[-1:]])
    )


def doubts_of_occasion(first: Reading, second: Reading, trail: Sequence[Edit]) -> Iterator[str]:
    """Why a contradiction may be none."""
    by_amounts = any(edit.source == AMOUNTS for edit in trail)
    if not by_amounts and _holds_in_part(first.words) and _holds_in_part(second.words):
        yield "each may hold of a part, or for a time"
    if not (by_amounts or any(edit.source.startswith(ANTONYM) for edit in trail)):
        return
    said = {token.norm for token in (*first.tokens, *second.tokens)}
    if said & licensed.RECURRING or ("due" in said and said & licensed.PERIODIC):
        yield "the two may speak of different occasions"
    if any(word.text in licensed.PASSING for word in first.words) or _may_vary(first, trail):
        yield "each may hold for a time"
    if _has_an_unnamed_party(first.words) or _has_an_unnamed_party(second.words):
        yield "the two may speak of different things"
    if sum(any(word.is_number for word in each.words) for each in first.utterances) > 1:
        yield "another sentence of the premise has a figure too"
