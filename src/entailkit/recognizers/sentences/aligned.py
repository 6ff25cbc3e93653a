"""`aligned`: alignment, negation and lexical features."""

from __future__ import annotations

from collections.abc import Sequence

from entailkit.lexicon.vectors import spacy_vectors
from entailkit.recognizers.sentences.base import (
    Rule,
    SentenceRecognizer,
    Stored,
    TextPair,
    explanation,
    strongest,
)
from entailkit.recognizers.sentences.features import Features, pair_features
from entailkit.recognizers.sentences.scorer import Scorer, edit_strength
from entailkit.recognizers.verdict import Verdict

_TYPICAL_EDITS = 4


def aligned_features(pairs: Sequence[TextPair], pipeline: str | None) -> list[Features]:
    vectors = spacy_vectors(pipeline)
    return [pair_features(*pair, vectors) for pair in pairs]


class AlignedRecognizer(SentenceRecognizer):
    system = "aligned"

    def __init__(self, labels: Sequence[str], scorer: Scorer, pipeline: str | None) -> None:
        self.labels, self.scorer, self.pipeline = tuple(labels), scorer, pipeline

    def decide_parsed(self, pairs: Sequence[TextPair], explain: bool) -> list[Verdict]:
        return self._from_features(pairs, aligned_features(pairs, self.pipeline), explain)

    def _from_features(
        self, pairs: Sequence[TextPair], rows: Sequence[Features], explain: bool
    ) -> list[Verdict]:
        return [
            self._statistical(
                logits,
                explanation(pair, evidence=self.scorer.evidence(row, logits)) if explain else None,
            )
            for pair, row, logits in zip(pairs, rows, self.scorer.logits(rows), strict=True)
        ]

    def rules(self, top: int) -> list[Rule]:
        weights = self.scorer.edit_weights.astype(float) * edit_strength(_TYPICAL_EDITS)
        return strongest(self.scorer.edits, weights, self.labels, top)

    def stored(self) -> Stored:
        return self.scorer.stored()
