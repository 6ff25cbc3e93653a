"""When one verb, with all that it takes, entails another."""

from __future__ import annotations

from entailkit.logic.calculus.quantifiers import counting
from entailkit.logic.calculus.relations import FLAT, UP, Relation
from entailkit.logic.english import vocabulary
from entailkit.logic.frontend.monotonicity import scope_of
from entailkit.logic.frontend.phrases import IS, OBJECT, Entity, Link, Modifier, Predicate, without
from entailkit.logic.frontend.reference import is_name
from entailkit.logic.frontend.words import PREPOSITION, VERB
from entailkit.logic.knowledge.terms import FACTS
from entailkit.logic.search.noun_matching import ATTACHMENT, NounMatching
from entailkit.logic.search.senses import RARE_SENSE


def _scoping_part(predicate: Predicate) -> Link | None:
    for part in predicate.links():
        if scope_of(part.inner) != UP:
            return part
    return None


class VerbMatching(NounMatching):
    def affirmed(self, first: Predicate, second: Predicate) -> bool:
        """Entailment between predicates, negation aside."""
        if first.passive != second.passive and (
            first.part(OBJECT)
            or second.part(OBJECT)
            or first.part("by")
            or second.part("by")
            or first.word.lemma == second.word.lemma
        ):
            return False
        if first.passive != second.passive:
            self.doubt("the voice differs")
        if first.only and self.only_count(first, second):
            return True
        if second.only:
            return first.only and self.directed(self.event, first, second, FLAT)
        one, other = _scoping_part(first), _scoping_part(second)
        if not (one or other):
            return self.event(first, second)
        # "Saw at most two" turns round the rest of its predicate.
        one = one or first.part(other.role if other else "")
        other = other or second.part(one.role if one else "")
        if not (one and other and self.implies_part(first, one, other)):
            return False
        scopes = scope_of(one.inner), scope_of(other.inner)
        if first.parts.index(one) or second.parts.index(other):
            self.doubt("the quantifiers may take scope either way")
        return self.either_way(self.event, without(first, one), without(second, other), *scopes)

    def event(self, first: Predicate, second: Predicate) -> bool:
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

    def _may_swap_verb(self, first: Predicate, second: Predicate) -> bool:
        # WordNet files many verbs under "be", and "refuse" under "react".
        lemmas = first.word.lemma, second.word.lemma
        if "be" in lemmas:
            return False
        down = [
            lemma in vocabulary.DOWNWARD_WITH_CLAUSE or lemma in vocabulary.DOWNWARD_WITH_OBJECT
            for lemma in lemmas
        ]
        return down[0] == down[1] or not second.parts

    def _verb_forms(self, predicate: Predicate) -> list[tuple[str, Predicate]]:
        """The verb alone, and with the particle or preposition that follows it."""
        lemma = predicate.word.lemma
        forms = [(lemma, predicate)]
        for part in predicate.parts[:2]:
            if part.word.start == predicate.word.end and (
                isinstance(part, Modifier) or part.word.kind == PREPOSITION
            ):
                term = f"{lemma} {part.word.text}"
                known = self.senses.is_term(term, VERB)
                if known or part.word.text == "at":
                    rest = without(predicate, part)
                    if isinstance(part, Link):
                        rest.parts.insert(0, part.but(role=OBJECT))
                    forms.append((term if known else lemma, rest))
        return forms

    def _phrasal(self, first: Predicate, second: Predicate) -> bool:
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
                    self.note(first.word, second.word, found[1], found[0], sure=found[1] == FACTS)
                    if self.covers(one, other):
                        return True
                    self.undo(start)
        return False

    def _located(self, first: Predicate, second: Predicate) -> bool:
        """Who sits on a bench is on it, and who wears a hat is in or with one."""
        placed = second.word.lemma == "be" and second.parts and not second.part(IS)
        if placed and first.word.lemma in vocabulary.POSTURES | vocabulary.RESTING:
            return self.covers(first, second) and self.note(first.word, second.word, "word meaning")
        if not len(first.parts) == len(second.parts) == 1:
            return False
        given, wanted = first.parts[0], second.parts[0]
        if not isinstance(given, Link) or not isinstance(wanted, Link):
            return False
        place, thing, verb = (
            (given, wanted, second) if first.word.lemma == "be" else (wanted, given, first)
        )
        if (
            thing.role != OBJECT
            or (verb.word.lemma, place.role) not in vocabulary.VERBS_AS_PREPOSITIONS
        ):
            return False
        return self.follows(given.inner, wanted.inner) and self.note(
            first, second, ATTACHMENT, Relation.EQUIVALENT
        )

    def only_count(self, first: Predicate, second: Predicate, denied: bool = False) -> bool:
        """A list after "only" gives an exact number."""
        one, other = first.part(OBJECT), second.part(OBJECT)
        if (
            not (one and other)
            or not isinstance(other.inner, Entity)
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
        if denied and wanted.bare and second.only:
            wanted = counting("exactly", wanted.number or 0)
        if not all(count.excludes(wanted) if denied else count.entails(wanted) for count in counts):
            return False
        if second.only and not denied and total != wanted.number:
            return False
        return self.covers(without(first, one), without(second, other)) and self.note(
            one.inner, other.inner, "counting", Relation.EXCLUSION if denied else Relation.FORWARD
        )
