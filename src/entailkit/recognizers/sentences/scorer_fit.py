"""Training the aligned system's scorer."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from scipy import sparse

from entailkit._runtime.progress import progress
from entailkit.recognizers.sentences import kernel_machines
from entailkit.recognizers.sentences.options import TrainingOptions
from entailkit.recognizers.sentences.scorer import (
    Features,
    Scorer,
    edit_strength,
    measure_matrix,
    rbf,
)

_GAMMAS = (0.15, 0.3, 0.6)
_DEFAULT_COST = 3.0
# Keeps a measure that is nearly always the same from being blown up.
_SCALE_FLOOR = 0.05
_NEGLIGIBLE_WEIGHT = 0.05
# An RBF this wide has few directions that matter.
_MAX_LANDMARKS = 1000
_BLOCK = 2000


def _edit_matrix(rows: Sequence[Features]) -> tuple[list[str], sparse.csr_array]:
    numbers: dict[str, int] = {}
    columns = [numbers.setdefault(edit, len(numbers)) for row in rows for edit in row.edits]
    counts = [len(row.edits) for row in rows]
    values = np.repeat([edit_strength(count) for count in counts], counts)
    places = np.array(columns, np.int32), np.cumsum([0, *counts], dtype=np.int32)
    return list(numbers), sparse.csr_array((values, *places), (len(rows), len(numbers)))


def fit_scorer(
    rows: Sequence[Features],
    y: np.ndarray,
    options: TrainingOptions,
    *,
    emphasis: Mapping[str, float] | None = None,
    calibrate_on: np.ndarray | None = None,
) -> tuple[Scorer, TrainingOptions]:
    """The scorer, and the options as used.

    `emphasis` stretches the named measures, so that they count for more in the kernel.
    """
    measures = list(dict.fromkeys(name for row in rows for name in row.measures))
    values = measure_matrix(rows, measures)
    stretch = np.array([(emphasis or {}).get(name, 1.0) for name in measures])
    centre, scale = values.mean(axis=0), (values.std(axis=0) + _SCALE_FLOOR) / stretch
    # Rounded before training, so that the stored half-precision model is the trained one.
    points = ((values - centre) / scale).astype(np.float16).astype(np.float64)
    edits, matrix = _edit_matrix(rows)

    def gram_of(candidate: TrainingOptions, chosen: np.ndarray) -> np.ndarray:
        gram, part = rbf(points[chosen], points[chosen], candidate.gamma), matrix[chosen]
        for start in range(0, len(chosen), _BLOCK):
            gram[start : start + _BLOCK] += (part[start : start + _BLOCK] @ part.T).toarray()
        return gram

    if options.tune:
        options = kernel_machines.tune(
            [replace(options, gamma=gamma) for gamma in _GAMMAS], gram_of, y
        )
    C = options.C or _DEFAULT_COST
    if options.solver == "exact":
        gram = gram_of(options, np.arange(len(y)))
        fit = kernel_machines.fit_exact(gram, y, C, options.seed, calibrate_on)
        edit_weights = matrix[fit.support].T @ fit.weights
    else:
        landmarks = kernel_machines.sample(y, min(options.landmarks, _MAX_LANDMARKS), options.seed)
        anchors, starts = points[landmarks], range(0, len(y), _BLOCK)
        blocks = (
            rbf(points[start : start + _BLOCK], anchors, options.gamma)
            for start in progress(starts, "Features", len(starts), "blocks")
        )
        own = rbf(anchors, anchors, options.gamma)
        fit, edit_weights = kernel_machines.fit_linear(landmarks, blocks, own, y, C, matrix)
    kept = np.flatnonzero(np.ptp(edit_weights, axis=1) > _NEGLIGIBLE_WEIGHT)
    # In the alphabet's order, which says nothing of the sentences that they came from.
    order = sorted(kept, key=edits.__getitem__)
    scorer = Scorer(
        measures,
        centre,
        scale,
        options.gamma,
        points[fit.support].astype(np.float16),
        fit.weights,
        fit.intercept,
        [edits[column] for column in order],
        edit_weights[order].astype(np.float16),
    )
    return scorer, replace(options, C=C)
