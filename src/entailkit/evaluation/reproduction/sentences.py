"""The steps about sentences: haLF's table, its approximation, and the shipped models."""

from __future__ import annotations

from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from entailkit.datasets.pairs import LABELS
from entailkit.datasets.reader import read_labelled
from entailkit.encoder import load_encoder
from entailkit.evaluation.reproduction import sources
from entailkit.evaluation.scoring import Accuracy, evaluate, is_two_way, two_way_label
from entailkit.recognizers.sentences.base import parse_pairs
from entailkit.recognizers.sentences.options import TrainingOptions
from entailkit.recognizers.trainer import train

# Table 1 of Ferrone and Zanzotto (2014). The aligned system stands beside the task's winner.
PUBLISHED = {"dst": 0.6942, "rules": 0.7566, "aligned": 0.8457}
_DIMENSIONS = (256, 512, 1024, 2048, 4096, 8192)
_SAMPLED_TREES, _SEEDS = 150, 3


def on_sick(
    data: Path,
    system: str,
    options: TrainingOptions,
    space: Path | None = None,
    rules: bool = False,
) -> dict[str, Any]:
    pairs = read_labelled(data / sources.SICK_TRAIN.path, data / sources.SICK_TRIAL.path)
    model = train(pairs, system, options=options, space=space)
    result = evaluate(data / sources.SICK_TEST.path, model=model).to_dict()
    learned = [asdict(rule) for rule in model.rules(top=6)] if rules else []
    return result | {"published": PUBLISHED[system], "rules": learned}


def approximation_error(data: Path, seed: int) -> list[dict[str, Any]]:
    """The root mean square gap to the exact normalised kernel, between different trees."""
    from entailkit import kernels

    pairs = read_labelled(data / sources.SICK_TRAIN.path).pairs
    distinct = list(dict.fromkeys(pair.premise for pair in pairs))
    chosen = distinct[:: max(1, len(distinct) // _SAMPLED_TREES)][:_SAMPLED_TREES]
    trees = [tree for tree, _ in parse_pairs([(text, text) for text in chosen], None)]

    def plain(**settings: Any) -> np.ndarray:
        vectors = kernels.DistributedTrees(**settings).transform(trees)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors @ vectors.T

    def smoothed(**settings: Any) -> np.ndarray:
        return kernels.DistributedSmoothedKernel(**settings)(trees)

    rows, upper = [], np.triu_indices(len(trees), 1)
    for name, exact, distributed in (
        ("subset-tree", kernels.SubsetTreeKernel()(trees), plain),
        ("smoothed", kernels.SmoothedTreeKernel()(trees), smoothed),
    ):
        for operator in ("product", "convolution"):
            for dimension in _DIMENSIONS:
                gram = partial(distributed, dimension=dimension, operator=operator)
                gaps = [(gram(seed=seed + n) - exact)[upper] for n in range(_SEEDS)]
                error = float(np.sqrt(np.mean(np.square(gaps))))
                rows.append(
                    {"kernel": name, "operator": operator, "dimension": dimension, "error": error}
                )
    return rows


def _by_direction(genres: list[str], correct: list[bool]) -> dict[str, Any]:
    """MED names the direction of each inference in its genre column."""
    found = {
        way: [right for genre, right in zip(genres, correct, strict=True) if way in genre]
        for way in ("upward", "downward")
    }
    return {"directions": {way: asdict(Accuracy.of(rows)) for way, rows in found.items() if rows}}


def shipped_on(file: Path, model: str) -> dict[str, Any]:
    result = evaluate(file, model=model)
    grouped = ["group"] * ("group" in result.scored[0].pair.cells)
    genres = [row.pair.cells.get("genre", "") for row in result.scored]
    return result.to_dict(grouped) | _by_direction(genres, [row.correct for row in result.scored])


def encoder_on(file: Path) -> dict[str, Any]:
    """The small cross-encoder alone, on the sentences as they were written."""
    pairs = read_labelled(file).pairs
    gold = [pair.label or "" for pair in pairs]
    view = two_way_label if is_two_way(gold) else str
    scores = load_encoder("small").logits([(p.premise, p.hypothesis) for p in pairs])
    labels = [LABELS[best] for best in scores.argmax(axis=1)]
    correct = [view(a) == view(b) for a, b in zip(gold, labels, strict=True)]
    genres = [pair.cells.get("genre", "") for pair in pairs]
    return asdict(Accuracy.of(correct)) | _by_direction(genres, correct)
