"""What all kernels share: Gram matrices by blocks, normalising, and scikit-learn's protocols."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted
from threadpoolctl import ThreadpoolController

from entailkit._runtime.compiled import on_every_core
from entailkit.errors import InputError, LimitError

# Finding the loaded libraries takes as long as a small Gram matrix.
_thread_pools = cache(ThreadpoolController)


@dataclass
class Encoded:
    """Items in one kernel's own form. Encode once to use the same items in many calls."""

    parts: list[Any]
    size: int
    lengths: dict[int, np.ndarray] = field(default_factory=dict)

    def __len__(self) -> int:
        return self.size


def as_list(items: Iterable[Any]) -> list[Any]:
    # Iterating over a data frame would give its column names.
    return list(items.to_numpy() if hasattr(items, "to_numpy") else items)


def check_decay(decay: float) -> float:
    if not 0 < decay <= 1:
        raise InputError(f"λ is {decay}. Give a decay above 0 and at most 1, such as 0.4.")
    return float(decay)


class Kernel(TransformerMixin, BaseEstimator):
    """`kernel(X, Y)` is the Gram matrix, so `SVC(kernel=kernel)` works as it is.

    As a transformer it gives the Gram matrix against the fitted items, for a pipeline that ends
    in `SVC(kernel="precomputed")`. Kernels over the same items combine with `+` and `*`.
    """

    def encode(self, items: Iterable[Any]) -> Encoded:
        raise NotImplementedError

    def _gram(self, left: Encoded, right: Encoded) -> np.ndarray:
        raise NotImplementedError

    def __call__(
        self, X: Iterable[Any] | Encoded, Y: Iterable[Any] | Encoded | None = None
    ) -> np.ndarray:
        left = X if isinstance(X, Encoded) else self.encode(X)
        if Y is None or Y is X:
            return self._gram(left, left)
        return self._gram(left, Y if isinstance(Y, Encoded) else self.encode(Y))

    def fit(self, X: Iterable[Any], y: object = None) -> Self:
        self.fitted_ = self.encode(X)
        return self

    def transform(self, X: Iterable[Any]) -> np.ndarray:
        check_is_fitted(self)
        return self(X, self.fitted_)

    def fit_transform(self, X: Iterable[Any], y: object = None) -> np.ndarray:
        return self(self.fit(X).fitted_)

    def __add__(self, other: Kernel) -> Kernel:
        return KernelSum(self, other)

    def __mul__(self, other: Kernel) -> Kernel:
        return KernelProduct(self, other)


class KernelSum(Kernel):
    _combine: np.ufunc = np.add

    def __init__(self, first: Kernel, second: Kernel) -> None:
        self.first, self.second = first, second

    def encode(self, items: Iterable[Any]) -> Encoded:
        items = as_list(items)
        return Encoded([self.first.encode(items), self.second.encode(items)], len(items))

    def _gram(self, left: Encoded, right: Encoded) -> np.ndarray:
        gram = self.first(left.parts[0], right.parts[0])
        return self._combine(gram, self.second(left.parts[1], right.parts[1]), out=gram)


class KernelProduct(KernelSum):
    _combine = np.multiply


class BlockKernel(Kernel):
    """A kernel whose encoded parts are blocks of items, each pair of blocks being one task."""

    normalize: bool

    def _block(self, left: Any, right: Any) -> np.ndarray:
        raise NotImplementedError

    def lengths(self, encoded: Encoded) -> np.ndarray:
        """√K(x, x) of each item before normalising, and 1 where that is 0."""
        missing = [n for n in range(len(encoded.parts)) if n not in encoded.lengths]
        on_every_core(lambda number: self._measure(encoded, number), missing, "Norms")
        return np.concatenate([[], *(encoded.lengths[n] for n in range(len(encoded.parts)))])

    def _own_block(self, encoded: Encoded, number: int) -> np.ndarray:
        block = self._block(encoded.parts[number], encoded.parts[number])
        squares = block.diagonal()
        if not np.isfinite(squares).all():
            raise LimitError("a tree is so large that its kernel overflows. Split it, or lower λ.")
        encoded.lengths[number] = np.sqrt(np.where(squares > 0, squares, 1))
        return block

    def _measure(self, encoded: Encoded, number: int) -> None:
        self._own_block(encoded, number)

    def _gram(self, left: Encoded, right: Encoded) -> np.ndarray:
        with _thread_pools().limit(limits=1):  # The blocks already take every core.
            return self._gram_by_blocks(left, right)

    def _gram_by_blocks(self, left: Encoded, right: Encoded) -> np.ndarray:
        gram = np.empty((len(left), len(right)))
        tops, sides = ([0, *accumulate(map(len, side.parts))] for side in (left, right))
        symmetric = left is right

        def fill(task: tuple[int, int]) -> None:
            i, j = task
            rows, columns = slice(*tops[i : i + 2]), slice(*sides[j : j + 2])
            own = symmetric and i == j
            block = self._own_block(left, i) if own else self._block(left.parts[i], right.parts[j])
            if self.normalize:
                block *= (1 / left.lengths[i])[:, None]
                block *= 1 / right.lengths[j]
            gram[rows, columns] = block
            if symmetric and not own:
                gram[columns, rows] = block.T

        tasks: Sequence[tuple[int, int]] = list(np.ndindex(len(left.parts), len(right.parts)))
        if symmetric:
            on_every_core(fill, [(i, j) for i, j in tasks if i == j], "Kernel")
            tasks = [(i, j) for i, j in tasks if i < j]
        elif self.normalize:
            self.lengths(left), self.lengths(right)
        on_every_core(fill, tasks, "Kernel")
        return gram
