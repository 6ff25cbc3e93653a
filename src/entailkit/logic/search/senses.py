"""How two words relate when they fill the same slot of two sentences.

The shared slot is evidence in itself, so this goes further than `Knowledge`: to rare senses,
which mark a proof as loose.
"""

from __future__ import annotations

from functools import lru_cache

from entailkit.lexicon.senses import entry
from entailkit.lexicon.wordnet import WordNet
from entailkit.logic.calculus.quantifiers import quantifier_relation
from entailkit.logic.calculus.relations import Relation, inclusion
from entailkit.logic.english import discourse, vocabulary
from entailkit.logic.frontend.constructions import SO
from entailkit.logic.frontend.words import CONTENT, NOUN, PRONOUN, VERB, Lexeme
from entailkit.logic.knowledge.taxonomy import is_place, is_surely_a, names_a, rare_relation
from entailkit.logic.knowledge.terms import FACTS, WORDNET, Finding, Knowledge

RARE_SENSE, GRAMMAR, QUANTIFIER, NAMES = "WordNet, rare sense", "grammar", "quantifiers", "names"
AMOUNTS = "arithmetic"
_PEOPLE = frozenset(["i", "you", "he", "she", "we"])
_COMPARED = frozenset(["JJR", "JJS", "RBR", "RBS"])
SORTS = frozenset(["person", "individual", "place", "location"])
_REMEMBERED = 200_000


class Senses:
    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self.of_lemmas = lru_cache(_REMEMBERED)(self._of_lemmas)

    def is_term(self, term: str, kind: str) -> bool:
        return WordNet.load().knows(term, kind) or term in self.knowledge.terms

    def of_words(self, first: Lexeme, second: Lexeme) -> Finding | None:
        if first.amount or second.amount:
            relation = _of_amounts(first, second)
            return (relation, AMOUNTS) if relation else None
        if first.lemma == second.lemma or first.text == second.text:
            return Relation.EQUIVALENT, GRAMMAR
        if f"non {first.text}" == second.text or first.text == f"non {second.text}":
            return Relation.EXCLUSION, GRAMMAR
        if SO in (first.text, second.text) and {first.text, second.text} & discourse.TICKED:
            return Relation.EQUIVALENT, GRAMMAR
        if "PRP$" in (first.tag, second.tag):
            return None
        if first.quantifier and second.quantifier and first.kind != PRONOUN:
            relation = quantifier_relation(first.quantifier, second.quantifier)
            bare = first.lemma[0].isdigit() and second.lemma[0].isdigit()
            return (relation, QUANTIFIER) if relation and not bare else None
        if (first.tag in _COMPARED) != (second.tag in _COMPARED):
            return None
        found = self.of_lemmas(first.lemma, second.lemma, first.kind)
        if found is None and first.kind != second.kind:
            found = self.of_lemmas(first.lemma, second.lemma, second.kind)
        if first.name and second.name and found and found[1] != FACTS:
            # WordNet may know two names for one thing. Their other senses say nothing about them.
            return None if found[1] == RARE_SENSE or found[0] is Relation.EXCLUSION else found
        if found and found[1] != FACTS and not _fits_names(first, second):
            found = None
        if (found is None or found[1] == RARE_SENSE) and (
            first.lemma in SORTS or second.lemma in SORTS
        ):
            forward, reverse = _names_one(first, second.lemma), _names_one(second, first.lemma)
            if relation := inclusion(forward, reverse):
                return relation, NAMES
        return found

    def _of_lemmas(self, first: str, second: str, kind: str) -> Finding | None:
        kind = NOUN if kind == PRONOUN else kind
        if kind not in CONTENT:
            relation = _of_prepositions(first, second)
            return (relation, GRAMMAR) if relation else None
        if first in vocabulary.PRONOUNS or second in vocabulary.PRONOUNS:
            return None
        if first in (scale := vocabulary.FREQUENCIES) and second in scale:
            more = scale.index(first) < scale.index(second)
            return Relation.FORWARD if more else Relation.REVERSE, GRAMMAR
        if found := self.knowledge.relation(first, second, kind):
            return found
        if kind == NOUN and "thing" in (first, second):
            other = second if first == "thing" else first
            if other != "person":
                return Relation.REVERSE if first == "thing" else Relation.FORWARD, GRAMMAR
        if kind == VERB:  # Common verbs have so many senses that some two always meet.
            return None
        left, right = entry(first, kind), entry(second, kind)
        relation = rare_relation(left, right) if left and right else None
        return (relation, RARE_SENSE) if relation else None


def _fits_names(first: Lexeme, second: Lexeme) -> bool:
    """Bush is no shrub, though Paris is a city."""
    for name, noun in ((first, second), (second, first)):
        if name.name and name.tag == "NNP" and name.token.word.istitle() and not noun.name:
            return names_a(name.lemma, noun.lemma)
    return True


def is_sure(first: Lexeme, second: Lexeme, source: str, narrowing: bool) -> bool:
    """Whether a sure proof may rest on the first word's entailing the second."""
    if source != WORDNET:
        return source in (FACTS, AMOUNTS)
    nouns = first.kind == second.kind == NOUN and not (first.name or second.name)
    return nouns and is_surely_a(first.lemma, second.lemma, narrowing)


def _of_amounts(first: Lexeme, second: Lexeme) -> Relation | None:
    one, other = first.amount, second.amount
    if one is None or other is None:
        return None
    if first.vague or second.vague:
        return Relation.EQUIVALENT if one == other and first.text == second.text else None
    if one.apart(other):
        return Relation.EXCLUSION
    return inclusion(one.within(other), other.within(one))


def _names_one(word: Lexeme, noun: str) -> bool:
    """A name that is not a known place is taken to be a person's."""
    if noun in ("person", "individual"):
        return word.lemma in _PEOPLE or (
            word.name and (word.dep == "nsubj" or not is_place(word.lemma))
        )
    return noun in ("place", "location") and word.name and is_place(word.lemma)


def _of_prepositions(first: str, second: str) -> Relation | None:
    if frozenset([first, second]) in vocabulary.OPPOSITE_PREPOSITIONS:
        return Relation.EXCLUSION
    broader = vocabulary.BROADER_PREPOSITIONS
    return inclusion(second in broader.get(first, ()), first in broader.get(second, ()))
