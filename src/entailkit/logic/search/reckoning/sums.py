"""A claimed number against the calculations that the wording calls for."""

from __future__ import annotations

import math
from collections.abc import Sequence

from entailkit.logic.calculus import amounts
from entailkit.logic.calculus.amounts import written
from entailkit.logic.calculus.intervals import Interval
from entailkit.logic.calculus.units import quantity
from entailkit.logic.english import counting, units
from entailkit.logic.frontend.measuring.times import BETWEEN_REPEATS
from entailkit.logic.search.reckoning import wording
from entailkit.logic.search.reckoning.checks import COMPUTED, CONTRADICTED, SUPPORTED, Check
from entailkit.logic.search.reckoning.mentions import Mention, Statement
from entailkit.logic.search.reckoning.products import (
    multiplicative,
    shares_out,
    unprompted,
    with_percentages,
)
from entailkit.logic.search.reckoning.stocks import additive
from entailkit.logic.search.reckoning.terms import Term, term_of

MOST_OPERANDS, _MOST_DECIMALS = 5, 20
_LEAST_COVERAGE = 0.5
_CUES = counting.TOTALS | counting.REMAINDERS | counting.SHARING | counting.DIFFERENCES


def _called_for(terms: Sequence[Term], claimed: Mention) -> list[Term]:
    dimensions = {claimed.amount.dimension, *(term.mentions[0].amount.dimension for term in terms)}
    if units.PERCENT in dimensions and (found := list(with_percentages(terms, claimed))):
        return found
    if (
        claimed.amount.dimension == "area"
        and len(terms) == 2
        and dimensions == {"area", units.LENGTH}
    ):
        return [terms[0].combined("×", terms[1])]
    terms = [
        term
        for term in terms
        if term.mentions[0].amount.dimension != units.PERCENT or len(dimensions) == 1
    ]
    several = [term for term in terms if term.value != 1]
    return list(multiplicative(several, claimed)) + list(additive(terms, claimed))


def _gives(term: Term, claimed: Mention) -> bool:
    """Whether the result is the claimed number, perhaps rounded to the digits written."""
    amount = claimed.amount
    assert amount.unit
    result = quantity(Interval.closed(term.value, term.value), amount.unit)
    if result.loosely(amount) in (amounts.SAME, amounts.WITHIN):
        return True
    if amount.stated:  # More than 11 and another 7 are more than 18.
        return amount.value == term.value and any(
            m.amount.bound == amount.bound for m in term.mentions
        )
    if amount.value is None or term.value.denominator == 1:
        return False
    if amount.value.denominator == 1 and amount.dimension == units.NUMBER:
        rounding = math.ceil if "need" in claimed.statement.lemmas else math.floor
        return term.value > 1 and rounding(term.value) == amount.value and not shares_out(claimed)
    return any(round(term.value, digits) == amount.value for digits in range(_MOST_DECIMALS))


def is_setting(mention: Mention) -> bool:
    """Whether a claim's number sets the case ("in 9 days", "if they fill 80"), and is no result."""
    if len(mention.statement.mentions) < 2 or mention is mention.statement.mentions[0]:
        return False
    is_supposed = any(
        t.norm == "if" and t.position < mention.measure.first for t in mention.statement.others
    )
    return (
        is_supposed
        or mention.measure.role in ("time", "duration")
        or mention.before in ("in", "for", "after", "with", "of")
    )


def asks_for_a_result(given: Statement, claimed: Statement) -> bool:
    return bool((claimed.lemmas - given.lemmas) & _CUES)


def _is_repeated(claimed: Mention, mentions: Sequence[Mention]) -> bool:
    """Whether the premise has the number, and the claim does not say that it is what is left."""
    others = {"to", "from"} if claimed.before == "by" else set()
    stated = any(
        mention.amount.value == claimed.amount.value and mention.before not in others
        for mention in mentions
    )
    return stated and not claimed.statement.lemmas & counting.REMAINDERS


def _is_of_bounds(term: Term, claimed: Mention) -> bool:
    """Bounds add up to a bound, if a total is asked for. They have no difference or share."""
    bounded = any(m.amount.bound not in (amounts.EXACTLY, amounts.ABOUT) for m in term.mentions)
    added = not set(term.text) & set("−×÷") and claimed.statement.lemmas & counting.TOTALS
    return bounded and not added


def _is_uneven(term: Term, claimed: Mention) -> bool:
    """Whether it shares out a total that nobody said was shared evenly."""
    said = {token.norm for mention in term.mentions for token in mention.statement.tokens}
    evenly = (said | claimed.statement.lemmas) & counting.EVENLY
    return "÷" in term.text and bool(said & counting.JOINTLY) and not evenly


def calculate(mentions: Sequence[Mention], claimed: Mention) -> Check | None:
    """Support for a number that the premise does not state, or the other number that it gives."""
    if not mentions or is_setting(claimed) or claimed.is_denied or claimed.amount.unit is None:
        return None
    if claimed.amount.dimension.endswith(BETWEEN_REPEATS):
        return None
    stated = {mention.amount.value for mention in mentions}
    settings = [
        m for m in claimed.statement.mentions if is_setting(m) and m.amount.value not in stated
    ]
    terms = [term for mention in (*mentions, *settings) if (term := term_of(mention, claimed))]
    if not 2 <= len(terms) <= MOST_OPERANDS:
        return None
    premise, given = mentions[0].document, mentions[0].statement
    on_topic = wording.coverage(premise, claimed.statement, _CUES) >= _LEAST_COVERAGE
    results = [term for term in _called_for(terms, claimed) if term.value >= 0]
    guesses = list(unprompted(terms, claimed)) if not claimed.amount.stated else []
    right = next((term for term in results if _gives(term, claimed)), None)
    right = right or next((t for t in guesses if t.value == claimed.amount.value), None)
    result = right or next(iter(results), None)
    if result is None or (not right and wording.names_another(premise, given, claimed.statement)):
        return None
    plain = all(
        m.measure.sure or m.amount.unit is not units.NO_UNIT for m in (*result.mentions, claimed)
    )
    cued = asks_for_a_result(given, claimed.statement)
    if right:
        firm = plain and (on_topic or cued or right in results)
        firm = firm and not (_is_of_bounds(right, claimed) or _is_uneven(right, claimed))
        is_exact = claimed.amount.value == right.value or not claimed.amount.stated
        is_share = all(m.amount.dimension != claimed.amount.dimension for m in right.mentions)
        firm = firm and (
            cued or is_exact or (is_share and claimed.amount.dimension == units.PERCENT)
        )
    else:
        counted = claimed.nouns & given.keys or claimed.amount.unit is not units.NO_UNIT
        whole = on_topic and bool(counted) and len(result.mentions) >= len(mentions)
        firm = plain and (cued or whole) and not _is_repeated(claimed, mentions)
        # With a comparison, the figure may be of either side.
        firm = firm and (cued or "than" not in given.lemmas)
        firm = firm and not (_is_of_bounds(result, claimed) or _is_uneven(result, claimed))
    working = f"{result.text} = {written(result.value)}"
    working += "" if right else f", not {claimed.span.text}"
    spans = tuple(mention.span for mention in result.mentions if mention.document is premise)
    return Check(SUPPORTED if right else CONTRADICTED, claimed.span, spans, COMPUTED, working, firm)
