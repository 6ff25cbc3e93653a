"""Find the premise's counterpart of a measure, and compare the two."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from entailkit.logic.calculus import amounts
from entailkit.logic.calculus.amounts import APART, AROUND, SAME, WITHIN, Amount
from entailkit.logic.calculus.intervals import Interval
from entailkit.logic.calculus.units import quantity
from entailkit.logic.english import counting, units
from entailkit.logic.frontend.analysis import polarities
from entailkit.logic.frontend.measuring.times import FROM_NOW
from entailkit.logic.search.reckoning import wording
from entailkit.logic.search.reckoning.checks import (
    CONTRADICTED,
    LACKING,
    SUPPORTED,
    UNSETTLED,
    Check,
)
from entailkit.logic.search.reckoning.mentions import Mention, key_of

# A counterpart that disagrees must be so much closer than one that agrees, to be preferred.
_CLEARLY_CLOSER = 1.6
_LEAST_AFFINITY = 0.3
_NEARLY_ROUND = Fraction(5, 6)


def _is_after(mention: Mention) -> bool:
    return mention.tokens[0].norm == "after" and mention.amount.dimension.endswith(FROM_NOW)


def _is_same_length(first: Amount, second: Amount) -> bool:
    if not (first.unit and second.unit and first.value):
        return False
    return first.unit.convert(first.value, second.unit)[0] == second.value


def _as_terms(given: Mention, claimed: Mention) -> tuple[Amount, Amount] | None:
    """Read "after 90 days" as the time when, or as a lower bound. None if that is in doubt.

    A rule or a report gives the time when. A forecast gives a bound, unless it is of something
    that runs out. Two forecasts that differ only in their number may be either.
    """
    first, second = given.amount, claimed.amount
    if any(m.amount.bound != amounts.EXACTLY and not _is_after(m) for m in (given, claimed)):
        return first, second
    lapses = given.verb is not None and given.verb.lemma in counting.LAPSING
    if "will" not in given.auxiliaries or lapses or _is_same_length(first, second):
        return first.with_bound(amounts.EXACTLY) or first, second.with_bound(
            amounts.EXACTLY
        ) or second
    restated = first.unit and second.unit and first.unit.sizes == second.unit.sizes
    return None if restated and _is_after(given) and _is_after(claimed) else (first, second)


def _may_wrap(first: Amount, second: Amount) -> bool:
    """Whether they lie on either side of a cycle's start, as December and January do."""
    ours, theirs = first.readings[0][0], second.readings[0][0]
    ends = ours.likely.ends + theirs.likely.ends
    if not ours.cycle or ours.scale != theirs.scale or len(ends) == 4 or first.within(second):
        return False
    return max(ends) - min(ends) > ours.cycle * _NEARLY_ROUND


def _counts_things(mention: Mention) -> bool:
    following = mention.document.tokens[mention.measure.end : mention.measure.end + 1]
    is_plain = mention.amount.dimension == units.NUMBER
    return is_plain and any(token.pos in ("NOUN", "ADJ") for token in following)


def _across_dimensions(given: Mention, claimed: Mention) -> str | None:
    """ "30 days" is there in "after 30 days", and "5" in "$5"."""
    first, second = given.amount, claimed.amount
    dimensions = {each.dimension.removesuffix(f" {FROM_NOW}") for each in (first, second)}
    if len(dimensions) == 1:
        bounds = {amounts.EXACTLY if _is_after(m) else m.amount.bound for m in (given, claimed)}
        return SAME if len(bounds) == 1 and _is_same_length(first, second) else None
    if units.NUMBER not in dimensions or not (given.bare and claimed.bare):
        return None
    if units.PERCENT in dimensions and any(map(_counts_things, (given, claimed))):
        return None
    found = given.bare.loosely(claimed.bare)
    return (
        found
        if found == SAME or wording.is_same_frame(given.statement, claimed.statement)
        else None
    )


