"""Truncated singular value decomposition of the weighted matrix."""

from __future__ import annotations

from typing import Any

import numpy as np
from scipy.sparse import csr_array
from sklearn.utils.extmath import randomized_svd

from entailkit.errors import InputError

_OVERSAMPLES, _POWER_ITERATIONS = 20, 3
# Below this share of the largest, a singular value is single-precision rounding.
_NEGLIGIBLE = 2e-6


def _check_rank(dimensions: int, rank: int, shape: tuple[int, int]) -> None:
    if dimensions > rank:
        fix = f"Give --dimensions {rank} or fewer, or more text." if rank else "Give more text."
        raise InputError(
            f"{dimensions} dimensions were asked for, and the {shape[0]:,} × {shape[1]:,} matrix "
            f"has a rank of only {rank}. {fix}"
        )


def reduce_matrix(
    matrix: csr_array, dimensions: int, exponent: float, seed: int, fit_on: np.ndarray | None = None
) -> dict[str, Any]:
    """The dense parts of a Space. The SVD is fitted on all rows, or on those in `fit_on`.

    Every row, fitted on or not, becomes row·V·Σ^(exponent − 1), which is its U·Σ^exponent.
    """
    fitted = matrix if fit_on is None else matrix[fit_on]
    if fitted.nnz == 0:
        _check_rank(dimensions, 0, fitted.shape)
    # Transposed, it is the span of the rows that is approximated, so that rows·V is exactly U·Σ.
    _, values, components = randomized_svd(
        fitted,
        min(dimensions, *fitted.shape),
        n_oversamples=_OVERSAMPLES,
        n_iter=_POWER_ITERATIONS,
        power_iteration_normalizer="LU",
        transpose=True,
        random_state=seed,
    )
    _check_rank(dimensions, int((values > _NEGLIGIBLE * values[0]).sum()), fitted.shape)
    return {
        "vectors": (matrix @ components.T) * values ** (exponent - 1),
        "singular_values": values,
        "exponent": exponent,
        "components": np.ascontiguousarray(components),
    }
