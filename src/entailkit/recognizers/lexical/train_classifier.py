"""Train a classifier on users' pairs, and the one that ships."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

import numpy as np
from sklearn.linear_model import LogisticRegression

from entailkit._io.files import StrPath
from entailkit._runtime.progress import log
from entailkit.datasets.pairs import Pair
from entailkit.datasets.taxonomy import build_taxonomy_pairs
from entailkit.errors import InputError, excerpt
from entailkit.recognizers.lexical.features import Featurizer
from entailkit.recognizers.lexical.fitting import fit_recipe
from entailkit.recognizers.lexical.instances import cover, keys_of
from entailkit.recognizers.lexical.methods import find_recipe
from entailkit.recognizers.lexical.model import LexicalModel, kernel_info, open_space
from entailkit.recognizers.lexical.search import Grams, Trial
from entailkit.space import Space

MAX_LABELS = 50


def _calibration(trial: Trial, y: np.ndarray, classes: int) -> dict[str, np.ndarray]:
    """A softmax over held-out decision values. Where too few were held out, a plain one."""
    slopes, offsets = np.eye(classes) if classes > 2 else np.array([[0.0, 1.0]]), np.zeros(classes)
    counts = np.bincount(y[trial.tested], minlength=classes)
    if counts.min() >= 5 and (trial.accuracy or 0) > 1 / classes:
        spread = trial.decisions.std() or 1
        fitted = LogisticRegression(max_iter=1000).fit(trial.decisions / spread, y[trial.tested])
        columns = slice(1 if classes == 2 else 0, None)
        slopes[:, columns], offsets[columns] = fitted.coef_.T / spread, fitted.intercept_
    return {"slopes": slopes, "offsets": offsets}


def train_lexical(
    pairs: Iterable[Pair],
    *,
    space: Space | StrPath | None = None,
    method: str = "default",
    seed: int = 0,
) -> LexicalModel:
    """Train `default` or one of the thesis's SVMs on word or phrase pairs with any labels.

    Pairs that the space lacks are left out, logged, and counted in the model's `info["coverage"]`.
    """
    instances = cover(pairs, open_space(space), compose=True)
    recipe = find_recipe(method, instances.kind)
    if shortfall := instances.shortfall():
        log.warning("%s", shortfall)
    counts = Counter(str(pair.label) for pair in instances.pairs)
    labels = sorted(counts)
    if not 2 <= len(labels) <= MAX_LABELS:
        raise InputError(
            f"training needs 2 to {MAX_LABELS} labels, and the pairs in the space have "
            f"{len(labels)}, such as {excerpt(labels[0])}. Check the label column."
        )
    y = np.array([labels.index(str(pair.label)) for pair in instances.pairs])
    training = fit_recipe(
        Grams(*Featurizer(instances.space).build(recipe.features, instances.terms)),
        y,
        np.arange(len(y)),
        recipe,
        keys=keys_of(instances.terms, instances.space),
        holdout=recipe.holdout,
        calibrate=True,
        seed=seed,
    )
    if training.capped:
        log.warning("The SVM stopped at its cap on iterations, before it had converged.")
    machine, chosen = training.machine, training.chosen
    arrays = {"dual": machine.dual.astype(np.float32), "intercept": machine.intercept}
    info = {
        "labels": labels,
        "commonest": counts.most_common(1)[0][0],
        "method": method.lower(),
        "features": recipe.features,
        "kernel": kernel_info(machine.kernel),
        "C": chosen.cost,
        "inner_accuracy": chosen.accuracy,
        "coverage": instances.coverage(),
        "seed": seed,
    }
    support = [instances.terms[row] for row in training.support_rows]
    return LexicalModel(
        instances.space, support, arrays | _calibration(chosen, y, len(labels)), info
    )


def train_word_classifier(space: Space | StrPath | None = None, *, seed: int = 0) -> LexicalModel:
    """Learn "is a kind of" from WordNet's nouns in a space. The shipped classifier is this."""
    opened = open_space(space)
    return train_lexical(build_taxonomy_pairs(opened, seed=seed), space=opened, seed=seed)
