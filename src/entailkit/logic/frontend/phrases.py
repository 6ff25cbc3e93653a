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

from entailkit.lexicon.wordnet import WordNet
from entailkit.logic.calculus.amounts import AT_MOST, LESS_THAN
from entailkit.logic.calculus.modality import Modality
from entailkit.logic.calculus.quantifiers import Quantifier
from entailkit.logic.calculus.relations import DOWN, FLAT, UP
from entailkit.logic.english import vocabulary
from entailkit.logic.english.quantifiers import QUANTIFIERS
from entailkit.logic.frontend.words import (
    CONTENT,
    NO,
    NOUN,
    SOME,
    THE,
    TIME,
    VERB,
    Lexeme,
    unspoken,
)
from entailkit.logic.knowledge.taxonomy import is_place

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


def scope_of(phrase: Phrase) -> int:
    """The monotonicity of an argument in the rest of its clause."""
    if isinstance(phrase, Entity):
        return DOWN if phrase.only else phrase.quantifier.scope
    if isinstance(phrase, Group):
        scopes = set(map(scope_of, phrase.parts))
        return scopes.pop() if len(scopes) == 1 else FLAT
    return UP


def restrictor_of(entity: Entity) -> int:
    return FLAT if entity.ranked or entity.only else entity.quantifier.restrictor


def _is_share(word: Lexeme) -> bool:
    return word.amount is not None and word.amount.dimension == "percent"


def _is_window(host: Phrase, time: Link) -> bool:
    """What one may do within 30 days, one may do within 14."""
    amount = time.inner.word.amount
    if not (isinstance(host, Predicate) and amount and amount.stated):
        return False
    described = host.part(IS)
    verb = (described.inner if described else host).word.lemma
    return host.permits or (verb in vocabulary.ACCEPTING and not host.modality)


def direction_of(host: Phrase, part: Link) -> int:
    """The monotonicity of a link in what it holds."""
    role, lemma = part.role, host.word.lemma
    if role in (OBJECT, "from") and isinstance(host, Predicate):
        down = lemma in vocabulary.DOWNWARD_WITH_OBJECT or (role, lemma) == ("from", "refrain")
        down = down and quantifier_of(part.inner.members()[0]) is not THE
    elif role == COMPLEMENT:
        down = lemma in vocabulary.DOWNWARD_WITH_CLAUSE or (lemma, part.word.text) == (
            "forget",
            "to",
        )
        down = down or (
            isinstance(host, Modifier) and any(p.word.text == "too" for p in host.parts)
        )
    elif role in ("of", "to") and isinstance(host, Entity):
        if role == "of" and (lemma in vocabulary.FRACTIONS or _is_share(host.word)):
            return FLAT
        down = lemma in vocabulary.DOWNWARD_NOUNS
    elif role == TIME:
        down = _is_window(host, part)
    elif role == "than":
        return FLAT if isinstance(host, Predicate) and not part.inner.function_words else UP
    elif role in vocabulary.FLAT_PREPOSITIONS or role in ("whether", "whether or not", "even if"):
        return FLAT
    else:
        down = role in vocabulary.DOWNWARD_PREPOSITIONS or role in vocabulary.CONDITIONALS
    return DOWN if down else UP


def negation(predicate: Phrase) -> Phrase:
    if isinstance(predicate, Group):
        members = [negation(member) for member in predicate.parts]
        return Group(OR if predicate.joint == AND else AND, members, predicate.word)
    if isinstance(predicate, Predicate):
        modality = predicate.modality and predicate.modality.dual
        return predicate.but(negated=not predicate.negated, modality=modality)
    return Predicate(BE, [predicate], negated=True)


# "No dog barks" is "every dog does not bark", and so on.
_DUALS = {
    first: QUANTIFIERS[second]
    for pair in (
        ("all", "no"),
        ("some", "not all"),
        ("both", "neither"),
        ("most", "less than half"),
    )
    for first, second in (pair, pair[::-1])
}


_CONTRADICTORIES = {"all": "not all", "some": "no", "no": "some", "not all": "all"}


