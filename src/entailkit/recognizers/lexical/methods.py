"""The methods by name: which features each reads, and the kernels and values of C that it tries."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf

from entailkit.errors import InputError, excerpt
from entailkit.recognizers.lexical.folds import Holdout
from entailkit.recognizers.lexical.inclusion import MEASURES
from entailkit.recognizers.lexical.machine import Kernel

# The thesis's largest set has 15,992 instances. Their Gram matrix and one slice of it take 3 GB.
MAX_GRAM_ROWS = 16_000
THESIS_TOLERANCE = 1.6


@dataclass(frozen=True)
class Recipe:
    """The search looks at `search_rows` instances at most, and training at `per_pair` of a kind."""

    features: str
    kernels: tuple[Kernel, ...]
    costs: tuple[float, ...]
    tolerance: float = THESIS_TOLERANCE
    search_rows: int = MAX_GRAM_ROWS
    per_pair: int | None = None
    holdout: Holdout = "instances"

    def with_costs(self, costs: Sequence[float] | None) -> Recipe:
        if costs is None:
            return self
        if not len(costs) or not all(0 < cost < inf for cost in costs):
            raise InputError(f"the values of C must be positive numbers, not {list(costs)}.")
        return replace(self, costs=tuple(sorted(set(map(float, costs)))))

    @property
    def middle_cost(self) -> float:
        return self.costs[len(self.costs) // 2]


_LINEAR_COSTS = (0.0001, 0.001, 0.005, 0.01, 0.1, 1.0)
_QUADRATIC_COSTS = (0.0001, 0.001, 0.01, 0.1, 1.0, 10.0, 100.0)
THESIS_SVMS = {
    kernel.name: Recipe("raw", (kernel,), costs)
    for kernel, costs in (
        (Kernel("linear", "linear"), _LINEAR_COSTS),
        (Kernel("quadratic", "poly", 2), _QUADRATIC_COSTS),
        (Kernel("quadratic-inhomogeneous", "poly", 2, 1.0), _QUADRATIC_COSTS),
        (Kernel("cubic", "poly", 3), (1.0,)),
    )
}

# The weights follow the blocks that `features` lists.
DEFAULTS = {
    "words": Recipe(
        "words",
        (
            Kernel("vectors", "rbf", gamma=0.3, weights=(1, 1, 1, 0.3)),
            Kernel("vectors and measures", "rbf", gamma=0.3, weights=(1, 1, 1, 1)),
        ),
        (1.0, 4.0),
        tolerance=0.01,
        search_rows=3000,
    ),
    "quantifiers": Recipe(
        "quantifiers",
        (Kernel("pooled", "rbf", gamma=0.3, weights=(1, 1, 0.3, 0.3)),),
        (0.1, 1.0),
        tolerance=0.01,
        per_pair=20,
        holdout="pairs",
    ),
    "transfer": Recipe(
        "measures", (Kernel("measures", "linear"),), (0.1, 1.0), tolerance=0.01, search_rows=3000
    ),
}

# What a threshold on each score is set to maximise. Frequency has a fixed one.
THRESHOLDS = {"frequency": "zero", "cosine": "accuracy"} | dict.fromkeys(MEASURES, "f1")
SVM_METHODS = (*THESIS_SVMS, "default")
METHODS = (*THRESHOLDS, *SVM_METHODS)


def check_method(method: str, allowed: tuple[str, ...] = METHODS) -> str:
    """The method's name as it is listed, given in any letter case."""
    if method.lower() not in allowed:
        raise InputError(
            f"{excerpt(method)} is not a method here. Choose from {', '.join(allowed)}."
        )
    return method.lower()


def find_recipe(method: str, kind: str) -> Recipe:
    """`kind` is that of the instances, or `transfer` where training and test pairs differ in kind."""
    if check_method(method, SVM_METHODS) == "default":
        return DEFAULTS.get(kind, DEFAULTS["words"])
    return THESIS_SVMS[method.lower()]
