"""What a linear or quadratic SVM has learned (section 5.1): its weights, ranked and named."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from entailkit._io.files import StrPath
from entailkit.datasets.pairs import Pair
from entailkit.evaluation.thesis.sets import Sets
from entailkit.recognizers.lexical.estimators import KernelSVM
from entailkit.recognizers.lexical.features import Featurizer
from entailkit.recognizers.lexical.methods import check_method
from entailkit.recognizers.lexical.model import open_space
from entailkit.space import Space

_METHODS = ("linear", "quadratic", "quadratic-inhomogeneous")
_SIDES = ("premise", "hypothesis")
_WORDS = 5


def name_dimension(space: Space, dimension: int) -> dict[str, list[str]]:
    """The context words at each end of a dimension, or its rows where the space has no contexts."""
    if space.components is not None:
        names, values = space.columns, space.components[dimension]
    else:
        names = [row for row in space.rows if not space.kind(row).endswith("-noun")]
        values = space.vectors(names)[:, dimension]
    order = np.argsort(-values, kind="stable")
    return {
        "high": [names[at] for at in order[:_WORDS] if values[at] > 0],
        "low": [names[at] for at in order[::-1][:_WORDS] if values[at] < 0],
    }


def recover_weights(
    name: str = "quantifiers",
    *,
    space: Space | StrPath | None = None,
    pairs: Iterable[Pair] | None = None,
    method: str = "quadratic",
    costs: Sequence[float] | None = None,
    top: int = 10,
    sample: int | None = None,
    seed: int = 0,
) -> dict[str, Any]:
    """Train on all of the set nouns, an or quantifiers, and rank dimensions and their products.

    The decision value is b + w·x + xᵀWx. A term's `influence` is its standard deviation over the
    instances, and a dimension's that of its share, xᵢ (wᵢ + (Wx)ᵢ). Weights alone would mislead,
    since dimensions differ in scale. `error` is the largest gap to the SVM's own decision values.
    """
    svm = KernelSVM(check_method(method, _METHODS), costs=costs, seed=seed)
    opened = open_space(space)
    instances = Sets(opened, {} if pairs is None else {name: pairs}, sample, seed)[name]
    x = Featurizer(opened).build("raw", instances.terms).matrix.astype(np.float64)
    bias, linear, quadratic = svm.fit(x, instances.entails()).weights()
    shares = x * (linear + x @ quadratic)
    influence = shares.std(axis=0)
    # Off the diagonal, each product stands in the matrix twice.
    products = np.triu(quadratic) + np.triu(quadratic, 1)
    variances = (x**2).T @ x**2 / len(x) - (x.T @ x / len(x)) ** 2
    strengths = np.abs(products) * np.sqrt(np.maximum(variances, 0))
    strongest = np.unravel_index(np.argsort(-strengths, None, kind="stable")[:top], strengths.shape)

    def describe(feature: int) -> dict[str, Any]:
        side, dimension = divmod(int(feature), opened.dimensions)
        return {"side": _SIDES[side], "dimension": dimension + 1} | name_dimension(
            opened, dimension
        )

    return {
        "set": name,
        "method": svm.method,
        "C": svm.cost_,
        "converged": svm.converged_,
        "coverage": instances.coverage(),
        "named_by": "rows" if opened.components is None else "contexts",
        "error": float(np.abs(bias + shares.sum(axis=1) - svm.decision_function(x)).max()),
        "bias": bias,
        "dimensions": [
            describe(at) | {"weight": float(linear[at]), "influence": float(influence[at])}
            for at in np.argsort(-influence, kind="stable")[:top]
        ],
        "interactions": [
            {"first": describe(i), "second": describe(j)}
            | {"weight": float(products[i, j]), "influence": float(strengths[i, j])}
            for i, j in zip(*strongest, strict=True)
            if strengths[i, j] > 0
        ],
    }
