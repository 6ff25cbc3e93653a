"""Decide whether one word, phrase or sentence entails another, and see why."""

from typing import TYPE_CHECKING

from entailkit._lazy import lazy_exports
from entailkit._version import __version__
from entailkit.errors import EntailkitError

if TYPE_CHECKING:
    from entailkit.datasets.pairs import Pair
    from entailkit.datasets.reader import read_labelled, read_pairs
    from entailkit.evaluation.comparison import Comparison, compare
    from entailkit.evaluation.scoring import Evaluation, evaluate
    from entailkit.recognizers.api import check, predict
    from entailkit.recognizers.model import Model, load_model
    from entailkit.recognizers.sentences.options import TrainingOptions
    from entailkit.recognizers.streaming import Prediction
    from entailkit.recognizers.training import train
    from entailkit.recognizers.verdict import Explanation, Verdict

__all__ = [
    "Comparison",
    "EntailkitError",
    "Evaluation",
    "Explanation",
    "Model",
    "Pair",
    "Prediction",
    "TrainingOptions",
    "Verdict",
    "__version__",
    "check",
    "compare",
    "evaluate",
    "load_model",
    "predict",
    "read_labelled",
    "read_pairs",
    "train",
]

__getattr__ = lazy_exports(
    __name__,
    {
        "datasets.pairs": ["Pair"],
        "datasets.reader": ["read_labelled", "read_pairs"],
        "evaluation.comparison": ["Comparison", "compare"],
        "evaluation.scoring": ["Evaluation", "evaluate"],
        "recognizers.api": ["check", "predict"],
        "recognizers.model": ["Model", "load_model"],
        "recognizers.sentences.options": ["TrainingOptions"],
        "recognizers.streaming": ["Prediction"],
        "recognizers.training": ["train"],
        "recognizers.verdict": ["Explanation", "Verdict"],
    },
)
