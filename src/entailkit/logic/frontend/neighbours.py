"""When the other sentences of a premise may limit, update or take back one of them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from entailkit.logic.calculus.modality import MAY, MUST
from entailkit.logic.calculus.relations import DOWN
from entailkit.logic.english import discourse, vocabulary
from entailkit.logic.frontend.phrases import (
    IS,
    OBJECT,
    Clause,
    Entity,
    is_denied,
    predicates_of,
    quantifier_of,
    subject_of,
)
from entailkit.logic.frontend.utterances import Utterance
from entailkit.logic.frontend.words import NOUN, THE, VERB


def _deeds(utterance: Utterance) -> set[tuple[str, bool]]:
    """The verb of each rule that it gives, and whether that is denied."""
    return {
        (predicate.word.lemma, is_denied(predicate))
        for clause in utterance.clauses
        if isinstance(clause, Clause)
        for predicate in predicates_of(clause.inner)
        if predicate.modality
    }


def _subjects(utterance: Utterance) -> set[str]:
    """Those that are definite, and no names."""
    found = (subject_of(clause) for clause in utterance.clauses)
    return {
        subject.word.lemma
        for subject in found
        if isinstance(subject, Entity) and subject.quantifier is THE and not subject.word.name
    }


def _supposes(utterance: Utterance) -> bool:
    verbs = {word.lemma for word in utterance.words if word.kind == VERB}
    return utterance.words[0].text == "if" or not vocabulary.INTENSIONAL.isdisjoint(verbs)


def _forces(utterance: Utterance) -> set[int]:
    return {word.modality.force for word in utterance.words if word.modality}


def _may_go_on(before: Utterance, utterance: Utterance) -> bool:
    """As in "The bill proposes a tax. Drivers must pay." One with its own "if" starts anew."""
    forces = _forces(utterance)
    unreal = bool(forces) or any(word.lemma == "will" for word in utterance.words)
    # "The tenant may leave early. The tenant must pay a fee."
    costly = any(word.lemma in discourse.PRICES for word in utterance.words)
    priced = MAY in _forces(before) and (costly or bool(forces)) and MAY not in forces
    return ((unreal and _supposes(before)) or priced) and utterance.words[0].text != "if"


def _kinds(utterance: Utterance) -> set[tuple[str, str]]:
    """The noun of each subject that it speaks of in general, and the words that narrow it."""
    subjects = (subject_of(clause) for clause in utterance.clauses)
    return {
        (subject.word.lemma, " ".join(w.text for part in subject.parts for w in part.words()))
        for subject in subjects
        if isinstance(subject, Entity) and subject.quantifier.restrictor == DOWN
    }


def _nouns(utterance: Utterance) -> set[str]:
    return {word.lemma for word in utterance.words if word.kind == NOUN}


def _is_a_state(utterance: Utterance) -> bool:
    """Whether it says how one thing stands now."""
    return any(
        isinstance(clause, Clause)
        and not clause.parts
        and quantifier_of(clause.subject) is THE
        and any(p.tense == "present" and not p.modality for p in predicates_of(clause.inner))
        for clause in utterance.clauses
    )


def _befallen(utterance: Utterance) -> set[str]:
    """Those to which something has happened: "the rash has resolved"."""
    return {
        word.lemma
        for clause in utterance.clauses
        if isinstance(clause, Clause) and clause.subject
        for predicate in predicates_of(clause.inner)
        if predicate.tense == "past"
        and (predicate.passive or not (predicate.part(OBJECT) or predicate.part(IS)))
        for word in clause.subject.words()
    }


def limited(utterances: Sequence[Utterance]) -> Iterator[Utterance]:
    """Those on which, for the sake of another, no sure proof may rest."""
    unsettling = sum(utterance.unsettles for utterance in utterances)
    deeds = Counter(deed for utterance in utterances for deed in _deeds(utterance))
    narrowed = {kind for utterance in utterances for kind in _kinds(utterance) if kind[1]}
    cases = Counter(noun for noun, _ in narrowed)
    acted_on: set[str] = set()  # Later in the text, as in "The chair moved the meeting."
    changed: set[str] = set()
    bound: set[str] = set()  # By the next sentence, as in "The order must not have shipped."
    for at in reversed(range(len(utterances))):
        utterance = utterances[at]
        own, subjects = _deeds(utterance), _subjects(utterance)
        objects = {w.lemma for w in utterance.words if w.kind == NOUN and w.dep == "dobj"}
        if (
            unsettling > utterance.unsettles
            or subjects & acted_on
            or (_nouns(utterance) & changed and _is_a_state(utterance))
            or (objects & bound and MAY in _forces(utterance))
            or any(cases[kind[0]] > (kind in narrowed) for kind in _kinds(utterance))
            or any(deeds[verb, not denied] > ((verb, not denied) in own) for verb, denied in own)
            or (at and _may_go_on(utterances[at - 1], utterance))
        ):
            yield utterance
        acted_on |= objects
        changed |= _befallen(utterance)
        bound = subjects if MUST in _forces(utterance) else set()
