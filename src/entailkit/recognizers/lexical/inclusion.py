"""How far one row's contexts are included in another's, read from the sparse weighted rows."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from entailkit.errors import InputError
from entailkit.space import Space

MEASURES = ("balapinc", "weeds", "clarkede", "invcl")


def inclusion_scores(space: Space, pairs: Sequence[tuple[str, str]]) -> np.ndarray:
    """A column for each of MEASURES, and a row for each pair of row names (u, v).

    With F the contexts of positive weight w, ranked from 1 by weight, and sums over F_u ∩ F_v:

    - balAPinc = √(APinc · Lin) (Kotlerman et al. 2010), where Lin = Σ (w_u + w_v) / (|w_u| + |w_v|)
      and APinc = Σ P(rank in F_u) · (1 − rank in F_v / (|F_v| + 1)) / |F_u|
    - Weeds precision = Σ w_u / |w_u| (Weeds and Weir 2003)
    - ClarkeDE = Σ min(w_u, w_v) / |w_u| (Clarke 2009)
    - invCL = √(ClarkeDE(u, v) · (1 − ClarkeDE(v, u))) (Lenci and Benotto 2012)
    """
    if (matrix := space.weighted) is None:
        raise InputError(
            "inclusion measures read the sparse matrix, which this space has not kept. "
            "Give --space one from `entailkit space build`."
        )

    @lru_cache(1024)
    def ranked(name: str) -> tuple[np.ndarray, np.ndarray]:
        row = space.index(name)
        cells = slice(matrix.indptr[row], matrix.indptr[row + 1])
        columns, weights = matrix.indices[cells], matrix.data[cells].astype(np.float64)
        order = np.argsort(-weights, kind="stable")[: np.count_nonzero(weights > 0)]
        return columns[order], weights[order]

    scores = np.zeros((len(pairs), len(MEASURES)))
    for number, (narrow, broad) in enumerate(pairs):
        (u_columns, u_weights), (v_columns, v_weights) = ranked(narrow), ranked(broad)
        ranks = np.zeros(matrix.shape[1], np.int32)
        ranks[v_columns] = np.arange(1, len(v_columns) + 1)
        if not len(shared := np.flatnonzero(ranks[u_columns])):
            continue
        v_ranks = ranks[u_columns[shared]]
        precisions = np.arange(1, len(shared) + 1) / (shared + 1)
        apinc = precisions @ (1 - v_ranks / (len(v_columns) + 1)) / len(u_columns)
        u, v = u_weights[shared], v_weights[v_ranks - 1]
        u_sum, v_sum, overlap = u_weights.sum(), v_weights.sum(), np.minimum(u, v).sum()
        scores[number] = (
            np.sqrt(apinc * (u.sum() + v.sum()) / (u_sum + v_sum)),
            u.sum() / u_sum,
            overlap / u_sum,
            np.sqrt(overlap / u_sum * max(1 - overlap / v_sum, 0)),
        )
    return scores
