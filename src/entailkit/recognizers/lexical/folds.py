"""Ways to hold instances out. The same ones make outer folds and, inside those, inner ones."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

# What a fold holds out: instances, pairs of keys, or keys. A key is a word or a quantifier.
Holdout: TypeAlias = Literal["instances", "pairs", "each-key", "disjoint-keys"]
Keys: TypeAlias = Sequence[tuple[str, str]]


class Fold(NamedTuple):
    name: str
    train: np.ndarray
    test: np.ndarray


def stratified_folds(labels: np.ndarray, count: int, seed: int) -> list[Fold]:
    """Random folds with each label's share kept. Unlike scikit-learn's, a label may be rare."""
    order = np.random.default_rng(seed).permutation(len(labels))
    order = order[np.argsort(labels[order], kind="stable")]
    part = np.empty(len(labels), int)
    part[order] = np.arange(len(labels)) % count
    return [_fold(str(number + 1), part != number, part == number) for number in range(count)]


def pair_folds(keys: Keys) -> list[Fold]:
    """Each distinct pair of keys is held out in turn."""
    names, numbers = _numbered(keys)
    return [_fold(" / ".join(pair), numbers != n, numbers == n) for n, pair in enumerate(names)]


def key_folds(keys: Keys) -> list[Fold]:
    """Each key is held out in turn, so that an instance is tested once for each of its two."""
    names, numbers = _numbered([key for pair in keys for key in pair])
    held = ((numbers.reshape(-1, 2) == number).any(axis=1) for number in range(len(names)))
    return [_fold(name, ~test, test) for name, test in zip(names, held, strict=True)]


def disjoint_folds(keys: Keys, groups: int, seed: int) -> list[Fold]:
    """Folds whose training and test parts share no key, and which test each instance once.

    The keys are dealt into groups. A fold tests the pairs between two groups, and trains on
    the pairs that touch neither. Five groups give ten folds.
    """
    names, numbers = _numbered([key for pair in keys for key in pair])
    dealt = (np.random.default_rng(seed).permutation(len(names)) % groups)[numbers].reshape(-1, 2)
    # A pair within one group is tested together with the next group.
    dealt_apart = np.where(dealt[:, :1] == dealt[:, 1:], (dealt + np.array([0, 1])) % groups, dealt)
    return [
        _fold(
            f"{first + 1}+{second + 1}",
            np.isin(dealt, (first, second)).sum(axis=1) == 0,
            np.isin(dealt_apart, (first, second)).sum(axis=1) == 2,
        )
        for first in range(groups)
        for second in range(first + 1, groups)
    ]


def make_folds(
    holdout: Holdout, labels: np.ndarray, keys: Keys, count: int, seed: int
) -> list[Fold]:
    """The folds that test something. Only those of `instances` number `count`."""
    if holdout == "instances":
        folds = stratified_folds(labels, count, seed)
    elif holdout == "disjoint-keys":
        folds = disjoint_folds(keys, 5, seed)
    else:
        folds = pair_folds(keys) if holdout == "pairs" else key_folds(keys)
    return [fold for fold in folds if len(fold.test)]


def _fold(name: str, train: np.ndarray, test: np.ndarray) -> Fold:
    return Fold(name, np.flatnonzero(train), np.flatnonzero(test))


def _numbered(items: Sequence[Hashable]) -> tuple[list, np.ndarray]:
    numbers: dict[Hashable, int] = {}
    listed = [numbers.setdefault(item, len(numbers)) for item in items]
    return list(numbers), np.array(listed, int)
