"""Accuracy with its interval, per-class scores, calibration, and McNemar's test."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

_Z95 = 1.959964
_CALIBRATION_BINS = 10


def wilson_interval(correct: int, n: int) -> tuple[float, float]:
    """The 95% Wilson score interval of a proportion."""
    centre = (correct + _Z95**2 / 2) / (n + _Z95**2)
    half = _Z95 * math.sqrt(correct * (n - correct) / n + _Z95**2 / 4) / (n + _Z95**2)
    return (0.0 if correct == 0 else centre - half), (1.0 if correct == n else centre + half)


@dataclass(frozen=True)
class ClassScores:
    precision: float
    recall: float
    f1: float
    support: int


def confusion_matrix(
    gold: Sequence[str], predicted: Sequence[str], labels: Sequence[str]
) -> dict[str, dict[str, int]]:
    """Counts by gold label, then by predicted label."""
    counts = Counter(zip(gold, predicted, strict=True))
    return {truth: {guess: counts[truth, guess] for guess in labels} for truth in labels}


def class_scores(confusion: dict[str, dict[str, int]]) -> dict[str, ClassScores]:
    """A score whose denominator is zero is 0."""
    scores = {}
    for label, row in confusion.items():
        support, guessed = sum(row.values()), sum(other[label] for other in confusion.values())
        hits = row[label]
        f1 = 2 * hits / max(support + guessed, 1)
        scores[label] = ClassScores(hits / max(guessed, 1), hits / max(support, 1), f1, support)
    return scores


@dataclass(frozen=True)
class CalibrationBin:
    confidence: float
    accuracy: float
    n: int


def calibration_bins(confidence: Sequence[float], correct: Sequence[bool]) -> list[CalibrationBin]:
    """Mean confidence and accuracy in each tenth of the confidence scale that has verdicts."""
    members: dict[int, list[tuple[float, bool]]] = {}
    for value, right in zip(confidence, correct, strict=True):
        place = min(int(value * _CALIBRATION_BINS), _CALIBRATION_BINS - 1)
        members.setdefault(place, []).append((value, right))
    return [
        CalibrationBin(
            sum(value for value, _ in rows) / len(rows),
            sum(right for _, right in rows) / len(rows),
            len(rows),
        )
        for _, rows in sorted(members.items())
    ]


def calibration_error(bins: Sequence[CalibrationBin]) -> float:
    """The expected calibration error: the mean gap between confidence and accuracy."""
    return sum(b.n * abs(b.confidence - b.accuracy) for b in bins) / sum(b.n for b in bins)


def mcnemar(only_first: int, only_second: int) -> float:
    """The exact two-sided p-value, from the counts of pairs that only one system got right."""
    from scipy.stats import binomtest

    disagreements = only_first + only_second
    return float(binomtest(only_first, disagreements).pvalue) if disagreements else 1.0
