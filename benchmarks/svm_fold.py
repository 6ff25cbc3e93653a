"""One outer fold of chapter 4's nested search: a sliced Gram matrix against LIBSVM on the features.

    python benchmarks/svm_fold.py [--space SPACE] [--sample N]

Both sides make the same fits, on one core. Our time includes the Gram matrix, which a whole
experiment computes once for all its folds.
"""

import argparse
import json
import time
import warnings

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from entailkit.evaluation.thesis.sets import Sets
from entailkit.recognizers.lexical.features import Featurizer
from entailkit.recognizers.lexical.fitting import INNER_FOLDS, fit_recipe
from entailkit.recognizers.lexical.folds import pair_folds, stratified_folds
from entailkit.recognizers.lexical.instances import keys_of
from entailkit.recognizers.lexical.methods import THESIS_SVMS
from entailkit.recognizers.lexical.search import Grams, iteration_cap
from entailkit.space import Space


def sliced(x, y, fold, recipe):
    training = fit_recipe(Grams(x), y, fold.train, recipe)
    return training.chosen.cost, training.machine.decision(x[fold.test])[:, 0] > 0


def on_features(x, y, fold, recipe):
    options = recipe.kernels[0].svc_options(x.shape[1]) | {"tol": recipe.tolerance}

    def predict(train, test, cost):
        svc = SVC(C=cost, max_iter=iteration_cap(len(train)), **options)
        return svc.fit(x[train], y[train]).predict(x[test])

    def correct(cost):
        inner = stratified_folds(y[fold.train], INNER_FOLDS, 0)
        parts = ((fold.train[part.train], fold.train[part.test]) for part in inner)
        return sum((predict(train, test, cost) == y[test]).sum() for train, test in parts)

    cost = max(recipe.costs, key=correct)
    return cost, predict(fold.train, fold.test, cost) == 1


def timed(function, *arguments):
    start = time.process_time()
    return *function(*arguments), time.process_time() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--space", help="default: the shipped one")
    parser.add_argument("--method", choices=THESIS_SVMS, default="quadratic")
    parser.add_argument("--sample", type=int, help="instances to use, default: all")
    options = parser.parse_args()
    warnings.simplefilter("ignore", ConvergenceWarning)
    space = Space.load(options.space)
    instances = Sets(space, {}, options.sample)["quantifiers"]
    x = Featurizer(space).build("raw", instances.terms).matrix
    fold = pair_folds(keys_of(instances.terms, space))[0]
    task = x, instances.entails(), fold, THESIS_SVMS[options.method]
    with threadpool_limits(1):
        our_cost, ours, our_seconds = timed(sliced, *task)
        their_cost, theirs, their_seconds = timed(on_features, *task)
    same = our_cost == their_cost and bool(np.array_equal(ours, theirs))
    figures = {
        "method": options.method,
        "train": len(fold.train),
        "test": len(fold.test),
        "seconds": round(our_seconds, 2),
        "libsvm_seconds": round(their_seconds, 2),
        "speedup": round(their_seconds / our_seconds, 1),
        "same_predictions": same,
    }
    print(json.dumps(figures, indent=2))
    return 0 if same else 1


if __name__ == "__main__":
    raise SystemExit(main())
