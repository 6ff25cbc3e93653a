"""When the other sentences of a premise may limit, update or take back one of them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from entailkit.logic.calculus.modality import MAY
from entailkit.logic.english import discourse, vocabulary
from entailkit.logic.frontend.phrases import (
    Clause,
    Entity,
    is_denied,
    predicates_of,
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


def limited(utterances: Sequence[Utterance]) -> Iterator[Utterance]:
    """Those on which, for the sake of another, no sure proof may rest."""
    unsettling = sum(utterance.unsettles for utterance in utterances)
    deeds = Counter(deed for utterance in utterances for deed in _deeds(utterance))
    acted_on: set[str] = set()  # Later in the text, as in "The chair moved the meeting."
    for at in reversed(range(len(utterances))):
        utterance = utterances[at]
        own, subjects = _deeds(utterance), _subjects(utterance)
        if (
            unsettling > utterance.unsettles
            or subjects & acted_on
            or any(deeds[verb, not denied] > ((verb, not denied) in own) for verb, denied in own)
            or (at and _may_go_on(utterances[at - 1], utterance))
        ):
            yield utterance
        acted_on |= {w.lemma for w in utterance.words if w.kind == NOUN and w.dep == "dobj"}
