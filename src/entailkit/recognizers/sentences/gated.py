"""A sure proof decides. Otherwise a log-linear gate weighs every source's features and claims."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self, TypeAlias

import numpy as np

from entailkit._io.files import StrPath
from entailkit._io.store import Folder
from entailkit.datasets.pairs import CONTRADICTION, LABELS, NEUTRAL
from entailkit.recognizers.evidence.base import EvidenceSource
from entailkit.recognizers.evidence.encoder import LOGITS
from entailkit.recognizers.odds import lead, softmax, weightiest
from entailkit.recognizers.registry import System
from entailkit.recognizers.sentences.base import Examples, Rule, Stored, strongest
from entailkit.recognizers.sentences.options import TrainingOptions
from entailkit.recognizers.sentences.panel import Case, Panel, PanelRecognizer
from entailkit.recognizers.settings import Settings
from entailkit.recognizers.verdict import Evidence, Explain, Verdict

# Unrelated texts are neutral, but look nothing like other neutral pairs, so they are a class.
UNRELATED = "unrelated"
CLASSES = (*LABELS, UNRELATED)
# For each feature, what a unit of it adds to the logit of each of CLASSES.
Weights: TypeAlias = Mapping[str, Sequence[float]]
BIAS = "the leaning of any pair"
# People disagree with a sure proof about this seldom.
_DOUBT = 0.01
# How far a fit may move a claim's weights, against a feature's. Crowd labels often pass over a
# dropped condition or a mere report, so they are given little say over the reasons to refuse.
_CLAIM_SPREAD, _REFUSAL_SPREAD = 6.0, 0.2


def _claim_name(source: EvidenceSource, kind: str) -> str:
    label = source.kinds.get(kind)
    return f"{source.name} finds: {kind}" + f" ({label})" * bool(label)


def prior_weights(sources: Iterable[EvidenceSource]) -> dict[str, Sequence[float]]:
    """The gate before any fitting, in which every claim already counts toward its label."""
    weights: dict[str, Sequence[float]] = {}
    for source in sources:
        weights |= {name: (*row, 0.0) for name, row in source.priors.items()}
        for kind, claimed in source.kinds.items():
            # A reason why something does not follow leaves it open to be contradicted.
            shares = {NEUTRAL: 1.0, CONTRADICTION: 0.5} if claimed == NEUTRAL else {claimed: 1.0}
            weights[_claim_name(source, kind)] = [source.trust * shares.get(n, 0) for n in CLASSES]
    return weights


def _spreads(sources: Iterable[EvidenceSource]) -> dict[str, float]:
    return {
        _claim_name(source, kind): _REFUSAL_SPREAD if claimed == NEUTRAL else _CLAIM_SPREAD
        for source in sources
        for kind, claimed in source.kinds.items()
        if claimed
    }


def gate_features(case: Case) -> dict[str, float]:
    features = {BIAS: 1.0}
    for source, finding in case.findings.items():
        features |= finding.features
        if finding.kind:
            features[_claim_name(source, finding.kind)] = 1.0
    return {name: value for name, value in features.items() if value}


def _is_proved(case: Case) -> bool:
    return case.claim.sure


def _example(case: Case) -> dict[str, float] | None:
    return None if _is_proved(case) else gate_features(case)


class GatedRecognizer(PanelRecognizer):
    def __init__(self, system: System, panel: Panel, fitted: Weights) -> None:
        super().__init__(system, panel, LABELS)
        self.fitted = fitted
        weights = {**prior_weights(panel.sources), **fitted}
        self.weights = {name: np.array(row, float) for name, row in weights.items()}

    @classmethod
    def open(cls, system: System, settings: Settings, folder: Folder) -> Self:
        stored = folder.document("gate").items()
        fitted = {name: np.array(row, float).reshape(len(CLASSES)).tolist() for name, row in stored}
        return cls(system, Panel(system, settings), fitted)

    @classmethod
    def fit(
        cls, system: System, settings: Settings, examples: Examples, options: TrainingOptions
    ) -> tuple[Self, dict[str, Any]]:
        """Starts from the system's shipped gate, so that a few pairs adjust it and lose nothing."""
        from entailkit.recognizers.sentences.examples import examined, training_info
        from entailkit.recognizers.sentences.gate_fit import check_labels, fit_gate

        check_labels(examples.labels)
        panel, folder = Panel(system, settings), system.shipped_folder()
        start = cls.open(system, settings, folder).fitted if folder else {}
        rows = examined(system, settings, examples.pairs, _example, _is_proved)
        prior = {**prior_weights(panel.sources), **start}
        topical = {name for source in panel.sources for name in source.topical}
        spreads = _spreads(panel.sources)
        fitted = fit_gate(rows, examples.gold, prior, options.C, examples.weights, topical, spreads)
        info = training_info(options, settings) | {"labels": list(LABELS)}
        return cls(system, panel, {**start, **fitted}), info

    def settles(self, case: Case) -> bool:
        return _is_proved(case)

    def odds(self, case: Case) -> dict[str, float]:
        return {n: 1 - 2 * _DOUBT if n == case.claim.label else _DOUBT for n in LABELS}

    def weigh(self, cases: Sequence[Case], explain: Explain) -> list[Verdict]:
        verdicts = []
        for case in cases:
            parts = {
                name: value * self.weights[name]
                for name, value in gate_features(case).items()
                if name in self.weights
            }
            scores = sum(parts.values(), np.zeros(len(CLASSES)))
            logits = np.array([*scores[:2], np.logaddexp(*scores[2:])])
            why = case.explained(explain, _evidence(parts, scores, logits)) if explain else None
            verdicts.append(self._statistical(logits, why, case.claim.kind))
        return verdicts

    def rules(self, top: int) -> list[Rule]:
        names = [name for name in self.fitted if name != BIAS]
        weights = np.array([self.weights[name] for name in names]).reshape(-1, len(CLASSES))
        return strongest(names, weights[:, :-1], LABELS, top)

    def save(self, path: StrPath, info: dict[str, Any]) -> None:
        Stored(documents={"gate": self.fitted}).write(path, info)


def _evidence(
    parts: Mapping[str, np.ndarray], scores: np.ndarray, logits: np.ndarray
) -> tuple[Evidence, ...]:
    contrast, pulls = lead(logits), dict[str, float]()
    # Neutral's part in the contrast is shared between its two classes, by their probabilities.
    spread = np.array([*contrast[:2], *contrast[2] * softmax(scores[2:])])
    for name, part in parts.items():
        shown = "the encoder's scores" if name in LOGITS else name
        pulls[shown] = pulls.get(shown, 0.0) + float(part @ spread)
    return weightiest(pulls.items(), logits @ contrast, "all other features")
