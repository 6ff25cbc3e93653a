"""From all that a premise says to one clause of a hypothesis, or to its denial."""

from __future__ import annotations

from collections.abc import Sequence

from entailkit.logic.calculus.relations import DOWN, UP, Relation
from entailkit.logic.frontend.phrases import (
    EXIST,
    IS,
    Clause,
    Entity,
    Phrase,
    active,
    dual,
    is_and,
    is_denied,
    is_name,
    is_occasional,
    is_only,
    is_or,
    is_passive,
    is_progressive,
    negation,
    operators_of,
    quantifier_of,
    scope_of,
    set_apart,
)
from entailkit.logic.frontend.statements import (
    CLAUSE_OF_TEXT,
    Statement,
    conjuncts,
    is_particular,
    statements_of,
)
from entailkit.logic.frontend.words import ALL, NO, PRONOUN, THE, unspoken
from entailkit.logic.search.attempt import Edit
from entailkit.logic.search.comparisons import compare, comparisons
from entailkit.logic.search.matching import NEGATION, Matcher, is_negated
from entailkit.logic.search.senses import Senses

SAME_SCENE, LIKE_SCENE = "the same individual in both", "perhaps the same individual"
_MAX_ROUNDS = 8
_PREMISE = unspoken("(the premise)", "")


