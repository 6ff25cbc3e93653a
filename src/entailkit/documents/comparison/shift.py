"""Which way a statement has moved: to say the same, more, less, or something else."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from entailkit.documents.comparison import wording
from entailkit.documents.comparison.account import SIMILAR, Account, Match
from entailkit.documents.comparison.force import STATES
from entailkit.documents.comparison.gist import (
    CONDITION,
    EXCEPTION,
    LINK,
    OPERATOR,
    SUBJECT,
    WORD,
    Gist,
    Term,
    is_condition,
)
from entailkit.documents.comparison.judge import Judge
from entailkit.documents.comparison.values import UPPER
from entailkit.lexicon.senses import entry
from entailkit.logic.calculus.amounts import AROUND, SAME, WITHIN
from entailkit.logic.calculus.modality import MAY, MUST
from entailkit.logic.calculus.relations import DOWN, FLAT, UP

STRONGER, WEAKER, CHANGED = "stronger", "weaker", "changed"
_JOINTS = ("and", "or", "nor")
_SURE_PARAPHRASE, _PARAPHRASE = 0.9, 0.6


def is_light(term: Term) -> bool:
    return term.weak or (term.lemma in wording.LIGHT.get(term.word_class, ()) and not term.name)


def is_decisive(term: Term) -> bool:
    """Whether no rewording can stand in for it: a number, party, name, negation or condition."""
    decisive = term.kind != WORD or term.party or term.name or term.lemma in wording.HEDGES
    return decisive and not is_light(term)


def _restricts(gist: Gist, term: Term) -> bool:
    """Whether it stands after "only", where a narrower case is a stricter rule."""
    return any(
        each.key == "only"
        and each.first < term.first
        and (each.zone == SUBJECT) == (term.zone == SUBJECT)
        for each in gist.terms
    )


def polarity(gist: Gist, term: Term) -> int:
    """UP where a narrower term makes a stronger statement."""
    force = gist.force
    if term.zone == EXCEPTION or _restricts(gist, term):
        return UP
    if term.zone == CONDITION:
        return DOWN
    if term.zone == SUBJECT and not (term.value and not is_condition(gist, term)):
        first = next(each for each in gist.terms if each.zone == SUBJECT)
        demanded = force.level == MUST and not force.negated and not term.link
        if demanded and (force.verbless or (gist.passive and first.determiner == "a")):
            return UP
        return DOWN
    if term.link in ("without", "until"):
        return UP if force.negated and force.level != MAY else DOWN
    if term.value:
        if is_condition(gist, term) or force.negated:
            return DOWN
        covers = term.value.cue in ("within", "up", "for", "before", "until", "between", "from")
        return DOWN if force.level == MAY and covers and "no " not in gist.text(term) else UP
    if force.negated or force.level == MAY:
        return DOWN
    if gist.document.tokens[term.first].dep == "npadvmod":
        return UP  # "Every night" says how often, and not to what.
    phrase = [term]
    for each in gist.after(term):
        if each.kind != WORD or each.determiner or each.first > phrase[-1].end + 1:
            break
        phrase.append(each)
    before = gist.before(term)
    universal = {"all", "any"} & {term.determiner, before.determiner if before else ""}
    return DOWN if universal or (phrase[-1].plural and not (before and before.value)) else UP


def _runs(gist: Gist, terms: Sequence[Term]) -> list[list[Term]]:
    runs: list[list[Term]] = []
    for term in terms:
        if runs and gist.before(term) is runs[-1][-1]:
            runs[-1].append(term)
        else:
            runs.append([term])
    return [run for run in runs if not all(map(is_light, run))]


def _joint(gist: Gist, run: Sequence[Term]) -> str:
    """The "and" or "or" that makes a run one more item of a list."""
    for term in (run[0], run[-1]):
        if term.key in _JOINTS:
            return term.key
    tokens = gist.document.tokens
    before, following = gist.before(run[0]), gist.after(run[-1])
    listed = any(t.norm == "," for t in tokens if t.position in (run[0].first - 1, run[-1].end))
    if listed and run[0].kind == WORD:
        near = [*following[:4], *([before] if before else [])]
        return next((term.key for term in near if term.key in _JOINTS), "")
    return before.key if before and before.key in _JOINTS and not following[:1] else ""


def _effect(gist: Gist, run: Sequence[Term]) -> int:
    """UP if the statement is stronger with these terms than without them."""
    first, force, keys = run[0], gist.force, {term.key for term in run}
    joint, sign = _joint(gist, run), polarity(gist, run[0])
    if first.key == "only" or first.key == "including":
        return UP
    if first.kind == LINK and first.key in wording.CONDITIONS | wording.EXCEPTIONS:
        return UP if _restricts(gist, first) and first.zone == CONDITION else DOWN
    if joint:
        if first.zone == EXCEPTION or (_restricts(gist, first) and first.zone == SUBJECT):
            return DOWN
        if first.zone == CONDITION:
            return sign if joint == "and" else -sign
        either = joint == "or" and first.zone != SUBJECT and not force.negated
        return DOWN if either and (force.level != MAY or _restricts(gist, first)) else UP
    if any(term.lemma in wording.HEDGES for term in run) or first.lemma == "subject":
        return DOWN
    if any(term.kind == OPERATOR for term in run) or keys & {"non", "former"}:
        return FLAT
    if first.zone == SUBJECT and sign == DOWN and first.determiner == "the":
        return FLAT  # "The backup server" is another thing than "the server".
    if first.kind == LINK and first.zone not in (SUBJECT, CONDITION, EXCEPTION):
        if force.negated or _restricts(gist, first):
            return UP if _restricts(gist, first) else DOWN
        if force.level == MAY:
            return UP if first.key == "without" else DOWN
        cases = first.key in ("for", "on", "in", "at", "of") and run[-1].plural
        return DOWN if cases or first.key in ("during", "outside") else UP
    if first.value and not is_condition(gist, first) and first.zone != SUBJECT:
        return DOWN if force.negated or force.level == MAY else UP
    return sign


def _force_shift(account: Account) -> Iterator[int]:
    old, new = account.forces
    if old.negated != new.negated or old.shade != new.shade:
        yield FLAT
    elif old.level != new.level:
        # What is stated as a fact binds as a duty does, but the two are not one.
        levels = [MUST if force.level == STATES else force.level for force in (old, new)]
        yield (levels[1] > levels[0]) - (levels[1] < levels[0])
    elif account.first.emphatic != account.second.emphatic and old.level == MAY:
        yield UP if account.second.emphatic else DOWN


def _match_shift(account: Account, match: Match) -> int:
    sign = polarity(account.first, match.first)
    if match.relation not in (WITHIN, AROUND):
        return FLAT
    if match.first.value and sign != polarity(account.second, match.second):
        # One limit after "may" covers cases, and the other caps them.
        sign = UP if match.first.value.bound in UPPER else FLAT
    return sign if match.relation == AROUND else -sign


def _is_reworded(left: Sequence[Sequence[Term]], exact: bool) -> bool:
    """Whether the words that are over could be one another's paraphrase."""
    if any(is_decisive(term) for side in left for term in side):
        return False
    if not (left[0] and left[1]):
        return all(term.word_class == "v" for side in left for term in side)
    # The encoder takes "frozen goods" for "chilled goods", so no noun or adjective is left to it.
    if all(any(term.word_class != "v" for term in side) for side in left):
        return False
    if len(left[0]) != len(left[1]):
        return all(term.word_class == "v" for side in left for term in side)
    return not exact or all(map(_may_be_synonyms, *left))


