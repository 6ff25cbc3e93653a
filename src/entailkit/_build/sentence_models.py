"""The recipe of the shipped sentence models."""

from __future__ import annotations

import random
from dataclasses import replace
from pathlib import Path
from typing import Literal

from entailkit.datasets.contrasts import contrast_pairs
from entailkit.datasets.pairs import CONTRADICTION, NEUTRAL, NOT_ENTAILMENT, Pair
from entailkit.datasets.reader import LabelledPairs, read_labelled
from entailkit._io.files import StrPath
from entailkit.recognizers.model import Model
from entailkit.recognizers.sentences.options import TrainingOptions
from entailkit.recognizers.training import train

_SNLI = "snli/snli_1.0_dev.jsonl.gz"
_FRAGMENTS = ("monotonicity_hard", "monotonicity_simple", "negation", "quantifier")
# Each file, with the most pairs drawn from it.
TRAINING_FILES: dict[str, int | None] = {
    "sick/SICK_train.txt": None,
    "sick/SICK_trial.txt": None,
    **{f"rte/rte{year}_dev.xml": None for year in (1, 2, 3)},
    _SNLI: 2000,
    **{f"fragments/{name}_train.jsonl": 400 for name in _FRAGMENTS},
}


def training_pairs(data: StrPath) -> LabelledPairs:
    pairs: list[Pair] = []
    sources = {}
    for name, most in TRAINING_FILES.items():
        found = read_labelled(Path(data) / name).pairs
        if name == _SNLI:
            # SNLI calls unrelated scenes contradictions, and SICK, which we follow, does not.
            found = [pair for pair in found if pair.label != CONTRADICTION]
        if most is not None:
            found = random.Random(0).sample(found, min(most, len(found)))
        pairs += [replace(p, label=NEUTRAL) if p.label == NOT_ENTAILMENT else p for p in found]
        sources[name] = len(found)
    generated = contrast_pairs()
    return LabelledPairs(pairs + generated, {}, sources | {"generated": len(generated)})


def train_shipped(data: StrPath, system: Literal["default", "hybrid"]) -> Model:
    return train(training_pairs(data), system, options=TrainingOptions(solver="exact"))