def relation(given: Mention, claimed: Mention) -> str | None:
    """As `Amount.loosely`, with the readings that the two sentences suggest."""
    first, second = given.amount, claimed.amount
    if first.dimension == second.dimension and (_is_after(given) or _is_after(claimed)):
        if not (terms := _as_terms(given, claimed)):
            return amounts.OVERLAPS
        first, second = terms
    found = first.loosely(second)
    if found is None:
        return _across_dimensions(given, claimed)
    if found != SAME and _may_wrap(first, second):
        return amounts.OVERLAPS
    if first.moments and "duration" in (given.measure.role, claimed.measure.role):
        return _between_stretches(given, claimed, found)
    if found == APART and amounts.ABOUT in (first.bound, second.bound):
        near = not first.apart(second) and amounts.EXACTLY in (first.bound, second.bound)
        return amounts.OVERLAPS if near else APART
    if found == amounts.OVERLAPS and first.bound == amounts.ABOUT and first.value and first.unit:
        middle = quantity(Interval.closed(first.value, first.value), first.unit)
        return WITHIN if middle.loosely(second) == WITHIN else found
    if found == AROUND and first.bound == amounts.ABOUT and second.bound == amounts.EXACTLY:
        return SAME if first.value == second.value else found
    return found


def _between_stretches(given: Mention, claimed: Mention, found: str) -> str:
    """ "Since 1990" and "from 1990 to 1995" tell of their ends, and of all the time between."""
    first, second = given.amount, claimed.amount
    if found == SAME or (second.bound != amounts.BETWEEN and second.moments[0] in first.moments):
        return (
            SAME
            if second.bound in (first.bound, amounts.EXACTLY) or first.bound == amounts.BETWEEN
            else amounts.OVERLAPS
        )
    if first.bound != second.bound:
        return amounts.OVERLAPS
    if first.bound == amounts.BETWEEN:
        is_inside = found == AROUND and set(first.moments).isdisjoint(second.moments)
        return amounts.OVERLAPS if is_inside else APART
    ends = [each.with_bound(amounts.EXACTLY) or each for each in (first, second)]
    found = ends[0].loosely(ends[1]) or found
    return SAME if found == WITHIN else found if found == APART else amounts.OVERLAPS


def affinity(given: Mention, claimed: Mention) -> float:
    """How much the words near one are the words near the other."""
    score = sum(weight * given.nearness.get(key, 0) for key, weight in claimed.nearness.items())
    if given.nouns & claimed.nouns:
        score += 1
    roles = {given.before, claimed.before}
    if roles <= counting.CHANGE_ROLES:
        score = score + 1 if len(roles) == 1 else score / 4
    return score


def _holds_throughout(mention: Mention) -> bool:
    """Whether a time phrase covers all its moments, as in "valid before May"."""
    verb = mention.verb
    if mention.measure.role != "time" or verb is None or not mention.amount.stated:
        return False
    said = {
        token.norm for token in mention.document.dependents[verb.position] if token.dep == "acomp"
    }
    if verb.tag in ("VBZ", "VBP") and verb.lemma not in ("open", "close"):
        said.add(verb.lemma)
    elif verb.tag == "VBN" and not mention.auxiliaries & {"will", "shall", "must", "have"}:
        is_present = any(
            t.norm in ("is", "are") for t in mention.document.dependents[verb.position]
        )
        said |= {verb.lemma, verb.norm} if is_present else set()
    return bool((said | mention.auxiliaries) & counting.THROUGHOUT)


def _direction(mention: Mention) -> str:
    if mention.statement.tokens[-1].norm == "?":  # A question takes its figures as given.
        return "up"
    if mention.restricts_a_kind:
        return "flat" if "only" in mention.statement.lemmas else "down"
    if _holds_throughout(mention):
        return "down"
    # An upper bound turns the polarity marks around it, so they tell nothing of its own place.
    if mention.amount.bound in (amounts.AT_MOST, amounts.LESS_THAN):
        return "down" if mention.is_a_condition else "up"
    return "down" if polarities(mention.document)[mention.measure.end - 1] == "down" else "up"


def _status(given: Mention, claimed: Mention, found: str) -> str:
    if given.amount.bound == amounts.ABOUT and claimed.tokens[0].norm in ("exactly", "precisely"):
        return CONTRADICTED if found == APART else UNSETTLED
    if given.is_excepted != claimed.is_excepted:
        return UNSETTLED
    if found == SAME:
        roles = {given.before, claimed.before}
        return UNSETTLED if "by" in roles and roles & {"from", "to"} else SUPPORTED
    direction = _direction(given)
    if given.is_denied != claimed.is_denied or direction == "flat":
        return UNSETTLED
    if direction == "down" or given.is_denied:
        return SUPPORTED if found == AROUND and given.amount.stated else UNSETTLED
    if found == WITHIN:
        # "Up to 50" and "may take at most 50" also promise that 50 can be had.
        promises = given.auxiliaries & counting.PERMISSIONS or claimed.tokens[0].norm == "up"
        return UNSETTLED if promises and given.amount.bound == amounts.AT_MOST else SUPPORTED
    if found == APART and "may" in given.auxiliaries and not given.amount.stated:
        return UNSETTLED
    return CONTRADICTED if found == APART else UNSETTLED