class Inference(Matcher):
    def __init__(self, senses: Senses, budget: int, statements: Sequence[Statement]) -> None:
        super().__init__(senses, budget)
        self.known = [statement for statement in statements if statement.asserted]
        self.mentioned = [statement for statement in statements if not statement.asserted]
        self.reasons: dict[Phrase, list[Edit]] = {}
        if len(self.known) > 1:
            self.kinds = [kind for statement in self.known for kind in _kinds(statement.phrase)]

    def draw_conclusions(self) -> None:
        """Modus ponens, modus tollens, and an "or" whose other branches are false."""
        waiting = [s.phrase for s in self.known if s.phrase.part("if") or _branches(s.phrase)]
        for _ in range(_MAX_ROUNDS):
            count = len(waiting)
            for rule in list(waiting):
                self.spend(1 + count // 16)
                if found := self._conclusion(rule):
                    waiting.remove(rule)
                    for statement in statements_of([found]):
                        if statement.asserted:
                            self.known.append(statement)
                            self.reasons[statement.phrase] = self.trail[:]
                self.undo(0)
            if len(waiting) == count:
                break

    def _conclusion(self, rule: Phrase) -> Phrase | None:
        if condition := rule.part("if"):
            outcome = rule.but(parts=[part for part in rule.parts if part is not condition])
            if all(map(self.prove, conjuncts(condition.inner))):
                self.note(rule, outcome, "the condition holds")
                return outcome
            case = condition.inner
            if not isinstance(case, Clause) or not (case.subject and _is_definite(case.subject)):
                return None
            if self.refute(outcome):
                self.note(rule, case, "the outcome is false", Relation.EXCLUSION)
                return case.but(inner=negation(case.inner))
            return None
        left = [branch for branch in _branches(rule) if not self.refute(branch)]
        return (
            left[0] if len(left) == 1 and self.note(rule, left[0], "the others are false") else None
        )

    def _cite(self, statement: Statement, start: int) -> bool:
        first = self.reasons.get(statement.phrase, [])
        relation = Relation.FORWARD if statement.asserted else None
        source = statement.source if statement.asserted else "mentioned, but not claimed"
        if statement.source != CLAUSE_OF_TEXT or (
            len(self.known) > 1 and statement is not self.known[0]
        ):
            first = [*first, Edit(_PREMISE, statement.phrase, relation, source, UP)]
        self.trail[start:start] = first
        return True

    def prove(self, goal: Phrase, among: Sequence[Statement] | None = None) -> bool:
        start = len(self.trail)
        for statement in self.known if among is None else among:
            if self.follows(statement.phrase, goal):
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
                    return found or self.undo(start)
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
            )
        return found

    def refute(self, goal: Phrase) -> bool:
        if not isinstance(goal, Clause):
            start = len(self.trail)
            return (all if is_or(goal) else any)(map(self.refute, goal.parts)) or self.undo(start)
        start = len(self.trail)
        if any(part.role in ("if", "unless") for part in goal.links()):
            return False
        self.spend(len(self.known) // 8)
        self.about_one = False
        for statement in self.known:
            claim = statement.phrase
            if isinstance(claim, Clause) and not (
                claim.parts and (claim.part("if") or claim.part("unless"))
            ):
                if self.contradicts(claim, goal):
                    return self._cite(statement, start)
                self.undo(start)
        return self._compared(goal) is False or self.undo(start)

    def contradicts(self, first: Clause, second: Clause) -> bool:
        self.spend(2 + (len(first.inner.parts) + len(second.inner.parts)) // 2)
        start = len(self.trail)
        if is_passive(first.inner) != is_passive(second.inner):
            self.note(first, second, "passive voice", Relation.EQUIVALENT)
            if self._opposed(active(first), active(second)):
                return True
            self.undo(start)
        return self._opposed(first, second)

    def _opposed(self, first: Clause, second: Clause) -> bool:
        one, other = first.subject, second.subject
        if one is None or other is None:
            return one is other and self._denies(first.inner, second.inner)
        start = len(self.trail)
        if not isinstance(one, Entity) or not isinstance(other, Entity):
            return self._opposed_groups(first, second)
        if self._quantified_apart(first, second):
            return True
        if (
            one.quantifier.name in ("all", "most", "both")
            or other.quantifier.name in ("all", "not all")
            or (
                one.quantifier.scope == DOWN and is_negated(first.inner) != is_negated(second.inner)
            )
        ):
            turned = dual(first), dual(second)
            for left, right in ((turned[0], second), (first, turned[1])):
                if left and right and self._quantified_apart(left, right):
                    # The clash that was noted is between quantifiers that neither text has.
                    self.trail[start:] = [
                        e for e in self.trail[start:] if e.before is not left.subject
                    ]
                    return self.note(first, second, "quantifiers and negation", Relation.EXCLUSION)
        if one.only and self.only_subject(first, second.but(inner=negation(second.inner))):
            return True
        if not (is_particular(one) and is_particular(other)):
            return False
        named = _is_definite(one) and _is_definite(other)
        scene = any(map(is_progressive, (*first.inner.members(), *second.inner.members())))
        # Bare plurals speak of the kind: "dogs bark".
        named = named or not (
            scene
            or one.function_words
            or other.function_words
            or PRONOUN in (one.word.kind, other.word.kind)
        )
        affirmed = not (is_negated(first.inner) or is_negated(second.inner))
        # "Some dogs bark" and "some dogs do not bark" are both true.
        if (
            not named
            and not scene
            and (
                one.plural
                or other.plural
                or (one.word.lemma == "person" and one.quantifier is not other.quantifier)
                or (one.word.kind == other.word.kind == PRONOUN and affirmed)
                or one.quantifier.number == other.quantifier.number == 1
            )
        ):
            return False
        self.about_one = named and not one.plural
        if not self._denies(first.inner, second.inner):
            return self.undo(start)
        if set_apart(one, other) or not self.overlap(one, other):
            return self.undo(start)
        alike = one.word.lemma == other.word.lemma and len(one.parts) == len(other.parts)
        alike = alike and one.quantifier.count == other.quantifier.count
        return named or self.note(
            one, other, SAME_SCENE if alike else LIKE_SCENE, Relation.EQUIVALENT
        )

    def _opposed_groups(self, first: Clause, second: Clause) -> bool:
        assert first.subject and second.subject
        if is_only(first.subject) and self.only_subject(
            first, second.but(inner=negation(second.inner))
        ):
            return True
        if is_or(second.subject):
            return all(self.contradicts(first, second.but(subject=m)) for m in second.subject.parts)
        return False

    def _quantified_apart(self, first: Clause, second: Clause) -> bool:
        one, other, start = first.subject, second.subject, len(self.trail)
        if (
            not isinstance(one, Entity)
            or not isinstance(other, Entity)
            or not one.quantifier.excludes(other.quantifier)
        ):
            return False
        if is_particular(other) and not other.also and one.quantifier is NO:
            other = other.but(also=second.inner.members())
        if (
            first.inner.word is EXIST
            and not first.inner.parts
            and one.quantifier is NO
            and not is_denied(first.inner)
            and is_particular(other)
        ):
            return self.quantifiers_clash(one, other) or self.undo(start)
        scopes = scope_of(one), -scope_of(other)
        if self.quantifiers_clash(one, other) and self.either_way(
            self.follows, first.inner, second.inner, *scopes
        ):
            return True
        return self.undo(start)

    def _denies(self, first: Phrase, second: Phrase) -> bool:
        """Whether nobody can satisfy both predicates."""
        start = len(self.trail)
        if is_occasional(first) and is_occasional(second):
            return False
        if self.follows(first, negation(second)):
            explained = any(edit.relation is Relation.EXCLUSION for edit in self.trail[start:])
            return explained or self.note(first, second, NEGATION, Relation.EXCLUSION)
        return (
            (is_only(second) or is_negated(first))
            and self.directed(self.follows, negation(first), second, DOWN)
            and self.note(first, second, NEGATION, Relation.EXCLUSION)
        )


def _is_definite(subject: Phrase) -> bool:
    return quantifier_of(subject) is THE or is_name(subject)


def _branches(rule: Phrase) -> Sequence[Phrase]:
    """The clauses of which an "or" says that one holds."""
    if not isinstance(rule, Clause):
        return rule.parts if is_or(rule) else ()
    if is_or(rule.subject):
        return [rule.but(subject=member) for member in rule.subject.parts]
    if is_or(rule.inner) and quantifier_of(rule.subject) is THE:
        return [rule.but(inner=member) for member in rule.inner.parts]
    return ()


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
        if predicate.word.lemma == "be" and not is_denied(predicate) and not operators_of(predicate)
        for part in predicate.links()
        if part.role == IS and is_particular(part.inner)
    ]
