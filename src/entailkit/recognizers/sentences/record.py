"""The prover's record: how often each of its outcomes was right in training."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from entailkit.datasets.pairs import LABELS, NEUTRAL
from entailkit.recognizers.sentences.panel import Case

# A kind of proof decides alone when it was right at least this often in training.
TRUSTED_PRECISION = 2 / 3
# The record of each kind starts from this many imagined proofs, 90% of them right.
_PRIOR_PROOFS, _PRIOR_PRECISION = 10, 0.9
_LONG_PREMISE_TOKENS = 20


def outcome(case: Case) -> str:
    claim, premise = case.claim, case.pair[0]
    name = f"{claim.label or 'none'}: {claim.kind}"
    # A long premise has more ways to support a claim than the one that the prover ruled out.
    return name + ", long premise" * (
        claim.label == NEUTRAL and len(premise) > _LONG_PREMISE_TOKENS
    )


class Record:
    """For each outcome of the prover, how often each label was the true one in training."""

    def __init__(self, labels: Sequence[str], counts: Mapping[str, Mapping[str, int]]) -> None:
        self.labels = tuple(labels)
        self.counts = {name: dict(found) for name, found in sorted(counts.items())}
        self._trusted: dict[str, bool] = {}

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
        if name not in self._trusted:
            claimed = self.claim(name)
            precision = 0 if claimed is None else self.probabilities(name)[claimed]
            self._trusted[name] = precision >= TRUSTED_PRECISION
        return self._trusted[name]
