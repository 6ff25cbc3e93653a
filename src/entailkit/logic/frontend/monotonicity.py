"""Which way a phrase lets what it holds, or what follows it, be changed."""

from __future__ import annotations

from entailkit.logic.calculus.relations import DOWN, FLAT, UP
from entailkit.logic.english import vocabulary
from entailkit.logic.frontend.phrases import (
    COMPLEMENT,
    EXIST,
    IS,
    OBJECT,
    Clause,
    Entity,
    Group,
    Link,
    Modifier,
    Phrase,
    Predicate,
    predicates_of,
    quantifier_of,
)
from entailkit.logic.frontend.words import THE, TIME, Lexeme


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


def _means_any(host: Predicate, thing: Phrase) -> bool:
    """Unlike the objects in "refused the offer" and "refused five offers"."""
    counted = any(word.is_number for word in (thing.word, *thing.function_words))
    return quantifier_of(thing) is not THE and not (counted and host.tense == "past")


def direction_of_subject(clause: Clause) -> int:
    """If bringing bottles is prohibited, so is bringing glass bottles."""
    predicate = clause.inner
    if not (clause.subject and predicates_of(clause.subject) and isinstance(predicate, Predicate)):
        return UP
    if predicate.word is EXIST:
        return UP  # It opens another clause: "having no car, she walks".
    if predicate.tense == "past" or (predicate.modality and not predicate.negated):
        return UP
    return DOWN


def direction_of(host: Phrase, part: Link) -> int:
    """The monotonicity of a link in what it holds."""
    role, lemma = part.role, host.word.lemma
    if role in (OBJECT, "from") and isinstance(host, Predicate):
        down = lemma in vocabulary.DOWNWARD_WITH_OBJECT or (role, lemma) == ("from", "refrain")
        down = down and _means_any(host, part.inner.members()[0])
    elif role == COMPLEMENT:
        down = lemma in vocabulary.DOWNWARD_WITH_CLAUSE or (lemma, part.word.text) == (
            "forget",
            "to",
        )
        described = host.part(IS)
        down = down or (described is not None and described.inner.word.lemma in vocabulary.OFFENCES)
        down = down or (
            isinstance(host, Modifier) and any(p.word.text == "too" for p in host.parts)
        )
    elif role in ("of", "to") and isinstance(host, Entity):
        if role == "of" and (lemma in vocabulary.FRACTIONS or _is_share(host.word)):
            return FLAT
        # "Absences of three days" are no absence of days.
        counted = host.plural or any(word.is_number for word in part.inner.words())
        down = lemma in vocabulary.DOWNWARD_NOUNS and not (counted and role == "of")
    elif role == TIME:
        down = _is_window(host, part)
    elif role == "than":
        return FLAT if isinstance(host, Predicate) and not part.inner.function_words else UP
    elif role in vocabulary.FLAT_PREPOSITIONS or role in ("whether", "whether or not", "even if"):
        return FLAT
    else:
        down = role in vocabulary.DOWNWARD_PREPOSITIONS or role in vocabulary.CONDITIONALS
    return DOWN if down else UP
