"""Entailment between words and between noun phrases, and the methods that learn it from vectors."""

from .estimators import KernelSVM as KernelSVM
from .estimators import PairClassifier as PairClassifier
from .estimators import ThresholdClassifier as ThresholdClassifier
from .levels import find_level as find_level
from .libsvm import write_libsvm as write_libsvm
from .model import LexicalModel as LexicalModel
from .recognizer import LexicalRecognizer as LexicalRecognizer
from .train_classifier import train_lexical as train_lexical
