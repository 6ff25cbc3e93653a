"""Reading a statement against its passages, and the features that come of it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from entailkit.datasets.pairs import CONTRADICTION, ENTAILMENT, LABELS
from entailkit.documents.context import is_disowned
from entailkit.documents.index import Sentence, SourceIndex
from entailkit.documents.judge import Judge, Reason
from entailkit.documents.passages import Selection, premise_of, select

_READ_ALONE, _REASONED = 2, 4
_LONGEST_REASONED = 80  # Words.
_LEAST_COVERAGE = 0.25


def log_odds(logits: np.ndarray, label: str) -> float:
    column = LABELS.index(label)
    return float(logits[column] - np.logaddexp.reduce(np.delete(logits, column)))


@dataclass(frozen=True)
class Examination:
    """The logits for the pooled passages and for some `alone`, and what the provers found."""

    statement: str
    selection: Selection
    pooled: np.ndarray
    alone: dict[Sentence, np.ndarray]
    reasons: list[tuple[Sentence, Reason]]

    def best(self, label: str) -> Sentence:
        """The sentence that on its own comes nearest to giving this label."""
        return max(self.alone, key=lambda sentence: log_odds(self.alone[sentence], label))

    def features(self) -> dict[str, float]:
        selection = self.selection
        lacking = selection.lacking(selection.pool)
        return {
            "pooled entailment": log_odds(self.pooled, ENTAILMENT),
            "pooled contradiction": log_odds(self.pooled, CONTRADICTION),
            "best entailment": log_odds(self.alone[self.best(ENTAILMENT)], ENTAILMENT),
            "coverage": selection.coverage(selection.pool),
            "missing names": math.log1p(sum(term.kind == "name" for term in lacking)),
            "missing numbers": math.log1p(sum(term.kind == "number" for term in lacking)),
        }


def examine(judge: Judge, indexes: Sequence[SourceIndex], statement: str) -> Examination:
    selection = select(indexes, statement)
    alone = selection.ranked[:_READ_ALONE]
    premises = [premise_of(selection.pool), *(premise_of(selection.window(s)) for s in alone)]
    distinct = list(dict.fromkeys(premises))
    logits = dict(zip(distinct, judge.read([(p, statement) for p in distinct]), strict=True))
    pooled, *rows = (logits[premise] for premise in premises)
    reasoned = [s for s in selection.ranked[:_REASONED] if _worth_parsing(selection, s)]
    found = judge.reason([(sentence.reading, statement) for sentence in reasoned])
    reasons = [(s, reason) for s, each in zip(reasoned, found, strict=True) for reason in each]
    return Examination(statement, selection, pooled, dict(zip(alone, rows, strict=True)), reasons)


def _worth_parsing(selection: Selection, sentence: Sentence) -> bool:
    block = sentence.block
    if block.lead_in or block.kind in ("code", "row") or is_disowned(sentence):
        return False
    near = sentence is selection.ranked[0] or selection.coverage([sentence]) >= _LEAST_COVERAGE
    return near and bool(sentence.keys) and len(sentence.reading.split()) <= _LONGEST_REASONED
