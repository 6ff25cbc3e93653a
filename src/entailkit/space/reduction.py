"""Truncated singular value decomposition of the weighted matrix."""

from __future__ import annotations

import numpy as np
from scipy.sparse import csr_array
from sklearn.utils.extmath import randomized_svd

from entailkit.errors import InputError

_OVERSAMPLES, _POWER_ITERATIONS = 20, 2
# Below this share of the largest, a singular value is single-precision rounding.
_NEGLIGIBLE = 2e-6


def _check_rank(dimensions: int, rank: int, shape: tuple[int, int]) -> None:
    if dimensions > rank:
        fix = f"Give --dimensions {rank} or fewer, or more text." if rank else "Give more text."
        raise InputError(
            f"{dimensions} dimensions were asked for, and the {shape[0]:,} × {shape[1]:,} matrix "
            f"has a rank of only {rank}. {fix}"
        )


def truncated_svd(
    matrix: csr_array, dimensions: int, seed: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """U, the singular values and Vᵀ, such that U·Σ is exactly `matrix`·V."""
    if matrix.nnz == 0:
        _check_rank(dimensions, 0, matrix.shape)
    # Transposed, the range that is approximated is that of the rows. That makes the product
    # exact, so a new row is projected just as the old ones were.
    left, values, right = randomized_svd(
        matrix,
        min(dimensions, *matrix.shape),
        n_oversamples=_OVERSAMPLES,
        n_iter=_POWER_ITERATIONS,
        power_iteration_normalizer="LU",
        transpose=True,
        random_state=seed,
    )
    _check_rank(dimensions, int((values > _NEGLIGIBLE * values[0]).sum()), matrix.shape)
    return left, values, right
