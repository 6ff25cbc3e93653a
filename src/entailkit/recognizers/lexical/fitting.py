"""Train one recipe on some rows of a feature matrix, making every choice within those rows."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from entailkit.recognizers.lexical.folds import Fold, Holdout, Keys, make_folds
from entailkit.recognizers.lexical.methods import Recipe
from entailkit.recognizers.lexical.search import Grams, Training, train_machine

INNER_FOLDS = 5


def _sample_each_pair(rows: np.ndarray, keys: Keys, size: int, seed: int) -> np.ndarray:
    by_pair: dict[tuple[str, str], list[int]] = {}
    for row in np.random.default_rng(seed).permutation(rows):
        by_pair.setdefault(keys[row], []).append(row)
    return np.sort([row for listed in by_pair.values() for row in listed[:size]])


def _with_fitted_prior(recipe: Recipe, feature: np.ndarray, y: np.ndarray) -> Recipe:
    """Weigh the prior by the least-squares slope of the labels, as ±1, on its feature."""
    if not any(kernel.prior for kernel in recipe.kernels):
        return recipe
    spread = float(feature @ feature)
    slope = float(feature @ (2 * y - 1)) / spread if spread and y.max() <= 1 else 0.0
    return replace(recipe, kernels=tuple(replace(k, prior=slope) for k in recipe.kernels))


def fit_recipe(
    grams: Grams,
    y: np.ndarray,
    rows: np.ndarray,
    recipe: Recipe,
    *,
    keys: Keys = (),
    holdout: Holdout = "instances",
    calibrate: bool = False,
    seed: int = 0,
) -> Training:
    """`holdout` says what the inner folds keep apart. With nothing to choose they are skipped,
    unless their decision values are needed to `calibrate`."""
    if recipe.per_pair and keys:
        rows = _sample_each_pair(rows, keys, recipe.per_pair, seed)
    recipe = _with_fitted_prior(recipe, grams.features[rows, -1], y[rows])
    folds: list[Fold] = []
    if calibrate or len(recipe.kernels) * len(recipe.costs) > 1:
        inner_keys = [keys[row] for row in rows] if keys else ()
        inner = make_folds(holdout if keys else "instances", y[rows], inner_keys, INNER_FOLDS, seed)
        folds = [Fold(fold.name, rows[fold.train], rows[fold.test]) for fold in inner]
    return train_machine(grams, y, rows, folds, recipe, seed)


def best_threshold(scores: np.ndarray, entails: np.ndarray, criterion: str) -> float:
    """The t for which "score > t" has the best `f1` or `accuracy`. For `zero` it is 0."""
    if criterion == "zero":
        return 0.0
    values, positions = np.unique(scores.astype(np.float64), return_inverse=True)
    # How many score at least each value, and then how many score above them all.
    hits, accepted = (
        np.append(np.cumsum(np.bincount(positions, weights)[::-1])[::-1], 0)
        for weights in (entails.astype(float), None)
    )
    quality = hits / np.maximum(accepted + hits[0], 1) if criterion == "f1" else 2 * hits - accepted
    cuts = np.concatenate([values[:1] - 1, (values[:-1] + values[1:]) / 2, values[-1:] + 1])
    return float(cuts[quality.argmax()])
