"""From all that a premise says to the denial of one clause of a hypothesis."""

from __future__ import annotations

from entailkit.logic.calculus.relations import DOWN, FLAT, Relation
from entailkit.logic.english import licensed, vocabulary
from entailkit.logic.frontend.monotonicity import scope_of
from entailkit.logic.frontend.phrases import (
    EXIST,
    Clause,
    Entity,
    Link,
    Modifier,
    Phrase,
    is_denied,
    is_occasional,
    is_only,
    is_or,
    is_passive,
    is_progressive,
    operators_of,
    predicates_of,
    quantifier_of,
    tense_of,
)
from entailkit.logic.frontend.reference import is_definite, is_particular, set_apart
from entailkit.logic.frontend.transformations import active, dual, negation
from entailkit.logic.frontend.words import ADVERB, NO, PRONOUN
from entailkit.logic.search import licences
from entailkit.logic.search.ambiguity import (
    has_free_voice,
    has_plain_scope,
    is_negated,
    may_be_a_total,
)
from entailkit.logic.search.matching import NEGATION
from entailkit.logic.search.proving import Proving

SAME_SCENE, LIKE_SCENE = "the same individual in both", "perhaps the same individual"


class Refuting(Proving):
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
        foretold = any(word.lemma == "will" for word in operators_of(first.inner))
        bound = foretold or licences.is_rule(first)
        unnamed = licensed.WISHING | licensed.PARTICULAR
        bound = bound and not any(word.lemma in unnamed for part in one for word in part.words())
        if not alike or (bound and len(one) == len(first.parts) == len(second.parts)):
            return alike
        return self.doubt("the clauses may speak of different occasions")

    def contradicts(self, first: Clause, second: Clause) -> bool:
        self.spend(2 + (len(first.inner.parts) + len(second.inner.parts)) // 2)
        start = len(self.trail)
        self.take_up(first, second)
        if is_passive(first.inner) != is_passive(second.inner):
            sure = has_free_voice(first) and has_free_voice(second)
            self.note(first, second, "passive voice", Relation.EQUIVALENT, sure=sure)
            if self._opposed(active(first), active(second)):
                return self._audit_clash(start, first, second)
            self.undo(start)
        if not all(has_plain_scope(c) for c in (first, second) if _is_universal(c)):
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
        alike = one.quantifier.name == other.quantifier.name
        if not alike and (may_be_a_total(first) or may_be_a_total(second)):
            return False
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


def _is_universal(clause: Clause) -> bool:
    quantifier = quantifier_of(clause.subject)
    return quantifier is not None and quantifier.name in ("all", "both")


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
