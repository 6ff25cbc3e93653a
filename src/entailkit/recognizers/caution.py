"""How much a caller asks of a verdict: a proof, or a least probability."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace

from entailkit.datasets.pairs import CONTRADICTION, ENTAILMENT, NEUTRAL, NOT_ENTAILMENT
from entailkit.errors import InputError
from entailkit.recognizers.verdict import Verdict

# Just enough for neutral to lead, so that a withheld verdict does not look confident.
_WITHHELD = 0.51


def undecided_label(labels: Collection[str]) -> str | None:
    """The label that claims nothing, if there is one."""
    return next((label for label in (NEUTRAL, NOT_ENTAILMENT) if label in labels), None)


@dataclass(frozen=True)
class Caution:
    strict: bool = False
    min_confidence: float | None = None

    def __post_init__(self) -> None:
        if self.min_confidence is not None and not 0 <= self.min_confidence <= 1:
            raise InputError(
                f"the least confidence is {self.min_confidence}. Give a probability from 0 to 1, "
                "such as 0.8."
            )

    def apply(self, verdict: Verdict) -> Verdict:
        if self.strict and verdict.basis != "proof":
            verdict = _withheld(verdict)
        return replace(verdict, uncertain=True) if self.doubts(verdict) else verdict

    def doubts(self, verdict: Verdict) -> bool:
        return max(verdict.probabilities.values()) < (self.min_confidence or 0)


def _withheld(verdict: Verdict) -> Verdict:
    if verdict.label not in (ENTAILMENT, CONTRADICTION):
        return verdict
    neutral = undecided_label(verdict.probabilities)
    probabilities = {
        label: (1 - _WITHHELD) * probability + _WITHHELD * (label == neutral)
        for label, probability in verdict.probabilities.items()
    }
    warning = f"the evidence suggests {verdict.label}, but there is no proof"
    return replace(verdict, probabilities=probabilities, warnings=(*verdict.warnings, warning))