def _may_be_synonyms(one: Term, other: Term) -> bool:
    if one.word_class != other.word_class:
        return True
    first, second = entry(one.lemma, "v"), entry(other.lemma, "v")
    if not (first and second):
        return False
    return bool(first.above_every & second.every or second.above_every & first.every)


def shift(account: Account, judge: Judge) -> str:
    """SAME, STRONGER or WEAKER, as the second statement stands to the first, or else CHANGED."""
    kind = _direction(account, judge)
    return CHANGED if kind == SAME and is_subtly_changed(account) else kind


def _direction(account: Account, judge: Judge) -> str:
    if any(account.rearranged()):
        return CHANGED
    signs = list(_force_shift(account))
    for term in account.requantified():
        more = account.partners[term].determiner == "all"
        signs.append((UP if more else DOWN) * (-1 if term.zone == CONDITION else 1))
    settled = [m for m in account.differing if m.relation != SIMILAR]
    signs += [_match_shift(account, match) for match in settled]
    left = [[term for term in side if not is_light(term)] for side in account.left]
    runs = [_runs(gist, side) for gist, side in zip(account.gists, account.left, strict=True)]
    joints = [[term.key for term in side if term.key in _JOINTS] for side in left]
    # A light verb may be all that stands against the other's words: "lasts" and "is valid".
    verbs_over = [[term for term in side if term.word_class == "v"] for side in account.left]
    own = [side or over for side, over in zip(left, verbs_over, strict=True)]
    reworded = any(left) and _is_reworded(own, exact=not signs)
    if joints[0] and joints[1] and len(left[0]) == len(left[1]) == 1:
        signs.append(_effect(account.second, left[1]))
    elif reworded and min(judge.agreement(account)) >= (_PARAPHRASE if signs else _SURE_PARAPHRASE):
        return _kind(signs)
    elif reworded and all(verbs_over):
        return CHANGED
    elif runs[0] and runs[1]:
        # Each has words of its own. A new clause beside a reworded verb still has a direction.
        verbs = [all(t.word_class == "v" or is_light(t) for r in side for t in r) for side in runs]
        if verbs[0] == verbs[1]:
            return CHANGED
        side = verbs.index(False)
        clauses = [run for run in runs[side] if any(t.word_class != "v" for t in run)]
        signs += [_effect(account.gists[side], run) * (2 * side - 1) for run in clauses]
        agreed = judge.agreement(account)[side] >= _SURE_PARAPHRASE
        return _kind(signs) if agreed and len(clauses) < len(runs[side]) else CHANGED
    else:
        signs += [-_effect(account.first, run) for run in runs[0]]
        signs += [_effect(account.second, run) for run in runs[1]]
    if not signs and not _is_plainly_alike(account):
        return SAME if min(judge.agreement(account)) >= _PARAPHRASE else CHANGED
    return _kind(signs)


