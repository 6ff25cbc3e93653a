"""Fitting the gate: logistic regression, drawn toward a prior and not toward zero."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence

import numpy as np
from scipy.optimize import minimize

from entailkit.datasets.pairs import LABELS, NOT_ENTAILMENT
from entailkit.errors import InputError, excerpt
from entailkit.recognizers.odds import softmax
from entailkit.recognizers.sentences.gated import CLASSES, UNRELATED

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
    """The classes that a gold label leaves possible."""
    return [name in (CLASSES[1:] if gold == NOT_ENTAILMENT else [gold]) for name in CLASSES]


def fit_gate(
    rows: Sequence[Mapping[str, float] | None],
    gold: Sequence[str],
    prior: Mapping[str, Sequence[float]],
    cost: float | None = None,
    counts: Sequence[float] | None = None,
    topical: Collection[str] = (),
    spreads: Mapping[str, float] | None = None,
) -> dict[str, list[float]]:
    """The most probable weights of the features in `rows`, where None stands for a proved pair.

    Each weight has a normal prior of variance `cost`, times its entry in `spreads`.
    `counts` say how many pairs each row stands for. `topical` features weigh only on "unrelated".
    """
    open_rows = [(row, label) for row, label in zip(rows, gold, strict=True) if row is not None]
    names = sorted({name for row, _ in open_rows for name in row})
    if not names:
        return {}
    x = np.array([[row.get(name, 0.0) for name in names] for row, _ in open_rows])
    allowed = np.array([_allowed(label) for _, label in open_rows])
    shares = np.array(counts or [1.0] * len(rows))[[row is not None for row in rows], None]
    centre = np.array([prior.get(name, [0.0] * len(CLASSES)) for name in names], float)
    free = np.array([[c == UNRELATED or name not in topical for c in CLASSES] for name in names])
    variance = (cost or _DEFAULT_COST) * np.array([[(spreads or {}).get(n, 1)] for n in names])

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        shift = flat.reshape(centre.shape)
        odds = softmax(x @ (centre + shift)) + 1e-300
        right = (odds * allowed).sum(axis=1, keepdims=True)
        gradient = x.T @ (shares * (odds - odds * allowed / right)) + shift / variance
        penalty = (shift**2 / (2 * variance)).sum()
        return penalty - (shares * np.log(right)).sum(), (gradient * free).ravel()

    best = minimize(loss, np.zeros(centre.size), jac=True, method="L-BFGS-B")
    weights = (centre + best.x.reshape(centre.shape)).round(_DIGITS)
    return dict(zip(names, weights.tolist(), strict=True))
