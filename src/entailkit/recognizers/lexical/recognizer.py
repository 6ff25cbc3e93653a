"""The default for words and phrases: users' facts, WordNet and logic, then vectors."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any

from entailkit._io.files import StrPath
from entailkit.datasets.pairs import CONTRADICTION, ENTAILMENT, LABELS, NEUTRAL
from entailkit.lexicon.senses import entry
from entailkit.logic.calculus.relations import POLARITY_NAMES, Relation
from entailkit.logic.frontend.monotonicity import restrictor_of
from entailkit.logic.frontend.phrases import Entity
from entailkit.logic.frontend.words import NOUN
from entailkit.logic.knowledge.taxonomy import rare_relation
from entailkit.logic.knowledge.terms import FACTS, VECTORS, Knowledge, singular
from entailkit.logic.search.noun_phrases import Match, match_phrases
from entailkit.logic.search.senses import Senses
from entailkit.logic.search.steps import steps_of
from entailkit.recognizers.lexical.chunks import Chunk, read_chunk
from entailkit.recognizers.lexical.instances import TermPair
from entailkit.recognizers.lexical.levels import find_level
from entailkit.recognizers.lexical.model import LexicalModel, open_space, unsure
from entailkit.recognizers.lexical.shipped import shipped_space, word_classifier
from entailkit.recognizers.lexical.word_classes import class_shares, shared_classes
from entailkit.recognizers.verdict import Basis, Evidence, Explanation, Level, Verdict, Word
from entailkit.space import Space
from entailkit.syntax.document import Document

# These are conventions, where the classifier's probabilities are fitted.
_PROVED, _LIKELY, _NOT_PROVED, _STRAY_CONTRADICTION = 0.96, 0.7, 0.85, 0.02
# WordNet seldom misses a link between two words that it has, so its silence cuts the odds.
_SILENCE = 0.1
_REMEMBERED = 100_000


def _mostly(label: str, probability: float) -> dict[str, float]:
    rest = round((1 - probability) / 2, 6)
    return {name: probability if name == label else rest for name in LABELS}


def _label(match: Match) -> str:
    if match.relation is Relation.EXCLUSION:
        return CONTRADICTION
    return ENTAILMENT if match.relation and match.relation.entails else NEUTRAL


def _source(match: Match, first: Chunk, second: Chunk) -> str:
    told = (name for name in (FACTS, VECTORS) if any(e.source == name for e in match.edits))
    return next(told, "quantifiers" if first.quantifier or second.quantifier else "wordnet")


def _marked(chunk: Chunk, entity: Entity) -> tuple[Word, ...]:
    inside = POLARITY_NAMES[restrictor_of(entity)]
    return tuple(
        Word(token.word, "up" if token.position < chunk.noun_at else inside, token.start, token.end)
        for token in chunk.tokens
    )


def _chunks(premise: str, hypothesis: str, level: Level | None) -> tuple[Chunk, Chunk]:
    first, second = read_chunk(premise), read_chunk(hypothesis)
    if level == "word":
        first, second = (c if c.is_word else c.whole() for c in (first, second))
    if bool(first.head) != bool(second.head):  # "Two" is a noun, unless beside a quantifier.
        first, second = (c if c.head else c.whole() for c in (first, second))
    return first, second


class LexicalRecognizer:
    """Decides pairs of words or noun phrases. The space is opened only once it is needed.

    >>> [v.label for v in LexicalRecognizer().decide([("dog", "animal"), ("all dogs", "no dogs")])]
    ['entailment', 'contradiction']
    """

    labels = LABELS

    def __init__(
        self, knowledge: Knowledge | None = None, space: Space | StrPath | None = None
    ) -> None:
        self._knowledge = Knowledge() if knowledge is None else knowledge
        self._senses = Senses(self._knowledge)
        self._given_space = space
        self._chance = lru_cache(_REMEMBERED)(self._find_chance)

    def __reduce__(self) -> tuple[Any, ...]:
        space = self._given_space
        saved = space.path if isinstance(space, Space) else None
        return LexicalRecognizer, (self._knowledge, saved or space)

    @cached_property
    def _space(self) -> Space:
        return shipped_space() if self._given_space is None else open_space(self._given_space)

    @cached_property
    def _classifier(self) -> LexicalModel | None:
        return word_classifier(self._space)

    def guess(self, first: str, second: str, word_class: str) -> float | None:
        """The probability, by vectors alone, that one noun entails another.

        None for a word that the space lacks, and for any class but "n".
        """
        terms = self._terms(first, second) if word_class == "n" else None
        return None if terms is None else self._chance(terms)

    def _terms(self, first: str, second: str) -> TermPair | None:
        left, right = (self._space.find(word, word_class="n") for word in (first, second))
        return ((left,), (right,)) if left and right else None

    def _find_chance(self, terms: TermPair) -> float | None:
        if (model := self._classifier) is None:
            return None
        return float(model.probabilities([terms])[0, model.labels.index(ENTAILMENT)])

    def decide(
        self, pairs: Sequence[tuple[str, str]], *, level: Level | None = None, explain: bool = False
    ) -> list[Verdict]:
        """At the level "word", each side is looked up whole and never taken apart."""
        return [self._decide(first, second, level, explain) for first, second in pairs]

    def _decide(self, premise: str, hypothesis: str, level: Level | None, explain: bool) -> Verdict:
        chunks = _chunks(premise, hypothesis, level)
        classes = [NOUN]
        if all(c.is_word or (c.determiner == "not" and not c.modifiers) for c in chunks):
            classes = shared_classes(chunks[0].head, chunks[1].head) or classes
        known = self._relating_class(chunks[0].head, chunks[1].head, classes)
        first, second = (chunk.entity(known or classes[0]) for chunk in chunks)
        match = match_phrases(self._senses, first, second)
        found = find_level(premise, hypothesis)
        if found == "sentence" and not all(chunk.is_word for chunk in chunks):
            match = match._replace(sure=False)  # It was taken apart as a phrase, and is none.
        label, source, unknown = _label(match), _source(match, *chunks), self._unknown(*chunks)
        evidence: tuple[Evidence, ...] = ()
        if label != NEUTRAL:
            probabilities = _mostly(label, _PROVED if match.sure else _LIKELY)
        elif unknown:
            probabilities = unsure(LABELS, NEUTRAL)
        else:
            probabilities = _mostly(NEUTRAL, _NOT_PROVED)
            silent = known is None and match.relation is None and NOUN in classes
            if silent and (guessed := self._by_vectors(first, second, explain)):
                (probabilities, match, evidence), source = guessed, VECTORS
        reasons = None
        if explain:
            words = _marked(chunks[0], first), _marked(chunks[1], second)
            written = zip(chunks, (premise, hypothesis), strict=True)
            texts = [Document(chunk.tokens, text=text) for chunk, text in written]
            steps = steps_of(match.edits, texts, _label(match) == ENTAILMENT)
            reasons = Explanation(*words, steps=steps, evidence=evidence)
        level = level or ("word" if found == "word" else "phrase")
        basis: Basis = "proof" if match.sure else "statistics"
        return Verdict(probabilities, level, basis, source, unknown, reasons)

    def _relating_class(self, first: str, second: str, classes: list[str]) -> str | None:
        """The likeliest class in which anything is known of how the two heads relate."""
        if singular(first) == singular(second):
            return NOUN
        return next(
            (name for name in classes if self._knowledge.relation(first, second, name)), None
        )

    def _by_vectors(
        self, first: Entity, second: Entity, explain: bool
    ) -> tuple[dict[str, float], Match, tuple[Evidence, ...]] | None:
        """The verdict if it hangs on one head's entailing the other, at the classifier's odds."""
        for heads in ((first.word, second.word), (second.word, first.word)):
            match = match_phrases(self._senses, first, second, supposed=heads)
            if (label := _label(match)) == NEUTRAL:
                continue
            narrow, broad = (head.text for head in heads)
            terms = self._terms(narrow, broad)
            if terms is None or (chance := self._chance(terms)) is None:
                return None
            left, right = entry(narrow, "n"), entry(broad, "n")
            rare = rare_relation(left, right) if left and right else Relation.FORWARD
            if not (rare and rare.entails):
                chance = _SILENCE * chance / (_SILENCE * chance + 1 - chance)
            probabilities = dict.fromkeys(LABELS, _STRAY_CONTRADICTION)
            probabilities[label] = chance * (1 - _STRAY_CONTRADICTION)
            probabilities[NEUTRAL] = (1 - chance) * (1 - _STRAY_CONTRADICTION)
            evidence: tuple[Evidence, ...] = ()
            if explain and (model := self._classifier):
                yes = model.labels.index(ENTAILMENT)
                sides = (yes, 1 - yes) if chance >= 0.5 else (1 - yes, yes)
                evidence = model.evidence(terms, *sides)
            return probabilities, match if chance >= 0.5 else Match(None), evidence
        return None

    def _unknown(self, *chunks: Chunk) -> tuple[str, ...]:
        told = self._knowledge.terms
        words = (
            word
            for chunk in chunks
            if singular(chunk.noun) not in told
            for word in (*chunk.modifiers, chunk.head)
            if word and not class_shares(word) and not class_shares(word.replace("-", " "))
            if singular(word) not in told and self._space.find(word) is None
        )
        return tuple(dict.fromkeys(words))
