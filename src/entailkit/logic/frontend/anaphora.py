"""Pronouns and "did too", filled in where only one antecedent is possible."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from entailkit.logic.frontend.phrases import Clause, Entity, Link, Phrase, Predicate, is_qualified
from entailkit.logic.frontend.reference import full_name, is_particular
from entailkit.logic.frontend.words import NOUN, PRONOUN, THE
from entailkit.logic.knowledge.taxonomy import is_alive, is_place, is_unit

_PRONOUNS = frozenset(["he", "she", "it", "they"])
_REMEMBERED_CLAUSES = 2


def _may_stand_for(pronoun: str, entity: Entity) -> bool:
    word = entity.word
    if pronoun == "they":
        return entity.plural
    if entity.plural:
        return False
    if word.name:  # A name may be a person's or a firm's.
        return pronoun == "it" or not is_place(word.lemma)
    return is_alive(word.lemma) or pronoun == "it"


def _mentions(phrase: Phrase) -> Iterator[Entity]:
    word = phrase.word
    if (
        isinstance(phrase, Entity)
        and word.kind == NOUN
        and not (word.amount or is_unit(word.lemma))
    ):
        yield phrase
    for child in phrase.children():
        yield from _mentions(child)


def _antecedent(phrase: Phrase, earlier: Sequence[Entity]) -> Phrase:
    if not isinstance(phrase, Entity) or phrase.word.kind != PRONOUN:
        return phrase
    if (pronoun := phrase.word.lemma) not in _PRONOUNS:
        return phrase
    fitting = {full_name(e): e for e in earlier if _may_stand_for(pronoun, e)}
    if len(fitting) != 1 or not is_particular(found := next(iter(fitting.values()))):
        return phrase
    return found.but(quantifier=THE)


def _is_elliptical(predicate: Phrase) -> bool:
    return predicate.word.lemma == "do" and all(
        part.word.lemma in ("too", "so", "as", "well") for part in predicate.parts
    )


def _filled(clause: Clause, before: Sequence[Clause]) -> Clause | None:
    predicate, model = clause.inner, before[-1].inner
    if clause.subject is None or not isinstance(predicate, Predicate):
        return None
    if _is_elliptical(predicate) and isinstance(model, Predicate) and not is_qualified(model):
        return clause.but(inner=model.but(negated=predicate.negated))
    earlier = [entity for other in before for entity in _mentions(other)]
    subject = _antecedent(clause.subject, earlier)
    # "She submitted it": a plain object is never its own subject.
    others = [entity for entity in earlier if entity.word.lemma != subject.word.lemma]
    parts = [
        part.but(inner=inner)
        if isinstance(part, Link) and (inner := _antecedent(part.inner, others)) is not part.inner
        else part
        for part in predicate.parts
    ]
    if subject is clause.subject and parts == predicate.parts:
        return None
    return clause.but(subject=subject, inner=predicate.but(parts=parts))


def resolved(phrases: Sequence[Phrase]) -> dict[Phrase, Clause]:
    """For each clause that leans on those before it, the clause in full."""
    clauses = [phrase for phrase in phrases if isinstance(phrase, Clause)]
    found = (
        (clause, _filled(clause, clauses[max(0, at - _REMEMBERED_CLAUSES) : at]))
        for at, clause in enumerate(clauses[1:], 1)
    )
    return {clause: full for clause, full in found if full}
