"""Choose a kernel and C by cross-validation, on Gram matrices that are computed once and sliced."""

from __future__ import annotations

import threading
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from sklearn import config_context
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import SVC

from entailkit.recognizers.lexical.folds import Fold
from entailkit.recognizers.lexical.methods import MAX_GRAM_ROWS, Recipe
from entailkit.recognizers.lexical.pair_svm import Kernel, Machine, squares, winners

_CACHED_BYTES = 300 * 2**20
_BLOCK_ROWS = 256
# Filling LIBSVM's own cache with a second copy of the matrix would double the time of a fit.
_PRECOMPUTED = {"kernel": "precomputed", "cache_size": 4}


def iteration_cap(instances: int) -> int:
    """The thesis's linear SVM did not converge at large C either. Fits that stop are counted."""
    return max(5000, 2 * instances)


class Gram:
    """Kernel values in 32 bits and their diagonal in 64, which is just how LIBSVM holds them."""

    def __init__(self, kernel: Kernel, weighed: np.ndarray) -> None:
        rows = weighed.astype(np.float64)
        norms = squares(rows)
        self.values = np.empty((len(rows), len(rows)), np.float32)
        self.diagonal = np.empty(len(rows))
        for start in range(0, len(rows), _BLOCK_ROWS):
            block = slice(start, start + _BLOCK_ROWS)
            upper = kernel.between(rows[block], rows[start:], norms[start:])
            self.values[block, start:], self.values[start:, block] = upper, upper.T
            self.diagonal[block] = upper.diagonal()

    def square(self, rows: np.ndarray) -> np.ndarray:
        square = np.empty((len(rows), len(rows)))
        for position, row in enumerate(rows):
            square[position] = self.values[row].take(rows)
        np.fill_diagonal(square, self.diagonal[rows])
        return square


class Grams:
    """The Gram matrices of one feature matrix, kept for the next fold while memory allows."""

    def __init__(self, features: np.ndarray, blocks: Sequence[int] = ()) -> None:
        self.features, self.blocks = features, tuple(blocks)
        self._kept: dict[Kernel, Gram] = {}
        self._lock = threading.Lock()

    def weighed(self, kernel: Kernel, rows: np.ndarray | slice) -> np.ndarray:
        return kernel.weigh(self.features[rows], self.blocks)

    def over(self, kernel: Kernel, rows: np.ndarray) -> tuple[Gram, np.ndarray]:
        """A Gram matrix that has these rows, and their positions in it."""
        size = len(self.features)
        if size > min(MAX_GRAM_ROWS, 3 * len(rows)):
            return Gram(kernel, self.weighed(kernel, rows)), np.arange(len(rows))
        with self._lock:
            if kernel not in self._kept:
                if 4 * size**2 * (len(self._kept) + 1) > _CACHED_BYTES and self._kept:
                    self._kept.popitem()
                self._kept[kernel] = Gram(kernel, self.weighed(kernel, slice(None)))
            return self._kept[kernel], rows


class Solution(NamedTuple):
    dual: np.ndarray
    intercept: np.ndarray
    capped: bool


def solve(
    inputs: np.ndarray, y: np.ndarray, classes: int, cost: float, tolerance: float, **kernel: Any
) -> Solution:
    """Call LIBSVM for each class against the rest, on a Gram matrix unless `kernel` says else."""
    targets = [1] if classes == 2 else range(classes)
    dual, intercept, capped = np.zeros((len(y), len(targets))), np.zeros(len(targets)), False
    cap = iteration_cap(len(y))
    for column, target in enumerate(targets):
        if (chosen := y == target).all() or not chosen.any():
            intercept[column] = 1 if chosen.any() else -1
            continue
        svc = SVC(C=cost, tol=tolerance, max_iter=cap, random_state=0, **(kernel or _PRECOMPUTED))
        unchecked = config_context(assume_finite=True, skip_parameter_validation=True)
        with warnings.catch_warnings(), unchecked:
            warnings.simplefilter("ignore", ConvergenceWarning)
            svc.fit(inputs, chosen)
        dual[svc.support_, column], intercept[column] = svc.dual_coef_[0], svc.intercept_[0]
        capped |= bool(svc.fit_status_)
    return Solution(dual, intercept, capped)