def _is_of_one_thing(given: Mention, claimed: Mention) -> bool:
    if given.nouns and claimed.nouns and not given.nouns & claimed.nouns:
        return False
    roles = {given.before, claimed.before}
    if len(roles) == 2 and roles <= counting.CHANGE_ROLES:
        return False
    if wording.names_another(given.document, given.statement, claimed.statement):
        return False
    return not claimed.nearness or affinity(given, claimed) >= _LEAST_AFFINITY


def _working(given: Mention, claimed: Mention, status: str) -> str:
    if status == SUPPORTED and given.span.text.lower() == claimed.span.text.lower():
        return ""
    verb = {SUPPORTED: "implies", CONTRADICTED: "excludes", UNSETTLED: "does not settle"}[status]
    conversion = given.amount.working(claimed.amount)
    sentence = f"{given.span.text} {verb} {claimed.span.text}"
    return f"{conversion}, so {sentence}" if conversion else sentence


def _in_same_place(mentions: Sequence[Mention], claimed: Mention) -> Mention | None:
    """Its counterpart in a sentence that differs only in its measures."""
    place = claimed.statement.mentions.index(claimed)
    twins = [
        statement.mentions[place]
        for statement in dict.fromkeys(mention.statement for mention in mentions)
        if wording.is_same_frame(statement, claimed.statement)
    ]
    return twins[0] if len(twins) == 1 else None


def _is_loosely_put(given: Mention, claimed: Mention) -> bool:
    """Whether they are one figure with another bound or unit, or one is the other rounded."""
    first, second = given.amount.value, claimed.amount.value
    if not first or not second:
        return False
    if (
        given.amount.dimension == claimed.amount.dimension
        and given.amount.unit
        and claimed.amount.unit
    ):
        first = given.amount.unit.convert(first, claimed.amount.unit)[0]
    elif first != second:
        return False
    places = range(-12, 3) if abs(first - second) <= abs(first) / 20 else ()
    return any(round(first, n) == second or round(second, n) == first for n in places)


def _has_its_digits(given: Mention, claimed: Mention) -> bool:
    numbers = {token.norm for token in claimed.tokens if token.pos == "NUM"}
    return bool(numbers) and numbers <= {token.norm for token in given.tokens}


class _Rival(NamedTuple):
    """A possible counterpart, what it would say, and how its affinity is marked down."""

    given: Mention
    status: str
    penalty: float = 0
    divisor: float = 1

    def fit(self, claimed: Mention) -> float:
        return affinity(self.given, claimed) / self.divisor - self.penalty


def _as_counterpart(given: Mention, claimed: Mention) -> _Rival | None:
    found = relation(given, claimed)
    status = _status(given, claimed, found) if found else LACKING
    if status == SUPPORTED and (
        found == SAME or given.amount.moments or _is_of_one_thing(given, claimed)
    ):
        return _Rival(given, status)
    if _is_loosely_put(given, claimed) or (
        status != CONTRADICTED and _has_its_digits(given, claimed)
    ):
        return _Rival(given, UNSETTLED, _LEAST_AFFINITY)
    if not found or not _is_of_one_thing(given, claimed):
        return None
    siblings = (each for each in claimed.statement.mentions if each is not claimed)
    if any(relation(given, sibling) in (SAME, WITHIN) for sibling in siblings):
        return None
    return _Rival(given, status, _LEAST_AFFINITY, _CLEARLY_CLOSER)


def compare(mentions: Sequence[Mention], claimed: Mention) -> tuple[Check, Mention | None]:
    """What the premise's measures say of a claimed one, and which of them says it."""
    given = _in_same_place(mentions, claimed)
    if given and (found := relation(given, claimed)):
        status, firm = _status(given, claimed, found), True
    else:
        rivals = [rival for each in mentions if (rival := _as_counterpart(each, claimed))]
        if not rivals:
            return Check(LACKING, claimed.span, working=f"nothing gives {claimed.span.text}"), None
        best = max(rivals, key=lambda rival: rival.fit(claimed)) if rivals[1:] else rivals[0]
        given, status = best.given, best.status
        known = given.statement.keys.issuperset(map(key_of, claimed.statement.content))
        firm = known and not wording.is_hedged(given.statement, claimed.statement)
    working = _working(given, claimed, status)
    return Check(status, claimed.span, (given.span,), working=working, firm=firm), given