def dual(sentence: Clause) -> Clause | None:
    """The same claim with the negation moved into or out of the subject's quantifier."""
    subject = sentence.subject
    if not isinstance(subject, Entity) or subject.quantifier.name not in _DUALS:
        return None
    subject = subject.but(quantifier=_DUALS[subject.quantifier.name])
    return sentence.but(subject=subject, inner=negation(sentence.inner))


def active(sentence: Clause) -> Clause:
    """The clause in the active voice. Without an agent it has no subject."""
    predicate, patient = sentence.inner, sentence.subject
    if not is_passive(predicate) or patient is None:
        return sentence
    agent = predicate.part("by")
    negated = predicate.negated
    if isinstance(patient, Entity) and patient.quantifier.name == "no":
        patient, negated = patient.but(quantifier=SOME), not negated
        predicate = predicate.but(modality=predicate.modality and predicate.modality.dual)
    parts: list[Phrase] = [Link(RECIPIENT if predicate.part(OBJECT) else OBJECT, patient)]
    parts += [part for part in predicate.parts if part is not agent]
    predicate = predicate.but(parts=parts, passive=False, negated=negated)
    subject = agent.inner if agent else None
    if negated and isinstance(subject, Entity) and subject.quantifier is SOME:
        # The agent stood under the negation: "not seen by anyone".
        return sentence.but(subject=subject.but(quantifier=NO), inner=negation(predicate))
    return sentence.but(subject=subject, inner=predicate)


def denial(sentence: Phrase) -> Phrase | None:
    """The opposite claim, where negating the predicate or the quantifier gives it."""
    if isinstance(sentence, Group):
        members = [found for member in sentence.parts if (found := denial(member))]
        whole = len(members) == len(sentence.parts)
        return (
            Group(OR if sentence.joint == AND else AND, members, sentence.word) if whole else None
        )
    subject = subject_of(sentence)
    if not isinstance(sentence, Clause) or sentence.parts or not isinstance(subject, Entity):
        return None
    if is_definite(subject) or subject.generic:
        return sentence.but(inner=negation(sentence.inner))
    other = _CONTRADICTORIES.get(subject.quantifier.name)
    return sentence.but(subject=subject.but(quantifier=QUANTIFIERS[other])) if other else None


def full_name(entity: Phrase) -> str:
    if not entity.parts:
        return entity.word.text
    before = [part.word.text for part in entity.parts if isinstance(part, Modifier)]
    after = [f"of {full_name(part.inner)}" for part in entity.links() if part.role == "of"]
    return " ".join([*before, entity.word.text, *after])


def is_name(entity: Phrase) -> TypeGuard[Entity]:
    """A name, or a bare singular noun, which is what an unusual name looks like in lower case."""
    if not isinstance(entity, Entity) or entity.word.kind not in CONTENT:
        return False
    if entity.word.name or (entity.parts and is_place(full_name(entity))):
        return True
    common = entity.plural and WordNet.load().knows(entity.word.lemma, NOUN)
    return not entity.function_words and (not common or any(p.word.name for p in entity.parts))


def is_definite(subject: Phrase) -> bool:
    return quantifier_of(subject) is THE or (is_name(subject) and subject.quantifier is SOME)


def is_particular(entity: Phrase) -> TypeGuard[Entity]:
    """Whether the phrase is about certain individuals, and so says that they exist."""
    return (
        isinstance(entity, Entity) and entity.quantifier.restrictor == entity.quantifier.scope == UP
    )


def set_apart(first: Phrase, second: Phrase) -> bool:
    """Whether the wording says that these are two: "this" and "that", "one" and "another"."""
    if not (first.function_words and second.function_words):
        return False
    texts = {first.function_words[0].text, second.function_words[0].text}
    if len(texts) == 2 and ("another" in texts or texts <= {"this", "that", "these", "those"}):
        return True
    one, other = (
        any(part.word.lemma in ("other", "second", "third", "next") for part in entity.parts)
        for entity in (first, second)
    )
    return one != other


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
