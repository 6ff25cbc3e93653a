"""The logical shape of a sentence."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from entailkit.lexicon.wordnet import WordNet
from entailkit.logic.calculus.quantifiers import QUANTIFIERS, Quantifier
from entailkit.logic.calculus.relations import DOWN, FLAT, UP
from entailkit.logic.english import vocabulary
from entailkit.logic.frontend.words import CONTENT, NOUN, SOME, THE, VERB, Word, unspoken
from entailkit.logic.knowledge.taxonomy import is_place

ENTITY, PREDICATE, MODIFIER, LINK, CLAUSE = "entity", "predicate", "modifier", "link", "clause"
AND, OR = "and", "or"
# The role of a link is its preposition or subordinator, or one of these.
OBJECT, RECIPIENT, IS, COMPLEMENT, PURPOSE = "object", "recipient", "is", "complement", "purpose"

NO_WORD = unspoken("", "")
BE, EXIST = unspoken("be", VERB), unspoken("exist", VERB)


class Phrase:
    """One of six shapes. All have `parts`, which narrow the phrase or, in a group, are its members.

    ENTITY     a `quantifier` and a noun
    PREDICATE  a verb, perhaps `negated`, with `operators` such as modals
    MODIFIER   an adjective, adverb or noun
    LINK       a `role` and the `inner` phrase that plays it
    CLAUSE     a `subject`, if any, and an `inner` predicate
    AND, OR    a group

    Defaults live on the class, which makes a phrase cheap to build and to copy.
    """

    quantifier: Quantifier = SOME
    subject: Phrase | None = None
    inner: Phrase
    role = tense = ""
    negated = passive = progressive = only = plural = ranked = collective = False
    operators: Sequence[Word] = ()
    function_words: Sequence[Word] = ()
    # Predicates that the text asserts of the same individual.
    also: Sequence[Phrase] = ()

    def __init__(self, shape: str, word: Word, parts: list[Phrase]) -> None:
        self.shape, self.word, self.parts = shape, word, parts

    def but(self, **changes: Any) -> Phrase:
        copy = object.__new__(Phrase)
        copy.__dict__ = self.__dict__ | changes
        return copy

    def words(self) -> list[Word]:
        found = [self.word, *self.operators, *self.function_words]
        for part in self.children():
            found += part.words()
        return found

    def children(self) -> list[Phrase]:
        found = [self.subject] if self.subject else []
        return found + ([self.inner] if self.shape in (LINK, CLAUSE) else []) + self.parts

    def members(self, shape: str = AND) -> list[Phrase]:
        """The members of a group of this shape, or else the phrase alone."""
        if self.shape != shape:
            return [self]
        return [member for part in self.parts for member in part.members(shape)]

    def part(self, role: str) -> Phrase | None:
        for part in self.parts:
            if part.role == role:
                return part
        return None

    def __repr__(self) -> str:
        label = self.role or self.word.lemma or self.shape
        if self.shape == ENTITY:
            label = f"{self.quantifier.name}:{label}"
        marks = ["not"] * self.negated + ["only"] * self.only + [w.lemma for w in self.operators]
        return "({})".format(" ".join([*marks, label, *map(repr, self.children())]))


def link(role: str, inner: Phrase, word: Word = NO_WORD) -> Phrase:
    phrase = Phrase(LINK, word, [])
    phrase.role, phrase.inner = role, inner
    return phrase


def clause(subject: Phrase | None, predicate: Phrase) -> Phrase:
    phrase = Phrase(CLAUSE, NO_WORD, [])
    phrase.subject, phrase.inner = subject, predicate
    return phrase


def group(shape: str, members: list[Phrase], word: Word = NO_WORD) -> Phrase:
    return members[0] if len(members) == 1 else Phrase(shape, word, members)


def scope_of(phrase: Phrase) -> int:
    """The monotonicity of an argument in the rest of its clause."""
    if phrase.shape == ENTITY:
        return DOWN if phrase.only else phrase.quantifier.scope
    if phrase.shape in (AND, OR):
        scopes = set(map(scope_of, phrase.parts))
        return scopes.pop() if len(scopes) == 1 else FLAT
    return UP


def restrictor_of(entity: Phrase) -> int:
    return FLAT if entity.ranked or entity.only else entity.quantifier.restrictor


def direction_of(host: Phrase, part: Phrase) -> int:
    """The monotonicity of a link in what it holds."""
    role, lemma = part.role, host.word.lemma
    if role in (OBJECT, "from") and host.shape == PREDICATE:
        down = lemma in vocabulary.DOWNWARD_WITH_OBJECT or (role, lemma) == ("from", "refrain")
        down = down and part.inner.members()[0].quantifier is not THE
    elif role == COMPLEMENT:
        down = lemma in vocabulary.DOWNWARD_WITH_CLAUSE or (lemma, part.word.text) == (
            "forget",
            "to",
        )
        down = down or (host.shape == MODIFIER and any(p.word.text == "too" for p in host.parts))
    elif role in ("of", "to") and host.shape == ENTITY:
        if lemma in vocabulary.FRACTIONS and role == "of":
            return FLAT
        down = lemma in vocabulary.DOWNWARD_NOUNS
    elif role == "than":
        return FLAT if host.shape == PREDICATE and not part.inner.function_words else UP
    elif role in vocabulary.FLAT_PREPOSITIONS or role in ("whether", "whether or not", "even if"):
        return FLAT
    else:
        down = role in vocabulary.DOWNWARD_PREPOSITIONS or role in vocabulary.CONDITIONALS
    return DOWN if down else UP


def negation(predicate: Phrase) -> Phrase:
    if predicate.shape in (AND, OR):
        members = [negation(member) for member in predicate.parts]
        return Phrase(OR if predicate.shape == AND else AND, predicate.word, members)
    return predicate.but(negated=not predicate.negated)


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


def dual(sentence: Phrase) -> Phrase | None:
    """The same claim with the negation moved into or out of the subject's quantifier."""
    subject = sentence.subject
    if subject is None or subject.shape != ENTITY or subject.quantifier.name not in _DUALS:
        return None
    subject = subject.but(quantifier=_DUALS[subject.quantifier.name])
    return sentence.but(subject=subject, inner=negation(sentence.inner))


