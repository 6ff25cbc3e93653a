"""What a premise's own conditions, and users' rules, add to what it says."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product

from entailkit.logic.calculus.relations import UP, Relation
from entailkit.logic.frontend.monotonicity import scope_of
from entailkit.logic.frontend.phrases import (
    Clause,
    Phrase,
    is_or,
    predicates_of,
    quantifier_of,
    without,
)
from entailkit.logic.frontend.reference import is_definite
from entailkit.logic.frontend.statements import LIMIT, Statement, conjuncts, statements_of
from entailkit.logic.frontend.transformations import negation
from entailkit.logic.frontend.words import THE, VARIABLE, Lexeme
from entailkit.logic.knowledge.terms import FACTS
from entailkit.logic.search.core import BINDING
from entailkit.logic.search.refuting import Refuting
from entailkit.logic.search.rules import Rule, filled, wording

CONDITION_HOLDS = "the condition holds"
_MAX_ROUNDS, _MAX_RULE_ROUNDS = 8, 3


class Inference(Refuting):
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


def _branches(rule: Phrase) -> Sequence[Phrase]:
    """The clauses of which an "or" says that one holds."""
    if not isinstance(rule, Clause):
        return rule.parts if is_or(rule) else ()
    if is_or(rule.subject):
        return [rule.but(subject=member) for member in rule.subject.parts]
    if is_or(rule.inner) and quantifier_of(rule.subject) is THE:
        return [rule.but(inner=member) for member in rule.inner.parts]
    return ()