def is_subtly_changed(account: Account) -> bool:
    """Whether one small word stands for another: "by $5" for "to $5", or "will" for "shall"."""
    promised = [gist.text(gist.force).startswith(("will", "won", "'ll")) for gist in account.gists]
    if promised[0] != promised[1] and account.first.force.level == MUST:
        return True
    if all(any(term.kind == WORD and is_light(term) for term in side) for side in account.left):
        return True
    for one, other, _ in account.matches:
        before = account.first.before(one), account.second.before(other)
        links = {t.key for t in before if t and t.weak and t not in account.partners}
        if len(links) == 2 and "of" not in links and links not in wording.LIKE_LINKS:
            return True
    return False


def _is_plainly_alike(account: Account) -> bool:
    """Whether they differ only in ways that the lists of wordings vouch for."""
    over = [term.key for side in account.left for term in side]
    voiced = account.first.passive != account.second.passive
    if any(key != "of" and not (key == "by" and voiced) for key in over):
        return False
    for one, other, relation in account.matches:
        derived = one.word_class == other.word_class and one.lemma != other.lemma
        if relation != SAME or derived:
            return False
    return True


def _kind(signs: Sequence[int]) -> str:
    kinds = {frozenset(): SAME, frozenset([UP]): STRONGER, frozenset([DOWN]): WEAKER}
    return kinds.get(frozenset(signs), CHANGED)
