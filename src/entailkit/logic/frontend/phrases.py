"""The logical shape of a sentence."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import (
    TYPE_CHECKING,
    Final,
    Literal,
    Self,
    TypeAlias,
    TypedDict,
    TypeGuard,
    TypeVar,
    Unpack,
)

from entailkit.logic.calculus.amounts import AT_MOST, LESS_THAN
from entailkit.logic.calculus.modality import Modality
from entailkit.logic.calculus.quantifiers import Quantifier
from entailkit.logic.calculus.relations import DOWN
from entailkit.logic.frontend.words import SOME, TIME, VERB, Lexeme, unspoken

Joint: TypeAlias = Literal["and", "or"]
AND: Final = "and"
OR: Final = "or"
# The role of a link is its preposition or subordinator, or one of these.
OBJECT, RECIPIENT, IS, COMPLEMENT, PURPOSE = "object", "recipient", "is", "complement", "purpose"

AnyPhrase = TypeVar("AnyPhrase", bound="Phrase")
NO_WORD = unspoken("", "")
BE, EXIST = unspoken("be", VERB), unspoken("exist", VERB)


class _Changes(TypedDict, total=False):
    """What `but` may change. With one of these for each class, mypy checks every call."""

    word: Lexeme
    parts: list[Phrase]
    function_words: Sequence[Lexeme]


class _EntityChanges(_Changes, total=False):
    quantifier: Quantifier
    only: bool
    plural: bool
    ranked: bool
    generic: bool
    also: Sequence[Phrase]


class _PredicateChanges(_Changes, total=False):
    negated: bool
    passive: bool
    progressive: bool
    only: bool
    tense: str
    operators: Sequence[Lexeme]
    modality: Modality | None
    implied: bool


class _LinkChanges(_Changes, total=False):
    role: str
    inner: Phrase


class _ClauseChanges(_Changes, total=False):
    subject: Phrase | None
    inner: Phrase


class _GroupChanges(_Changes, total=False):
    joint: Joint
    only: bool
    collective: bool


@dataclass(eq=False, repr=False)
class Phrase:
    """A head `word`, and `parts` that narrow it. Phrases are equal only if they are identical."""

    word: Lexeme
    parts: list[Phrase]
    function_words: Sequence[Lexeme] = field(default=(), kw_only=True)

    def but(self, **changes: Unpack[_Changes]) -> Self:
        """A shallow copy with some changes, several times as fast as `dataclasses.replace`."""
        copy = object.__new__(type(self))
        copy.__dict__ = {**self.__dict__, **changes}
        return copy

    def words(self) -> list[Lexeme]:
        found = [self.word, *operators_of(self), *self.function_words]
        for part in self.children():
            found += part.words()
        return found

    def children(self) -> list[Phrase]:
        return list(self.parts)

    def members(self, joint: Joint = AND) -> list[Phrase]:
        """The members of a group with this joint, or else the phrase alone."""
        return [self]

    def links(self) -> list[Link]:
        return [part for part in self.parts if isinstance(part, Link)]

    def part(self, role: str) -> Link | None:
        for part in self.parts:
            if isinstance(part, Link) and part.role == role:
                return part
        return None

    def _label(self) -> list[str]:
        return [self.word.lemma or type(self).__name__.lower()]

    def __repr__(self) -> str:
        marks = ["only"] * is_only(self)
        return "({})".format(" ".join([*marks, *self._label(), *map(repr, self.children())]))


@dataclass(eq=False, repr=False)
class Entity(Phrase):
    """A quantifier and a noun. `also` are predicates that the text asserts of the individual.

    A `generic` one is read as "all" because it stands in a rule, and not because it says so.
    """

    quantifier: Quantifier = SOME
    only: bool = False
    plural: bool = False
    ranked: bool = False
    generic: bool = False
    also: Sequence[Phrase] = ()

    if TYPE_CHECKING:

        def but(self, **changes: Unpack[_EntityChanges]) -> Self: ...

    def _label(self) -> list[str]:
        return [f"{self.quantifier.name}:{self.word.lemma}"]


@dataclass(eq=False, repr=False)
class Predicate(Phrase):
    """A verb. Its `operators` are hedges, "will" and "would".

    Its `modality` stands outside its negation. An `implied` one was read off a modifier or an
    embedded verb, and is no main verb of the text.
    """

    negated: bool = False
    passive: bool = False
    progressive: bool = False
    only: bool = False
    tense: str = ""
    operators: Sequence[Lexeme] = ()
    modality: Modality | None = None
    implied: bool = False

    @property
    def permits(self) -> bool:
        return self.modality is not None and self.modality.force < 0 and not self.negated

    if TYPE_CHECKING:

        def but(self, **changes: Unpack[_PredicateChanges]) -> Self: ...

    def _label(self) -> list[str]:
        force = [f"{self.modality.flavour}{self.modality.force:+}"] if self.modality else []
        return (
            force + ["not"] * self.negated + [word.lemma for word in (*self.operators, self.word)]
        )


class Modifier(Phrase):
    """An adjective, an adverb, or a noun before a noun."""


class Link(Phrase):
    """A `role`, and the `inner` phrase that plays it."""

    def __init__(self, role: str, inner: Phrase, word: Lexeme = NO_WORD) -> None:
        super().__init__(word, [])
        self.role, self.inner = role, inner

    if TYPE_CHECKING:

        def but(self, **changes: Unpack[_LinkChanges]) -> Self: ...

    def children(self) -> list[Phrase]:
        return [self.inner, *self.parts]

    def _label(self) -> list[str]:
        return [self.role]


class Clause(Phrase):
    """`inner` is a predicate, a group of them or, in a question, a link to the clause asked about.

    Its parts are links to subordinate clauses.
    """

    def __init__(self, subject: Phrase | None, inner: Phrase) -> None:
        super().__init__(NO_WORD, [])
        self.subject, self.inner = subject, inner

    if TYPE_CHECKING:

        def but(self, **changes: Unpack[_ClauseChanges]) -> Self: ...

    def children(self) -> list[Phrase]:
        return [*([self.subject] if self.subject else []), self.inner, *self.parts]


class Group(Phrase):
    """Its parts are its members, and its word the conjunction. `collective` members act as one."""

    def __init__(self, joint: Joint, members: Sequence[Phrase], word: Lexeme = NO_WORD) -> None:
        super().__init__(word, list(members))
        self.joint = joint
        self.only = self.collective = False

    if TYPE_CHECKING:

        def but(self, **changes: Unpack[_GroupChanges]) -> Self: ...

    def members(self, joint: Joint = AND) -> list[Phrase]:
        if self.joint != joint:
            return [self]
        return [member for part in self.parts for member in part.members(joint)]

    def _label(self) -> list[str]:
        return [self.joint]


def group(joint: Joint, members: Sequence[Phrase], word: Lexeme = NO_WORD) -> Phrase:
    """A group, unless there is just one member."""
    return members[0] if len(members) == 1 else Group(joint, members, word)


def is_and(phrase: Phrase | None) -> TypeGuard[Group]:
    return isinstance(phrase, Group) and phrase.joint == AND


def is_or(phrase: Phrase | None) -> TypeGuard[Group]:
    return isinstance(phrase, Group) and phrase.joint == OR


def has_role(phrase: Phrase, *roles: str) -> TypeGuard[Link]:
    return isinstance(phrase, Link) and phrase.role in roles


def is_only(phrase: Phrase) -> TypeGuard[Entity | Predicate | Group]:
    return isinstance(phrase, (Entity, Predicate, Group)) and phrase.only


def is_collective(phrase: Phrase) -> bool:
    return isinstance(phrase, Group) and phrase.collective


def is_plural(phrase: Phrase) -> TypeGuard[Entity]:
    return isinstance(phrase, Entity) and phrase.plural


def is_passive(phrase: Phrase) -> TypeGuard[Predicate]:
    return isinstance(phrase, Predicate) and phrase.passive


def is_progressive(phrase: Phrase) -> bool:
    return isinstance(phrase, Predicate) and phrase.progressive


def is_denied(phrase: Phrase) -> TypeGuard[Predicate]:
    """Whether this is a single, negated predicate."""
    return isinstance(phrase, Predicate) and phrase.negated


def is_implied(phrase: Phrase) -> bool:
    return isinstance(phrase, Predicate) and phrase.implied


def is_qualified(phrase: Phrase) -> bool:
    """Whether a modal or a hedge leaves open that it happens."""
    return isinstance(phrase, Predicate) and bool(phrase.operators or phrase.modality)


def tense_of(phrase: Phrase) -> str:
    return phrase.tense if isinstance(phrase, Predicate) else ""


def operators_of(phrase: Phrase) -> Sequence[Lexeme]:
    return phrase.operators if isinstance(phrase, Predicate) else ()


def quantifier_of(phrase: Phrase | None) -> Quantifier | None:
    return phrase.quantifier if isinstance(phrase, Entity) else None


def subject_of(phrase: Phrase) -> Phrase | None:
    return phrase.subject if isinstance(phrase, Clause) else None


def predicates_of(phrase: Phrase) -> list[Predicate]:
    """The phrase if it is a predicate, or those that a group joins in whatever way."""
    if isinstance(phrase, Group):
        return [found for member in phrase.parts for found in predicates_of(member)]
    return [phrase] if isinstance(phrase, Predicate) else []


def has_ceiling(predicate: Phrase) -> bool:
    """Whether it sets an upper limit to something other than a time."""
    for link in predicate.links():
        amount, count = link.inner.word.amount, quantifier_of(link.inner)
        if amount and link.role != TIME and amount.bound in (AT_MOST, LESS_THAN):
            return True
        if count and count.number is not None and count.scope == DOWN:
            return True
    return False


def is_occasional(predicate: Phrase) -> bool:
    """Whether it speaks of some cases only, as "sometimes wins" and "likes some films" do."""
    return not is_progressive(predicate) and any(
        part.word.lemma in ("sometimes", "often", "occasionally")
        or (
            has_role(part, OBJECT)
            and is_plural(part.inner)
            and any(word.text == "some" for word in part.inner.function_words)
        )
        for part in predicate.parts
    )


def without(phrase: AnyPhrase, part: Phrase) -> AnyPhrase:
    return phrase.but(parts=[other for other in phrase.parts if other is not part])
