"""From all that a premise says to one clause of a hypothesis, or to its denial."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product

from entailkit.logic.calculus.relations import DOWN, FLAT, UP, Relation
from entailkit.logic.english import licensed, vocabulary
from entailkit.logic.frontend.phrases import (
    EXIST,
    IS,
    Clause,
    Entity,
    Link,
    Modifier,
    Phrase,
    active,
    dual,
    is_and,
    is_definite,
    is_denied,
    is_occasional,
    is_only,
    is_or,
    is_particular,
    is_passive,
    is_progressive,
    is_qualified,
    negation,
    predicates_of,
    quantifier_of,
    scope_of,
    set_apart,
    tense_of,
    without,
)
from entailkit.logic.frontend.statements import (
    CLAUSE_OF_TEXT,
    LICENSED_SOURCES,
    LIMIT,
    Statement,
    conjuncts,
    statements_of,
)
from entailkit.logic.frontend.utterances import Marks
from entailkit.logic.frontend.words import (
    ADVERB,
    ALL,
    NO,
    PRONOUN,
    THE,
    VARIABLE,
    Lexeme,
    unspoken,
)
from entailkit.logic.knowledge.terms import FACTS
from entailkit.logic.search import licences
from entailkit.logic.search.comparisons import compare, comparisons
from entailkit.logic.search.core import BINDING
from entailkit.logic.search.matching import (
    NEGATION,
    Matcher,
    has_free_voice,
    has_plain_scope,
    is_negated,
)
from entailkit.logic.search.rules import Rule, filled, wording
from entailkit.logic.search.senses import Senses
from entailkit.logic.search.steps import Edit

SAME_SCENE, LIKE_SCENE = "the same individual in both", "perhaps the same individual"
CONDITION_HOLDS = "the condition holds"
_MAX_ROUNDS, _MAX_RULE_ROUNDS = 8, 3
_PREMISE = unspoken("(the premise)", "")


class Inference(Matcher):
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

    def _conclude(self, found: Phrase, origin: Statement) -> None:
        """Know what the trail leads to."""
        self._cite(origin, 0, quietly=True)
        for statement in statements_of([found]):
            if statement.asserted:
                self.known.append(statement._replace(marks=(self.marks,)))
                self.reasons[statement.phrase] = self.trail[:]

    def apply_rules(self, rules: Sequence[Rule]) -> None:
        """Apply users' rules to each statement, and to what that gives, a few times over."""
        done = 0
        for _ in range(_MAX_RULE_ROUNDS):
            fresh, done = self.known[done:], len(self.known)
            for statement, rule in product(fresh, rules):
                if statement.source != LIMIT and (found := self._instance(statement.phrase, rule)):
                    self._conclude(found, statement)
                self.undo(0)

    def _instance(self, claim: Phrase, rule: Rule) -> Phrase | None:
        if not isinstance(claim, Clause) or not self._has_verb(claim, rule.given.inner.word):
            return None
        if not self.follows(claim, rule.given):
            return None
        values: dict[str, Phrase] = {}
        for edit in self.trail:
            if edit.source == BINDING and isinstance(edit.before, Phrase):
                assert isinstance(edit.after, Phrase)
                known = values.setdefault(edit.after.word.text, edit.before)
                if scope_of(edit.before) != UP or known.word.lemma != edit.before.word.lemma:
                    return None
        if not all(map(is_definite, values.values())):
            self.doubt("a variable stands for no one thing")
        self.trail[:] = [edit for edit in self.trail if edit.source != BINDING]
        wanted = {word.text for word in rule.concluded.words() if word.kind == VARIABLE}
        if not wanted <= values.keys():
            return None
        found = filled(rule.concluded, values)
        self.note(claim, wording(rule.concluded, values), FACTS, sure=True)
        return found

    def _has_verb(self, claim: Clause, verb: Lexeme) -> bool:
        return any(self.senses.of_words(p.word, verb) for p in predicates_of(claim.inner))

    def draw_conclusions(self) -> None:
        """Modus ponens, modus tollens, and an "or" whose other branches are false."""
        waiting = [s for s in self.known if s.phrase.part("if") or _branches(s.phrase)]
        for _ in range(_MAX_ROUNDS):
            count = len(waiting)
            for rule in list(waiting):
                self.spend(1 + count // 16)
                if found := self._conclusion(rule.phrase):
                    waiting.remove(rule)
                    self._conclude(found, rule)
                self.undo(0)
            if len(waiting) == count:
                break

    def _conclusion(self, rule: Phrase) -> Phrase | None:
        if condition := rule.part("if"):
            outcome = without(rule, condition)
            case = condition.inner
            # In "if a tenant is late, he pays", another tenant's being late binds nobody.
            named = all(
                is_definite(c.subject)
                for c in conjuncts(case)
                if isinstance(c, Clause) and c.subject
            )
            if all(map(self.prove, conjuncts(case))):
                self.note(rule, outcome, CONDITION_HOLDS, sure=named)
                return outcome
            self.undo(0)
            if not isinstance(case, Clause) or not (case.subject and named):
                return None
            if self.refute(outcome):
                self.note(rule, case, "the outcome is false", Relation.EXCLUSION)
                return case.but(inner=negation(case.inner))
            return None
        left = [branch for branch in _branches(rule) if not self.refute(branch)]
        if len(left) != 1:
            return None
        self.note(rule, left[0], "the others are false")
        return left[0]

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
                c.scale,
                c.strict,
                negated,
                tense_of(clause.inner),
                is_definite(clause.subject or goal),
            )
            for clause in clauses
            for c, negated in comparisons(clause)
        }
        plain = all(s.source == CLAUSE_OF_TEXT and not (s.doubt or any(s.marks)) for s in used)
        return (
            plain
            and not self.marks
            and len(shapes) == 1
            and all(strict and named and not negated for _, strict, negated, _, named in shapes)
        )

    def refute(self, goal: Phrase) -> bool:
        if not isinstance(goal, Clause):
            start = len(self.trail)
            return (all if is_or(goal) else any)(map(self.refute, goal.parts)) or self.undo(start)
        start = len(self.trail)
        self.spend(len(self.known) // 8)
        self.about_one = False
        for statement in self.known:
            claim = statement.phrase
            if isinstance(claim, Clause):
                if self._same_case(claim, goal) and self.contradicts(claim, goal):
                    return self._cite(statement, start)
                self.undo(start)
        return self._compared(goal) is False or self.undo(start)

    def _same_case(self, first: Clause, second: Clause) -> bool:
        """Rules clash only under one condition."""
        if all(map(licences.is_aside, (*first.parts, *second.parts))):
            return True
        one, other = (
            [part for part in clause.links() if part.role in vocabulary.UNASSERTED]
            for clause in (first, second)
        )
        if len(one) != len(other) or any(part.role != "if" for part in (*one, *other)):
            return False
        alike = all(
            self.directed(self.follows, *pair, FLAT) for pair in zip(one, other, strict=True)
        )
        if not alike or (
            len(one) == len(first.parts) == len(second.parts) and licences.is_rule(first)
        ):
            return alike
        return self.doubt("the clauses may speak of different occasions")

    def contradicts(self, first: Clause, second: Clause) -> bool:
        self.spend(2 + (len(first.inner.parts) + len(second.inner.parts)) // 2)
        start, self.ruled = len(self.trail), licences.is_rule(first)
        if is_passive(first.inner) != is_passive(second.inner):
            sure = has_free_voice(first) and has_free_voice(second)
            self.note(first, second, "passive voice", Relation.EQUIVALENT, sure=sure)
            if self._opposed(active(first), active(second)):
                return self._audit_clash(start, first, second)
            self.undo(start)
        if not all(has_plain_scope(c) for c in (first, second) if quantifier_of(c.subject) is ALL):
            self.doubt("the negation may take scope either way")
        return self._opposed(first, second) and self._audit_clash(start, first, second)

    def _audit_clash(self, start: int, *clauses: Clause) -> bool:
        """What was done on Monday need not be what another sentence says was not done."""
        predicates = [predicate for clause in clauses for predicate in predicates_of(clause.inner)]
        never = any(word.text == "never" for p in predicates for word in p.function_words)
        if never or all(p.word.lemma in vocabulary.ONCE_ONLY for p in predicates):
            return True
        dropped = (e.before or e.after for e in self.trail[start:] if e.source == "modifier")
        adverbial = any(
            isinstance(p, Link) or (isinstance(p, Modifier) and p.word.kind == ADVERB)
            for p in dropped
        )
        return not adverbial or self.doubt("the two may speak of different occasions")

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
                    sure = all(
                        edit.sure for edit in self.trail[start:] if edit.before is left.subject
                    )
                    self.trail[start:] = [
                        e for e in self.trail[start:] if e.before is not left.subject
                    ]
                    source = "quantifiers and negation"
                    return self.note(first, second, source, Relation.EXCLUSION, sure=sure)
        if one.only and self.only_subject(first, second.but(inner=negation(second.inner))):
            return True
        if not (is_particular(one) and is_particular(other)):
            return False
        named = is_definite(one) and is_definite(other)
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
        same = [w.text for w in one.words()] == [w.text for w in other.words()]
        if not same or (named and not (is_definite(one) or one.word.kind == PRONOUN)):
            self.doubt("the two may not speak of the same ones")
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
        if not isinstance(one, Entity) or not isinstance(other, Entity):
            return False
        totals = one.quantifier.bare and other.quantifier.bare and not is_progressive(first.inner)
        if not (totals or one.quantifier.excludes(other.quantifier)):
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
            if second.inner.word is not EXIST or second.inner.parts or is_denied(second.inner):
                self.doubt("what is spoken of is taken to exist")
            elif tense_of(first.inner) != tense_of(second.inner):
                self.doubt("the tense or aspect differs")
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
            return explained or self.note(
                first, second, NEGATION, Relation.EXCLUSION, sure=_has_sharp_denial(first, second)
            )
        return (
            (is_only(second) or is_negated(first))
            and self.directed(self.follows, negation(first), second, DOWN)
            and self.note(
                first,
                second,
                NEGATION,
                Relation.EXCLUSION,
                sure=_has_sharp_denial(first, second) and not is_only(second),
            )
        )


def _has_sharp_denial(first: Phrase, second: Phrase) -> bool:
    """ "Often came" and "often did not come", or "saw some" and "did not see some", both hold."""
    for predicate in (*predicates_of(first), *predicates_of(second)):
        if any(word.lemma != "will" for word in predicate.operators):
            return False
        for word in predicate.words() if predicate.negated else ():
            if (
                word.kind == ADVERB and word.dep != "prt" and word.text not in licensed.ADVERBS
            ) or (word.quantifier and word.text not in licensed.UNDER_NEGATION):
                return False
    return True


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
