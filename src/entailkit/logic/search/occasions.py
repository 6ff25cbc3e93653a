"""Two statements that seem to clash or to follow, and may be of different things or occasions."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from entailkit.logic.english import licensed, units, vocabulary
from entailkit.logic.frontend.analysis import Reading
from entailkit.logic.frontend.words import DURATION, PREPOSITION, Lexeme
from entailkit.logic.search.exclusion import ANTONYM
from entailkit.logic.search.senses import AMOUNTS
from entailkit.logic.search.steps import Edit

_YEAR_OR_FORM = re.compile(r"1\d{3}|20\d\d")
_CODE = re.compile(r"\d{3}")
_MOVING = vocabulary.RISING | vocabulary.FALLING | {"climb", "jump", "go", "dip", "slip"}


def _has_an_unnamed_party(words: Sequence[Lexeme]) -> bool:
    """ "Paid $5 to a supplier" and "paid $7 to a supplier" may both hold."""
    return any(
        a.kind == PREPOSITION
        and a.lemma in ("to", "for", "from", "with")
        and b.text in licensed.UNNAMED
        for a, b in pairwise(words)
    )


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
    if _has_an_unnamed_party(first.words) or _has_an_unnamed_party(second.words):
        yield "the two may speak of different things"
    if sum(any(word.is_number for word in each.words) for each in first.utterances) > 1:
        yield "another sentence of the premise has a figure too"


def doubts_of_figure(first: Reading, second: Reading) -> Iterator[str]:
    """Why a figure that the hypothesis changes may not be what it seems."""
    kept = {word.text for word in second.words}
    for at, word in enumerate(first.words):
        if not word.is_number or word.text in kept:
            continue
        before, nouns = first.words[max(0, at - 1)], first.words[at + 1 : at + 3]
        coded = _CODE.fullmatch(word.text) and any(n.lemma in licensed.CODED for n in nouns)
        if not word.amount and (coded or _YEAR_OR_FORM.fullmatch(word.text)):
            yield "a number before a noun may be a year or a name"
        if before.lemma in _MOVING and word.token.norm in licensed.THRESHOLDS:
            yield "to cross one level is not to cross another"