def active(sentence: Phrase) -> Phrase:
    """The clause in the active voice. Without an agent it has no subject."""
    predicate, patient = sentence.inner, sentence.subject
    if not predicate.passive or patient is None:
        return sentence
    agent = predicate.part("by")
    negated = predicate.negated
    if patient.shape == ENTITY and patient.quantifier.name == "no":
        patient, negated = patient.but(quantifier=SOME), not negated
    parts = [link(RECIPIENT if predicate.part(OBJECT) else OBJECT, patient)]
    parts += [part for part in predicate.parts if part is not agent]
    predicate = predicate.but(parts=parts, passive=False, negated=negated)
    subject = agent.inner if agent else None
    if negated and subject and subject.quantifier is SOME and subject.shape == ENTITY:
        # The agent stood under the negation: "not seen by anyone".
        subject, predicate = subject.but(quantifier=QUANTIFIERS["no"]), negation(predicate)
    return sentence.but(subject=subject, inner=predicate)


def full_name(entity: Phrase) -> str:
    if not entity.parts:
        return entity.word.text
    before = [part.word.text for part in entity.parts if part.shape == MODIFIER]
    after = [f"of {full_name(part.inner)}" for part in entity.parts if part.role == "of"]
    return " ".join([*before, entity.word.text, *after])


def is_name(entity: Phrase) -> bool:
    """A name, or a bare singular noun, which is what an unusual name looks like in lower case."""
    if entity.shape != ENTITY or entity.word.kind not in CONTENT:
        return False
    if entity.word.name or (entity.parts and is_place(full_name(entity))):
        return True
    common = entity.plural and WordNet.load().knows(entity.word.lemma, NOUN)
    return not entity.function_words and (not common or any(p.word.name for p in entity.parts))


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


def is_occasional(predicate: Phrase) -> bool:
    """Whether it speaks of some cases only, as "sometimes wins" and "likes some films" do."""
    return not predicate.progressive and any(
        part.word.lemma in ("sometimes", "often", "occasionally")
        or (
            part.role == OBJECT
            and part.inner.plural
            and any(word.text == "some" for word in part.inner.function_words)
        )
        for part in predicate.parts
    )


def without(phrase: Phrase, part: Phrase) -> Phrase:
    return phrase.but(parts=[other for other in phrase.parts if other is not part])
