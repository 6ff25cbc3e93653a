"""A kernel machine over the sources' features, behind the kinds of claim that it trusts."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np

from entailkit._io.files import StrPath
from entailkit._io.store import Folder
from entailkit.datasets.pairs import LABELS
from entailkit.recognizers.evidence.encoder import LOGITS
from entailkit.recognizers.registry import System
from entailkit.recognizers.sentences.base import Examples, Rule, strongest
from entailkit.recognizers.sentences.options import TrainingOptions
from entailkit.recognizers.sentences.panel import Case, Panel, PanelRecognizer
from entailkit.recognizers.sentences.record import Record, outcome
from entailkit.recognizers.sentences.scorer import Features, Scorer, edit_strength
from entailkit.recognizers.settings import Settings
from entailkit.recognizers.verdict import Explain, Verdict

_TYPICAL_EDITS = 4
# Three scores among eighty measures would otherwise hardly move the kernel.
_ENCODER_EMPHASIS = 8.0


def _features(case: Case) -> Features:
    found = case.findings.values()
    measures: dict[str, float] = {}
    for finding in found:
        measures.update(finding.features)
    if case.claim.source:
        measures |= {f"logic suggests {n}": float(case.claim.label == n) for n in LABELS}
    return Features(measures, [edit for finding in found for edit in finding.edits])


def _example(case: Case) -> tuple[Features, str]:
    return _features(case), outcome(case)


class ScoredRecognizer(PanelRecognizer):
    """A trusted kind of claim decides. Else the scorer does, and sees how far the prover got."""

    def __init__(self, system: System, panel: Panel, record: Record, scorer: Scorer) -> None:
        super().__init__(system, panel, record.labels)
        self.record, self.scorer = record, scorer

    @classmethod
    def open(cls, system: System, settings: Settings, folder: Folder) -> Self:
        counts = folder.document("record") if system.proves else {}
        record, scorer = Record(folder.info["labels"], counts), Scorer.from_folder(folder)
        return cls(system, Panel(system, settings), record, scorer)

    @classmethod
    def fit(
        cls, system: System, settings: Settings, examples: Examples, options: TrainingOptions
    ) -> tuple[Self, dict[str, Any]]:
        from entailkit.recognizers.sentences.examples import examined, training_info
        from entailkit.recognizers.sentences.kernel_machines import choose_solver
        from entailkit.recognizers.sentences.scorer_fit import fit_scorer

        options = replace(options, solver=choose_solver(len(examples.pairs), options))
        rows, outcomes = zip(*examined(system, settings, examples.pairs, _example), strict=True)
        record = Record.of(examples.labels, outcomes, examples.gold)
        scorer, options = fit_scorer(
            rows,
            examples.classes,
            options,
            emphasis=dict.fromkeys(LOGITS, _ENCODER_EMPHASIS),
            calibrate_on=np.array([not record.trusts(name) for name in outcomes]),
        )
        return cls(system, Panel(system, settings), record, scorer), training_info(
            options, settings
        )

    def settles(self, case: Case) -> bool:
        return self.record.trusts(outcome(case))

    def odds(self, case: Case) -> dict[str, float]:
        return self.record.probabilities(outcome(case))

    def weigh(self, cases: Sequence[Case], explain: Explain) -> list[Verdict]:
        rows = list(map(_features, cases))
        return [
            self._statistical(
                logits,
                case.explained(explain, self.scorer.evidence(row, logits)) if explain else None,
                case.claim.kind,
            )
            for case, row, logits in zip(cases, rows, self.scorer.logits(rows), strict=True)
        ]

    def rules(self, top: int) -> list[Rule]:
        weights = self.scorer.edit_weights.astype(float) * edit_strength(_TYPICAL_EDITS)
        return strongest(self.scorer.edits, weights, self.labels, top)

    def save(self, path: StrPath, info: dict[str, Any]) -> None:
        stored = self.scorer.stored()
        if self.system.proves:
            stored.documents["record"] = self.record.counts
        stored.write(path, info)
