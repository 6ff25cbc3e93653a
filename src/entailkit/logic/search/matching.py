"""When one predicate or clause entails another."""

from __future__ import annotations

from copy import copy
from itertools import pairwise

from entailkit.lexicon.wordnet import WordNet
from entailkit.logic.calculus.relations import DOWN, UP, Relation
from entailkit.logic.english import vocabulary
from entailkit.logic.frontend.phrases import (
    BE,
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
    active,
    dual,
    is_and,
    is_denied,
    is_only,
    is_passive,
    is_plural,
    is_progressive,
    quantifier_of,
    scope_of,
)
from entailkit.logic.frontend.polarity import operator_direction
from entailkit.logic.frontend.words import ADJECTIVE, PREPOSITION, SOME, THE
from entailkit.logic.search.attempt import Edit
from entailkit.logic.search.core import HEDGE
from entailkit.logic.search.exclusion import Exclusion

TENSE, NEGATION = "another tense", "negation"
_SAME_MODALS = {
    "could": "can",
    "might": "may",
    "shall": "will",
    "rarely": "seldom",
    "scarcely": "hardly",
    "barely": "hardly",
    "nearly": "almost",
    "perhaps": "maybe",
    "possibly": "maybe",
}


def _operators(predicate: Predicate) -> list[str]:
    return sorted(_SAME_MODALS.get(word.lemma, word.lemma) for word in predicate.operators)


def _as_state(predicate: Predicate) -> Predicate:
    """In "the door is closed", the participle may be an adjective."""
    if not predicate.passive or not WordNet.load().knows(predicate.word.text, ADJECTIVE):
        return predicate
    adjective = copy(predicate.word)
    adjective.kind, adjective.lemma = ADJECTIVE, adjective.text
    state = Link(IS, Modifier(adjective, []))
    return predicate.but(word=BE, parts=[state, *predicate.parts], passive=False)


def _attached_as(predicate: Predicate, model: Predicate) -> Predicate:
    """Move a prepositional phrase onto the noun before it, if that is where the model has it."""
    for host, part in pairwise(predicate.parts):
        if (
            part.word.kind == PREPOSITION
            and isinstance(host, Link)
            and isinstance(part, Link)
            and isinstance(host.inner, Entity)
        ):
            twin = model.part(host.role)
            if (
                twin
                and isinstance(twin.inner, Entity)
                and twin.inner.part(part.role)
                and not model.part(part.role)
            ):
                moved = host.but(inner=host.inner.but(parts=[*host.inner.parts, part]))
                return predicate.but(
                    parts=[moved if p is host else p for p in predicate.parts if p is not part]
                )
    return predicate


def _is_part(entity: Phrase) -> bool:
    """What holds of some or most of the guests need not hold of the guests."""
    spoken = entity.function_words[0].lemma if entity.function_words else ""
    return spoken in ("some", "most", "half", "not all")


def is_negated(predicate: Phrase) -> bool:
    return (
        any(map(is_negated, predicate.parts))
        if isinstance(predicate, Group)
        else is_denied(predicate)
    )


class Matcher(Exclusion):
    def predicate(self, first: Predicate, second: Predicate) -> bool:
        if second.word is EXIST and not (
            second.parts or second.negated or second.operators or first.negated or first.operators
        ):
            return first.word is EXIST or self.note(first, None, "existence")
        if (first.operators or second.operators) and _operators(first) != _operators(second):
            doubtful = not vocabulary.DOUBTFUL.isdisjoint(_operators(first))
            if second.operators or not (self.lenient and doubtful):
                return False
            self.trail.append(Edit(first.operators, None, None, HEDGE, self.sign))
        if first.passive != second.passive and "be" in (first.word.lemma, second.word.lemma):
            first, second = _as_state(first), _as_state(second)
        if len(first.parts) > 1 or len(second.parts) > 1:
            first, second = _attached_as(first, second), _attached_as(second, first)
        if first.negated != second.negated:
            return (
                second.negated
                and not first.operators
                and (first.word.lemma != "be" or {first.tense, second.tense} != {"past", "present"})
                and (self.only_others(first, second) or self.excludes(first, second))
            )
        direction = operator_direction(first) * (DOWN if first.negated else UP)
        if not self.directed(self.affirmed, first, second, direction):
            return False
        if first.tense and second.tense and first.tense != second.tense:
            return not first.negated and self.note(first, second, TENSE, Relation.EQUIVALENT)
        return True

    def clause(self, first: Clause, second: Clause) -> bool:
        start = len(self.trail)
        self.spend((len(first.inner.parts) + len(second.inner.parts)) // 4)
        if (first.parts or second.parts) and not self.covers(first, second):
            return False
        if is_passive(first.inner) != is_passive(second.inner):
            middle = len(self.trail)
            if not is_and(first.inner) or is_passive(second.inner):
                self.note(first, second, "passive voice", Relation.EQUIVALENT)
                if self._simple(active(first), active(second)):
                    return True
                self.undo(middle)
        middle = len(self.trail)
        if self._simple(first, second):
            return True
        self.undo(middle)
        if is_negated(first.inner) != is_negated(second.inner):
            one, other = dual(first), dual(second)
            if (one and self.directed(self._simple, one, second, UP)) or (
                other and self.directed(self._simple, first, other, UP)
            ):
                return self.note(first, second, NEGATION, Relation.FORWARD)
        return self.only_subject(first, second) or self.undo(start)

    def _simple(self, first: Clause, second: Clause) -> bool:
        one, other = first.subject, second.subject
        if one is None or other is None:
            # A missing subject is "someone or something", inside any negation.
            if one is not other:
                if (other is None) == is_negated(second.inner) and not (
                    other
                    and other.word.lemma in ("person", "thing")
                    and not other.parts
                    and quantifier_of(other) is SOME
                ):
                    return False
                if scope_of(one or other or first) != UP:
                    return False
                self.note(one, other, "agent")
            return self.follows(first.inner, second.inner)
        if (
            quantifier_of(other) is THE
            and is_plural(other)
            and _is_part(one)
            and not is_progressive(first.inner)
        ):
            return self.veto()
        if not self.follows(one, other):
            return quantifier_of(one) is THE and self._symmetric(first, second)
        self.about_one = quantifier_of(one) is THE and not is_plural(one)
        scopes = scope_of(one), scope_of(other)
        if is_only(one) and not is_only(other):
            scopes = UP, UP
        return self.either_way(self.follows, first.inner, second.inner, *scopes)

    def _symmetric(self, first: Clause, second: Clause) -> bool:
        """If Ann married Bob, he married her. If she is the mayor, the mayor is she."""
        for predicate in first.inner.members():
            lemma = predicate.word.lemma
            if lemma != second.inner.word.lemma or not (
                lemma in vocabulary.SYMMETRIC or lemma == "be"
            ):
                continue
            part = predicate.part(IS if lemma == "be" else OBJECT)
            part = part or predicate.part("next to") or predicate.part("near")
            if part and part.role != OBJECT and lemma != "be":
                continue
            subject, start = first.subject, len(self.trail)
            if (
                part
                and subject
                and second.subject
                and quantifier_of(part.inner) is quantifier_of(subject) is THE
            ):
                turned = predicate.but(
                    parts=[part.but(inner=subject) if p is part else p for p in predicate.parts]
                )
                if self.follows(part.inner, second.subject) and self.follows(turned, second.inner):
                    return self.note(first, second, "symmetry", Relation.EQUIVALENT)
                self.undo(start)
        return False
