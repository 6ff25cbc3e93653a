"""Scoring a model on labelled pairs."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from entailkit._io.files import StrPath
from entailkit._io.tables.columns import plain_name
from entailkit._runtime.progress import progress
from entailkit.datasets.labels import meaning_of
from entailkit.datasets.pairs import ENTAILMENT, LABELS, NOT_ENTAILMENT, Pair
from entailkit.datasets.reader import LabelledPairs, as_labelled
from entailkit.errors import InputError, excerpt
from entailkit.evaluation import metrics
from entailkit.recognizers.api import as_model, predict
from entailkit.recognizers.caution import Caution
from entailkit.recognizers.model import Model
from entailkit.recognizers.verdict import Level, Verdict

_CONFIDENCES = (0.0, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95)


@dataclass(frozen=True)
class Scored:
    """One pair, with the gold and predicted labels as they are compared."""

    pair: Pair
    verdict: Verdict
    gold: str
    predicted: str
    confidence: float

    @property
    def correct(self) -> bool:
        return self.gold == self.predicted


@dataclass(frozen=True)
class Accuracy:
    n: int
    accuracy: float
    interval: tuple[float, float]

    @classmethod
    def of(cls, correct: Sequence[bool]) -> Accuracy:
        hits, n = sum(correct), len(correct)
        return cls(n, hits / n, metrics.wilson_interval(hits, n))


@dataclass(frozen=True)
class Coverage:
    """The verdicts that a `min_confidence` leaves certain: their number, share and accuracy."""

    min_confidence: float
    n: int
    coverage: float
    accuracy: float | None


@dataclass(frozen=True)
class Evaluation(Accuracy):
    """`interval` is Wilson's at 95%. `confusion` is by gold label, then by predicted label."""

    two_way: bool
    classes: dict[str, metrics.ClassScores]
    confusion: dict[str, dict[str, int]]
    calibration_error: float
    calibration: list[metrics.CalibrationBin] = field(repr=False)
    skipped: dict[str, int]
    scored: list[Scored] = field(repr=False)
    caution: Caution = field(default=Caution(), repr=False)

    def by(self, column: str) -> dict[str, Accuracy]:
        """Accuracy for each value of one of the file's columns."""
        name = find_column(self.scored[0].pair, column)
        return self._grouped(lambda row: row.pair.cells.get(name, "").strip())

    @property
    def by_basis(self) -> dict[str, Accuracy]:
        """Accuracy of the proofs, and of the statistical verdicts."""
        return self._grouped(lambda row: row.verdict.basis)

    @property
    def coverage(self) -> list[Coverage]:
        """Accuracy against coverage, at round confidences and at the one that was asked for."""
        return list(
            map(self.coverage_at, sorted({*_CONFIDENCES, self.caution.min_confidence or 0}))
        )

    def coverage_at(self, min_confidence: float) -> Coverage:
        bar = Caution(min_confidence=min_confidence)
        kept = [row.correct for row in self.scored if not bar.doubts(row.verdict)]
        accuracy = sum(kept) / len(kept) if kept else None
        return Coverage(min_confidence, len(kept), len(kept) / self.n, accuracy)

    @property
    def unknown_words(self) -> int:
        """The number of pairs with a word that nothing knew."""
        return sum(bool(row.verdict.unknown) for row in self.scored)

    def mistakes(self, top: int = 10) -> list[Scored]:
        """The most confident mistakes."""
        wrong = [row for row in self.scored if not row.correct]
        return sorted(wrong, key=lambda row: -row.confidence)[:top]

    def to_dict(self, by: Iterable[str] = ()) -> dict[str, Any]:
        def plain(groups: dict[str, Any]) -> dict[str, Any]:
            return {name: asdict(group) for name, group in groups.items()}

        return {
            "n": self.n,
            "accuracy": self.accuracy,
            "interval": list(self.interval),
            "two_way": self.two_way,
            "classes": plain(self.classes),
            "confusion": self.confusion,
            "calibration_error": self.calibration_error,
            "by_basis": plain(self.by_basis),
            "by": {column: plain(self.by(column)) for column in by},
            "coverage": list(map(asdict, self.coverage)),
            "uncertain": sum(row.verdict.uncertain for row in self.scored),
            "unknown_words": self.unknown_words,
            "skipped": self.skipped,
        }

    def _grouped(self, key: Callable[[Scored], str]) -> dict[str, Accuracy]:
        groups: dict[str, list[bool]] = {}
        for row in self.scored:
            groups.setdefault(key(row), []).append(row.correct)
        return {name: Accuracy.of(correct) for name, correct in sorted(groups.items())}


