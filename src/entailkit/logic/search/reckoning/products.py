"""The products, quotients and percentages that words like "each" and "of" call for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise, permutations

from entailkit.logic.calculus import amounts
from entailkit.logic.calculus.amounts import written
from entailkit.logic.english import bounds, counting, units
from entailkit.logic.search.reckoning.checks import COMPUTED, SUPPORTED, Check
from entailkit.logic.search.reckoning.mentions import Mention
from entailkit.logic.search.reckoning.stocks import points_the_right_way, stocks
from entailkit.logic.search.reckoning.terms import Term, difference, kind_of, words_near

_HUNDRED = Term(Fraction(100), "100", ())


def _is_rate(mention: Mention) -> bool:
    if " per " in mention.amount.dimension or mention.amount.dimension == units.SPEED:
        return True
    after = [t.norm for t in mention.statement.tokens if 0 <= t.position - mention.measure.end < 6]
    periods = (word for article, word in pairwise(after) if article in ("a", "an"))
    return any((word,) in units.UNITS for word in periods) or bool(
        words_near(mention, 5) & counting.SHARING
    )


def shares_out(claimed: Mention) -> bool:
    return bool(claimed.statement.lemmas & counting.SHARING) or _is_rate(claimed)


def multiplicative(terms: Sequence[Term], claimed: Mention) -> Iterator[Term]:
    """Products and quotients of one term and the stock of the others."""
    kind, is_share = kind_of(claimed), shares_out(claimed)
    for factor in terms:
        others = [term for term in terms if term is not factor]
        mention = factor.mentions[0]
        for stock in stocks(others, claimed) if len(others) > 1 else others:
            if stock.value <= 0 or len({m.amount.dimension for m in stock.mentions}) > 1:
                continue
            stock_kind = set().union(*map(kind_of, stock.mentions))
            if is_share and not kind_of(mention) & kind:
                yield stock.combined("÷", factor)
            elif _is_rate(mention) and not is_share:
                if kind_of(mention) & kind and not stock_kind & kind:
                    yield stock.combined("×", factor)
                elif kind_of(mention) & stock_kind and not stock_kind & kind:
                    yield stock.combined("÷", factor)
                elif not stock_kind & kind:
                    yield from (stock.combined(sign, factor) for sign in "×÷")


def with_percentages(terms: Sequence[Term], claimed: Mention) -> Iterator[Term]:
    said = claimed.statement.lemmas
    rates = [term for term in terms if term.mentions[0].amount.dimension == units.PERCENT]
    plain = [term for term in terms if term not in rates]
    if claimed.amount.dimension == "percentage points" and len(rates) == 2:
        yield difference(*rates)
    elif claimed.amount.dimension == units.PERCENT and not rates:
        for first, second in permutations(plain, 2):
            one, other = first.mentions[0], second.mentions[0]
            if one.amount.dimension != other.amount.dimension:
                continue
            if said & bounds.CHANGES:
                starts = one.before == "from" or (
                    other.before != "from" and plain == [first, second]
                )
                if starts and points_the_right_way(first, second, claimed):
                    yield difference(first, second).combined("÷", first).combined("×", _HUNDRED)
            elif first.value < second.value and "of" in (one.after, other.before, claimed.after):
                yield first.combined("÷", second).combined("×", _HUNDRED)
    elif (
        len(rates) == len(plain) == 1
        and plain[0].mentions[0].amount.dimension == claimed.amount.dimension
    ):
        base, near = plain[0], words_near(rates[0].mentions[0])
        share = base.combined("×", rates[0]).combined("÷", _HUNDRED)
        if base.mentions[0].before == "to":
            return
        if not near & (counting.RISING | counting.FALLING):
            yield base.combined("−", share) if said & counting.REMAINDERS else share
        elif claimed.before in ("by", "of") or said & {"save", "discount", "increase"}:
            yield share
        else:
            yield base.combined("+" if near & counting.RISING else "−", share)


def unprompted(terms: Sequence[Term], claimed: Mention) -> Iterator[Term]:
    """What two numbers of different things give, though no word says "each"."""
    if len(terms) != 2:
        return
    first, second = terms
    said, kinds = claimed.statement.lemmas, [kind_of(term.mentions[0]) for term in terms]
    if kinds[0] & kinds[1] & kind_of(claimed) or (kinds[0] & kind_of(claimed) and not kinds[1]):
        return
    if not said & counting.REMAINDERS:
        yield first.combined("×", second)
        yield from (a.combined("÷", b) for a, b in permutations(terms))
    if not said & (counting.TOTALS | {"now"}) and all(kinds):
        yield difference(first, second)


def over_another_period(mentions: Sequence[Mention], claimed: Mention) -> Check | None:
    """$10 a month is $120 a year. Another yearly figure may be a discount, and is no conflict."""
    what, _, period = claimed.amount.dimension.partition(" per ")
    for given in mentions if (period,) in units.UNITS else ():
        its_what, _, its_period = given.amount.dimension.partition(" per ")
        if its_what != what or its_period == period or (its_period,) not in units.UNITS:
            continue
        ours, theirs = units.UNITS[its_period,], units.UNITS[period,]
        unit, value = given.amount.unit, given.amount.value
        if not (
            unit
            and value
            and claimed.amount.unit
            and ours.dimension == theirs.dimension == units.TIME
        ):
            continue
        value, times = (
            unit.convert(value, claimed.amount.unit)[0],
            theirs.convert(Fraction(1), ours)[0],
        )
        if (
            value * times == claimed.amount.value
            and given.amount.bound == claimed.amount.bound == amounts.EXACTLY
        ):
            working = f"{written(value)} × {written(times)} = {written(value * times)}"
            return Check(SUPPORTED, claimed.span, (given.span,), COMPUTED, working, True)
    return None
