"""Loose evidence from numbers and dates, for pairs that can't be matched word for word."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import permutations, product
from typing import NamedTuple

from entailkit.logic.english import bounds, counting
from entailkit.logic.search.reckoning import wording
from entailkit.logic.search.reckoning.alignment import affinity, compare
from entailkit.logic.search.reckoning.checks import (
    COMPARED,
    COMPUTED,
    CONTRADICTED,
    LACKING,
    ORDERED,
    SUPPORTED,
    TIMED,
    UNSETTLED,
    Check,
)
from entailkit.logic.search.reckoning.elapsed import time_elapsed, time_shifted
from entailkit.logic.search.reckoning.kinds import KINDS
from entailkit.logic.search.reckoning.mentions import Mention, Statement, mentions_of, statements_of
from entailkit.logic.search.reckoning.order import ordering_word, put_in_order
from entailkit.logic.search.reckoning.products import over_another_period
from entailkit.logic.search.reckoning.sums import (
    asks_for_a_result,
    calculate,
    is_setting,
)
from entailkit.logic.search.steps import Step
from entailkit.syntax import Document

# Each claimed measure meets each of the premise's, and may meet the claim's others on the way.
MOST_COMPARISONS = 50_000
_SAME_WORDS_AROUND = 2.5
_BY_METHOD = {
    COMPUTED: ("sum follows", "wrong sum"),
    TIMED: ("duration follows", "wrong duration"),
    ORDERED: ("order follows", "wrong order"),
}


class Reckoning(NamedTuple):
    """`kind` is a key of `KINDS`, and `checks` are its reasons."""

    kind: str
    checks: Sequence[Check]

    @property
    def label(self) -> str | None:
        return KINDS[self.kind]

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(check.step for check in self.checks)


def _is_idiom(mention: Mention) -> bool:
    """ "One", "a year" and "half" are often said where a text has no number."""
    return mention.tokens[-1].norm in ("one", "half") or any(
        t.norm in ("a", "an") for t in mention.tokens[-2:]
    )


def _is_relative(mention: Mention) -> bool:
    """ "Twice as long" and "200 g lighter" give a figure that the text does not spell out."""
    following = mention.document.tokens[mention.measure.end : mention.measure.end + 3]
    words = [token.norm for token in following]
    return words[::2] == ["as", "as"] or (words[1:2] == ["than"] and not mention.amount.moments)


def _may_recur(given: Mention, claimed: Mention) -> bool:
    """Whether both can hold: a shop is open on Monday and on Tuesday, and 3 men include 2."""
    first, second = given.amount, claimed.amount
    if wording.names_another(given.document, given.statement, claimed.statement):
        return True
    if claimed.statement.lemmas & {"also", "again", "another"} or given.before in bounds.RANKING:
        return True
    if any(map(_is_relative, given.statement.mentions)) and not _is_relative(claimed):
        return True
    said = [{token.norm for token in m.statement.tokens} for m in (given, claimed)]
    if any("each" in one - other and other & counting.JOINTLY for one, other in permutations(said)):
        return True
    if given.subject and wording.is_narrowed(given.subject, given.statement, claimed.statement):
        return True
    if given.in_subject and given.before in ("a", "an"):
        return True
    if first.moments and not (given.measure.sure or given.measure.role == "duration"):
        return True
    if first.stated or second.stated:
        return False
    if first.moments:
        verb = given.verb
        dependents = given.document.dependents[verb.position] if verb else []
        is_state = any(token.dep == "acomp" for token in dependents)
        return is_state or any(m.amount.unit for m in claimed.statement.mentions)
    return (
        given.in_subject
        and "be" in given.auxiliaries
        and given.verb is not None
        and given.verb.tag == "VBG"
    )


def _outweighs(derived: Check, check: Check, given: Mention | None, claimed: Mention) -> bool:
    """Whether a calculation tells more than the comparison with one figure does."""
    if derived.method == TIMED:
        return True
    if given is None or not check.firm or affinity(given, claimed) < _SAME_WORDS_AROUND:
        return derived.firm
    is_its_part = given.amount.high < claimed.amount.high and derived.status == SUPPORTED
    return derived.firm and (is_its_part or asks_for_a_result(given.statement, claimed.statement))


def _check(mentions: Sequence[Mention], claimed: Mention) -> Check:
    if shifted := time_shifted(mentions, claimed):
        return shifted
    check, given = compare(mentions, claimed)
    alike = given is not None and wording.is_same_frame(given.statement, claimed.statement)
    # "Lost 3" does not support "has 3 left".
    moved_on = given and (claimed.statement.lemmas - given.statement.lemmas) & counting.REMAINDERS
    if (check.status != SUPPORTED or moved_on) and not alike:
        for derive in (time_elapsed, over_another_period, calculate):
            if (derived := derive(mentions, claimed)) and _outweighs(
                derived, check, given, claimed
            ):
                return derived
    if given and check.status == CONTRADICTED and _may_recur(given, claimed):
        return check._replace(firm=False)
    return check


def _checks(mentions: Sequence[Mention], claimed: Statement) -> Iterator[Check]:
    if (word := ordering_word(claimed)) and (check := put_in_order(mentions, claimed, word)):
        yield check
    found = [(mention, _check(mentions, mention)) for mention in claimed.mentions]
    derived = any(check.method == COMPUTED for _, check in found)
    # Figures for another year are no rivals.
    other_time = any(m.amount.moments and check.status != SUPPORTED for m, check in found)
    other_figure = any(m.amount.unit and check.status != SUPPORTED for m, check in found)
    other_case = any(m.in_subject and check.status == UNSETTLED for m, check in found)
    for mention, check in found:
        if (other_case or (other_time and other_figure)) and check.status == CONTRADICTED:
            yield check._replace(
                status=UNSETTLED, working="the figures are for another time or case", firm=False
            )
        elif derived and is_setting(mention) and check.status != SUPPORTED:
            continue
        elif check.status != LACKING or not _is_idiom(mention):
            yield check


def check_quantities(premise: Document, hypothesis: Document) -> list[Check]:
    """Which numbers and dates of the hypothesis the premise supports, contradicts or lacks."""
    claims = [s for s in statements_of(hypothesis) if s.mentions or ordering_word(s)]
    mentions = mentions_of(premise) if claims else []
    if len(mentions) * len(mentions_of(hypothesis)) ** 2 > MOST_COMPARISONS:
        return []
    return [check for claimed in claims for check in _checks(mentions, claimed)]


def _is_restated(premise: Document, hypothesis: Document) -> bool:
    given = statements_of(premise)
    return all(
        any(wording.is_same_frame(s, claimed) for s in given)
        for claimed in statements_of(hypothesis)
    )


def _is_in_doubt(premise: Document, claims: Sequence[Statement]) -> bool:
    """Whether a right sum may yet be in a wrong claim: one of another name, or of a mere plan."""
    given = set().union(*(statement.lemmas for statement in statements_of(premise)))
    return any(
        any(token.pos == "PROPN" for token in wording.new_words(premise, claimed))
        or (given & counting.HEDGES and not claimed.lemmas & (counting.HEDGES | {"need", "can"}))
        for claimed in claims
    )


def _kind(premise: Document, hypothesis: Document, checks: Sequence[Check]) -> str:
    claims = statements_of(hypothesis)
    wrong = [check for check in checks if check.status == CONTRADICTED]
    if wrong:
        check = max(wrong, key=lambda check: check.firm)
        if check.method != COMPARED:
            return _BY_METHOD[check.method][1] if check.firm else "quantities differ"
        if check.firm:
            return "changed quantity"
        covered = min(wording.coverage(premise, claimed) for claimed in claims)
        return "perhaps a changed quantity" if 1 > covered >= 0.5 else "quantities differ"
    if not any(check.status == SUPPORTED for check in checks) and any(
        wording.changes_role(*pair) for pair in product(statements_of(premise), claims)
    ):
        return "quantities do not follow"
    if any(check.status == LACKING for check in checks):
        return "quantity not given"
    if any(check.status == UNSETTLED for check in checks):
        bounded = all(check.method == COMPARED for check in checks) and _is_restated(
            premise, hypothesis
        )
        return "quantities do not follow" if bounded else "quantities differ"
    for check in checks:
        if check.method != COMPARED and check.firm and not _is_in_doubt(premise, claims):
            return _BY_METHOD[check.method][0]
    if _is_restated(premise, hypothesis):
        return "quantities follow"
    is_reckoned = any(check.working for check in checks) and all(check.firm for check in checks)
    given = [statement for statement in statements_of(premise) if statement.mentions]
    if is_reckoned and all(
        any(wording.is_abridged(s, claimed) for s in given) for claimed in claims
    ):
        return "quantities follow in fewer words"
    return "quantities agree"


def reckon(premise: Document, hypothesis: Document) -> Reckoning | None:
    """What the numbers and dates suggest, or None if the hypothesis has none. Never a proof."""
    checks = check_quantities(premise, hypothesis)
    return Reckoning(_kind(premise, hypothesis, checks), checks) if checks else None
