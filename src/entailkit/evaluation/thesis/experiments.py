"""Chapters 3 and 4, on any space. A classifier sees only the space and its training labels."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np

from entailkit._io.files import StrPath
from entailkit._io.tables import table_writer
from entailkit._runtime.progress import log
from entailkit.datasets.pairs import ENTAILMENT, NOT_ENTAILMENT
from entailkit.errors import InputError
from entailkit.evaluation.thesis.folding import FoldTask, Material, Outcome, run_folds
from entailkit.evaluation.thesis.regimes import Regime, plan
from entailkit.evaluation.thesis.scoring import summarise
from entailkit.evaluation.thesis.sets import Data, Sets
from entailkit.recognizers.lexical.features import Featurizer
from entailkit.recognizers.lexical.fitting import best_threshold
from entailkit.recognizers.lexical.folds import Fold, make_folds
from entailkit.recognizers.lexical.instances import Instances, keys_of
from entailkit.recognizers.lexical.methods import THRESHOLDS, check_costs, find_recipe
from entailkit.recognizers.lexical.model import open_space
from entailkit.space import Space

OUTER_FOLDS = 10
_PREDICTION_COLUMNS = (
    "method",
    "regime",
    "fold",
    "premise",
    "hypothesis",
    "gold",
    "label",
    "score",
)
# From a set's name, the features' name, and whether to drop nouns and to add converse pairs.
MaterialOf = Callable[[str, str, bool, bool], Material]


@dataclass
class _Run:
    method: str
    regime: Regime
    tested: Material
    folds: list[Fold]
    tasks: list[FoldTask] = field(default_factory=list)
    outcomes: list[Outcome] = field(default_factory=list)


def _materials(sets: Sets) -> MaterialOf:
    featurizer = Featurizer(sets.space)

    @cache
    def material(name: str, features: str, bare: bool, converse: bool) -> Material:
        instances = sets[name].bare() if bare else sets[name]
        terms, y = instances.terms, instances.entails()
        if converse:  # AN ⊨ N has no negative that shows which way entailment runs.
            terms = terms + [pair[::-1] for pair, entails in zip(terms, y, strict=True) if entails]
            y = np.append(y, np.zeros(len(terms) - len(y), int))
        return Material.of(featurizer.build(features, terms), y, keys_of(terms, sets.space))

    return material


def _outer_folds(regime: Regime, trained: Material, tested: Material, seed: int) -> list[Fold]:
    if regime.holdout is None:
        return [Fold("all", np.arange(len(trained.y)), np.arange(len(tested.y)))]
    folds = make_folds(regime.holdout, tested.y, tested.keys, OUTER_FOLDS, seed)
    if starved := [fold.name for fold in folds if not len(fold.train)]:
        raise InputError(
            f"in {regime.name}, the fold {starved[0]!r} leaves nothing to train on. "
            "Give more varied pairs, or choose another regime."
        )
    return folds


def _prepare(
    method: str, regime: Regime, sets: Sets, material: MaterialOf, costs: Sequence[float] | None
) -> _Run:
    """A threshold is fitted at once. An SVM's folds become tasks."""
    across, recipe = regime.train != regime.test, None
    if method not in THRESHOLDS:
        kind = "transfer" if across else sets[regime.train].kind
        recipe = find_recipe(method, kind).with_costs(costs)
    features = recipe.features if recipe else method
    tested = material(regime.test, features, regime.bare, False)
    converse = method == "default" and regime.train == "an"
    trained = material(regime.train, features, regime.bare, converse)
    run = _Run(method, regime, tested, _outer_folds(regime, trained, tested, sets.seed))
    for fold in run.folds:
        if recipe is None:
            known, scores = trained.features.matrix[fold.train, 0], tested.features.matrix[:, 0]
            threshold = best_threshold(known, trained.y[fold.train], THRESHOLDS[method])
            margins = scores[fold.test].astype(np.float64) - threshold
            run.outcomes.append({"scores": margins.tolist(), "threshold": threshold})
        else:
            # The thesis searches on random folds. The default's hold out what the outer ones do.
            inner = (regime.holdout if method == "default" else None) or recipe.holdout
            elsewhere = tested.features.matrix if across else None
            run.tasks.append(FoldTask(trained, recipe, fold, inner, sets.seed, elsewhere))
    return run


def _write_predictions(
    write: Callable[[dict[str, Any]], None], run: _Run, tested: Instances
) -> None:
    for fold, outcome in zip(run.folds, run.outcomes, strict=True):
        for row, score in zip(fold.test, outcome["scores"], strict=True):
            pair = tested.pairs[row]
            labels = (
                ENTAILMENT if yes else NOT_ENTAILMENT for yes in (run.tested.y[row], score > 0)
            )
            cells = (run.method, run.regime.name, fold.name, pair.premise, pair.hypothesis, *labels)
            write(dict(zip(_PREDICTION_COLUMNS, (*cells, float(f"{score:.6g}")), strict=True)))


def run_experiment(
    name: str,
    *,
    space: Space | StrPath | None = None,
    data: Data | None = None,
    methods: Sequence[str] = (),
    regimes: Sequence[str] = (),
    costs: Sequence[float] | None = None,
    sample: int | None = None,
    seed: int = 0,
    checkpoint: StrPath | None = None,
    scheduler: str | None = None,
    predictions: StrPath | None = None,
) -> dict[str, Any]:
    """Run the experiment nouns, quantifiers or transfer, and return what `--json` prints.

    `data` has the pairs of any of the sets nouns, an and quantifiers, and the rest are built.
    Finished folds are kept in the folder `checkpoint`, and a later call takes them from there.
    A run that the space cannot support is listed under "skipped", unless none is left.
    """
    planned = plan(name, methods, regimes)
    costs = None if costs is None else check_costs(costs)
    sets = Sets(open_space(space), data or {}, sample, seed)
    material, runs, skipped = _materials(sets), [], []
    for method, regime in planned:
        try:
            runs.append(_prepare(method, regime, sets, material, costs))
        except InputError as error:
            skipped.append({"method": method, "regime": regime.name, "reason": str(error)})
    if not runs:
        raise InputError(skipped[0]["reason"])
    for reason in dict.fromkeys(run["reason"] for run in skipped):
        log.warning("Some runs are skipped: %s", reason)
    with table_writer(predictions, _PREDICTION_COLUMNS) if predictions else nullcontext() as write:
        outcomes = iter(run_folds([t for run in runs for t in run.tasks], checkpoint, scheduler))
        for run in runs:
            run.outcomes += [next(outcomes) for _ in run.tasks]
            if write:
                _write_predictions(write, run, sets[run.regime.test])
    return {
        "experiment": name,
        "seed": seed,
        "coverage": {name: instances.coverage() for name, instances in sets.opened.items()},
        "results": [
            summarise(r.method, r.regime, r.folds, r.outcomes, r.tested.y, r.tested.keys, seed)
            for r in runs
        ],
        "skipped": skipped,
    }
