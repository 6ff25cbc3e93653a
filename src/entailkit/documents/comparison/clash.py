"""Whether two statements set one matter in ways that cannot both be kept."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from entailkit.documents.comparison.account import OPPOSITE, SIMILAR, Account, Match
from entailkit.documents.comparison.force import STATES
from entailkit.documents.comparison.gist import (
    CONDITION,
    EXCEPTION,
    LINK,
    OPERATOR,
    PREDICATE,
    SUBJECT,
    WORD,
    Gist,
    Term,
    is_condition,
)
from entailkit.documents.comparison.judge import Judge
from entailkit.documents.comparison.shift import is_light, polarity
from entailkit.documents.comparison.values import UNKNOWN, UPPER
from entailkit.documents.formats.sentences import word_set
from entailkit.logic.calculus.amounts import APART, AROUND, AT_LEAST, EXACTLY, WITHIN
from entailkit.logic.calculus.modality import MAY, MUST
from entailkit.logic.calculus.relations import DOWN

_EXACT, _NARROWER, _REWORDED = 0.95, 0.8, 0.7
_PARAPHRASE, _LONGEST_FOCUS = 0.7, 4
_ONE_OF_A_KIND = word_set("govern locate base headquarter host own")
_OCCASIONS = word_set("before after during until outside inside above below under over near")


class Clash(NamedTuple):
    """`terms` are those at odds, in either statement. With none, it is their forces."""

    probability: float
    reason: str
    terms: tuple[Term, ...] = ()


def surplus(account: Account, side: int, spared: Sequence[Term] = ()) -> list[Term]:
    """The terms of one statement that the other has nothing like."""
    keys = {term.key for term in account.gists[1 - side].terms if term.kind == WORD}
    return [
        term
        for term in account.left[side]
        if not (is_light(term) or term.key in keys or term.zone == EXCEPTION or term in spared)
        and term.key not in ("and", "or", "only", "including", "both")
        and not (term.value and term.value.rate)
    ]


def is_a_case(term: Term) -> bool:
    return term.zone == CONDITION or term.link in _OCCASIONS


def _is_listed(gist: Gist, term: Term) -> bool:
    """Whether it is one more item of a list, which takes nothing from the others."""
    joints = [t for t in gist.terms if t.key in ("and", "or") and t.zone == term.zone]
    return term.zone != CONDITION and any(-6 <= t.first - term.first <= 3 for t in joints)


def _shared(account: Account) -> float:
    words = sum(match.first.kind == WORD and not is_light(match.first) for match in account.matches)
    sizes = sorted(map(_size, account.gists))
    return words / max(1, sizes[0]) * (words > 1 or sizes[1] <= 2)


def _size(gist: Gist) -> int:
    return sum(t.kind == WORD and not is_light(t) and t.zone != EXCEPTION for t in gist.terms)


def _are_rivals(left: Sequence[Sequence[Term]]) -> bool:
    """Whether each names a party or a case where the other names another."""
    return any(
        (one.party and other.party)
        or (one.name and other.name)
        or (is_a_case(one) and is_a_case(other))
        or one.kind == other.kind != WORD
        for one, other in product(*left)
    )


def _fill_one_place(account: Account, left: Sequence[Sequence[Term]]) -> bool:
    """Whether each has a word of its own in the same place, as "audit logs" and "debug logs" do."""
    for one, other in product(*left):
        ours = account.first.before(one), next(iter(account.first.after(one)), None)
        theirs = account.second.before(other), next(iter(account.second.after(other)), None)
        beside = any(
            a and b and account.partners.get(a) is b for a, b in zip(ours, theirs, strict=True)
        )
        if "v" not in (one.word_class, other.word_class) and (
            beside or one.zone == other.zone == SUBJECT
        ):
            return True
    return False


def _one_matter(
    account: Account, judge: Judge, general: int | None, spared: Sequence[Term] = ()
) -> float:
    """How likely both speak of one party, thing and case. The `general` one covers the other."""
    left = [surplus(account, side, spared) for side in (0, 1)]
    if _shared(account) < 0.5 or any(term.kind == OPERATOR for side in left for term in side):
        return 0
    if any(term.key in ("non", "off") for side in left for term in side):
        return 0  # "Non-members" are not some of the members, nor is switching off a way to switch.
    moved = [term for term in account.rearranged() if term.kind == WORD]
    recast = all(any(term.word_class == "v" for term in side) for side in left)
    if moved and not recast and (not spared or sum(term.party for term in account.first.terms) > 1):
        return 0
    probability = _EXACT
    for match in account.differing:
        if match.first in spared or match.relation == SIMILAR:
            continue
        if match.relation in (APART, UNKNOWN, OPPOSITE):
            return 0
        covering = {AROUND: 0, WITHIN: 1}.get(match.relation)
        allowed = general is not None and account.gists[1 - general].force.level == MAY
        if match.first.kind == WORD and allowed and general != covering:
            return 0
        probability = _NARROWER
    for side, gist in enumerate(account.gists):
        other = account.gists[1 - side]
        conditional = any(term.zone == CONDITION for term in left[side])
        if conditional and not (other.emphatic or any(map(is_a_case, other.terms))):
            return 0
        left[side] = [t for t in left[side] if left[1 - side] or not _is_listed(gist, t)]
    if not any(left):
        return probability
    if left[0] and left[1]:
        if _are_rivals(left) or _fill_one_place(account, left):
            return 0
        agreement = judge.agreement(account)
        acts = all(term.word_class == "v" for side in left for term in side)
        return _REWORDED * ((min if acts else max)(agreement) >= _PARAPHRASE)
    side = int(bool(left[1]))
    other = account.gists[1 - side]
    if side == general and not other.emphatic:
        # A ban on one way of doing a thing leaves the other ways open.
        narrowed = [t for t in left[side] if t.word_class != "v" and t.zone != SUBJECT]
        doers = [t for t in narrowed if t.party and account.gists[side].role(t) == "agent"]
        if len(narrowed) > len(doers):
            return 0
    if any(map(is_a_case, left[side])) and general is None and not other.emphatic:
        return _REWORDED * all(term.zone != CONDITION for term in left[side])
    return _NARROWER * (len(left[side]) <= max(3, _size(other)))


def _is_predicated(gist: Gist, term: Term) -> bool:
    """Whether it is said of the subject, and does not pick out a kind, as "internal users" does."""
    following = next(iter(gist.after(term)), None)
    modifies = following is not None and following.word_class == "n" and following.first == term.end
    return term.zone == PREDICATE and (term.word_class == "v" or not modifies)


def _opposites(account: Account) -> list[Match]:
    return [
        match
        for match in account.matches
        if match.relation == OPPOSITE
        and _is_predicated(account.first, match.first)
        and _is_predicated(account.second, match.second)
    ]


def quoted(account: Account, match: Match) -> str:
    return f'"{account.first.text(match.first)}" and "{account.second.text(match.second)}"'


def _of_forces(account: Account, judge: Judge) -> Clash | None:
    first, second = account.forces
    opposites = _opposites(account)[:1]
    spared = [term for match in opposites for term in match[:2]]
    denials = [
        term
        for gist, side in zip(account.gists, account.left, strict=True)
        for term in side
        if term.key in ("no", "non", "not") and term.zone == PREDICATE and not term.link
    ]
    if (len(opposites) + len(denials)) % 2:
        if MAY in (first.level, second.level) and (first.negated or second.negated):
            return None
        second = second._replace(negated=not second.negated)
        first, second = (
            f._replace(level=MUST) if f.level == STATES else f for f in (first, second)
        )
    if not first.excludes(second) or account.first.fragment or account.second.fragment:
        return None
    timed = any(match.first.value for match in account.matches)
    if opposites and timed and all(term.word_class == "v" for term in spared):
        return None  # What is kept for a year may well be deleted after it.
    # What is banned or waived must cover what the other statement allows or demands.
    covering = None if spared or denials else int(second.negated)
    over = [term for side in (0, 1) for term in surplus(account, side, denials)]
    if covering is None and any(map(is_a_case, over)):
        return None
    probability = _one_matter(account, judge, covering, [*spared, *denials])
    if opposites:
        return Clash(probability, f"{quoted(account, opposites[0])} are opposites.", tuple(spared))
    names = f'One says "{first.name}" where the other says "{second.name}".'
    return Clash(probability, "One denies what the other says." if denials else names, (*denials,))


def _measure_one_thing(account: Account, match: Match) -> bool:
    """How long a thing lasts is not how soon it is done, unless what is done puts an end to it."""
    for side in (0, 1):
        ours, theirs = match[:2][side].value, match[:2][1 - side].value
        if not (ours and theirs and ours.lasts and ours.cue == "for"):
            continue
        ended = [m[:2][side] for m in account.matches if m.relation == OPPOSITE]
        if any(term.lemma == "keep" for term in ended) and ours.bound == EXACTLY:
            return ours.bounded(AT_LEAST).relation(theirs.plain) == APART
        ahead = any(term.lemma in ("prior", "ahead") for term in account.left[1 - side])
        if not ended and (ahead or theirs.cue == "within"):
            return False
    return True


def is_apart(account: Account, match: Match) -> bool:
    one, other = match.first.value, match.second.value
    if not (one and other) or one.rate or other.rate:
        return False
    if is_condition(account.first, match.first) or is_condition(account.second, match.second):
        return False
    levels = [force.level for force in account.forces]
    if one.amount.moments and other.amount.moments and match.relation == APART:
        # What is open on Monday may be open on Tuesday too.
        recurring = any(
            gist.text(t).endswith("s") for gist, t in zip(account.gists, match[:2], strict=True)
        )
        states = any(
            t.lemma in ("open", "closed", "available") and t.word_class == "a"
            for t in account.first.terms
        )
        return MAY not in levels and not (
            (recurring or states) and "day" in account.first.text(match.first)
        )
    if match.relation == APART:
        return _measure_one_thing(account, match)
    # What one allows may go past the other's limit.
    allowed = [gist.force.level == MAY for gist in account.gists]
    if one.bound in UPPER and other.bound in UPPER and match.relation in (WITHIN, AROUND):
        wider = int(match.relation == WITHIN)
        narrower, gist = match[:2][1 - wider], account.gists[1 - wider]
        covers = allowed[1 - wider] and polarity(gist, narrower) == DOWN
        return allowed[wider] and not covers
    return False


def _of_amounts(account: Account, judge: Judge) -> Clash | None:
    first, second = account.forces
    apart = [match for match in account.differing if is_apart(account, match)]
    if first.negated or second.negated or first.shade != second.shade or not apart:
        return None
    if len(apart) > 1 and any(m.first.value and m.first.value.cue == "after" for m in apart):
        return None  # A scale: so much after five years, and so much after ten.
    spared = [term for match in apart[:1] for term in match[:2]]
    for match in _opposites(account):
        if not {"keep", "stay"} & {match.first.lemma, match.second.lemma}:
            return None
        spared += match[:2]
    limits = apart[0].relation != APART
    verb = "are different limits" if limits else "cannot both hold"
    probability = _one_matter(account, judge, None, spared) * (_REWORDED if limits else 1)
    return Clash(probability, f"{quoted(account, apart[0])} {verb}.", tuple(spared))


def _focus(gist: Gist) -> list[Term]:
    """What "only" confines a statement to."""
    only = next((term for term in gist.terms if term.key == "only"), None)
    if only is None:
        return []
    following = [term for term in gist.after(only) if term.zone == only.zone]
    links = [at for at, term in enumerate(following) if term.kind == LINK and term.key != "of"]
    if only.zone != SUBJECT and links and following[0].word_class == "v":
        return following[links[0] :]
    return following or [term for term in gist.terms if term.link and term.zone == only.zone]


def _of_only(account: Account, judge: Judge) -> Clash | None:
    for side, gist in enumerate(account.gists):
        other, focus = account.gists[1 - side], _focus(gist)
        own = [term for term in surplus(account, side) if term in focus]
        if not own or gist.force.negated or other.force.negated:
            continue
        roles = {gist.role(term) for term in own}
        rivals = [term for term in surplus(account, 1 - side) if other.role(term) in roles]
        anyone = [
            t for t in other.terms if t.determiner in ("any", "all") and other.role(t) in roles
        ]
        if (rivals or anyone) and max(len(own), len(rivals)) <= _LONGEST_FOCUS:
            named = " ".join(gist.text(term) for term in focus)
            probability = _one_matter(account, judge, None, [*own, *rivals]) * _NARROWER
            return Clash(probability, f'One allows only "{named}".', (*own, *rivals))
    return None


def _of_waivers(account: Account, judge: Judge) -> Clash | None:
    """One lets a thing be done without what the other demands for it."""
    for side, gist in enumerate(account.gists):
        other = account.gists[1 - side]
        waived = [term for term in gist.terms if term.link == "without"]
        demanded = [account.partners[t] for t in waived if t in account.partners and t.kind == WORD]
        if gist.force.negated or not demanded or any(t.link == "without" for t in demanded):
            continue
        if not other.force.negated and (other.force.level != MAY or _focus(other)):
            means = [
                term
                for term in account.left[1 - side]
                if term.kind != WORD
                or term.word_class == "v"
                or abs(term.first - demanded[0].first) < 5
            ]
            means = [t for t in means if t.zone != SUBJECT and not t.value]
            probability = _one_matter(account, judge, None, [*waived, *means]) * _NARROWER
            reason = f'One demands "{other.text(demanded[0])}", and the other does without it.'
            return Clash(probability, reason, (*waived, *demanded))
    return None


def _of_names(account: Account, judge: Judge) -> Clash | None:
    """One thing has one governing law, place or owner, and one port or format."""
    left = [surplus(account, side) for side in (0, 1)]
    if not all(left) or any(force.negated or force.level == MAY for force in account.forces):
        return None
    for gist, side in zip(account.gists, left, strict=True):
        verbs = {t.lemma for t in gist.terms if t.word_class == "v" and t.zone == PREDICATE}
        named = all(t.zone == PREDICATE and (t.name or t.lemma == "state") for t in side)
        single = verbs & _ONE_OF_A_KIND or (not verbs and gist.terms[0].determiner == "the")
        if gist.fragment or not (named and single):
            return None
    names = [" ".join(map(gist.text, side)) for gist, side in zip(account.gists, left, strict=True)]
    probability = _one_matter(account, judge, None, [*left[0], *left[1]]) * _REWORDED
    return Clash(
        probability, f'One says "{names[0]}" and the other "{names[1]}".', (*left[0], *left[1])
    )


def excepts(account: Account) -> bool:
    """Whether one states an exception that may be the other's case."""
    for side in (0, 1):
        own = [term for term in account.gists[side].terms if term.zone == EXCEPTION]
        if any(t not in account.partners or account.partners[t].zone != EXCEPTION for t in own):
            return True
    return any(
        term.lemma == "subject" and term.word_class != "n" for side in account.left for term in side
    )


def find_clash(account: Account, judge: Judge) -> Clash | None:
    if excepts(account):
        return None
    for find in (_of_forces, _of_amounts, _of_only, _of_waivers, _of_names):
        if (clash := find(account, judge)) and clash.probability:
            return clash
    return None
