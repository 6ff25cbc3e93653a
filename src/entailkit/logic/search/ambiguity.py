"""Clauses that can be read in a second way, which a sure proof must allow for."""

from __future__ import annotations

from entailkit.logic.english import licensed
from entailkit.logic.frontend.phrases import (
    IS,
    OBJECT,
    Clause,
    Entity,
    Group,
    Phrase,
    Predicate,
    is_denied,
    is_qualified,
    quantifier_of,
)
from entailkit.logic.frontend.reference import is_definite, is_particular
from entailkit.logic.frontend.words import ALL, NOUN, SOME, TIME, Lexeme
from entailkit.logic.knowledge.taxonomy import is_mental, is_setting


def _may_be_no_agent(phrase: Phrase) -> bool:
    """As in "by the river", "by the deadline" and "by email"."""
    if not isinstance(phrase, Entity) or phrase.word.name or phrase.word.kind != NOUN:
        return False
    return is_setting(phrase.word.lemma) or not (phrase.function_words or phrase.plural)


def has_free_voice(clause: Clause) -> bool:
    """Whether its passive means what its active does. "Must be paid by Ann" binds no one else."""
    arguments = [clause.subject, *(link.inner for link in clause.inner.links())]
    loose = [p for p in arguments if p and not (is_definite(p) or p.word.amount)]
    predicate = clause.inner
    if not isinstance(predicate, Predicate) or predicate.modality:
        return False
    if predicate.passive and (agent := predicate.part("by")) and _may_be_no_agent(agent.inner):
        return False
    return not loose or (not predicate.negated and all(map(is_particular, loose)))


def has_plain_scope(clause: Clause) -> bool:
    """ "All the guests did not come" may mean "not all", and "a guest did not" "none"."""
    subject = clause.subject
    if not isinstance(subject, Entity) or not is_negated(clause.inner) or subject.generic:
        return True
    every = subject.quantifier is ALL or subject.quantifier.name == "both"
    return not every and (subject.plural or is_definite(subject))


def is_bound(word: Lexeme) -> bool:
    return word.is_number and (word.amount.stated if word.amount else " " in word.text)


def gives_a_standard(clause: Clause) -> bool:
    """Whether a bound is the very value: "the range is 3 to 5", "a fever is above 38 °C"."""
    subject, predicate = clause.subject, clause.inner.members()[0]
    value = predicate.part(IS)
    if not (subject and value and any(map(is_bound, value.inner.words()))):
        return False
    defined = subject.word.lemma in licensed.STANDARDS or quantifier_of(subject) is SOME
    return defined and not is_qualified(predicate)


def is_negated(predicate: Phrase) -> bool:
    return (
        any(map(is_negated, predicate.parts))
        if isinstance(predicate, Group)
        else is_denied(predicate)
    )


def may_ask_whether(clause: Clause) -> bool:
    """Whether its "if" may be that of "the form records if a fee was paid"."""
    condition, predicate = clause.part("if"), clause.inner
    if not condition or condition.word.text != "if" or condition.word.start < predicate.word.start:
        return False
    if clause.subject and clause.subject.word.text == "it" and predicate.word.lemma == "be":
        return True
    passive = isinstance(predicate, Predicate) and predicate.passive
    return not (passive or predicate.part(OBJECT)) and is_mental(predicate.word.lemma)


def may_be_a_total(clause: Clause) -> bool:
    """Whether its amount may be of a counted subject as a whole: "two tickets cost $10"."""
    subject = clause.subject
    counted = isinstance(subject, Entity) and subject.plural and subject.quantifier.bare
    return counted and any(word.is_number for word in _apart_from_times(clause.inner))


def _apart_from_times(predicate: Phrase) -> list[Lexeme]:
    return [word for link in predicate.links() if link.role != TIME for word in link.words()]
