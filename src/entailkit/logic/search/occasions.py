"""Two statements that seem to clash or to follow, and may be of different things or occasions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from entailkit.logic.english import licensed, units
from entailkit.logic.frontend.analysis import Reading
from entailkit.logic.frontend.phrases import OBJECT, Clause, predicates_of
from entailkit.logic.frontend.words import ADJECTIVE, DURATION, PREPOSITION, Lexeme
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


def _says_how_far(words: Sequence[Lexeme]) -> bool:
    """What is safe at 10 mg may be safe at 5 mg too, and what was at $5 may have been at $6."""
    return any(
        (a.text in ("was", "were") or (a.kind == ADJECTIVE and a.text not in ("due", "equal")))
        and b.token.norm in ("at", "to", "from")
        for a, b in pairwise(words)
    )


def _holds_in_part(words: Sequence[Lexeme]) -> bool:
    """Half may pass and half fail, and one may be absent for a day and present for a day."""
    return any(
        word.lemma in (DURATION, "become", "twice", "half")
        or word.token.norm in ("twice", "half")
        or (word.amount and word.amount.dimension == units.PERCENT and after.lemma == "of")
        or (word.lemma in licensed.PIECES and after.lemma == "of")
        or (word.text == "other" and after.tag == "NNS")
        for word, after in pairwise([*words, *words[-1:]])
    )


def _may_recur(reading: Reading, trail: Sequence[Edit]) -> bool:
    """A road closes on many days, and rent is received on many. A museum opens in one year."""
    dates = [moment for one, _ in compared_amounts(trail) for moment in one.moments]
    for clause in reading.clauses if dates else ():
        if not (isinstance(clause, Clause) and clause.subject):
            continue
        thing = clause.subject.word
        for predicate in predicates_of(clause.inner):
            verb = predicate.word.lemma
            if predicate.tense != "past" or predicate.part(OBJECT):
                continue
            if thing.lemma in licensed.PERIODIC | licensed.SERIAL:
                return True
            daily = verb in licensed.REPEATABLE and any(date.day for date in dates)
            if (daily or verb in licensed.RECURRENT) and thing.lemma not in licensed.ONE_OFF:
                return True
    return False


def _may_be_adjusted_again(reading: Reading) -> bool:
    """A bank that raised rates by 0.25% in 2023 may also have raised them by 0.5% that year."""
    dates = [moment for word in reading.words if word.amount for moment in word.amount.moments]
    if not dates or any(date.day for date in dates):
        return False
    for clause in (clause for clause in reading.clauses if isinstance(clause, Clause)):
        for predicate in predicates_of(clause.inner):
            target = predicate.part(OBJECT)
            thing = clause.subject if predicate.passive else target and target.inner
            summed = thing and thing.word.lemma in licensed.AGGREGATES and not thing.function_words
            if thing and not summed and predicate.word.lemma in licensed.ADJUSTING:
                return True
    return False


def doubts_of_period(first: Reading, trail: Sequence[Edit]) -> Iterator[str]:
    """That all flights were cancelled on 3 March is not that all were after 1 March."""
    widened = any(a.moments and b.stated and not a.stated for a, b in compared_amounts(trail))
    if widened and any(
        token.norm in licensed.SWEEPING
        or token.lemma in licensed.LASTING
        or (before.lemma, token.norm) == ("be", "closed")
        for before, token in pairwise([*first.tokens[:1], *first.tokens])
    ):
        yield "what holds throughout a day need not throughout a longer time"


def doubts_of_occasion(first: Reading, second: Reading, trail: Sequence[Edit]) -> Iterator[str]:
    """Why a contradiction may be none."""
    by_amounts = any(edit.source == AMOUNTS for edit in trail)
    if not by_amounts and _holds_in_part(first.words) and _holds_in_part(second.words):
        yield "each may hold of a part, or for a time"
    if not (by_amounts or any(edit.source.startswith(ANTONYM) for edit in trail)):
        return
    said = {token.norm for token in (*first.tokens, *second.tokens)}
    periodic = "due" in said and said & licensed.PERIODIC
    recurs = _may_recur(first, trail) or _may_be_adjusted_again(first)
    if said & licensed.RECURRING or periodic or recurs:
        yield "the two may speak of different occasions"
    if any(word.text in licensed.PASSING for word in first.words) or _may_vary(first, trail):
        yield "each may hold for a time"
    if by_amounts and _says_how_far(first.words):
        yield "it may hold at both amounts"
    if _has_an_unnamed_party(first.words) or _has_an_unnamed_party(second.words):
        yield "the two may speak of different things"
    if sum(any(word.is_number for word in each.words) for each in first.utterances) > 1:
        yield "another sentence of the premise has a figure too"
