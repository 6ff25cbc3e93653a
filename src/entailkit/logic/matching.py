"""When one predicate or clause entails another."""

from __future__ import annotations

from entailkit.lexicon.wordnet import WordNet
from entailkit.logic import vocabulary
from entailkit.logic.noun_matching import ATTACHMENT, NounMatching, full_name, is_name
from entailkit.logic.phrases import (
    AND,
    ENTITY,
    EXIST,
    IS,
    LINK,
    MODIFIER,
    OBJECT,
    OR,
    Phrase,
    active,
    dual,
    scope_of,
)
from entailkit.logic.polarity import operator_direction
from entailkit.logic.quantifiers import counting
from entailkit.logic.relations import DOWN, FLAT, UP, Relation
from entailkit.logic.senses import QUANTIFIER, RARE_SENSE
from entailkit.logic.words import PREPOSITION, SOME, THE, VERB, Word

ANTONYM, TENSE, NEGATION = "opposite", "another tense", "negation"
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


def _operators(predicate: Phrase) -> list[str]:
    return sorted(_SAME_MODALS.get(word.lemma, word.lemma) for word in predicate.operators)


def _scoping_part(predicate: Phrase) -> Phrase | None:
    for part in predicate.parts:
        if part.shape == LINK and scope_of(part.inner) != UP:
            return part
    return None


def _without(phrase: Phrase, part: Phrase) -> Phrase:
    return phrase.but(parts=[other for other in phrase.parts if other is not part])


def is_negated(predicate: Phrase) -> bool:
    return (
        any(map(is_negated, predicate.parts)) if predicate.shape in (AND, OR) else predicate.negated
    )


