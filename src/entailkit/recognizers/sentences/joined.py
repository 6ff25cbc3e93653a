"""The prover: alone (`logic`), with the aligned system (`default`), and with a cross-encoder."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from entailkit.datasets.pairs import LABELS, NEUTRAL
from entailkit.errors import InputError
from entailkit.logic import Attempt, Knowledge, Prover
from entailkit.recognizers.sentences.aligned import AlignedRecognizer, aligned_features
from entailkit.recognizers.sentences.base import (
    Rule,
    SentenceRecognizer,
    Stored,
    TextPair,
    explanation,
)
from entailkit.recognizers.sentences.features import Features
from entailkit.recognizers.sentences.neural import cross_encoder
from entailkit.recognizers.sentences.scorer import Scorer
from entailkit.recognizers.verdict import Basis, Step, Verdict
from entailkit.syntax.tokens import Text

# A kind of proof decides alone when it was right at least this often in training.
TRUSTED_PRECISION = 2 / 3
# The record of each kind starts from this many imagined proofs, 90% of them right.
_PRIOR_PROOFS, _PRIOR_PRECISION = 10, 0.9
_LONG_PREMISE_TOKENS = 20


def outcome(attempt: Attempt, premise: Text) -> str:
    name = f"{attempt.label or 'none'}: {attempt.kind}"
    # A long premise has more ways to support a claim than the one that the prover ruled out.
    return name + ", long premise" * (
        attempt.label == NEUTRAL and len(premise) > _LONG_PREMISE_TOKENS
    )


class Record:
    """For each outcome of the prover, how often each label was the true one in training."""

    def __init__(self, labels: Sequence[str], counts: Mapping[str, Mapping[str, int]]) -> None:
        self.labels = tuple(labels)
        self.counts = {name: dict(found) for name, found in sorted(counts.items())}

    @classmethod
    def of(cls, labels: Sequence[str], outcomes: Iterable[str], gold: Iterable[str]) -> Record:
        counts: dict[str, Counter[str]] = {}
        for name, label in zip(outcomes, gold, strict=True):
            counts.setdefault(name, Counter())[label] += 1
        return cls(labels, counts)

    def claim(self, name: str) -> str | None:
        """The model's label for what the prover claims, if it has one."""
        claimed = name.partition(":")[0]
        if claimed in self.labels:
            return claimed
        two_way = len(self.labels) == 2 and self.labels[0] == LABELS[0]
        return self.labels[1] if two_way and claimed in LABELS else None

    def probabilities(self, name: str) -> dict[str, float]:
        claimed, counts = self.claim(name) or NEUTRAL, self.counts.get(name, {})
        doubt = (1 - _PRIOR_PRECISION) / (len(self.labels) - 1)
        total = sum(counts.values()) + _PRIOR_PROOFS
        prior = {label: _PRIOR_PRECISION if label == claimed else doubt for label in self.labels}
        return {
            label: (counts.get(label, 0) + _PRIOR_PROOFS * p) / total for label, p in prior.items()
        }

    def trusts(self, name: str) -> bool:
        claimed = self.claim(name)
        return claimed is not None and self.probabilities(name)[claimed] >= TRUSTED_PRECISION


def _proof(
    pair: TextPair, attempt: Attempt, probabilities: dict[str, float], explain: bool
) -> Verdict:
    why = None
    if explain:
        steps = [Step(s.before, s.after, s.relation, s.source, s.polarity) for s in attempt.steps]
        why = explanation(pair, steps=tuple(steps))
    basis: Basis = "proof" if attempt.label else "statistics"
    return Verdict(probabilities, "sentence", basis, "logic", explanation=why)


def joined_features(
    pairs: Sequence[TextPair], attempts: Sequence[Attempt], pipeline: str | None
) -> list[Features]:
    rows = aligned_features(pairs, pipeline)
    for row, attempt in zip(rows, attempts, strict=True):
        row.measures.update({f"logic: {name}": value for name, value in attempt.features.items()})
        row.measures.update({f"logic suggests {n}": float(attempt.label == n) for n in LABELS})
    return rows


class LogicRecognizer(SentenceRecognizer):
    """Says neutral where it finds no proof. `record` only sets how sure it sounds."""

    system, labels = "logic", LABELS

    def __init__(self, record: Record, knowledge: Knowledge, pipeline: str | None) -> None:
        self.record, self.prover, self.pipeline = record, Prover(knowledge), pipeline

    def decide_parsed(self, pairs: Sequence[TextPair], explain: bool) -> list[Verdict]:
        verdicts = []
        for pair in pairs:
            attempt = self.prover.attempt(*pair)
            claimed, odds = (
                attempt.label or NEUTRAL,
                self.record.probabilities(outcome(attempt, pair[0])),
            )
            if odds[claimed] <= 0.5:  # The answer is the prover's, however poor its record.
                odds = {label: 0.4 if label == claimed else 0.3 for label in LABELS}
            verdicts.append(_proof(pair, attempt, odds, explain))
        return verdicts

    def rules(self, top: int) -> list[Rule]:
        raise InputError("the prover learns no rules. Name a trained model.")

    def stored(self) -> Stored:
        return Stored(documents={"record": self.record.counts})


class JoinedRecognizer(AlignedRecognizer):
    """A trusted kind of proof decides. Else the scorer does, and sees how far the prover got."""

    def __init__(
        self,
        record: Record,
        scorer: Scorer,
        knowledge: Knowledge,
        encoder: str | None,
        pipeline: str | None,
    ) -> None:
        super().__init__(record.labels, scorer, pipeline)
        self.record, self.prover, self.encoder = record, Prover(knowledge), encoder
        self.system = "hybrid" if encoder else "default"

    def decide_parsed(self, pairs: Sequence[TextPair], explain: bool) -> list[Verdict]:
        attempts = [self.prover.attempt(*pair) for pair in pairs]
        verdicts = {
            number: _proof(pairs[number], attempt, self.record.probabilities(name), explain)
            for number, attempt in enumerate(attempts)
            if self.record.trusts(name := outcome(attempt, pairs[number][0]))
        }
        if rest := [number for number in range(len(pairs)) if number not in verdicts]:
            unproved = [pairs[number] for number in rest]
            rows = joined_features(unproved, [attempts[number] for number in rest], self.pipeline)
            if self.encoder:
                for row, more in zip(
                    rows, cross_encoder(self.encoder).measures(unproved), strict=True
                ):
                    row.measures.update(more)
            verdicts.update(zip(rest, self._from_features(unproved, rows, explain), strict=True))
        return [verdicts[number] for number in range(len(pairs))]

    def stored(self) -> Stored:
        stored = super().stored()
        stored.documents["record"] = self.record.counts
        return stored
