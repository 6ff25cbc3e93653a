"""Every method as a scikit-learn estimator: on pairs of texts, or on features of your own."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from entailkit.datasets.pairs import ENTAILMENT
from entailkit.errors import InputError, UnknownWordError, excerpt
from entailkit.recognizers.lexical.features import Features, Featurizer
from entailkit.recognizers.lexical.fitting import best_threshold, fit_recipe
from entailkit.recognizers.lexical.folds import Keys
from entailkit.recognizers.lexical.instances import TermPair, find_terms, keys_of, kind_of
from entailkit.recognizers.lexical.methods import THRESHOLDS, check_method, find_recipe
from entailkit.recognizers.lexical.pair_svm import winners
from entailkit.recognizers.lexical.search import Grams
from entailkit.space import Space


def _numbered_classes(y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    check_classification_targets(y)
    classes, numbers = np.unique(y, return_inverse=True)
    if len(classes) < 2:
        raise InputError("the labels are all of one class. Give examples of at least two.")
    return classes, numbers


class ThresholdClassifier(ClassifierMixin, BaseEstimator):
    """Says "entails" where the first column is above a threshold that maximises `criterion`.

    `criterion` is f1, accuracy, or zero for a threshold of 0. The entailing class is the one
    called "entailment", or else the greater of the two.
    """

    def __init__(self, *, criterion: str = "f1") -> None:
        self.criterion = criterion

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        if self.criterion not in THRESHOLDS.values():
            raise InputError(f"the criterion is f1, accuracy or zero, not {self.criterion!r}.")
        scores, labels = validate_data(self, X, y)
        self.classes_, numbers = _numbered_classes(labels)
        if len(self.classes_) > 2:
            raise InputError("Only binary classification is supported. Use an SVM for more labels.")
        self._positive = 0 if self.classes_[0] == ENTAILMENT else 1
        self.threshold_ = best_threshold(scores[:, 0], numbers == self._positive, self.criterion)
        return self

    def _margins(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        return validate_data(self, X, reset=False, dtype=np.float64)[:, 0] - self.threshold_

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        """Positive for `classes_[1]`, as everywhere in scikit-learn."""
        return self._margins(X) * (1 if self._positive else -1)

    def predict(self, X: ArrayLike) -> np.ndarray:
        numbers = np.where(self._margins(X) > 0, self._positive, 1 - self._positive)
        return self.classes_[numbers]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class, tags.classifier_tags.poor_score = False, True
        return tags


class KernelSVM(ClassifierMixin, BaseEstimator):
    """An SVM that chooses C by 5-fold search on one Gram matrix.

    `method` is linear, quadratic, quadratic-inhomogeneous or cubic, each with the thesis's γ,
    tolerance and values of C unless `costs` lists others, or else default.
    """

    def __init__(
        self, method: str = "quadratic", *, costs: Sequence[float] | None = None, seed: int = 0
    ) -> None:
        self.method, self.costs, self.seed = method, costs, seed

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        matrix, labels = validate_data(self, X, y, dtype=np.float64)
        return self._fit(Features(matrix, ()), labels, "words", ())

    def _fit(self, features: Features, labels: np.ndarray, kind: str, keys: Keys) -> Self:
        self.classes_, numbers = _numbered_classes(labels)
        recipe = find_recipe(self.method, kind).with_costs(self.costs)
        if not features.blocks:  # Nothing is known of these columns, so they weigh the same.
            kernels = {replace(k, name=k.form, weights=()): None for k in recipe.kernels}
            recipe = replace(recipe, kernels=tuple(kernels))
        rows = np.arange(len(numbers))
        training = fit_recipe(
            Grams(*features),
            numbers,
            rows,
            recipe,
            keys=keys,
            holdout=recipe.holdout,
            seed=self.seed,
        )
        self.n_features_in_ = features.matrix.shape[1]
        self._machine = training.machine
        self.cost_, self.variant_ = training.chosen.cost, training.chosen.kernel.name
        self.converged_ = not training.capped
        self.search_ = [trial.to_dict() for trial in training.trials]
        return self

    def _decisions(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        return self._machine.decision(validate_data(self, X, reset=False, dtype=np.float64))

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        decisions = self._decisions(X)
        return decisions[:, 0] if decisions.shape[1] == 1 else decisions

    def predict(self, X: ArrayLike) -> np.ndarray:
        numbers = winners(self._decisions(X))
        return self.classes_[numbers]

    def weights(self) -> tuple[float, np.ndarray, np.ndarray]:
        """b, w and W such that the decision value is b + w·x + xᵀWx, for two classes."""
        check_is_fitted(self)
        return self._machine.polynomial()

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        # An even kernel cannot tell x from −x, and the thesis's tolerance stops very early.
        tags.classifier_tags.poor_score = self.method != "default"
        return tags


class PairClassifier(ClassifierMixin, BaseEstimator):
    """Any method, on rows of (premise, hypothesis). Without `space`, the shipped one serves.

    A word that the space lacks raises UnknownWordError: `covers` finds such pairs beforehand.
    """

    def __init__(
        self, method: str = "default", *, space: Space | None = None, seed: int = 0
    ) -> None:
        self.method, self.space, self.seed = method, space, seed

    def __sklearn_clone__(self) -> Self:
        return type(self)(**self.get_params())  # The usual clone would copy the whole space.

    def covers(self, X: ArrayLike) -> np.ndarray:
        space = Space.load() if self.space is None else self.space
        return np.array([find_terms(a, b, space)[0] is not None for a, b in _text_pairs(X)])

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        method, labels = check_method(self.method), np.asarray(y)
        self._featurizer = Featurizer(Space.load() if self.space is None else self.space)
        terms, space = self._terms(X), self._featurizer.space
        if len(terms) != len(labels):
            raise InputError(f"{len(terms)} pairs need as many labels, not {len(labels)}.")
        kind = kind_of(terms, space)
        self._features = method if method in THRESHOLDS else find_recipe(method, kind).features
        features = self._featurizer.build(self._features, terms)
        self.estimator_: Any
        if method in THRESHOLDS:
            threshold = ThresholdClassifier(criterion=THRESHOLDS[method])
            self.estimator_ = threshold.fit(features.matrix, labels)
        else:
            svm = KernelSVM(method, seed=self.seed)
            self.estimator_ = svm._fit(features, labels, kind, keys_of(terms, space))
        self.classes_ = self.estimator_.classes_
        return self

    def _terms(self, X: ArrayLike) -> list[TermPair]:
        terms = []
        for first, second in _text_pairs(X):
            found, unknown = find_terms(first, second, self._featurizer.space)
            if found is None:
                raise UnknownWordError(f"{excerpt(unknown[0])} is not in the space. See `covers`.")
            terms.append(found)
        return terms

    def _matrix(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        return self._featurizer.build(self._features, self._terms(X)).matrix

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        matrix = self._matrix(X)
        return self.estimator_.decision_function(matrix)

    def predict(self, X: ArrayLike) -> np.ndarray:
        matrix = self._matrix(X)
        return self.estimator_.predict(matrix)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags


def _text_pairs(X: ArrayLike) -> list[list[str]]:
    cells = np.asarray(X, dtype=object)
    if cells.ndim != 2 or cells.shape[1] != 2 or not all(isinstance(c, str) for c in cells.flat):
        raise InputError("give rows of two strings each: a premise and a hypothesis.")
    return cells.tolist()