class Matcher(NounMatching):
    def predicate(self, first: Phrase, second: Phrase) -> bool:
        if second.word is EXIST and not second.parts and not second.negated:
            if not first.negated and not first.operators and not second.operators:
                return first.word is EXIST or self.note(first, None, "existence")
        if (first.operators or second.operators) and _operators(first) != _operators(second):
            return False
        if first.negated != second.negated:
            return (
                second.negated
                and not first.operators
                and (self._only_others(first, second) or self.excludes(first, second))
            )
        direction = operator_direction(first) * (DOWN if first.negated else UP)
        if not self.directed(self._affirmed, first, second, direction):
            return False
        if first.tense and second.tense and first.tense != second.tense:
            self.note(first, second, TENSE, Relation.EQUIVALENT)
        return True

    def _affirmed(self, first: Phrase, second: Phrase) -> bool:
        """Entailment between predicates, negation aside."""
        if first.passive != second.passive and (
            first.part(OBJECT)
            or second.part(OBJECT)
            or first.part("by")
            or second.part("by")
            or first.word.lemma == second.word.lemma
        ):
            return False
        if first.only and self._only_count(first, second):
            return True
        if second.only:
            return first.only and self.directed(self._event, first, second, FLAT)
        one, other = _scoping_part(first), _scoping_part(second)
        if not (one or other):
            return self._event(first, second)
        # "Saw at most two" turns round the rest of its predicate.
        one = one or first.part(other.role if other else "")
        other = other or second.part(one.role if one else "")
        if not (one and other and self.implies_part(first, one, other)):
            return False
        scopes = scope_of(one.inner), scope_of(other.inner)
        return self.either_way(self._event, _without(first, one), _without(second, other), *scopes)

    def _event(self, first: Phrase, second: Phrase) -> bool:
        start = len(self.trail)
        if first.word.lemma == second.word.lemma or (
            self._may_swap_verb(first, second) and self.word(first.word, second.word)
        ):
            if self.covers(first, second):
                return True
            if first.word.lemma == second.word.lemma:
                return False
            self.undo(start)
        return self._phrasal(first, second)

    def _may_swap_verb(self, first: Phrase, second: Phrase) -> bool:
        # WordNet files many verbs under "be", and "refuse" under "react".
        lemmas = first.word.lemma, second.word.lemma
        if "be" in lemmas:
            return False
        down = [
            lemma in vocabulary.DOWNWARD_WITH_CLAUSE or lemma in vocabulary.DOWNWARD_WITH_OBJECT
            for lemma in lemmas
        ]
        return down[0] == down[1] or not second.parts

    def _verb_forms(self, predicate: Phrase) -> list[tuple[str, Phrase]]:
        """The verb alone, and with the particle or preposition that follows it."""
        lemma = predicate.word.lemma
        forms = [(lemma, predicate)]
        for part in predicate.parts[:2]:
            if part.word.start == predicate.word.end and (
                part.shape == MODIFIER or part.word.kind == PREPOSITION
            ):
                term = f"{lemma} {part.word.text}"
                known = WordNet.load().knows(term, VERB) or term in self.senses.knowledge.terms
                if known or part.word.text == "at":
                    rest = _without(predicate, part)
                    if part.shape == LINK:
                        rest.parts.insert(0, part.but(role=OBJECT))
                    forms.append((term if known else lemma, rest))
        return forms

    def _phrasal(self, first: Phrase, second: Phrase) -> bool:
        start = len(self.trail)
        if first.word.lemma == "be" or second.word.lemma == "be":
            return self._located(first, second)
        others = self._verb_forms(second)
        for term, one in self._verb_forms(first):
            for other_term, other in others:
                if one is first and other is second:
                    continue
                found = self.senses.of_lemmas(term, other_term, VERB)
                if found and found[0].entails and found[1] != RARE_SENSE:
                    self.note(first.word, second.word, found[1], found[0])
                    if self.covers(one, other):
                        return True
                    self.undo(start)
        return False

    def _located(self, first: Phrase, second: Phrase) -> bool:
        """Who sits on a bench is on it, and who wears a hat is in or with one."""
        if second.word.lemma == "be" and second.parts and not second.part(IS):
            if first.word.lemma in vocabulary.POSTURES and self.covers(first, second):
                return self.note(first.word, second.word, "word meaning")
        for one, other in ((first, second), (second, first)):
            if (
                one.word.lemma == "be"
                and len(one.parts) == len(other.parts) == 1
                and other.parts[0].role == OBJECT
            ):
                if (other.word.lemma, one.parts[0].role) in vocabulary.VERBS_AS_PREPOSITIONS:
                    if self.follows(first.parts[0].inner, second.parts[0].inner):
                        return self.note(first, second, ATTACHMENT, Relation.EQUIVALENT)
        return False

    def _only_count(self, first: Phrase, second: Phrase, denied: bool = False) -> bool:
        """A list after "only" gives an exact number."""
        one, other = first.part(OBJECT), second.part(OBJECT)
        if (
            not (one and other)
            or other.inner.shape != ENTITY
            or other.inner.quantifier.number is None
        ):
            return False
        members = one.inner.members()
        if (
            not all(map(is_name, members))
            or first.word.lemma != second.word.lemma
            or len(second.parts) != len(first.parts)
        ):
            return False
        total = self.tally(one.inner, other.inner)
        # A name of unknown kind may or may not count.
        counts = [counting("exactly", number) for number in {total, len(members)}]
        wanted = other.inner.quantifier
        if denied and wanted.name[0].isdigit() and second.only:
            wanted = counting("exactly", wanted.number or 0)
        if not all(count.excludes(wanted) if denied else count.entails(wanted) for count in counts):
            return False
        if second.only and not denied and total != wanted.number:
            return False
        return self.covers(_without(first, one), _without(second, other)) and self.note(
            one.inner, other.inner, "counting", Relation.EXCLUSION if denied else Relation.FORWARD
        )

    def distinct(self, listed: Phrase, other: Phrase) -> bool:
        """Whether no member of the list can be the other thing. Different names differ."""
        if other.shape in (AND, OR):
            return (any if other.shape == AND else all)(
                self.distinct(listed, part) for part in other.parts
            )
        for member in listed.members():
            self.spend()
            if member.shape != ENTITY or other.shape != ENTITY:
                return False
            found = self.senses.of_words(member.word, other.word)
            if found and found[0] is Relation.EXCLUSION:
                continue
            if not (is_name(member) and is_name(other)):
                return False
            names = full_name(member), full_name(other)
            if names[0] == names[1] or (
                found and not (member.parts or other.parts) and found[1] != RARE_SENSE
            ):
                return False
            if self.senses.located_in(other.word, member.word) or self.senses.located_in(
                member.word, other.word
            ):
                return False
        return True

    def _only_others(self, first: Phrase, second: Phrase) -> bool:
        """Who visited only Rome did not visit Oslo."""
        if not first.only or second.only:
            return False
        for one in first.parts:
            other = second.part(one.role) if one.shape == LINK else None
            if other and self.distinct(one.inner, other.inner):
                rests = _without(first, one), _without(second, other)
                if self.directed(self._event, *rests, DOWN):
                    return self.note(one.inner, other.inner, "only", Relation.EXCLUSION)
        return False

    def _clash(self, first: Word, second: Word) -> bool:
        found = self.senses.of_words(first, second)
        if found is None or found[0] is not Relation.EXCLUSION:
            return False
        return self.note(first, second, f"{ANTONYM}, by {found[1]}", Relation.EXCLUSION)

    def _parts_clash(self, first: Phrase, second: Phrase) -> bool:
        self.spend()
        if first.shape == second.shape == MODIFIER:
            return self._clash(first.word, second.word)
        if first.shape != LINK or second.shape != LINK:
            return False
        one, other = first.inner, second.inner
        if first.role != second.role:
            return self._clash(first.word, second.word) and self.overlap(one, other)
        if first.role == IS and one.shape == other.shape and one.shape in (ENTITY, MODIFIER):
            if self._clash(one.word, other.word):
                return True
        return False

    def overlap(self, first: Phrase, second: Phrase) -> bool:
        """Whether either phrase entails the other."""
        return self.follows(first, second) or self.directed(self.follows, first, second, DOWN)

    def excludes(self, first: Phrase, second: Phrase) -> bool:
        """Whether two predicates, negation aside, differ in one pair of opposites."""
        start = len(self.trail)
        if first.passive != second.passive:
            return False
        if first.word.lemma != second.word.lemma and self._clash(first.word, second.word):
            return self._alike(first, second.but(word=first.word)) or self.undo(start)
        if first.only and self._only_count(first, second, denied=True):
            return True
        for one in first.parts:
            for other in second.parts:
                if self._parts_clash(one, other):
                    if self._alike(_without(first, one), _without(second, other)):
                        return True
                elif (
                    one.shape == LINK
                    and one.role == other.role
                    and self.quantifiers_clash(one.inner, other.inner)
                ):
                    scopes = scope_of(one.inner), -scope_of(other.inner)
                    if self.either_way(
                        self._event, _without(first, one), _without(second, other), *scopes
                    ):
                        return True
                self.undo(start)
        return False

    def _alike(self, first: Phrase, second: Phrase) -> bool:
        return self.directed(self._affirmed, first, second, UP) or self.directed(
            self._affirmed, first, second, DOWN
        )

    def quantifiers_clash(self, first: Phrase, second: Phrase) -> bool:
        """Whether the quantifiers exclude each other, over nouns that let this stand."""
        if first.shape != ENTITY or second.shape != ENTITY:
            return False
        one, other = first.quantifier, second.quantifier
        if one is other or not one.excludes(other):
            return False
        directions = (
            (FLAT, FLAT)
            if "exactly" in one.name and "exactly" in other.name
            else (one.restrictor, -other.restrictor)
        )
        if not self.either_way(self.noun, first, second, *directions):
            return False
        source = QUANTIFIER if one.number is None or other.number is None else "numbers"
        return self.note(first, second, source, Relation.EXCLUSION)

    def clause(self, first: Phrase, second: Phrase) -> bool:
        start = len(self.trail)
        if (first.parts or second.parts) and not self.covers(first, second):
            return False
        if first.inner.passive != second.inner.passive and (
            first.inner.passive or second.inner.passive
        ):
            middle = len(self.trail)
            passive = first if first.inner.passive else second
            if first.inner.shape != AND or second.inner.passive:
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
        return self._only_subject(first, second) or self.undo(start)

    def _only_subject(self, first: Phrase, second: Phrase) -> bool:
        """If only Ann came, Bob did not."""
        if not (first.subject and second.subject and first.subject.only and second.inner.negated):
            return False
        if not self.distinct(first.subject, second.subject):
            return False
        affirmed = second.inner.but(negated=False)
        return self.directed(self.follows, first.inner, affirmed, DOWN) and self.note(
            first.subject, second.subject, "only", Relation.EXCLUSION
        )

    def _simple(self, first: Phrase, second: Phrase) -> bool:
        one, other = first.subject, second.subject
        if one is None or other is None:
            # A missing subject is "someone or something", inside any negation.
            if one is not other:
                if (other is None) == is_negated(second.inner) and not (
                    other
                    and other.word.lemma in ("person", "thing")
                    and not other.parts
                    and other.quantifier is SOME
                ):
                    return False
                if scope_of(one or other or first) != UP:
                    return False
                self.note(one, other, "agent")
            return self.follows(first.inner, second.inner)
        if not self.follows(one, other):
            return self._symmetric(first, second)
        scopes = scope_of(one), scope_of(other)
        if one.only and not other.only:
            scopes = UP, UP
        return self.either_way(self.follows, first.inner, second.inner, *scopes)

    def _symmetric(self, first: Phrase, second: Phrase) -> bool:
        """If Ann married Bob, he married her. If she is the mayor, the mayor is she."""
        for predicate in first.inner.members():
            lemma = predicate.word.lemma
            if lemma != second.inner.word.lemma or not (
                lemma in vocabulary.SYMMETRIC or lemma == "be"
            ):
                continue
            part = predicate.part(IS if lemma == "be" else OBJECT)
            subject, start = first.subject, len(self.trail)
            if (
                part
                and subject
                and second.subject
                and part.inner.quantifier is subject.quantifier is THE
                and part.inner.shape == subject.shape == ENTITY
            ):
                turned = predicate.but(
                    parts=[p.but(inner=subject) if p is part else p for p in predicate.parts]
                )
                if self.follows(part.inner, second.subject) and self.follows(turned, second.inner):
                    return self.note(first, second, "symmetry", Relation.EQUIVALENT)
                self.undo(start)
        return False
