"""The aligned system's scores: an RBF kernel over a pair's measures plus weights on its edits."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import NamedTuple

import numpy as np

from entailkit._io.store import Folder
from entailkit._runtime.once import once_property
from entailkit.recognizers.odds import lead, weightiest
from entailkit.recognizers.sentences.base import Stored
from entailkit.recognizers.verdict import Evidence

_EDIT_SHARE = 0.5
_PATH_POINTS = 24


class Features(NamedTuple):
    measures: dict[str, float]
    edits: list[str]


def measure_matrix(rows: Sequence[Features], names: Sequence[str]) -> np.ndarray:
    return np.array([list(map(row.measures.get, names, repeat(0.0))) for row in rows])


def edit_strength(count: int) -> float:
    """The value of each of a pair's edits, so that many edits weigh no more than few."""
    return (_EDIT_SHARE / (count + 2)) ** 0.5


def rbf(left: np.ndarray, right: np.ndarray, gamma: float) -> np.ndarray:
    """exp(−γ·mean((a − b)²)) between rows."""
    gamma /= left.shape[1]
    gram = (2 * gamma * left) @ right.T
    gram -= gamma * np.einsum("ij,ij->i", left, left)[:, None]
    gram -= gamma * np.einsum("ij,ij->i", right, right)
    return np.exp(gram, out=gram)


@dataclass
class Scorer:
    measures: list[str]
    centre: np.ndarray
    scale: np.ndarray
    gamma: float
    support: np.ndarray  # Standardised measures, in half precision.
    weights: np.ndarray
    intercept: np.ndarray
    edits: list[str]
    edit_weights: np.ndarray

    def __post_init__(self) -> None:
        width, classes = len(self.measures), len(self.intercept)
        shapes = [a.shape for a in (self.centre, self.scale, self.support, self.edit_weights)]
        if shapes != [(width,), (width,), (len(self.weights), width), (len(self.edits), classes)]:
            raise ValueError("the arrays do not fit one another")
        self._edit_rows = {edit: row for row, edit in enumerate(self.edits)}

    @once_property
    def _support(self) -> np.ndarray:
        return self.support.astype(np.float64)

    def logits(self, rows: Sequence[Features]) -> np.ndarray:
        logits = rbf(self._standardised(rows), self._support, self.gamma) @ self.weights
        known = self._edit_rows
        found = [
            (number, known[edit], edit_strength(len(row.edits)))
            for number, row in enumerate(rows)
            for edit in row.edits
            if edit in known
        ]
        if found:
            numbers, edits, strengths = map(np.array, zip(*found, strict=True))
            np.add.at(logits, numbers, self.edit_weights[edits] * strengths[:, None])
        return logits + self.intercept

    def evidence(self, row: Features, logits: np.ndarray) -> tuple[Evidence, ...]:
        """Split the winner's lead among the features, by integrated gradients from the mean."""
        contrast, x = lead(logits), self._standardised([row])[0]
        points, widths = np.polynomial.legendre.leggauss(_PATH_POINTS)
        path = (points[:, None] + 1) / 2 * x
        pulls = rbf(path, self._support, self.gamma) * (self.weights @ contrast)
        gradients = (
            2 * self.gamma / len(x) * (pulls @ self._support - pulls.sum(axis=1)[:, None] * path)
        )
        shares = x * (widths / 2 @ gradients)
        parts = [
            (f"{name}: {'high' if value > 0 else 'low'}", share)
            for name, value, share in zip(self.measures, x, shares, strict=True)
        ]
        parts += [
            (
                edit,
                self.edit_weights[self._edit_rows[edit]] @ contrast * edit_strength(len(row.edits)),
            )
            for edit in row.edits
            if edit in self._edit_rows
        ]
        at_mean = rbf(0 * path[:1], self._support, self.gamma)[0] @ self.weights + self.intercept
        parts.append(("the leaning of an average pair", at_mean @ contrast))
        return weightiest(parts, logits @ contrast, "all other features")

    def _standardised(self, rows: Sequence[Features]) -> np.ndarray:
        return (measure_matrix(rows, self.measures) - self.centre) / self.scale

    def stored(self) -> Stored:
        names = ("centre", "scale", "support", "weights", "intercept", "edit_weights")
        arrays = {name: getattr(self, name) for name in names}
        return Stored(
            {"gamma": self.gamma}, arrays, {"measures": self.measures, "edits": self.edits}
        )

    @classmethod
    def from_folder(cls, folder: Folder) -> Scorer:
        folder.require(gamma=int | float)
        return cls(
            folder.document("measures"),
            folder.array("centre"),
            folder.array("scale"),
            float(folder.info["gamma"]),
            folder.array("support"),
            folder.array("weights"),
            folder.array("intercept"),
            folder.document("edits"),
            folder.array("edit_weights"),
        )
