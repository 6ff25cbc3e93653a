"""From co-occurrence counts to association weights, in a form that new rows can replay."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from scipy.sparse import csr_array

    from entailkit.space.settings import Scheme

# Levy, Goldberg and Dagan (2015).
SMOOTHING = 0.75
_BLOCK_ROWS = 512


@dataclass(frozen=True)
class Weighting:
    """A scheme, and what it learned of each column: its idf, or else its probability p(c).

    With n the count and p(c|r) = n / the row's sum, PMI = ln(p(c|r) / p(c)) and:

    - `ppmi`: max(PMI, 0)
    - `smoothed-ppmi`: the same, with p(c) proportional to the column's sum to the power 0.75
    - `lmi`: n · max(PMI, 0)
    - `tfidf`: n · ln(rows / rows that have the column)
    - `raw`: n
    """

    scheme: Scheme
    column_statistics: np.ndarray

    @classmethod
    def fit(cls, counts: csr_array, scheme: Scheme) -> Weighting:
        height, width = counts.shape
        sums = np.zeros(width)
        for start in range(0, height, _BLOCK_ROWS):
            cells = slice(counts.indptr[start], counts.indptr[min(start + _BLOCK_ROWS, height)])
            values = counts.data[cells] > 0 if scheme == "tfidf" else counts.data[cells]
            sums += np.bincount(counts.indices[cells], values, width)
        if scheme == "tfidf":
            return cls(scheme, np.log(height / np.where(sums > 0, sums, height)))
        if scheme == "smoothed-ppmi":
            sums **= SMOOTHING
        return cls(scheme, sums / (sums.sum() or 1))

    def apply(self, counts: csr_array) -> csr_array:
        from scipy.sparse import csr_array

        weights = np.empty(counts.nnz, np.float32)
        # In blocks, because a temporary the size of the matrix would set the peak of memory.
        for start in range(0, counts.shape[0], _BLOCK_ROWS):
            offsets = counts.indptr[start : start + _BLOCK_ROWS + 1]
            cells = slice(offsets[0], offsets[-1])
            weights[cells] = self._weigh(
                counts.data[cells].astype(np.float64), counts.indices[cells], np.diff(offsets)
            )
        weighted = csr_array((weights, counts.indices.copy(), counts.indptr.copy()), counts.shape)
        weighted.eliminate_zeros()
        return weighted

    def _weigh(self, counts: np.ndarray, columns: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        if self.scheme == "raw":
            return counts
        if self.scheme == "tfidf":
            return counts * self.column_statistics[columns]
        rows = np.repeat(np.arange(len(lengths)), lengths)
        expected = np.bincount(rows, counts)[rows] * self.column_statistics[columns]
        ratio = np.divide(counts, expected, out=np.ones_like(counts), where=expected > 0)
        # Rounding must not make a feature of a cell that is exactly at chance.
        pmi = np.log(np.where(ratio > 1 + 1e-12, ratio, 1))
        return counts * pmi if self.scheme == "lmi" else pmi
