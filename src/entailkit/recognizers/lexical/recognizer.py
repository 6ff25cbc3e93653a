"""The default for words and phrases: users' facts, WordNet and logic, then vectors."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any

from entailkit._io.files import StrPath
from entailkit.datasets.pairs import CONTRADICTION, ENTAILMENT, LABELS, NEUTRAL
from entailkit.logic.calculus.relations import POLARITY_NAMES, Relation
from entailkit.logic.knowledge.taxonomy import entry, rare_relation
from entailkit.logic.knowledge.terms import Knowledge, singular
from entailkit.recognizers.lexical.instances import TermPair
from entailkit.recognizers.lexical.model import LexicalModel, open_space, unsure
from entailkit.recognizers.lexical.phrases import Phrase, class_shares, find_level, read_phrase
from entailkit.recognizers.lexical.reasoning import (
    Finding,
    relate_phrases,
    relate_words,
    shared_classes,
)
from entailkit.recognizers.lexical.shipped import word_classifier
from entailkit.recognizers.verdict import Basis, Explanation, Level, Step, Verdict, Word
from entailkit.space import Space

# These are conventions, where the classifier's probabilities are fitted.
_PROVED, _NOT_PROVED, _STRAY_CONTRADICTION = 0.96, 0.85, 0.02
# WordNet seldom misses a link between two words that it has, so its silence cuts the odds.
_SILENCE = 0.1
_REMEMBERED = 100_000


def _mostly(label: str, probability: float) -> dict[str, float]:
    rest = round((1 - probability) / 2, 6)
    return {name: probability if name == label else rest for name in LABELS}


def _label(finding: Finding) -> str:
    if finding.relation is Relation.EXCLUSION:
        return CONTRADICTION
    return ENTAILMENT if finding.relation and finding.relation.entails else NEUTRAL


def _marked(phrase: Phrase) -> tuple[Word, ...]:
    polarity = POLARITY_NAMES[phrase.quantifier.restrictor] if phrase.quantifier else "up"
    nouns = (Word(word, polarity) for word in phrase.noun.split())
    return (*(Word(word, "up") for word in phrase.determiner.split()), *nouns)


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
        self._given_space = space
        self._chance = lru_cache(_REMEMBERED)(self._find_chance)

    def __reduce__(self) -> tuple[Any, ...]:
        space = self._given_space
        saved = space.path if isinstance(space, Space) else None
        return LexicalRecognizer, (self._knowledge, saved or space)

    @cached_property
    def _space(self) -> Space:
        return open_space(self._given_space)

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
        first, second = read_phrase(premise), read_phrase(hypothesis)
        if level == "word":
            first, second = (p if p.is_word else Phrase(p.text) for p in (first, second))
        if bool(first.head) != bool(second.head):  # "Two" is a noun, unless beside a quantifier.
            first, second = (p if p.head else Phrase(p.text) for p in (first, second))
        bare = all(p.is_word or p.text == f"not {p.head}" for p in (first, second))
        classes = shared_classes(first.head, second.head) if bare else ["n"]
        heads = relate_words(first.head, second.head, classes, self._knowledge)
        finding = relate_phrases(first, second, heads, self._knowledge)
        label, source, unknown = _label(finding), finding.source, self._unknown(first, second)
        basis: Basis = "proof"
        reasons = Explanation(_marked(first), _marked(second), steps=finding.steps)
        if label != NEUTRAL:
            probabilities = _mostly(label, _PROVED)
        elif unknown:
            probabilities, basis = unsure(LABELS, NEUTRAL), "statistics"
        else:
            probabilities, basis = _mostly(NEUTRAL, _NOT_PROVED), "statistics"
            silent = heads.relation is None and finding.relation is None and "n" in classes
            if silent and (guessed := self._by_vectors(first, second, reasons, explain)):
                (probabilities, reasons), source = guessed, "vectors"
        level = level or ("word" if find_level(premise, hypothesis) == "word" else "phrase")
        return Verdict(probabilities, level, basis, source, unknown, reasons if explain else None)

    def _by_vectors(
        self, first: Phrase, second: Phrase, reasons: Explanation, explain: bool
    ) -> tuple[dict[str, float], Explanation] | None:
        """The verdict if it hangs on one head's entailing the other, at the classifier's odds."""
        for relation in (Relation.FORWARD, Relation.REVERSE):
            supposed = Finding(
                relation, (Step(first.head, second.head, relation.value, "vectors"),)
            )
            finding = relate_phrases(first, second, supposed, self._knowledge)
            if (label := _label(finding)) == NEUTRAL:
                continue
            narrow, broad = (first.head, second.head)[:: 1 if relation.entails else -1]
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
            if explain and (model := self._classifier):
                yes = model.labels.index(ENTAILMENT)
                sides = (yes, 1 - yes) if chance >= 0.5 else (1 - yes, yes)
                steps = finding.steps if chance >= 0.5 else reasons.steps
                reasons = replace(reasons, steps=steps, evidence=model.evidence(terms, *sides))
            return probabilities, reasons
        return None

    def _unknown(self, *phrases: Phrase) -> tuple[str, ...]:
        told = self._knowledge.terms
        words = (
            word
            for phrase in phrases
            if singular(phrase.noun) not in told
            for word in (*phrase.modifiers, phrase.head)
            if word and not class_shares(word) and not class_shares(word.replace("-", " "))
            if singular(word) not in told and self._space.find(word) is None
        )
        return tuple(dict.fromkeys(words))
