"""Weighted token similarity (Corley and Mihalcea 2005)."""

from __future__ import annotations

from collections.abc import Callable

from entailkit.lexicon.wordnet import WORD_CLASS_OF_POS, WordNet
from entailkit.syntax.document import Text
from entailkit.syntax.usage import english_usage


def _by_class(text: Text) -> dict[str, dict[str, int]]:
    counts: dict[str, dict[str, int]] = {}
    for token in text.tokens:
        if token.pos != "PUNCT":
            lemmas = counts.setdefault(WORD_CLASS_OF_POS.get(token.pos, ""), {})
            lemmas[token.lemma] = lemmas.get(token.lemma, 0) + 1
    return counts


def _coverage(
    words: dict[str, dict[str, int]], others: dict[str, dict[str, int]], idf: Callable[[str], float]
) -> float:
    wordnet = WordNet.load()
    matched = total = 0.0
    for word_class, counts in words.items():
        rivals = others.get(word_class, {})
        graded = []
        for lemma, count in counts.items():
            weight = idf(lemma) * count
            total += weight
            if lemma in rivals:
                matched += weight
            elif word_class in ("n", "v") and wordnet.knows(lemma, word_class):
                graded.append((lemma, weight))
        if graded:
            known = [rival for rival in rivals if wordnet.knows(rival, word_class)]
            best = wordnet.best_jiang_conrath([lemma for lemma, _ in graded], known, word_class)
            matched += sum(score * weight for score, (_, weight) in zip(best, graded, strict=True))
    return matched / total if total else 0.0


def coverages(premise: Text, hypothesis: Text) -> tuple[float, float]:
    """`token_similarity` one way and then the other."""
    first, second, idf = _by_class(premise), _by_class(hypothesis), english_usage().idf
    return _coverage(second, first, idf), _coverage(first, second, idf)


def token_similarity(
    premise: Text,
    hypothesis: Text,
    *,
    symmetric: bool = False,
    idf: Callable[[str], float] | None = None,
) -> float:
    """How much of the hypothesis the premise covers: Σ maxSim(w, premise)·idf(w) / Σ idf(w).

    Words match within their class: nouns and verbs by Jiang-Conrath, the rest by lemma.
    `symmetric` averages both directions. `idf` defaults to that of a general English corpus.
    """
    idf = idf or english_usage().idf
    first, second = _by_class(premise), _by_class(hypothesis)
    forward = _coverage(second, first, idf)
    return (forward + _coverage(first, second, idf)) / 2 if symmetric else forward
