"""The core of the proof search: its budget, its trail of steps, and groups and modifiers."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Container

from entailkit.logic.calculus.relations import DOWN, UP, Relation
from entailkit.logic.english import licensed, vocabulary
from entailkit.logic.frontend.monotonicity import direction_of
from entailkit.logic.frontend.phrases import (
    IS,
    RECIPIENT,
    AnyPhrase,
    Clause,
    Entity,
    Group,
    Link,
    Modifier,
    Phrase,
    Predicate,
    has_role,
    is_and,
    is_collective,
    is_implied,
    is_only,
    is_or,
    predicates_of,
)
from entailkit.logic.frontend.reference import full_name
from entailkit.logic.frontend.words import PREPOSITION, TIME, VARIABLE, Lexeme
from entailkit.logic.knowledge.taxonomy import lies_in
from entailkit.logic.knowledge.terms import FACTS
from entailkit.logic.search import licences
from entailkit.logic.search.dropping import is_bound, is_hedge, is_optional, shares_number
from entailkit.logic.search.senses import GRAMMAR, RARE_SENSE, Senses, is_sure
from entailkit.logic.search.steps import Edit, Span
from entailkit.logic.search.transparency import binds_each, is_transparent

MAX_NESTING = 70
HEDGE = "changes the claim, and cannot be dropped"
BINDING, CONJUNCTION = "a variable of the rule", "conjunction"
_NOMINAL = (Modifier, Entity)
Test = Callable[[AnyPhrase, AnyPhrase], bool]


class OutOfBoundsError(Exception):
    """The search has used up its budget."""


class Search(ABC):
    """Each test asks whether its first phrase entails its second, and notes the edits if so.

    A downward context swaps the two, and `sign` remembers that. An edit is sure only where a
    licence says so, and whatever a test passes over in silence it notes as a doubt.
    """

    def __init__(self, senses: Senses, budget: int) -> None:
        self.senses, self.budget = senses, budget
        self.trail: list[Edit] = []
        self.sign = UP
        self.nesting = 0
        self.rare_senses = True
        # The first step that the words alone would allow, and that was refused for its meaning.
        self.vetoed: Edit | None = None
        # Whether hedges may be dropped, to show that only they stand in the way of a proof.
        self.lenient = False
        self.shared: Container[str] = ()
        # Whether the clause in hand is a rule, which admits no exceptions, and is about each case.
        self.ruled = self.of_each = False
        # Whether it is of the past, when what is an A today need not have been one.
        self.bygone = False

    @abstractmethod
    def entity(self, first: Entity, second: Entity) -> bool: ...

    @abstractmethod
    def predicate(self, first: Predicate, second: Predicate) -> bool: ...

    @abstractmethod
    def clause(self, first: Clause, second: Clause) -> bool: ...

    @abstractmethod
    def counted(self, members: Group, second: Entity) -> bool: ...

    def take_up(self, first: Clause, second: Clause) -> None:
        self.of_each = binds_each(first) and binds_each(second)
        self.ruled = self.of_each and licences.is_rule(first)
        self.bygone = any(predicate.tense == "past" for predicate in predicates_of(first.inner))

    def spend(self, work: int = 1) -> None:
        self.budget -= work
        if self.budget < 0 or self.nesting > MAX_NESTING:
            raise OutOfBoundsError

    def note(
        self,
        first: Span,
        second: Span,
        source: str,
        relation: Relation = Relation.FORWARD,
        *,
        sure: bool = False,
    ) -> bool:
        if self.sign == DOWN:
            first, second, relation = second, first, relation.converse
        working = ""
        if (
            isinstance(first, Lexeme)
            and isinstance(second, Lexeme)
            and first.amount
            and second.amount
        ):
            working = first.amount.working(second.amount)
        self.trail.append(Edit(first, second, relation, source, self.sign, sure, working))
        return True

    def doubt(self, reason: str) -> bool:
        return self.note(None, None, reason, Relation.EQUIVALENT)

    def changes(self, start: int, but: Container[str] = ()) -> list[Edit]:
        """The edits since `start` that change the meaning, less those of some sources."""
        return [
            edit
            for edit in self.trail[start:]
            if edit.relation is not Relation.EQUIVALENT and edit.source not in but
        ]

    def shield(self, start: int, reason: str, but: Container[str] = ()) -> bool:
        """Doubt any change since `start`, for it lies where polarity alone is no guide."""
        return not self.changes(start, but) or self.doubt(reason)

    def veto(self, first: Span, second: Span, reason: str) -> bool:
        pair = (first, second) if self.sign == UP else (second, first)
        self.vetoed = self.vetoed or Edit(*pair, None, reason, self.sign)
        return False

    def undo(self, length: int) -> bool:
        del self.trail[length:]
        return False

    def directed(
        self, test: Test[AnyPhrase], first: AnyPhrase, second: AnyPhrase, direction: int
    ) -> bool:
        """Apply a test in a context of this monotonicity."""
        start = len(self.trail)
        if direction != DOWN and not test(first, second):
            return self.undo(start)
        if direction == UP:
            return True
        middle = len(self.trail)
        self.sign = -self.sign
        found = test(second, first)
        self.sign = -self.sign
        if direction != DOWN:
            doubtful = not all(edit.sure for edit in self.trail[middle:])
            self.undo(middle)
            if doubtful:
                self.doubt("the words must mean the same here")
        return found or self.undo(start)

    def either_way(
        self, test: Test[AnyPhrase], first: AnyPhrase, second: AnyPhrase, one: int, other: int
    ) -> bool:
        """An edit under a quantifier that changes may come before the change or after it."""
        if one == other or not (one and other):
            return self.directed(test, first, second, one or other)
        return self.directed(test, first, second, one) or self.directed(test, first, second, other)

    def follows(self, first: Phrase, second: Phrase) -> bool:
        self.spend(1 + (len(first.parts) + len(second.parts)) // 4)
        self.nesting += 1
        start = len(self.trail)
        if VARIABLE in (first.word.kind, second.word.kind):
            found = self.note(first, second, BINDING, Relation.EQUIVALENT, sure=True)
        elif isinstance(first, Group) or isinstance(second, Group):
            found = self._groups(first, second)
        elif isinstance(first, Entity) and isinstance(second, Entity):
            found = self.entity(first, second)
        elif isinstance(first, Predicate) and isinstance(second, Predicate):
            found = self.predicate(first, second)
        elif isinstance(first, Clause) and isinstance(second, Clause):
            found = self.clause(first, second)
        elif isinstance(first, Link) and isinstance(second, Link):
            found = self.link(first, second, first)
        else:
            nominal = isinstance(first, _NOMINAL) and isinstance(second, _NOMINAL)
            found = nominal and self._modifier(first, second)
        self.nesting -= 1
        return found or self.undo(start)

    def _groups(self, first: Phrase, second: Phrase) -> bool:
        if is_only(second) and not (
            is_only(first)
            and self.directed(self.follows, first.but(only=False), second.but(only=False), 0)
        ):
            return False
        if is_collective(first) and len(first.parts) != len(second.parts):
            return self.veto(first, second, "they act as one")
        if self._member_by_member(first, second):
            return True
        if is_and(second):
            if not isinstance(second.parts[0], (Predicate, Clause)):
                self.doubt("those listed may act as one")
            return all(self.follows(first, member) for member in second.parts)
        if is_or(first):
            if self.sign == DOWN:
                self.doubt("one word may serve both sides of the 'or'")
            return all(self.follows(member, second) for member in first.parts)
        if is_or(second):
            for member in second.parts:
                if self.follows(first, member):
                    return self.note(member, second, "disjunction", sure=self.sign == DOWN)
        if is_and(first):
            for member in first.parts:
                if self.follows(member, second):
                    if shares_number(first, member):
                        return self.veto(first, member, "the number counts them all")
                    if all(other is member or is_implied(other) for other in first.parts):
                        return True
                    sure = self.sign == UP and licences.may_leave_out(first, member)
                    return self.note(first, member, CONJUNCTION, sure=sure)
            return isinstance(second, Entity) and self.counted(first, second)
        return False

    def _member_by_member(self, first: Phrase, second: Phrase) -> bool:
        if not (isinstance(first, Group) and isinstance(second, Group)):
            return False
        if first.word.text != second.word.text or first.joint != second.joint:
            return False
        start, pairs = len(self.trail), zip(first.parts, second.parts, strict=False)
        alike = len(first.parts) == len(second.parts) and all(self.follows(*p) for p in pairs)
        return (
            self.shield(start, "one word may serve the whole list") if alike else self.undo(start)
        )

    def word(self, first: Lexeme, second: Lexeme) -> bool:
        if first.amount == second.amount and first.text == second.text:
            same = first.name == second.name or first.token.word == second.token.word
            return same or self.doubt("a capital may make a name")
        if first.lemma == second.lemma and not (first.amount or second.amount):
            inflected = first.kind == second.kind and not (first.name or second.name)
            return inflected or self.doubt("the word is read in two ways")
        found = self.senses.of_words(first, second)
        if found is None or (found[1] == RARE_SENSE and not self.rare_senses):
            return False
        relation, source = found
        sure = is_sure(first, second, source, self.sign == DOWN)
        return relation.entails and self.note(first, second, source, relation, sure=sure)

    def _modifier(self, first: Phrase, second: Phrase) -> bool:
        start = len(self.trail)
        if not (self.word(first.word, second.word) and self.covers(first, second)):
            return False
        if type(first) is not type(second) or (
            first.word.text != second.word.text and start == len(self.trail)
        ):
            self.doubt("the word is read in two ways")
        return self.shield(start, "the word modifies another", but=(FACTS,))

    def link(self, first: Link, second: Link, host: Phrase) -> bool:
        if first.role != second.role and {first.role, second.role} != {RECIPIENT, "to"}:
            found = self.senses.of_lemmas(first.role, second.role, PREPOSITION)
            if found is None or not found[0].entails:
                return False
            self.note(first.word, second.word, GRAMMAR, found[0])
        elif not licences.are_same_link(first, second):
            self.doubt(f"'{first.word.text}' is not just '{second.word.text}'")
        one, other, start = first.inner, second.inner, len(self.trail)
        reclassed = first.role == IS and one.word.lemma != other.word.lemma
        if reclassed and any(p.word.lemma in vocabulary.RELATIVE_ADJECTIVES for p in other.parts):
            found = self.senses.of_words(one.word, other.word)
            if found is None or found[0] is not Relation.EQUIVALENT:
                return self.veto(one, other, "the adjective depends on its noun")
        if self.directed(self.follows, one, other, direction_of(host, first)):
            if first.role == TIME and self.changes(start) and licences.is_total(host):
                return self.undo(start) or self.veto(one, other, "the figure is for another period")
            joined = host.word.lemma in licensed.COLLECTIVE
            if joined and any(edit.source == CONJUNCTION for edit in self.trail[start:]):
                self.doubt("those listed may act as one")
            if self.sign == UP and licences.dates_an_event(host, first, second):
                return True
            opaque = f"no rule tells what may change after '{first.word.text or host.word.text}'"
            return is_transparent(host, first, self.sign) or self.shield(start, opaque)
        places = first.role in ("in", "from", "to") and one.word.name and other.word.name
        return (
            places
            and lies_in(full_name(one), full_name(other))
            and self.note(one, other, "WordNet, part of")
        )

    def implies_part(self, host: Phrase, part: Phrase, wanted: Phrase) -> bool:
        if isinstance(part, Link) and isinstance(wanted, Link):
            self.spend()
            start = len(self.trail)
            return self.link(part, wanted, host) or self.undo(start)
        listed = isinstance(part, Group) or isinstance(wanted, Group)
        if not listed and (isinstance(part, Link) or isinstance(wanted, Link)):
            self.spend()
            return False
        return self.follows(part, wanted)

    def supplies(self, host: Phrase, wanted: Phrase) -> bool:
        """Whether something other than its own parts gives a phrase the wanted one."""
        return False

    def covers(self, first: Phrase, second: Phrase) -> bool:
        """Whether each part of the second follows from one of the first, and the rest can go."""
        if not (first.parts or second.parts):
            return True
        spare, used = list(first.parts), list[Phrase]()
        matched: list[Phrase] = []
        for wanted in second.parts:
            # Spare parts go first, so that twins pair off in order.
            for part in spare + used:
                if self.implies_part(first, part, wanted):
                    if part in spare:
                        spare.remove(part)
                        used.append(part)
                    matched.append(part)
                    break
            else:
                if not self.supplies(first, wanted):
                    return False
        self.spend(len(spare) // 4)
        if matched != [p for p in first.parts if p in used] and not licences.may_reorder(
            first, matched
        ):
            self.doubt("the order of the words may matter")
        for part in spare:
            if not is_optional(first, part):
                if self.lenient and is_hedge(part):
                    self.trail.append(Edit(part, None, None, HEDGE, self.sign))
                    continue
                return (
                    self.veto(part, None, HEDGE)
                    if part.word.dep == "prt"
                    or is_bound(first, part)
                    or (has_role(part, IS) and part.inner.word.lemma == "free")
                    else False
                )
            self.note(part, None, "modifier", sure=licences.may_drop(first, part, self.sign))
        return True
