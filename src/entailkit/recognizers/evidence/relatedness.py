"""Whether two texts speak of the same thing at all.

Encoders learned from SNLI that unrelated texts contradict. Here they are neutral.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from math import log1p
from typing import ClassVar, NamedTuple

import numpy as np

from entailkit.lexicon.alignment import NEGATIONS, content_words
from entailkit.lexicon.vectors import WordVectors, spacy_vectors, unit_vectors
from entailkit.recognizers.evidence.base import EvidenceSource, Finding, TextPair
from entailkit.recognizers.verdict import Explain
from entailkit.syntax import Text, Token
from entailkit.syntax.usage import english_usage

OTHER_SCENE, SAME_SCENE = "perhaps two scenes", "one scene, denied on one side"
_DEFINITE = frozenset(["the", "this", "that", "these", "those", "every", "each", "all"])
_LISTED_WORDS, _COMPARED_WORDS = 6, 400
# Texts whose weighted words are less alike than this count as ever more unrelated.
_RELATED = 0.6


class _Gist(NamedTuple):
    """The distinct content words of a text, with their idf and their unit vectors."""

    words: dict[str, Token]
    weights: np.ndarray
    vectors: np.ndarray
    negated: bool
    scene: bool
    indefinite: bool


def _scene_subject(text: Text) -> Token | None:
    """The subject of a caption: "A dog is running", "There is no dog running", "Dogs on a lawn"."""
    if len(text.roots) != 1 or any(t.tag in ("MD", "VBD") and t.dep == "aux" for t in text.tokens):
        return None
    root = text.roots[0]
    below = {token.dep: token for token in reversed(text.dependents[root.position])}
    if root.pos == "NOUN":
        return root
    if "expl" in below:
        return below.get("attr") if root.tag in ("VBZ", "VBP") else None
    if any(token.tag == "VBG" and token.head == root.position for token in text.tokens):
        ongoing = root.tag in ("VBZ", "VBP", "VBG", "VBN")
    else:
        ongoing = root.tag == "VBG" or (
            root.lemma == "be" and "prep" in below and root.tag != "VBD"
        )
    return below.get("nsubj") or below.get("nsubjpass") if ongoing else None


@lru_cache(256)
def _gist(text: Text, vectors: WordVectors) -> _Gist:
    words = {token.lemma: token for token in content_words(text)}
    weights = np.array([english_usage().idf(lemma) for lemma in words])
    subject = _scene_subject(text)
    scene = indefinite = False
    if subject is not None and subject.pos != "PROPN" and subject.tag != "PRP":
        scene = True
        marks = text.dependents[subject.position]
        indefinite = not any(t.lemma in _DEFINITE or t.dep == "poss" for t in marks)
    negated = any(token.lemma in NEGATIONS for token in text.tokens)
    rows = unit_vectors(vectors, [(lemma, "") for lemma in words])
    return _Gist(words, weights, rows, negated, scene, indefinite)


def _likeness(first: _Gist, second: _Gist) -> tuple[float, float, float]:
    """The cosine of the two texts, and the mean and the best of each hypothesis word's nearest."""
    if not (first.words and second.words):
        return _RELATED, _RELATED, _RELATED
    a, b = (gist.weights @ gist.vectors for gist in (first, second))
    nearest = (second.vectors[:_COMPARED_WORDS] @ first.vectors.T).max(axis=1)
    mean = np.average(nearest, weights=second.weights[:_COMPARED_WORDS] + 1e-6)
    cosine = a @ b / (np.linalg.norm(a) * np.linalg.norm(b) or 1)
    return float(cosine), float(mean), float(nearest.max())


def _features(first: _Gist, second: _Gist) -> dict[str, float]:
    shared = np.array([lemma in first.words for lemma in second.words], bool)
    cosine, mean, best = _likeness(first, second)
    features = {
        "share of the hypothesis's words in the premise": float(
            second.weights[shared].sum() / (second.weights.sum() or 1)
        ),
        "no shared word": float(len(shared) > 0 and not shared.any()),
        "rarity of the shared words": log1p(min(second.weights[shared].sum(), 30)) / 3,
        "likeness of the texts": cosine,
        "unlikeness of the texts": 3 * max(0.0, _RELATED - cosine),
        "likeness of the hypothesis's words": mean,
        "unlikeness of the hypothesis's words": 3 * max(0.0, _RELATED - mean),
        "unlikeness of the closest words": 1 - best,
    }
    if first.scene and second.scene:
        new = min(len(shared), len(first.words)) - shared.sum()
        if first.negated != second.negated and new <= 1:
            features[SAME_SCENE] = 1.0
        elif first.indefinite or second.indefinite or new > 1:
            features[OTHER_SCENE] = 1.0
    return features


class RelatednessEvidence(EvidenceSource):
    name = "overlap"
    priors: ClassVar = {OTHER_SCENE: (0.0, -6.0, 0.0)}

    def examine(self, pairs: Sequence[TextPair], explain: Explain) -> list[Finding]:
        vectors, findings = spacy_vectors(self.settings.parser), []
        for pair in pairs:
            first, second = (_gist(text, vectors) for text in pair)
            features = _features(first, second)
            findings.append(Finding(features, note=_note(first, second, features) * bool(explain)))
        return findings


def _note(first: _Gist, second: _Gist, features: dict[str, float]) -> str:
    new = [token.word for lemma, token in second.words.items() if lemma not in first.words]
    listed = ", ".join(new[:_LISTED_WORDS]) + ", …" * (len(new) > _LISTED_WORDS)
    note = f"new in the hypothesis: {listed}" if new else "no new word in the hypothesis"
    return ", ".join([*(name for name in (OTHER_SCENE, SAME_SCENE) if name in features), note])
