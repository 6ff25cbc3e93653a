"""The prover as a source of evidence."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from entailkit import logic
from entailkit._runtime.once import once_property
from entailkit._runtime.progress import log
from entailkit.errors import SetupError, StoreError
from entailkit.recognizers.evidence.base import EvidenceSource, Finding, TextPair
from entailkit.recognizers.verdict import Explain

if TYPE_CHECKING:
    from entailkit.logic import Attempt, Prover

FAILED = "failed"
_feature_name = cache("logic: {}".format)


class ProverEvidence(EvidenceSource):
    name, kinds, proves = "logic", {**logic.KINDS, FAILED: None}, True

    @once_property
    def prover(self) -> Prover:
        return logic.Prover(self.settings.knowledge())

    def examine(self, pairs: Sequence[TextPair], explain: Explain) -> list[Finding]:
        return [self._finding(self.prover, pair, bool(explain)) for pair in pairs]

    def _finding(self, prover: Prover, pair: TextPair, explain: bool) -> Finding:
        try:
            attempt = prover.attempt(*pair, explain=explain)
        except (SetupError, StoreError):
            raise
        except Exception:
            log.debug("The prover failed, and the pair is left to statistics.", exc_info=True)
            return Finding(kind=FAILED)
        steps, doubts = (attempt.steps, attempt.doubts) if explain else ((), ())
        note = f"no sure proof: {'; '.join(doubts)}" if doubts else ""
        return Finding(self._features(attempt), attempt.kind, attempt.sure, steps, note)

    def _features(self, attempt: Attempt) -> dict[str, float]:
        return {}


class MeasuredProverEvidence(ProverEvidence):
    """With measures of how far the prover got. Beside an encoder they only add noise."""

    def _features(self, attempt: Attempt) -> dict[str, float]:
        return {_feature_name(name): value for name, value in attempt.features.items()}
