"""The provers alone."""

from __future__ import annotations

from typing import Any, Self

from entailkit._io.files import StrPath
from entailkit._io.store import Folder
from entailkit.datasets.pairs import LABELS, NEUTRAL
from entailkit.errors import InputError
from entailkit.recognizers.registry import System
from entailkit.recognizers.sentences.base import Rule, Stored
from entailkit.recognizers.sentences.panel import Case, Panel, PanelRecognizer
from entailkit.recognizers.sentences.record import Record, outcome
from entailkit.recognizers.settings import Settings


class ProvedRecognizer(PanelRecognizer):
    """Says neutral where nothing is claimed. `record` only sets how sure it sounds."""

    def __init__(self, system: System, panel: Panel, record: Record) -> None:
        super().__init__(system, panel, LABELS)
        self.record = record

    @classmethod
    def open(cls, system: System, settings: Settings, folder: Folder) -> Self:
        record = Record(LABELS, folder.document("record"))
        return cls(system, Panel(system, settings), record)

    def settles(self, case: Case) -> bool:
        return True

    def odds(self, case: Case) -> dict[str, float]:
        claimed, odds = case.claim.label or NEUTRAL, self.record.probabilities(outcome(case))
        if odds[claimed] <= 0.5:  # The answer is the prover's, however poor its record.
            return {label: 0.4 if label == claimed else 0.3 for label in LABELS}
        return odds

    def rules(self, top: int) -> list[Rule]:
        raise InputError("the prover learns no rules. Name a trained model.")

    def save(self, path: StrPath, info: dict[str, Any]) -> None:
        Stored(documents={"record": self.record.counts}).write(path, info)
