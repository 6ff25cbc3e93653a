"""A model as verification uses it: one part that reads passages, and one that reasons."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from entailkit.datasets.pairs import ENTAILMENT, LABELS, NEUTRAL, NOT_ENTAILMENT
from entailkit.errors import InputError
from entailkit.recognizers.evidence.wording import as_prose
from entailkit.recognizers.model import Model
from entailkit.recognizers.verdict import Step
from entailkit.syntax.document import Document
from entailkit.syntax.penn import looks_like_brackets
from entailkit.syntax.spelling import plain_spelling

DECISIVE = 2.0  # The log-odds at which one reading is taken at its word.
_LEAST_PROBABILITY = 1e-3


class Reason(NamedTuple):
    """What a prover made of one sentence and a statement. `sure` makes it a proof."""

    label: str
    sure: bool
    steps: tuple[Step, ...]


def log_odds(logits: np.ndarray, label: str) -> float:
    column = LABELS.index(label)
    return float(logits[column] - np.logaddexp.reduce(np.delete(logits, column)))


def _as_text(text: str) -> str:
    """What a model would take for a tree, or refuse as wordless, made harmless in place."""
    if looks_like_brackets(text):
        text = text.replace("(", "[").replace(")", "]")
    return text if any(map(str.isalnum, plain_spelling(text).text)) else text + " nothing"


class Judge:
    def __init__(self, model: Model) -> None:
        if ENTAILMENT not in model.labels or not {*model.labels} <= {*LABELS, NOT_ENTAILMENT}:
            raise InputError(
                f"the model's labels are {', '.join(model.labels)}. To verify claims, use one that "
                "says entailment, contradiction and neutral."
            )
        self.model = model

    @property
    def encoder_name(self) -> str | None:
        encoder = self.model.encoder
        return encoder.name if encoder else None

    def parse(self, text: str) -> Document:
        return self.model.parse([_as_text(text)])[0]

    def read(self, pairs: Sequence[tuple[str, str]]) -> np.ndarray:
        """Logits in the order of `LABELS`: the encoder's if there is one, which parses nothing."""
        if encoder := self.model.encoder:
            return encoder.logits([(as_prose(a), as_prose(b)) for a, b in pairs])
        rows = []
        texts = [(_as_text(a), _as_text(b)) for a, b in pairs]
        for verdict in self.model.check_all(texts, level="sentence"):
            found = {NEUTRAL: verdict.probabilities.get(NOT_ENTAILMENT, 0)} | verdict.probabilities
            rows.append([max(found.get(label, 0), _LEAST_PROBABILITY) for label in LABELS])
        return np.log(rows)

    def reason(self, pairs: Sequence[tuple[str, str]]) -> list[list[Reason]]:
        return [
            [Reason(label, finding.sure, tuple(finding.steps)) for label, finding in found if label]
            for found in self.model.reason([(_as_text(a), _as_text(b)) for a, b in pairs])
        ]
