"""The experiments of Gutierrez Vasques (2012), with results as plain JSON values."""

from typing import TYPE_CHECKING

from entailkit._lazy import lazy_exports

if TYPE_CHECKING:
    from entailkit.evaluation.thesis.experiments import run_experiment
    from entailkit.evaluation.thesis.weights import recover_weights

__all__ = ["recover_weights", "run_experiment"]

__getattr__ = lazy_exports(
    __name__, {"experiments": ["run_experiment"], "weights": ["recover_weights"]}
)
