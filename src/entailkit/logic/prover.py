"""The prover: from two parsed texts to a proof, a reason why there is none, or neither."""

from __future__ import annotations

from collections.abc import Sequence

from entailkit.logic.attempt import Attempt, Edit
from entailkit.logic.edits import Difference, difference, preserves_truth
from entailkit.logic.features import measure
from entailkit.logic.inference import SAME_SCENE, Inference, conjuncts
from entailkit.logic.knowledge import VECTORS, Knowledge
from entailkit.logic.matching import ANTONYM, TENSE
from entailkit.logic.noun_matching import ATTACHMENT, SMALLER_NUMBER
from entailkit.logic.phrases import CLAUSE, ENTITY, LINK, Phrase, active
from entailkit.logic.reading import Reading, reading_of
from entailkit.logic.relations import DOWN, UP, Relation
from entailkit.logic.search import OutOfBoundsError
from entailkit.logic.senses import RARE_SENSE, Senses
from entailkit.syntax.tokens import Text

BASE_BUDGET, BUDGET_PER_WORD = 3000, 20
_LOOSE = frozenset([RARE_SENSE, VECTORS, ATTACHMENT, SMALLER_NUMBER, TENSE])
_MAX_EDITS = 3
Outcome = tuple[str, Sequence[Edit]]


def _is_loose(trail: Sequence[Edit], *readings: Reading) -> bool:
    return not all(r.whole for r in readings) or any(edit.source in _LOOSE for edit in trail)


def _turned(edits: Sequence[Edit]) -> list[Edit]:
    """The edits of a proof from hypothesis to premise, as seen from the premise."""
    return [
        edit._replace(
            before=edit.after, after=edit.before, relation=edit.relation and edit.relation.converse
        )
        for edit in edits
    ]


class Prover:
    """Natural logic over two parsed texts. It needs no training and is deterministic."""

    def __init__(self, knowledge: Knowledge | None = None) -> None:
        self.knowledge = knowledge or Knowledge()
        self._senses = Senses(self.knowledge)

    def __reduce__(self) -> tuple[type[Prover], tuple[Knowledge]]:
        return Prover, (self.knowledge,)

    def attempt(self, premise: Text, hypothesis: Text) -> Attempt:
        first, second = reading_of(premise), reading_of(hypothesis)
        changes = difference(self._senses, first.significant, second.significant)
        features = measure(self._senses, first, second, changes)
        if len(premise) == len(hypothesis) and str(premise).lower() == str(hypothesis).lower():
            features["hypothesis entails premise"] = 1.0
            same = Edit(first.words, second.words, Relation.EQUIVALENT, "same text", UP)
            return Attempt("same text", features, [same])
        try:
            kind, edits = self._decide(first, second, changes, features)
        except OutOfBoundsError:
            kind, edits = "out of bounds", ()
        return Attempt(kind, features, edits)

    def _search(self, first: Reading, second: Reading) -> Inference:
        budget = BASE_BUDGET + BUDGET_PER_WORD * (len(first.words) + len(second.words))
        search = Inference(self._senses, budget, first.statements)
        if len(search.known) > 1:
            search.draw_conclusions()
        return search

    def _decide(
        self, first: Reading, second: Reading, changes: Difference, features: dict[str, float]
    ) -> Outcome:
        search = self._search(first, second)
        goals = [goal for clause in second.clauses for goal in conjuncts(clause)]
        readable = bool(goals) and not second.strays
        if readable and all(map(search.prove, goals)):
            edits = search.trail or [
                Edit(first.words, second.words, Relation.EQUIVALENT, "rephrasing", UP)
            ]
            return "loose entailment" if _is_loose(edits, first, second) else "entailment", edits
        search.undo(0)
        if any(map(search.refute, goals)):
            return _kind_of_contradiction(search.trail, first, second), search.trail
        if (
            readable
            and search.mentioned
            and all(search.prove(goal, search.mentioned) or search.prove(goal) for goal in goals)
        ):
            return "not asserted", search.trail
        if features["share of premise supported"] > 0.5 or len(changes.edits) == 1:
            reverse = self._search(second, first)
            aims = [goal for clause in first.clauses for goal in conjuncts(clause)]
            if aims and not first.strays and all(map(reverse.prove, aims)):
                features["hypothesis entails premise"] = 1.0
                return "stronger hypothesis", _turned(reverse.trail)
        search.undo(0)
        if features["share of hypothesis supported"] == 1 and (
            swap := _swapped_roles(search, goals)
        ):
            return "swapped roles", [swap]
        return _by_edits(changes, features)


def _kind_of_contradiction(trail: Sequence[Edit], first: Reading, second: Reading) -> str:
    if _is_loose(trail, first, second):
        return "loose contradiction"
    if any(edit.source.startswith(ANTONYM) for edit in trail):
        return "opposites"
    return (
        "same-scene contradiction"
        if any(e.source == SAME_SCENE for e in trail)
        else "contradiction"
    )


def _swapped_roles(search: Inference, goals: Sequence[Phrase]) -> Edit | None:
    """Whether a goal would follow if its subject and an object changed places."""
    for goal in goals:
        if goal.shape != CLAUSE or (subject := (goal := active(goal)).subject) is None:
            continue
        for part in goal.inner.parts:
            if part.shape == LINK and part.inner.shape == ENTITY:
                parts = [p.but(inner=subject) if p is part else p for p in goal.inner.parts]
                if search.prove(
                    goal.but(subject=part.inner, inner=goal.inner.but(parts=parts))
                ) and not search.prove(goal):
                    return Edit(part.inner, subject, None, "subject and object change places", None)
    return None


def _by_edits(changes: Difference, features: dict[str, float]) -> Outcome:
    edits = changes.edits
    verdicts = [preserves_truth(edit) for edit in edits]
    if 0 < len(edits) <= _MAX_EDITS and None not in verdicts:
        if not all(verdicts):
            return "against polarity", edits
        if changes.tidy and not features["shared words with reversed polarity"]:
            return "entailment by edits", edits
    if (
        len(edits) == 1
        and edits[0].relation is None
        and edits[0].polarity == DOWN
        and edits[0].before
        and edits[0].after
    ):
        return "unknown narrowing", ()
    return "same words" if features["share of hypothesis supported"] == 1 else "unproved", ()
