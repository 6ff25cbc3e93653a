"""A kernel over pair features, and a trained SVM that needs only NumPy to decide."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np

from entailkit.errors import InputError

_BLOCK_ROWS = 512


@dataclass(frozen=True)
class Kernel:
    """LIBSVM's x·y, (γ x·y + coef0)^degree or exp(−γ |x − y|²). Without `gamma`, γ = 1 / features.

    `weights` multiply the blocks of features first, one weight for each block. `prior` times the
    last feature is added to the decision value, outside the SVM.
    """

    name: str
    form: Literal["linear", "poly", "rbf"]
    degree: int = 1
    coef0: float = 0.0
    gamma: float | None = None
    weights: tuple[float, ...] = ()
    prior: float = 0.0

    def weigh(self, features: np.ndarray, blocks: Sequence[int]) -> np.ndarray:
        if not self.weights:
            return features
        scale = np.repeat(np.array(self.weights, features.dtype), blocks)
        return np.ascontiguousarray((features * scale)[:, scale != 0])

    def svc_options(self, width: int) -> dict[str, Any]:
        gamma = self.gamma or 1 / width
        return {"kernel": self.form, "degree": self.degree, "coef0": self.coef0, "gamma": gamma}

    def between(
        self, left: np.ndarray, right: np.ndarray, right_squares: np.ndarray | None = None
    ) -> np.ndarray:
        """The kernel of each weighed row on the left with each on the right."""
        values = left @ right.T
        gamma = self.gamma or 1 / left.shape[1]
        if self.form == "poly":
            base = values * gamma + self.coef0
            values = base.copy()
            for _ in range(self.degree - 1):  # Many times faster than `**`.
                values *= base
        elif self.form == "rbf":
            values *= 2
            values -= squares(left)[:, None]
            values -= squares(right) if right_squares is None else right_squares
            values = np.exp(gamma * values)
        return values


def squares(rows: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->i", rows, rows)


@dataclass(frozen=True)
class Machine:
    """`dual` has a column for each class against the rest, or a single one for two classes."""

    kernel: Kernel
    blocks: tuple[int, ...]
    support: np.ndarray  # Already weighed.
    dual: np.ndarray
    intercept: np.ndarray

    @cached_property
    def _support_squares(self) -> np.ndarray:
        return squares(self.support)

    def similarities(self, features: np.ndarray) -> np.ndarray:
        weighed = self.kernel.weigh(features.astype(self.support.dtype), self.blocks)
        return self.kernel.between(weighed, self.support, self._support_squares)

    def decision(self, features: np.ndarray) -> np.ndarray:
        values = np.empty((len(features), len(self.intercept)))
        for start in range(0, len(features), _BLOCK_ROWS):
            rows = slice(start, start + _BLOCK_ROWS)
            values[rows] = self.similarities(features[rows]) @ self.dual + self.intercept
        return values + self.kernel.prior * features[:, -1:]

    def polynomial(self) -> tuple[float, np.ndarray, np.ndarray]:
        """b, w and W such that the decision value is exactly b + w·x + xᵀWx.

        Σ αᵢ (γ x·xᵢ + c)² = c² Σ αᵢ + 2γc (Σ αᵢ xᵢ)·x + γ² xᵀ (Σ αᵢ xᵢ xᵢᵀ) x.
        """
        kernel, alphas, width = self.kernel, self.dual[:, 0], self.support.shape[1]
        if kernel.form == "rbf" or kernel.degree > 2 or kernel.weights or self.dual.shape[1] > 1:
            raise InputError(
                "weights can be recovered only from a linear or quadratic SVM with two labels. "
                "Use the method linear, quadratic or quadratic-inhomogeneous."
            )
        bias, linear = float(self.intercept[0]), alphas @ self.support
        if kernel.form == "linear":
            return bias, linear, np.zeros((width, width))
        gamma, c = kernel.gamma or 1 / width, kernel.coef0
        products = (self.support.T * alphas) @ self.support
        return bias + c**2 * float(alphas.sum()), 2 * gamma * c * linear, gamma**2 * products


def winners(decisions: np.ndarray) -> np.ndarray:
    """The number of the class that each row of decision values picks."""
    return (
        (decisions[:, 0] > 0).astype(int) if decisions.shape[1] == 1 else decisions.argmax(axis=1)
    )
