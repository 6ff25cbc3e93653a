"""One outer fold as a task for any worker, with its outcome kept so that a run can resume."""

from __future__ import annotations

import hashlib
import json
import shutil
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from entailkit._io.files import StrPath, cache_folder, write_whole
from entailkit._runtime.executors import open_executor, ordered_map
from entailkit._runtime.progress import log, progress
from entailkit._version import __version__
from entailkit.recognizers.lexical.features import Features
from entailkit.recognizers.lexical.fitting import fit_recipe
from entailkit.recognizers.lexical.folds import Fold, Holdout, Keys
from entailkit.recognizers.lexical.methods import Recipe
from entailkit.recognizers.lexical.search import Grams

Outcome = dict[str, Any]

# A worker keeps the Gram matrices of the features that it last saw, for the folds that follow.
_held: dict[str, Grams] = {}
_lock = threading.Lock()


def digest(*parts: np.ndarray | object) -> str:
    hashed = hashlib.sha256()
    for part in parts:
        hashed.update(part.tobytes() if isinstance(part, np.ndarray) else repr(part).encode())
        hashed.update(b"|")
    return hashed.hexdigest()[:32]


@dataclass(frozen=True)
class Material:
    """What the folds of a run share. `name` is a digest of the rest."""

    name: str
    features: Features
    y: np.ndarray
    keys: Keys

    @classmethod
    def of(cls, features: Features, y: np.ndarray, keys: Keys) -> Material:
        return cls(digest(*features, y, keys), features, y, keys)


@dataclass(frozen=True)
class FoldTask:
    """`fold.test` counts rows of `elsewhere` if that is given, and else of the material."""

    material: Material
    recipe: Recipe
    fold: Fold
    holdout: Holdout
    seed: int
    elsewhere: np.ndarray | None = None

    @property
    def name(self) -> str:
        settings = (__version__, self.recipe, self.holdout, self.seed)
        return digest(self.material.name, settings, *self.fold, self.elsewhere)


def run_fold(task: FoldTask) -> Outcome:
    material, fold = task.material, task.fold
    with _lock:
        if material.name not in _held:
            _held.clear()
            _held[material.name] = Grams(*material.features)
        grams = _held[material.name]
    training = fit_recipe(
        grams,
        material.y,
        fold.train,
        task.recipe,
        keys=material.keys,
        holdout=task.holdout,
        seed=task.seed,
    )
    tested = material.features.matrix if task.elsewhere is None else task.elsewhere
    return {
        "scores": training.machine.decision(tested[fold.test])[:, 0].tolist(),
        "C": training.chosen.cost,
        "variant": training.chosen.kernel.name,
        "inner_accuracy": training.chosen.accuracy,
        "capped": training.capped,
        "search": [trial.to_dict() for trial in training.trials],
    }


@contextmanager
def resumable(folder: StrPath | None, run: object) -> Iterator[StrPath | None]:
    """`folder`, or else one in the cache, named after `run` and removed if the block finishes."""
    if folder is not None:
        yield folder
        return
    scratch = cache_folder() / "folds" / digest(run)
    try:
        scratch.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        log.warning("%s: %s. Without --checkpoint this run cannot resume.", scratch, error.strerror)
        yield None
        return
    yield scratch
    shutil.rmtree(scratch, ignore_errors=True)


def _finished(files: Sequence[Path]) -> Iterator[tuple[int, Outcome]]:
    for number, file in enumerate(files):
        with suppress(OSError, ValueError):  # What cannot be read is computed again.
            yield number, json.loads(file.read_bytes())


def run_folds(
    tasks: Sequence[FoldTask], checkpoint: StrPath | None, scheduler: str | None
) -> list[Outcome]:
    """The outcome of each task, in order. Those already in `checkpoint` are not run again."""
    files = [] if checkpoint is None else [Path(checkpoint, f"{task.name}.json") for task in tasks]
    outcomes = dict(_finished(files))
    if outcomes:
        log.info("Resuming: %d of %d folds are done.", len(outcomes), len(tasks))
    # Folds that share a Gram matrix run one after another.
    waiting = sorted(
        (number for number in range(len(tasks)) if number not in outcomes),
        key=lambda n: (tasks[n].material.name, tasks[n].recipe.kernels[0].name, n),
    )
    try:
        with open_executor(scheduler, None if len(waiting) > 1 else 1) as executor:
            results = ordered_map(executor, run_fold, (tasks[number] for number in waiting))
            shown = progress(results, "Folds", len(waiting), "folds")
            for number, outcome in zip(waiting, shown, strict=True):
                outcomes[number] = outcome
                if files:
                    with write_whole(files[number]) as stream:
                        json.dump(outcome, stream)
    finally:
        _held.clear()
    return [outcomes[number] for number in range(len(tasks))]
