"""A claim that one thing came before another, or is greater, against the premise's figures."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import permutations

from entailkit.logic.calculus import amounts
from entailkit.logic.english import counting
from entailkit.logic.search.reckoning import wording
from entailkit.logic.search.reckoning.checks import CONTRADICTED, ORDERED, SUPPORTED, Check
from entailkit.logic.search.reckoning.mentions import Mention, Statement, key_of, span_of
from entailkit.syntax import Token

_MOST_MENTIONS = 30
_LEAST_LEAD = 0.2


def ordering_word(claimed: Statement) -> Token | None:
    if claimed.mentions or claimed.lemmas & counting.DENIALS:
        return None
    for token in claimed.others:
        if token.norm in counting.TIME_ORDER or token.lemma in counting.TIME_ORDER:
            return token
        if token.norm in counting.SIZE_ORDER and "than" in claimed.lemmas:
            return token
    return None


def sides(claimed: Statement, word: Token) -> tuple[set[str], set[str]]:
    """The words that only the first thing compared has, and those of the second."""
    cut = next((t.position for t in claimed.others if t.norm == "than"), word.position)
    resumes = len(claimed.document)
    if word == claimed.tokens[0]:  # "Before B, A".
        resumes = next((t.position for t in claimed.others if t.norm == ","), resumes)
    second = {key_of(t) for t in claimed.content if cut < t.position < resumes}
    first = {key_of(t) for t in claimed.content if t != word and not cut < t.position < resumes}
    return first - second, second - first


def _sign(first: Mention, second: Mention) -> int:
    """1 if the first is the greater or later, -1 if the second is, and 0 if neither is known."""
    for sign, bound in ((1, amounts.MORE_THAN), (-1, amounts.LESS_THAN)):
        beyond = second.amount.with_bound(bound)
        if beyond and first.amount.loosely(beyond) == amounts.WITHIN:
            return sign
    return 0


def put_in_order(mentions: Sequence[Mention], claimed: Statement, word: Token) -> Check | None:
    of_time = word.norm not in counting.SIZE_ORDER
    wanted = counting.SIZE_ORDER.get(word.norm) or counting.TIME_ORDER.get(word.norm) or -1
    if word.norm in ("older", "younger") and all(mention.amount.moments for mention in mentions):
        of_time, wanted = True, -wanted
    usable = [
        mention
        for mention in mentions
        if bool(mention.amount.moments) == of_time
        and mention.amount.bound == amounts.EXACTLY
        and not mention.is_denied
    ]
    if not 2 <= len(usable) <= _MOST_MENTIONS:
        return None
    left, right = sides(claimed, word)

    def lead(pair: tuple[Mention, ...]) -> float:
        """How much closer each side's words are to its own figure than to the other."""
        first, second = pair
        return min(
            first.closeness(left) - second.closeness(left),
            second.closeness(right) - first.closeness(right),
        )

    first, second = max(permutations(usable, 2), key=lead)
    sign = _sign(first, second)
    premise = first.document
    if (
        not sign
        or lead((first, second)) < _LEAST_LEAD
        or any(t.pos == "PROPN" for t in wording.new_words(premise, claimed))
    ):
        return None
    verb = ("is after", "is before") if of_time else ("is more than", "is less than")
    working = f"{first.span.text} {verb[sign < 0]} {second.span.text}"
    status = SUPPORTED if sign == wanted else CONTRADICTED
    firm = all(token == word for token in wording.new_words(premise, claimed))
    return Check(
        status, span_of(claimed.document, [word]), (first.span, second.span), ORDERED, working, firm
    )
