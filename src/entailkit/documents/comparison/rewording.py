"""Conflicts between statements that are worded too differently to be read term against term.

The encoder follows a rewording, but also sees a contradiction in many look-alikes, and is unsound
on numbers. So rules first turn away what is about another thing or case, and compare the amounts.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import product

from entailkit.documents.comparison import wording
from entailkit.documents.comparison.account import OPPOSITE, Account, Match
from entailkit.documents.comparison.clash import (
    Clash,
    excepts,
    is_a_case,
    is_apart,
    quoted,
    surplus,
)
from entailkit.documents.comparison.gist import (
    CONDITION,
    OPERATOR,
    SUBJECT,
    VALUE,
    WORD,
    Gist,
    Term,
)
from entailkit.documents.comparison.judge import Judge
from entailkit.documents.comparison.shift import is_light
from entailkit.logic.calculus.modality import MAY
from entailkit.logic.knowledge.terms import FACTS

_BY_RULE, _BY_ENCODER = 0.65, 0.6
# How sure the encoder must be of a contradiction, and of a paraphrase.
_SURE, _LIKELY, _POSSIBLE = 0.92, 0.85, 0.4
_FAINT_SURE, _FAINT_LIKELY = 0.975, 0.96
_PARAPHRASE, _NO_PARAPHRASE = 0.75, 0.5
_LEAST_PAIRED, _MOST_OWN = 0.25, 5
_DECLARING = re.compile(r"(?<!by )\bmeans\b|\bthe meaning\b|\b(?:acknowledge|agree)s? that\b")

_Sides = Sequence[Sequence[Term]]


def _is_a_rule(gist: Gist) -> bool:
    """Not a definition or avowal, nor a list item that may have lost the "not" of its lead-in."""
    text = gist.document.text
    return not (gist.fragment or text[0].islower() or _DECLARING.search(text))


def _paired_share(account: Account) -> float:
    """Parties are left out, since the same ones turn up in every clause."""
    words = [t for gist in account.gists for t in gist.terms if t.kind == WORD and not t.party]
    paired = [term in account.partners for term in words if not is_light(term)]
    return sum(paired) / max(1, len(paired))


def _is_one_frame(account: Account, own: _Sides) -> bool:
    """Whether one is the other with some words exchanged, which is how two cases are set apart."""
    ours, theirs = ([t for t in gist.terms if t.kind != VALUE] for gist in account.gists)
    return len(ours) == len(theirs) and all(
        account.partners.get(one) is other or (one in own[0] and other in own[1])
        for one, other in zip(ours, theirs, strict=True)
    )


def _head(gist: Gist, term: Term) -> Term | None:
    """The noun that a word stands straight before."""
    following = next(iter(gist.after(term)), None)
    joined = following and following.first == term.end and following.word_class == "n"
    return following if joined and term.word_class != "v" else None


def _allots(gist: Gist) -> bool:
    """Whether it says who pays or owns, which leaves no room for another party."""
    if gist.force.negated or gist.force.level == MAY:
        return False
    each_its_own = any(token.tag == "PRP$" for token in gist.document.tokens)
    return not each_its_own and any(term.lemma in wording.ALLOTTING for term in gist.terms)


def _are_rivals(account: Account, one: Term, other: Term) -> bool:
    """Whether two words pick out different kinds, parties or things."""
    ours, theirs = _head(account.first, one), _head(account.second, other)
    if ours and theirs and account.partners.get(ours) is theirs:
        return True
    if one.party and other.party:
        named = wording.ANYBODY.isdisjoint((one.lemma, other.lemma))
        return named and account.first.role(one) == account.second.role(other)
    things = one.word_class == other.word_class == "n" and not (one.party or other.party)
    placed = one.link == other.link != "" or one.zone == other.zone == SUBJECT
    return (things and placed) or (one.name and other.name and one.link == other.link)


def _opposed(account: Account) -> list[Match]:
    return [match for match in account.matches if match.relation == OPPOSITE]


def _opposites_part(account: Account) -> bool:
    """Whether opposite words pick out two cases, or are cancelled by a "not" or by two more."""
    opposed = _opposed(account)
    if len(opposed) != 1:
        return bool(opposed)
    one, other, _ = opposed[0]
    kinds = one.zone == SUBJECT and _head(account.first, one) is not None
    cancelled = account.forces[0].negated != account.forces[1].negated
    return kinds or cancelled or is_a_case(one) or is_a_case(other)


def _are_two_matters(account: Account, own: _Sides) -> bool:
    if _paired_share(account) < _LEAST_PAIRED or max(map(len, own)) > _MOST_OWN:
        return True
    if _opposites_part(account) or (not all(own) and any(t.party for t in account.rearranged())):
        return True
    if any(t.key in ("non", "off") and t.zone == SUBJECT for side in account.left for t in side):
        return True
    if any(term.key in ("only", "no") for side in account.left for term in side):
        return False  # These rule the other's case out.
    return (all(own) and _is_one_frame(account, own)) or any(
        _are_rivals(account, *pair) for pair in product(*own)
    )


def _are_two_cases(account: Account, own: _Sides) -> bool:
    """Whether each has a case of its own, or one reads as a special case of the other."""
    for side, gist in enumerate(account.gists):
        other = account.gists[1 - side]
        conditional = any(term.zone == CONDITION for term in own[side])
        alone = conditional and not any(map(is_a_case, other.terms))
        # A ban on one way of doing a thing leaves the other ways open.
        narrowed = gist.force.negated and any(t.link and t.zone != SUBJECT for t in own[side])
        if (alone or (narrowed and not own[1 - side])) and not other.emphatic:
            return True
        if any(term.lemma == "default" or term.lemma in wording.HEDGES for term in own[side]):
            return True
    return all(any(map(is_a_case, side)) for side in own)


def _of_amounts(account: Account, match: Match, judge: Judge) -> Clash | None:
    if not is_apart(account, match) or is_a_case(match.first) != is_a_case(match.second):
        return None
    operators = (term.kind == OPERATOR for side in (0, 1) for term in surplus(account, side))
    if any(operators) or any(force.negated for force in account.forces):
        return None
    if any("keep" not in (m.first.lemma, m.second.lemma) for m in _opposed(account)):
        return None  # Heating and cooling take different times, but deleting ends keeping.
    least, most = sorted(judge.agreement(account))
    if least >= _PARAPHRASE or (most >= _PARAPHRASE and judge.contradict(account, _POSSIBLE)):
        return Clash(_BY_RULE, f"{quoted(account, match)} cannot both hold.", match[:2])
    return None


def _of_parties(account: Account, own: _Sides) -> Clash | None:
    """One cost or possession falls to two parties. A plural is a group, whose members each pay."""
    rest = [[term for term in side if term.lemma not in wording.ALLOTTING] for side in own]
    if not all(len(side) == 1 and side[0].party and not side[0].plural for side in rest):
        return None
    (one,), (other,) = rest
    if not all(map(_allots, account.gists)) or {one.link, other.link} & {"to", "for", "from"}:
        return None
    if any(term.value for gist in account.gists for term in gist.terms) or _opposites_part(account):
        return None
    reason = f'One says "{account.first.text(one)}" and the other "{account.second.text(other)}".'
    return Clash(_BY_RULE, reason, (one, other))


def _of_denial(account: Account, own: _Sides, judge: Judge, faint: bool) -> Clash | None:
    """Less is asked of the encoder where the forces, such as "may" and "must not", are at odds."""
    at_odds = account.forces[0].excludes(account.forces[1])
    sure, likely = (_FAINT_SURE, _FAINT_LIKELY) if faint else (_SURE, _LIKELY)
    denied = not _are_two_cases(account, own) and judge.contradict(
        account, likely if at_odds else sure
    )
    if not (denied or (at_odds and not faint and min(judge.agreement(account)) >= _LIKELY)):
        return None
    opposed = (term for match in _opposed(account) for term in match[:2])
    reason = "One seems to rule out what the other says, in other words."
    return Clash(_BY_ENCODER, reason, (*own[0], *own[1], *opposed))


def find_reworded(account: Account, judge: Judge, faint: bool) -> Clash | None:
    """A `faint` pair shares few words, and so needs more of the encoder."""
    if excepts(account) or not all(map(_is_a_rule, account.gists)):
        return None
    account = account.loosened()
    own = [[term for term in surplus(account, side) if term.kind == WORD] for side in (0, 1)]
    if clash := _of_parties(account, own):
        return clash
    if _are_two_matters(account, own):
        return None
    if amounts := [match for match in account.differing if match.first.value]:
        return _of_amounts(account, amounts[0], judge) if len(amounts) == 1 else None
    return _of_denial(account, own, judge, faint)


def _is_loose(match: Match, judge: Judge) -> bool:
    """Whether only WordNet pairs the words, perhaps in the wrong sense: staging is a production."""
    if match.first.kind != WORD or match.relation == OPPOSITE:
        return False
    one, other = match.first.lemma, match.second.lemma
    listed = one in wording.KINDS.get(other, ()) or other in wording.KINDS.get(one, ())
    _, source = judge.knowledge.relation(one, other, match.first.word_class or "n") or (None, "")
    return not listed and source != FACTS


def is_doubtful(account: Account, judge: Judge) -> bool:
    """Whether a clash passed over differing words, and the encoder finds that they matter."""
    if any(term.key == "only" for side in account.left for term in side):
        return False
    unpaired = all(any(term.kind == WORD for term in side) for side in account.left)
    loose = any(_is_loose(match, judge) for match in account.differing)
    if not (unpaired or loose) or judge.model.encoder is None:
        return False
    return max(judge.agreement(account)) < _NO_PARAPHRASE and not judge.contradict(account, _LIKELY)
