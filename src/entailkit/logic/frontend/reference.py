"""Whom a noun phrase speaks of: someone named, certain ones, or others than these."""

from __future__ import annotations

from typing import TypeGuard

from entailkit.lexicon.wordnet import WordNet
from entailkit.logic.calculus.relations import UP
from entailkit.logic.frontend.phrases import Entity, Modifier, Phrase, quantifier_of
from entailkit.logic.frontend.words import CONTENT, NOUN, SOME, THE
from entailkit.logic.knowledge.taxonomy import is_place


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
