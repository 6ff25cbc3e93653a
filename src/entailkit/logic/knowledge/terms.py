"""What is known about two words: from the user's facts, then WordNet, then a guess."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import filterfalse
from typing import Any, TypeAlias

from entailkit.lexicon.senses import entry
from entailkit.lexicon.wordnet import WORD_CLASSES, WordNet
from entailkit.logic.calculus.relations import Relation, inclusion
from entailkit.logic.knowledge.facts import Fact, checked_rule, is_rule, plain_term
from entailkit.logic.knowledge.taxonomy import usual_relation

Guess: TypeAlias = Callable[[str, str, str], float | None]
Finding: TypeAlias = tuple[Relation, str]

FACTS, WORDNET, VECTORS, SAME_WORD = "facts", "WordNet", "vectors", "same word"
_SURE_GUESS = 0.8
_REMEMBERED = 100_000


def singular(term: str) -> str:
    """A term less its plural ending, so that "beta blockers" meets "beta blocker"."""
    start, space, last = term.rpartition(" ")
    forms = WordNet.load().base_forms(last, "n")
    if not forms and len(last) > 3 and last[-1] == "s" and last[-2] not in "siu":
        forms = [last[:-1]]
    return start + space + (forms[0] if forms else last)


@lru_cache(_REMEMBERED)
def _in_wordnet(term: str) -> bool:
    return any(WordNet.load().base_forms(term, word_class) for word_class in WORD_CLASSES)


class Knowledge:
    """`facts` are `Fact`s, or pairs of terms of which the first entails the second.

    `guess(first, second, word_class)` gives a probability of entailment, or None. It is asked
    only about words that WordNet lacks, and must itself be picklable if this is to be.

    >>> knowledge = Knowledge([("cefalexin", "antibiotic")])
    >>> relation, source = knowledge.relation("cefalexin", "drug", "n")
    >>> relation.name, source
    ('FORWARD', 'facts')
    """

    def __init__(
        self, facts: Iterable[Fact | tuple[str, str]] = (), guess: Guess | None = None
    ) -> None:
        self.facts = tuple(Fact(*fact) for fact in facts)
        self.guess = guess
        self._broader: dict[str, list[str]] = defaultdict(list)
        self._excluded: dict[str, set[str]] = defaultdict(set)
        terms = set()
        self.rules = tuple(checked_rule(fact) for fact in self.facts if is_rule(fact))
        for fact in filterfalse(is_rule, self.facts):
            first, second = singular(plain_term(fact.first)), singular(plain_term(fact.second))
            relation = Relation(fact.relation)
            terms |= {first, second}
            if relation.entails:
                self._broader[first].append(second)
            if relation.converse.entails:
                self._broader[second].append(first)
            if relation is Relation.EXCLUSION:
                self._excluded[first].add(second)
                self._excluded[second].add(first)
        self.terms = frozenset(terms)
        self._terms_by_sense = lru_cache(len(WORD_CLASSES))(self._index_senses)
        self._implied = lru_cache(_REMEMBERED)(self._follow_facts)
        self._found = lru_cache(_REMEMBERED)(self._find)

    def __reduce__(self) -> tuple[Any, ...]:
        return Knowledge, (self.facts, self.guess)

    def relation(self, first: str, second: str, word_class: str) -> Finding | None:
        """How two lemmas of class n, v, a or r relate and who says so. None if nothing does."""
        return self._found(first, second, word_class)

    def _find(self, first: str, second: str, word_class: str) -> Finding | None:
        first, second = plain_term(first), plain_term(second)
        if first == second:
            return Relation.EQUIVALENT, SAME_WORD
        left, right = entry(first, word_class), entry(second, word_class)
        listed = usual_relation(left, right, word_class) if left and right else None
        if self.facts:
            told = self._from_facts(singular(first), singular(second), word_class)
            if told and told is not listed:
                return told, FACTS
        if listed:
            return listed, WORDNET
        if self.guess is None or (left and right) or (_in_wordnet(first) and _in_wordnet(second)):
            return None
        forward = self.guess(first, second, word_class) or 0
        reverse = self.guess(second, first, word_class) or 0
        if max(forward, reverse) < _SURE_GUESS:
            return None
        return Relation.FORWARD if forward >= reverse else Relation.REVERSE, VECTORS

    def _from_facts(self, first: str, second: str, word_class: str) -> Relation | None:
        left, right = self._implied(first, word_class), self._implied(second, word_class)
        if any(not self._excluded[term].isdisjoint(right) for term in left & self._excluded.keys()):
            return Relation.EXCLUSION
        forward = self._reaches(left - {first}, second, word_class)
        return inclusion(forward, self._reaches(right - {second}, first, word_class))

    def _reaches(self, terms: frozenset[str], goal: str, word_class: str) -> bool:
        if goal in terms:
            return True
        target = entry(goal, word_class)
        entries = filter(None, (entry(term, word_class) for term in terms))
        return target is not None and any(e.above_usual & target.usual for e in entries)

    def _index_senses(self, word_class: str) -> dict[int, list[str]]:
        index = defaultdict(list)
        for term in self._broader.keys() | self._excluded.keys():
            if found := entry(term, word_class):
                index[found.main].append(term)
        return index

    def _follow_facts(self, term: str, word_class: str) -> frozenset[str]:
        """The term and each of the user's terms above it, by facts and WordNet in any order."""
        index = self._terms_by_sense(word_class)
        seen, queue = {term}, [term]
        for below in queue:  # Grows while it is read.
            above = list(self._broader.get(below, ()))
            if found := entry(below, word_class):
                above += [other for sense in found.above_usual for other in index.get(sense, ())]
            queue += set(above) - seen
            seen.update(above)
        return frozenset(seen)