def find_column(pair: Pair, column: str) -> str:
    for name in pair.cells:
        if plain_name(name) == plain_name(column):
            return name
    raise InputError(f"there is no column {excerpt(column)}. Use one of: {', '.join(pair.cells)}.")


def is_two_way(gold: Iterable[str], predictable: Iterable[str] = LABELS) -> bool:
    """Whether either side tells only entailment from the rest."""
    sides = [set(map(meaning_of, labels)) for labels in (gold, predictable)]
    standard = all(side <= {*LABELS, NOT_ENTAILMENT} for side in sides)
    return standard and any(NOT_ENTAILMENT in s or (len(s) == 2 and ENTAILMENT in s) for s in sides)


def check_three_way(*sides: Collection[str]) -> None:
    """Refuse to count "not entailed" as a mistake against contradiction or neutral."""
    if len({NOT_ENTAILMENT in side for side in sides}) > 1:
        raise InputError(
            "not_entailment cannot be scored against labels that divide it further. Use --two-way."
        )


def two_way_label(label: str) -> str:
    return ENTAILMENT if meaning_of(label) == ENTAILMENT else NOT_ENTAILMENT


def _score(pair: Pair, verdict: Verdict, two_way: bool) -> Scored:
    view = two_way_label if two_way else str
    predicted = view(verdict.label)
    confidence = sum(p for label, p in verdict.probabilities.items() if view(label) == predicted)
    return Scored(pair, verdict, view(pair.label or ""), predicted, confidence)


def evaluate(
    data: StrPath | LabelledPairs | Iterable[Pair | tuple[str, str, str]] | Any,
    *,
    model: Model | StrPath | None = None,
    two_way: bool | None = None,
    level: Level | None = None,
    scheduler: str | None = None,
    strict: bool = False,
    min_confidence: float | None = None,
) -> Evaluation:
    """Score a model on a file, a data frame, or (premise, hypothesis, label) triples.

    With `two_way`, contradiction and neutral both count as "not entailed". It is the default
    where the set or the model has just two labels.
    """
    model = as_model(model)
    labelled = as_labelled(data, model.labels)
    gold = [pair.label or "" for pair in labelled.pairs]
    if two_way is None:
        two_way = is_two_way(gold, model.labels)
    elif two_way and ENTAILMENT not in map(meaning_of, model.labels):
        raise InputError("--two-way needs a model with a label that means entailment.")
    if not two_way and set(gold) != {ENTAILMENT}:
        check_three_way(gold, model.labels)
    scored = []
    found = predict(
        labelled.pairs,
        model=model,
        level=level,
        scheduler=scheduler,
        strict=strict,
        min_confidence=min_confidence,
    )
    for prediction in progress(found, "Deciding", len(gold), "pairs"):
        if prediction.verdict is None:
            raise InputError(prediction.error or "")
        scored.append(_score(prediction.pair, prediction.verdict, two_way))
    labels = (
        [ENTAILMENT, NOT_ENTAILMENT] if two_way else list(dict.fromkeys([*model.labels, *gold]))
    )
    confusion = metrics.confusion_matrix(
        [row.gold for row in scored], [row.predicted for row in scored], labels
    )
    correct = [row.correct for row in scored]
    bins = metrics.calibration_bins([row.confidence for row in scored], correct)
    return Evaluation(
        **asdict(Accuracy.of(correct)),
        two_way=two_way,
        classes=metrics.class_scores(confusion),
        confusion=confusion,
        calibration_error=metrics.calibration_error(bins),
        calibration=bins,
        skipped=labelled.skipped,
        scored=scored,
        caution=Caution(strict, min_confidence),
    )
