"""The numbers of a text as terms of a calculation, which keeps its working."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from entailkit.logic.calculus import amounts
from entailkit.logic.calculus.amounts import written
from entailkit.logic.english import units
from entailkit.logic.frontend.measuring.times import BETWEEN_REPEATS
from entailkit.logic.search.reckoning.mentions import Mention

_NEAR = 4


class Term(NamedTuple):
    value: Fraction
    text: str
    mentions: tuple[Mention, ...]

    def combined(self, sign: str, other: Term) -> Term:
        a, b = self.value, other.value
        value = a + b if sign == "+" else a - b if sign == "−" else a * b if sign == "×" else a / b
        first, second = (
            f"({term.text})" if sign in "×÷" and len(term.mentions) > 1 else term.text
            for term in (self, other)
        )
        return Term(value, f"{first} {sign} {second}", self.mentions + other.mentions)


def term_of(mention: Mention, claimed: Mention) -> Term | None:
    """A mention's number, in the claim's unit if it has the claim's dimension."""
    amount, unit = mention.amount, claimed.amount.unit
    if not amount.value or not amount.unit or not unit or mention.is_denied:
        return None
    if amount.dimension == "times" or amount.dimension.endswith(BETWEEN_REPEATS):
        return None
    if (
        mention.before == ","
        and amount.unit is units.NO_UNIT
        and not mention.things
        and mention.anchor.dep == "appos"
    ):
        return None  # An age, as in "Ann, 33".
    if amount.bound not in (amounts.EXACTLY, amounts.ABOUT, claimed.amount.bound):
        return None
    value = (
        amount.unit.convert(amount.value, unit)[0]
        if amount.dimension == unit.dimension
        else amount.value
    )
    return Term(value, written(value), (mention,))


def kind_of(mention: Mention) -> set[str]:
    """What it is a number of, by noun or by dimension."""
    dimension = mention.amount.dimension.split(" per ")[0]
    return mention.nouns if dimension == units.NUMBER else {dimension}


def words_near(mention: Mention, distance: int = _NEAR) -> set[str]:
    """The words on either side, within its clause."""
    first, end, joints = mention.measure.first, mention.measure.end, mention.statement.joints
    low = max([first - distance, *(at for at in joints if at < first)])
    high = min([end + distance, *(at for at in joints if at >= end)])
    near = [token for token in mention.statement.others if low <= token.position < high]
    return {word for token in near for word in (token.norm, token.lemma)}


def difference(first: Term, second: Term) -> Term:
    return (
        first.combined("−", second) if first.value >= second.value else second.combined("−", first)
    )
