"""Numbers and dates as a source of evidence. It never proves anything."""

from __future__ import annotations

from collections.abc import Sequence

from entailkit._runtime.progress import log
from entailkit.logic.search.reckoning.kinds import KINDS
from entailkit.recognizers.evidence.base import EvidenceSource, Finding, TextPair
from entailkit.recognizers.verdict import Explain


class QuantityEvidence(EvidenceSource):
    name, kinds, proves = "quantities", KINDS, True

    def examine(self, pairs: Sequence[TextPair], explain: Explain) -> list[Finding]:
        return [self._finding(pair, bool(explain)) for pair in pairs]

    @staticmethod
    def _finding(pair: TextPair, explain: bool) -> Finding:
        from entailkit.logic.search import arithmetic  # Words and phrases never need it.

        try:
            reckoning = arithmetic.reckon(*pair)
        except Exception:
            log.debug("The numbers of a pair could not be compared.", exc_info=True)
            return Finding()
        if reckoning is None:
            return Finding()
        if not explain:
            return Finding(kind=reckoning.kind)
        note = "; ".join(check.working for check in reckoning.checks if check.working)
        return Finding(kind=reckoning.kind, steps=reckoning.steps, note=note)
