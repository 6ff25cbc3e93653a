"""A model as verification uses it: one part that reads passages, and one that reasons."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from entailkit.datasets.pairs import LABELS, NEUTRAL, NOT_ENTAILMENT
from entailkit.recognizers.model import Model
from entailkit.recognizers.verdict import Step
from entailkit.syntax.document import Document
from entailkit.syntax.parser import shared_parser

_LEAST_PROBABILITY = 1e-3


class Reason(NamedTuple):
    """What a prover made of one sentence and a statement. `sure` makes it a proof."""

    label: str
    sure: bool
    steps: tuple[Step, ...]


class Judge:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.encoder_name: str | None = None

    def parse(self, text: str) -> Document:
        return shared_parser().parse(text)

    def read(self, pairs: Sequence[tuple[str, str]]) -> np.ndarray:
        """Logits for entailment, contradiction and neutral."""
        rows = []
        for verdict in self.model.check_all(pairs, level="sentence"):
            found = {NEUTRAL: verdict.probabilities.get(NOT_ENTAILMENT, 0)} | verdict.probabilities
            rows.append([max(found.get(label, 0), _LEAST_PROBABILITY) for label in LABELS])
        return np.log(rows)

    def reason(self, pairs: Sequence[tuple[str, str]]) -> list[list[Reason]]:
        return [
            [Reason(v.label, True, v.explanation.steps)]
            if v.basis == "proof" and v.explanation
            else []
            for v in self.model.check_all(pairs, level="sentence", explain=True)
        ]
