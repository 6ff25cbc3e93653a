"""Fitting the gate: logistic regression, drawn toward a prior and not toward zero."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence

import numpy as np
from scipy.optimize import minimize

from entailkit.datasets.pairs import ENTAILMENT, LABELS, NOT_ENTAILMENT
from entailkit.errors import InputError, excerpt
from entailkit.recognizers.odds import softmax

_DEFAULT_COST = 0.5
_DIGITS = 4


def check_labels(labels: Collection[str]) -> None:
    for label in labels:
        if label not in (*LABELS, NOT_ENTAILMENT):
            raise InputError(
                f"this system knows only {', '.join(LABELS)}, and the set has {excerpt(label)}. "
                "Rename the labels with --labels, or use --system hybrid, which learns any."
            )


def _allowed(gold: str) -> list[bool]:
    return [label == gold or (gold == NOT_ENTAILMENT and label != ENTAILMENT) for label in LABELS]


def fit_gate(
    rows: Sequence[Mapping[str, float] | None],
    gold: Sequence[str],
    prior: Mapping[str, Sequence[float]],
    cost: float | None = None,
    counts: Sequence[float] | None = None,
) -> dict[str, list[float]]:
    """The most probable weights of the features in `rows`, where None stands for a proved pair.

    Each weight has a normal prior of variance `cost`. "Not entailed" fits either other label.
    `counts` say how many pairs each row stands for.
    """
    open_rows = [(row, label) for row, label in zip(rows, gold, strict=True) if row is not None]
    names = sorted({name for row, _ in open_rows for name in row})
    if not names:
        return {}
    x = np.array([[row.get(name, 0.0) for name in names] for row, _ in open_rows])
    allowed = np.array([_allowed(label) for _, label in open_rows])
    shares = np.array(counts or [1.0] * len(rows))[[row is not None for row in rows], None]
    centre = np.array([prior.get(name, (0.0, 0.0, 0.0)) for name in names], float)
    variance = cost or _DEFAULT_COST

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        shift = flat.reshape(centre.shape)
        odds = softmax(x @ (centre + shift)) + 1e-300
        right = (odds * allowed).sum(axis=1, keepdims=True)
        gradient = x.T @ (shares * (odds - odds * allowed / right)) + shift / variance
        return -(shares * np.log(right)).sum() + flat @ flat / (2 * variance), gradient.ravel()

    best = minimize(loss, np.zeros(centre.size), jac=True, method="L-BFGS-B")
    weights = (centre + best.x.reshape(centre.shape)).round(_DIGITS)
    return dict(zip(names, weights.tolist(), strict=True))
