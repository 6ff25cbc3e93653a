"""The numbers that stand for a pair. They come from the space alone, never from labels."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from entailkit.recognizers.lexical.inclusion import MEASURES, inclusion_scores
from entailkit.recognizers.lexical.instances import Term, TermPair
from entailkit.space import Space


class Features(NamedTuple):
    matrix: np.ndarray
    blocks: tuple[int, ...]


def _joined(*blocks: np.ndarray) -> Features:
    return Features(np.hstack(blocks, dtype=np.float32), tuple(b.shape[1] for b in blocks))


def unit(rows: np.ndarray) -> np.ndarray:
    lengths = np.linalg.norm(rows, axis=-1, keepdims=True)
    return rows / np.where(lengths > 0, lengths, 1)


class Featurizer:
    def __init__(self, space: Space) -> None:
        self.space = space

    def build(self, name: str, pairs: Sequence[TermPair]) -> Features:
        first, second = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
        if name == "raw":
            return _joined(self.vectors(first, 1), self.vectors(second, 1))
        u, v = unit(self.vectors(first, 0.5)), unit(self.vectors(second, 0.5))
        if name == "words":
            return _joined(u, v, unit(u * v), (u * v).sum(axis=1, keepdims=True))
        if name == "measures":
            return _joined((u * v).sum(axis=1, keepdims=True))
        if name == "quantifiers":
            return _joined(u, v, u, v)
        if name == "cosine":
            u, v = unit(self.vectors(first, 1)), unit(self.vectors(second, 1))
            return _joined((u * v).sum(axis=1, keepdims=True))
        if name == "frequency":
            return _joined((self.log_frequencies(second) - self.log_frequencies(first))[:, None])
        scores = inclusion_scores(self.space, [(a[-1], b[-1]) for a, b in pairs])
        return _joined(scores[:, [MEASURES.index(name)]])

    def vectors(self, terms: Sequence[Term], exponent: float) -> np.ndarray:
        """Rows of UΣ^exponent, where the space knows Σ. A composed term is its rows' mean."""
        rows = self.space.vectors(row for term in terms for row in term)
        if len(rows) > len(terms):
            sizes = np.array([len(term) for term in terms])
            rows = np.add.reduceat(rows, np.cumsum(sizes) - sizes) / sizes[:, None]
        if (values := self.space.singular_values) is not None:
            rows *= np.where(values > 0, values, 1) ** (exponent - self.space.exponent)
        return rows.astype(np.float32, copy=False)

    def log_frequencies(self, terms: Sequence[Term]) -> np.ndarray:
        return np.log1p([min(map(self.space.frequency, term)) for term in terms])
