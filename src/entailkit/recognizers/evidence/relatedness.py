"""Whether two texts speak of the same thing at all.

Encoders learned from SNLI that unrelated texts contradict. Here they are neutral.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import log, log1p
from typing import ClassVar, NamedTuple

import numpy as np

from entailkit.lexicon.alignment import align, content_words
from entailkit.lexicon.vectors import WordVectors, spacy_vectors, unit_vectors
from entailkit.recognizers.evidence.base import EvidenceSource, Finding, TextPair
from entailkit.recognizers.verdict import Explain
from entailkit.syntax import Document, Token
from entailkit.syntax.usage import english_usage

_FEATURES = (
    "shared and similar words",
    "rare shared words",
    "words with no kin in the premise",
    "the hypothesis's length",
    "a shared pronoun",
)
_ANOTHER_NAME = "it is about someone whom the premise does not name"
# The gate holds every weight near its prior, and these features have to count for much.
_SCALE = 3
_USUAL_LIKENESS, _USUAL_WORDS, _MOST_WORDS, _MOST_RARITY = 0.5, 5, 20, 30
_LISTED_WORDS, _COMPARED_WORDS = 6, 400
# All vectors lean toward those of words like these, which makes any two texts look alike.
_BLAND_WORDS = "thing people make time way good use take place work get know new part come say"


class _Words(NamedTuple):
    """Distinct content words, with their idf and their unit vectors."""

    tokens: list[Token]
    weights: np.ndarray
    vectors: np.ndarray


@lru_cache(4)
def _bland_direction(vectors: WordVectors) -> np.ndarray:
    mean = unit_vectors(vectors, [(word, "") for word in _BLAND_WORDS.split()]).mean(axis=0)
    return mean / np.linalg.norm(mean)


def _words(tokens: Iterable[Token], vectors: WordVectors) -> _Words:
    distinct, bland = {token.lemma: token for token in tokens}, _bland_direction(vectors)
    rows = unit_vectors(vectors, [(lemma, "") for lemma in distinct])
    rows -= (rows @ bland)[:, None] * bland
    rows /= np.linalg.norm(rows, axis=1, keepdims=True) + 1e-9
    weights = np.array(list(map(english_usage().idf, distinct))) + 1e-6
    return _Words(list(distinct.values()), weights, rows)


def _main_subject(text: Document) -> Token | None:
    subjects = (t for t in text.tokens if t.dep in ("nsubj", "nsubjpass"))
    return next((t for t in subjects if text.tokens[t.head].dep == "ROOT"), None)


def _supplied_names(premise: Document, hypothesis: Document) -> set[str]:
    """The hypothesis may name what the premise calls "she" or "the film", and be as related."""
    first, second = _main_subject(premise), _main_subject(hypothesis)
    if first is None or second is None:
        return set()
    definite = any(t.norm == "the" or t.tag == "PRP$" for t in premise.dependents[first.position])
    if not (first.norm in ("he", "she", "it", "they") or (first.pos == "NOUN" and definite)):
        return set()
    opening = hypothesis.tokens[: second.head]
    names = {t.lemma for t in opening if t.pos == "PROPN" or (t.position and t.word.istitle())}
    return names - {token.lemma for token in premise.tokens}


def _is_about_another(premise: Document, hypothesis: Document) -> bool:
    """ "Ann signed" leaves "Bob did not sign" open, though encoders take it for a denial."""
    first, second = _main_subject(premise), _main_subject(hypothesis)
    if not (first and second and first.pos == second.pos == "PROPN"):
        return False
    name = {t.norm for t in (second, *hypothesis.dependents[second.position]) if t.pos == "PROPN"}
    denied = any(token.dep == "neg" for token in hypothesis.dependents[second.head])
    return denied and name.isdisjoint(token.norm for token in premise.tokens)


def _likeness(first: _Words, second: _Words) -> float:
    """Mostly how near each word of the second is to its nearest, and partly the texts' cosine."""
    if not (first.tokens and second.tokens):
        return _USUAL_LIKENESS
    nearest = (second.vectors[:_COMPARED_WORDS] @ first.vectors.T).max(axis=1)
    weights = second.weights[:_COMPARED_WORDS]
    a, b = first.weights @ first.vectors, second.weights @ second.vectors
    cosine = a @ b / (np.sqrt((a @ a) * (b @ b)) or 1)
    return float(2 * nearest @ weights / weights.sum() + cosine) / 3


def _finding(pair: TextPair, vectors: WordVectors, explain: Explain) -> Finding:
    premise, hypothesis = pair
    names = _supplied_names(premise, hypothesis)
    first = _words(content_words(premise), vectors)
    second = _words((t for t in content_words(hypothesis) if t.lemma not in names), vectors)
    old = {token.lemma for token in premise.tokens}
    new = {token.lemma for token in hypothesis.tokens if token.pos != "PUNCT"} - names
    relatedness = 0.6 * _likeness(first, second) + 0.4 * len(new & old) / max(len(new), 1)
    rarity = sum(w for t, w in zip(second.tokens, second.weights, strict=True) if t.lemma in old)
    kin = {k.hypothesis.lemma for k in align(*pair).links if k.relation != "sibling"} | old
    unlinked = sum(token.lemma not in kin for token in second.tokens) / max(len(second.tokens), 1)
    same_person = any(t.tag.startswith("PRP") and t.lemma in old for t in hypothesis.tokens)
    values = (
        _SCALE * (relatedness - _USUAL_LIKENESS),
        _SCALE * (log1p(min(rarity, _MOST_RARITY)) / 3 - 0.5),
        _SCALE * (unlinked - 0.5),
        # A few words may all differ and still be a paraphrase. Many hardly can.
        _SCALE * log(min(len(second.tokens) + 1, _MOST_WORDS) / _USUAL_WORDS),
        _SCALE * float(same_person),
    )
    features = dict(zip(_FEATURES, values, strict=True))
    features[_ANOTHER_NAME] = float(_is_about_another(*pair))
    return Finding(features, note=_note(hypothesis, old, relatedness) if explain else "")


def _note(hypothesis: Document, old: set[str], relatedness: float) -> str:
    new = list(dict.fromkeys(t.word for t in content_words(hypothesis) if t.lemma not in old))
    listed = ", ".join(new[:_LISTED_WORDS]) + ", …" * (len(new) > _LISTED_WORDS)
    words = f"new in the hypothesis: {listed}" if new else "no new word in the hypothesis"
    return f"relatedness {relatedness:.2f}, {words}"


class RelatednessEvidence(EvidenceSource):
    name, topical = "overlap", _FEATURES
    priors: ClassVar = {_ANOTHER_NAME: (0.0, 0.0, 3.0)}

    def examine(self, pairs: Sequence[TextPair], explain: Explain) -> list[Finding]:
        vectors = spacy_vectors(self.settings.parser)
        return [_finding(pair, vectors, explain) for pair in pairs]
