"""Entailment between words and between noun phrases, and the methods that learn it from vectors."""

from typing import TYPE_CHECKING

from entailkit._lazy import lazy_exports

if TYPE_CHECKING:
    from entailkit.recognizers.lexical.estimators import (
        KernelSVM,
        PairClassifier,
        ThresholdClassifier,
    )
    from entailkit.recognizers.lexical.libsvm import write_libsvm
    from entailkit.recognizers.lexical.model import LexicalModel
    from entailkit.recognizers.lexical.phrases import find_level
    from entailkit.recognizers.lexical.recognizer import LexicalRecognizer
    from entailkit.recognizers.lexical.train_classifier import train_lexical

__all__ = [
    "KernelSVM",
    "LexicalModel",
    "LexicalRecognizer",
    "PairClassifier",
    "ThresholdClassifier",
    "find_level",
    "train_lexical",
    "write_libsvm",
]

__getattr__ = lazy_exports(
    __name__,
    {
        "estimators": ["KernelSVM", "PairClassifier", "ThresholdClassifier"],
        "libsvm": ["write_libsvm"],
        "model": ["LexicalModel"],
        "phrases": ["find_level"],
        "recognizer": ["LexicalRecognizer"],
        "train_classifier": ["train_lexical"],
    },
)