@dataclass(frozen=True)
class Trial:
    """One kernel and C on the inner folds. `decisions` are those for the rows `tested`."""

    kernel: Kernel
    cost: float
    accuracy: float | None
    capped: int
    tested: np.ndarray
    decisions: np.ndarray

    def to_dict(self) -> dict[str, Any]:
        scores = {"accuracy": self.accuracy, "capped": self.capped}
        return {"variant": self.kernel.name, "C": self.cost} | scores


@dataclass(frozen=True)
class Training:
    machine: Machine
    support_rows: np.ndarray
    chosen: Trial
    trials: list[Trial]
    capped: bool


def _try_costs(
    grams: Grams, kernel: Kernel, recipe: Recipe, y: np.ndarray, folds: Sequence[Fold]
) -> list[Trial]:
    rows = np.unique(np.concatenate([part for fold in folds for part in (fold.train, fold.test)]))
    gram, positions = grams.over(kernel, rows)
    decisions: list[list[np.ndarray]] = [[] for _ in recipe.costs]
    capped = np.zeros(len(recipe.costs), int)
    for fold in folds:
        train, test = (positions[np.searchsorted(rows, part)] for part in (fold.train, fold.test))
        square = gram.square(train)
        solutions = [
            solve(square, y[fold.train], y.max() + 1, c, recipe.tolerance) for c in recipe.costs
        ]
        del square
        prior = kernel.prior * grams.features[fold.test, -1:]
        across = gram.values[test].take(train, axis=1).astype(np.float64)
        for number, solution in enumerate(solutions):
            decisions[number].append(across @ solution.dual + solution.intercept + prior)
            capped[number] += solution.capped
    tested = np.concatenate([fold.test for fold in folds])
    return [
        Trial(
            kernel, cost, float(np.mean(winners(values) == y[tested])), int(stops), tested, values
        )
        for cost, values, stops in zip(recipe.costs, map(np.vstack, decisions), capped, strict=True)
    ]


def _thinned(folds: Sequence[Fold], rows: np.ndarray, size: int, seed: int) -> list[Fold]:
    kept = np.random.default_rng(seed).permutation(rows)[:size]
    folds = [
        Fold(f.name, *(part[np.isin(part, kept)] for part in (f.train, f.test))) for f in folds
    ]
    return [fold for fold in folds if len(fold.train) and len(fold.test)]


def train_machine(
    grams: Grams,
    y: np.ndarray,
    rows: np.ndarray,
    folds: Sequence[Fold],
    recipe: Recipe,
    seed: int = 0,
) -> Training:
    """Search on `folds`, which lie within `rows`, then fit the winner on all of `rows`.

    `y` numbers the classes from 0. Among equals the earlier kernel and the smaller C win.
    """
    classes = int(y.max()) + 1
    trials = []
    if folds := _thinned(folds, rows, recipe.search_rows, seed):
        trials = [
            t for kernel in recipe.kernels for t in _try_costs(grams, kernel, recipe, y, folds)
        ]
    untried = Trial(recipe.kernels[0], recipe.middle_cost, None, 0, rows[:0], np.empty((0, 0)))
    chosen = max(trials, key=lambda trial: trial.accuracy or 0, default=untried)
    kernel = chosen.kernel
    if len(rows) <= MAX_GRAM_ROWS:
        gram, positions = grams.over(kernel, rows)
        inputs, options = gram.square(positions), {}
    else:
        inputs = grams.weighed(kernel, rows)
        options = kernel.svc_options(inputs.shape[1])
    dual, intercept, capped = solve(
        inputs, y[rows], classes, chosen.cost, recipe.tolerance, **options
    )
    used = dual.any(axis=1)
    support = grams.weighed(kernel, rows[used]).astype(np.float64)
    machine = Machine(kernel, grams.blocks, support, dual[used], intercept)
    return Training(machine, rows[used], chosen, trials, capped)
