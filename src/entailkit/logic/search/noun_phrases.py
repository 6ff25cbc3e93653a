"""Two words or noun phrases on their own, outside any sentence."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from entailkit.logic.calculus.relations import DOWN, Relation
from entailkit.logic.english import vocabulary
from entailkit.logic.frontend.monotonicity import restrictor_of
from entailkit.logic.frontend.phrases import Entity
from entailkit.logic.frontend.reference import full_name
from entailkit.logic.frontend.words import NO, NOUN, Lexeme
from entailkit.logic.knowledge.terms import FACTS, VECTORS, WORDNET
from entailkit.logic.search.core import OutOfBoundsError
from entailkit.logic.search.matching import Matcher
from entailkit.logic.search.senses import RARE_SENSE, Senses
from entailkit.logic.search.steps import Edit

_BUDGET = 2000


class Match(NamedTuple):
    """How the first phrase relates to the second. Only entailment and exclusion can be `sure`."""

    relation: Relation | None
    edits: Sequence[Edit] = ()
    sure: bool = False


def _is_term(entity: Entity) -> bool:
    """Whether it is one word or compound, perhaps after "not"."""
    return not entity.parts and all(
        word.text.split()[0] == "not" and word.quantifier is NO for word in entity.function_words
    )


class _PhraseMatcher(Matcher):
    def __init__(self, senses: Senses, supposed: tuple[Lexeme, Lexeme] | None) -> None:
        super().__init__(senses, _BUDGET)
        self.supposed = supposed
        self.rare_senses = False  # Only a sentence around them can show that one is meant.

    def word(self, first: Lexeme, second: Lexeme) -> bool:
        if (first, second) == self.supposed:
            return self.note(first, second, VECTORS)
        return super().word(first, second)

    def relate(self, first: Entity, second: Entity) -> Match:
        if self.follows(first, second):
            return Match(Relation.FORWARD, self.trail, self.is_sure(first, second))
        if first.function_words or second.function_words:
            excluded = self.quantifiers_clash(first, second)
        else:
            excluded = self.kinds_clash(first, second)
        if excluded:
            return Match(Relation.EXCLUSION, self.trail, self.is_sure(first, second))
        self.undo(0)
        if self.directed(self.follows, first, second, DOWN):
            edits = [
                edit._replace(polarity=edit.polarity and -edit.polarity) for edit in self.trail
            ]
            return Match(Relation.REVERSE, edits)
        found = self.senses.of_words(first.word, second.word)
        if found is None or found[1] == RARE_SENSE or first.word.lemma == second.word.lemma:
            return Match(None)
        return Match(None, [Edit(first.word, second.word, *found, restrictor_of(first))])

    def noun(self, first: Entity, second: Entity) -> bool:
        start = len(self.trail)
        if not super().noun(first, second):
            return False
        relative = any(part.word.lemma in vocabulary.RELATIVE_ADJECTIVES for part in second.parts)
        reclassed = any(
            edit.relation is not Relation.EQUIVALENT and edit.before in (first.word, second.word)
            for edit in self.trail[start:]
        )
        # A small elephant is no small animal.
        return not (relative and reclassed) or self.undo(start)

    def is_sure(self, first: Entity, second: Entity) -> bool:
        if _is_term(first) and _is_term(second):
            # With no text to hint at another sense, a word is meant in its usual ones.
            return all(e.sure or e.is_doubt or e.source == WORDNET for e in self.trail)
        if not second.quantifier.gradable:
            self.shield(0, "another description may pick out something else")
        return all(edit.sure for edit in self.trail)

    def kinds_clash(self, first: Entity, second: Entity) -> bool:
        """Whether nothing can be both: each weakens to one of two opposites."""
        told = self.senses.knowledge.relation(full_name(first), full_name(second), NOUN)
        if told == (Relation.EXCLUSION, FACTS):
            return self.note(first, second, FACTS, Relation.EXCLUSION, sure=True)
        if self.opposites(first.word, second.word):
            return all(self.noun(side, side.but(parts=[])) for side in (first, second))
        for one, other in product(first.parts, second.parts):
            if (
                self.opposites(one.word, other.word)
                and self.noun(first, first.but(parts=[one]))
                and self.noun(second, second.but(parts=[other]))
                and self.overlap(first.but(parts=[one]), second.but(parts=[one]))
            ):
                return True
            self.undo(0)
        return False

    def opposites(self, first: Lexeme, second: Lexeme) -> bool:
        found = self.senses.of_words(first, second)
        if found is None or found[0] is not Relation.EXCLUSION:
            return False
        return self.note(first, second, found[1], found[0], sure=found[1] == FACTS)


def match_phrases(
    senses: Senses, first: Entity, second: Entity, supposed: tuple[Lexeme, Lexeme] | None = None
) -> Match:
    """How "`first` do so" relates to "`second` do so". A bare noun is read as having "some".

    `supposed` is a pair of their words, of which the first is taken to entail the second.
    """
    try:
        return _PhraseMatcher(senses, supposed).relate(first, second)
    except OutOfBoundsError:
        return Match(None)
