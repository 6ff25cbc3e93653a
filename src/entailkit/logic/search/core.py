"""The core of the proof search: its budget, its trail of steps, and groups and modifiers."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Container

from entailkit.logic.calculus.relations import DOWN, UP, Relation
from entailkit.logic.english import vocabulary
from entailkit.logic.frontend.phrases import (
    COMPLEMENT,
    IS,
    OBJECT,
    RECIPIENT,
    AnyPhrase,
    Clause,
    Entity,
    Group,
    Link,
    Modifier,
    Phrase,
    Predicate,
    direction_of,
    full_name,
    has_role,
    is_and,
    is_collective,
    is_only,
    is_or,
    quantifier_of,
    scope_of,
    tense_of,
)
from entailkit.logic.frontend.words import ADJECTIVE, PREPOSITION, THE, Lexeme
from entailkit.logic.knowledge.taxonomy import lies_in
from entailkit.logic.search.attempt import Edit, Span
from entailkit.logic.search.senses import GRAMMAR, RARE_SENSE, Senses

MAX_NESTING = 70
HEDGE = "changes the claim, and cannot be dropped"
_KEPT_ROLES = vocabulary.FLAT_PREPOSITIONS | {
    COMPLEMENT,
    "whether",
    "than",
    "according to",
    "unless",
    "if",
    "only if",
}
_NOMINAL = (Modifier, Entity)
Test = Callable[[AnyPhrase, AnyPhrase], bool]


class OutOfBoundsError(Exception):
    """The search has used up its budget."""


def _is_hedge(part: Phrase) -> bool:
    if not isinstance(part, Link):
        return part.word.lemma in vocabulary.NON_INTERSECTIVE
    unreal = part.role == "in" and part.inner.word.lemma in vocabulary.UNREAL_SETTINGS
    return unreal or part.role in ("except", "but")


def _is_bound(host: Phrase, part: Phrase) -> bool:
    """Whether the host means something else without the part: "old enough", "pain free"."""
    if isinstance(host, Entity):
        return False
    lemma = host.word.lemma
    if isinstance(part, Modifier):
        result = part.word.kind == ADJECTIVE and lemma in vocabulary.RESULTATIVE
        target = host.part(OBJECT) if result else None
        return bool(target and quantifier_of(target.inner) is THE) or part.word.lemma == "enough"
    if not isinstance(part, Link):
        return False
    if part.role == IS:
        return isinstance(part.inner, Entity) and host.parts[-1].words()[-1].lemma == "free"
    if part.role == "without":  # "Without water, plants die" states a condition.
        return part.word.start < host.word.start and tense_of(host) == "present"
    return (lemma, part.role) in vocabulary.BOUND_PREPOSITIONS or (
        part.role == "as" and isinstance(host, Modifier)
    )


def is_optional(host: Phrase, part: Phrase) -> bool:
    """Whether a phrase still holds, and only says less, without this part."""
    if _is_bound(host, part):
        return False
    if isinstance(part, Modifier):
        if host.word.lemma in vocabulary.LIGHT_VERBS and part.word.dep == "prt":
            return False
        return part.word.lemma not in vocabulary.NON_INTERSECTIVE and part.word.lemma not in (
            "too",
            "less",
        )
    if not isinstance(part, Link):
        return True
    if part.role in _KEPT_ROLES:
        return False
    if isinstance(host, Predicate) and _is_hedge(part):
        return False
    if isinstance(host, Predicate):
        if part.role == IS:
            others = any(p.role == IS and p is not part for p in host.links())
            return host.word.lemma != "be" or (others and part.inner.word.lemma != "free")
        return scope_of(part.inner) == UP and not (
            part.role == OBJECT and direction_of(host, part) != UP
        )
    return True


class Search(ABC):
    """Each test asks whether its first phrase entails its second, and notes the edits if so.

    A downward context swaps the two, and `sign` remembers that.
    """

    def __init__(self, senses: Senses, budget: int) -> None:
        self.senses, self.budget = senses, budget
        self.trail: list[Edit] = []
        self.sign = UP
        self.nesting = 0
        self.rare_senses = True
        # Whether a step that the words alone would allow was refused for its meaning.
        self.vetoed = False
        # Whether hedges may be dropped, to show that only they stand in the way of a proof.
        self.lenient = False
        self.shared: Container[str] = ()

    @abstractmethod
    def entity(self, first: Entity, second: Entity) -> bool: ...

    @abstractmethod
    def predicate(self, first: Predicate, second: Predicate) -> bool: ...

    @abstractmethod
    def clause(self, first: Clause, second: Clause) -> bool: ...

    @abstractmethod
    def counted(self, members: Group, second: Entity) -> bool: ...

    def spend(self, work: int = 1) -> None:
        self.budget -= work
        if self.budget < 0 or self.nesting > MAX_NESTING:
            raise OutOfBoundsError

    def note(
        self, first: Span, second: Span, source: str, relation: Relation = Relation.FORWARD
    ) -> bool:
        if self.sign == DOWN:
            first, second, relation = second, first, relation.converse
        self.trail.append(Edit(first, second, relation, source, self.sign))
        return True

    def veto(self) -> bool:
        self.vetoed = True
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
            self.undo(middle)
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
        if isinstance(first, Group) or isinstance(second, Group):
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
            return self.veto()
        if is_and(second):
            return all(self.follows(first, member) for member in second.parts)
        if is_or(first):
            return all(self.follows(member, second) for member in first.parts)
        if is_or(second):
            for member in second.parts:
                if self.follows(first, member):
                    return self.note(member, second, "disjunction")
        if is_and(first):
            for member in first.parts:
                if self.follows(member, second):
                    spoken = first.word.start >= 0
                    return not spoken or self.note(first, member, "conjunction")
            return isinstance(second, Entity) and self.counted(first, second)
        return False

    def word(self, first: Lexeme, second: Lexeme) -> bool:
        if first.lemma == second.lemma or first.text == second.text:
            return True
        found = self.senses.of_words(first, second)
        if found is None or (found[1] == RARE_SENSE and not self.rare_senses):
            return False
        return found[0].entails and self.note(first, second, found[1], found[0])

    def _modifier(self, first: Phrase, second: Phrase) -> bool:
        return self.word(first.word, second.word) and self.covers(first, second)

    def link(self, first: Link, second: Link, host: Phrase) -> bool:
        if first.role != second.role and {first.role, second.role} != {RECIPIENT, "to"}:
            found = self.senses.of_lemmas(first.role, second.role, PREPOSITION)
            if found is None or not found[0].entails:
                return False
            self.note(first.word, second.word, GRAMMAR, found[0])
        one, other = first.inner, second.inner
        reclassed = first.role == IS and one.word.lemma != other.word.lemma
        if reclassed and any(p.word.lemma in vocabulary.RELATIVE_ADJECTIVES for p in other.parts):
            return self.veto()
        if self.directed(self.follows, one, other, direction_of(host, first)):
            return True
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
        if isinstance(part, Link) or isinstance(wanted, Link):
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
        for wanted in second.parts:
            # Spare parts go first, so that twins pair off in order.
            for part in spare + used:
                if self.implies_part(first, part, wanted):
                    if part in spare:
                        spare.remove(part)
                        used.append(part)
                    break
            else:
                if not self.supplies(first, wanted):
                    return False
        self.spend(len(spare) // 4)
        for part in spare:
            if not is_optional(first, part):
                if self.lenient and _is_hedge(part):
                    self.trail.append(Edit(part, None, None, HEDGE, self.sign))
                    continue
                return (
                    self.veto()
                    if part.word.dep == "prt"
                    or _is_bound(first, part)
                    or (has_role(part, IS) and part.inner.word.lemma == "free")
                    else False
                )
            self.note(part, None, "modifier")
        return True
