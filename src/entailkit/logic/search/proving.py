"""From all that a premise says to one clause of a hypothesis."""

from __future__ import annotations

from collections.abc import Sequence

from entailkit.logic.calculus.relations import UP, Relation
from entailkit.logic.english import licensed
from entailkit.logic.frontend.phrases import (
    IS,
    Clause,
    Entity,
    Phrase,
    is_and,
    is_denied,
    is_only,
    is_or,
    is_qualified,
    quantifier_of,
    tense_of,
)
from entailkit.logic.frontend.reference import is_definite, is_particular
from entailkit.logic.frontend.statements import CLAUSE_OF_TEXT, LICENSED_SOURCES, LIMIT, Statement
from entailkit.logic.frontend.utterances import Marks
from entailkit.logic.frontend.words import ALL, THE, unspoken
from entailkit.logic.search.comparisons import compare, comparisons
from entailkit.logic.search.matching import Matcher
from entailkit.logic.search.senses import Senses
from entailkit.logic.search.steps import Edit

_PREMISE = unspoken("(the premise)", "")


class Proving(Matcher):
    """`marks` are the hypothesis's unread tokens."""

    def __init__(
        self, senses: Senses, budget: int, statements: Sequence[Statement], marks: Marks
    ) -> None:
        super().__init__(senses, budget)
        self.marks = marks
        self.known = [statement for statement in statements if statement.asserted]
        self.mentioned = [statement for statement in statements if not statement.asserted]
        self.reasons: dict[Phrase, list[Edit]] = {}
        if len(self.known) > 1:
            self.kinds = [kind for statement in self.known for kind in _kinds(statement.phrase)]
            sure = [s.phrase for s in self.known if _is_timeless(s)]
            self.sure_kinds = {narrower for phrase in sure for narrower, _ in _kinds(phrase)}

    def _cite(self, statement: Statement, start: int, quietly: bool = False) -> bool:
        if statement.doubt:
            self.doubt(statement.doubt)
        if self.marks not in statement.marks:
            self.doubt("a word or sign that no rule reads stands on one side only")
        elif any(mark[1] not in licensed.INERT for mark in self.marks):
            self.shield(start, "a word or sign that no rule reads may govern the change")
        first = self.reasons.get(statement.phrase, [])
        relation = Relation.FORWARD if statement.asserted else None
        source = statement.source if statement.asserted else "mentioned, but not claimed"
        among = len(self.known) > 1 and statement is not self.known[0] and not (first or quietly)
        if statement.source != CLAUSE_OF_TEXT or among:
            sure = statement.asserted and source in LICENSED_SOURCES
            first = [*first, Edit(_PREMISE, statement.phrase, relation, source, UP, sure)]
        self.trail[start:start] = first
        return True

    def prove(self, goal: Phrase, among: Sequence[Statement] | None = None) -> bool:
        start = len(self.trail)
        for statement in self.known if among is None else among:
            if statement.source != LIMIT and self.follows(statement.phrase, goal):
                return self._cite(statement, start)
        if among is not None:
            return False
        if is_or(goal):
            return any(map(self.prove, goal.parts))
        if not isinstance(goal, Clause) or goal.parts or not goal.subject:
            return False
        # "Saw Ann and Bob" may rest on two statements.
        if quantifier_of(goal.subject) is THE and not is_denied(goal.inner) and len(self.known) > 1:
            for part in goal.inner.links():
                if is_and(part.inner) and part.role != "between" and not is_only(goal.inner):
                    others = [other for other in goal.inner.parts if other is not part]
                    cases = (
                        goal.inner.but(parts=[part.but(inner=m), *others]) for m in part.inner.parts
                    )
                    self.nesting += 4
                    found = all(self.prove(goal.but(inner=case)) for case in cases)
                    self.nesting -= 4
                    return self.doubt("those listed may act as one") if found else self.undo(start)
        return self._compared(goal) is True or self.undo(start)

    def _compared(self, goal: Clause) -> bool | None:
        if goal.inner.word.lemma != "be" or not (asked := list(comparisons(goal))):
            return None
        self.spend(len(self.known))
        known = [c for s in self.known for c, negated in comparisons(s.phrase) if not negated]
        answers = [(compare(self, known, comparison), negated) for comparison, negated in asked]
        truths = [None if answer is None else answer != negated for answer, negated in answers]
        found = False if False in truths else None if None in truths else True
        if found is not None:
            self.note(
                None,
                goal,
                "order of the comparisons",
                Relation.FORWARD if found else Relation.EXCLUSION,
                sure=self._is_plain_order(goal),
            )
        return found

    def _is_plain_order(self, goal: Clause) -> bool:
        """Whether all the comparisons are strict, on one scale, at one time and beyond doubt."""
        used = [s for s in self.known if any(True for _ in comparisons(s.phrase))]
        clauses = [goal, *(s.phrase for s in used if isinstance(s.phrase, Clause))]
        shapes = {
            (
                licensed.SCALES.get(c.scale, c.scale),
                c.strict,
                negated,
                tense_of(clause.inner.members()[0]),
                is_definite(clause.subject or goal),
            )
            for clause in clauses
            for c, negated in comparisons(clause)
        }
        plain = all(s.source == CLAUSE_OF_TEXT and not (s.doubt or any(s.marks)) for s in used)
        # Each of two "has been" faster than the other, at some time.
        perfect = any(word.text == "been" for clause in clauses for word in clause.words())
        return (
            plain
            and not perfect
            and not self.marks
            and len(shapes) == 1
            and all(strict and named and not negated for _, strict, negated, _, named in shapes)
        )


def _kinds(sentence: Phrase) -> list[tuple[Entity, Entity]]:
    """The pairs (A, B) of "every A is a B" and "A is a B"."""
    if (
        not isinstance(sentence, Clause)
        or sentence.parts
        or not isinstance(sentence.subject, Entity)
    ):
        return []
    subject = sentence.subject
    if not (subject.quantifier is ALL or subject.quantifier is THE or not subject.function_words):
        return []
    return [
        (subject, part.inner)
        for predicate in sentence.inner.members()
        if predicate.word.lemma == "be" and not is_denied(predicate) and not is_qualified(predicate)
        for part in predicate.links()
        if part.role == IS and is_particular(part.inner)
    ]


def _is_timeless(statement: Statement) -> bool:
    """Whether it says, surely and with nothing more, that an A is a B."""
    phrase = statement.phrase
    if statement.source != CLAUSE_OF_TEXT or statement.doubt or any(statement.marks):
        return False
    if not isinstance(phrase, Clause) or not isinstance(phrase.subject, Entity):
        return False
    plain = tense_of(phrase.inner) == "present" and len(phrase.inner.parts) == 1
    return plain and not phrase.subject.generic
