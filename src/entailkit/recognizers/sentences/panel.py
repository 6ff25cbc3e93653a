"""Asking a system's sources about pairs: the provers first, and the others if a pair is open."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from entailkit._runtime.executors import batches
from entailkit.datasets.pairs import CONTRADICTION, ENTAILMENT
from entailkit.recognizers.evidence.base import EvidenceSource, Finding, TextPair
from entailkit.recognizers.language import NOT_ENGLISH, bars_proof
from entailkit.recognizers.registry import System
from entailkit.recognizers.sentences.base import RawPairs, Recognizer, parse_pairs
from entailkit.recognizers.sentences.explaining import explanation
from entailkit.recognizers.settings import Settings
from entailkit.recognizers.verdict import (
    Basis,
    Evidence,
    Explain,
    Explanation,
    Level,
    Opinion,
    Verdict,
)
from entailkit.syntax.parser import shared_parser
from entailkit.syntax.pipeline import locate_pipeline

# Small enough that a proof comes in time to spare the encoder its work.
_BATCH = 128


@dataclass
class Case:
    """A parsed pair, with what the sources have found in it so far."""

    pair: TextPair
    findings: dict[EvidenceSource, Finding] = field(default_factory=dict)

    @cached_property
    def claim(self) -> Opinion:
        """The provers' word: a proof, else the first claim, else the first outcome."""
        said = [opinion(s, finding) for s, finding in self.findings.items() if s.proves]
        best = max(said, key=lambda o: (o.sure, bool(o.label), bool(o.kind)), default=Opinion(""))
        disputed = any(other.sure and other.label != best.label for other in said)
        return replace(best, sure=False) if disputed else best

    def explained(self, explain: Explain, evidence: tuple[Evidence, ...] = ()) -> Explanation:
        found = self.findings.items()
        steps = [step for s, f in found if s.name == self.claim.source for step in f.steps]
        return replace(
            explanation(self.pair, explain, steps=tuple(steps), evidence=evidence),
            sources=tuple(opinion(s, f) for s, f in found if f.kind or f.note),
            influences=tuple(word for _, finding in found for word in finding.words),
        )


def opinion(source: EvidenceSource, finding: Finding) -> Opinion:
    label = source.kinds.get(finding.kind or "")
    sure = finding.sure and source.proves and label in (ENTAILMENT, CONTRADICTION)
    return Opinion(source.name, finding.kind, label, sure, finding.note)


def _ask(sources: Sequence[EvidenceSource], cases: Sequence[Case], explain: Explain) -> None:
    for source in sources if cases else ():
        findings = source.examine([case.pair for case in cases], explain)
        for case, finding in zip(cases, findings, strict=True):
            case.findings[source] = finding


class Panel:
    def __init__(self, system: System, settings: Settings) -> None:
        self.sources, self._parser = [make(settings) for make in system.sources], settings.parser
        self._provers = [source for source in self.sources if source.proves]
        self._others = [source for source in self.sources if not source.proves]
        self._prepared = False

    def examine(
        self, pairs: RawPairs, settled: Callable[[Case], bool], explain: Explain = False
    ) -> list[Case]:
        """The case of each pair. One that the provers have `settled` goes to no other source."""
        # An encoder reads pairs of one length together, and the longest are seldom proved.
        order = sorted(range(len(pairs)), key=lambda n: -len(pairs[n][0]) - len(pairs[n][1]))
        first = [pairs[n] for n in order[:_BATCH]]
        self.prepare(first)
        begun = self._begin(first)  # To keep the other cores busy until the provers have spoken.
        cases: dict[int, Case] = {}
        unsettled: list[int] = []
        try:
            for batch in batches(order, _BATCH):
                cases |= zip(batch, self.reason([pairs[n] for n in batch], explain), strict=True)
                left = [n for n in batch if not settled(cases[n])]
                begun += self._begin([pairs[n] for n in left])
                unsettled += left
            _ask(self._others, [cases[n] for n in unsettled], explain)
        finally:
            for future in begun:
                future.cancel()
        return [cases[n] for n in range(len(pairs))]

    def _begin(self, pairs: RawPairs) -> list[Future[Any]]:
        return [future for source in self._others for future in source.begin(pairs)]

    def reason(self, pairs: RawPairs, explain: Explain) -> list[Case]:
        """The cases as the provers alone leave them."""
        cases = [Case(pair) for pair in parse_pairs(pairs, self._parser)]
        _ask(self._provers, cases, explain)
        for pair, case in zip(pairs, cases, strict=True):
            if self._provers and bars_proof(*pair):
                case.findings = {
                    source: Finding(finding.features, finding.kind and NOT_ENGLISH)
                    for source, finding in case.findings.items()
                }
        return cases

    def prepare(self, first: RawPairs) -> None:
        """Load the parser in a thread, while the sources load and make a start in this one."""
        if self._prepared:
            return
        locate_pipeline(self._parser)  # A download belongs in the thread that Ctrl-C stops.
        with ThreadPoolExecutor(1) as thread:
            parser = thread.submit(shared_parser, self._parser)
            for source in self.sources:
                source.prepare()
                source.begin(first[:_BATCH])
            parser.result()
        self._prepared = True


class PanelRecognizer(Recognizer):
    """The provers settle what they can, and a learned model weighs the evidence on the rest."""

    def __init__(self, system: System, panel: Panel, labels: Sequence[str]) -> None:
        self.system, self.panel, self.labels = system, panel, tuple(labels)
        self.sources = panel.sources

    def prepare(self, first: RawPairs) -> None:
        self.panel.prepare(first)

    def reason(self, pairs: RawPairs) -> list[list[tuple[str | None, Finding]]]:
        return [
            [(opinion(source, finding).label, finding) for source, finding in case.findings.items()]
            for case in self.panel.reason(pairs, "brief")
        ]

    def decide(
        self, pairs: RawPairs, *, level: Level | None = None, explain: Explain = False
    ) -> list[Verdict]:
        cases = self.panel.examine(pairs, self.settles, explain)
        settled = list(map(self.settles, cases))
        rest = [case for case, done in zip(cases, settled, strict=True) if not done]
        weighed = iter(self.weigh(rest, explain) if rest else ())
        return [
            self._settled(case, explain) if done else next(weighed)
            for case, done in zip(cases, settled, strict=True)
        ]

    @abstractmethod
    def settles(self, case: Case) -> bool:
        """Whether the provers' claim decides alone."""

    @abstractmethod
    def odds(self, case: Case) -> dict[str, float]:
        """The probabilities of a settled case."""

    def weigh(self, cases: Sequence[Case], explain: Explain) -> list[Verdict]:
        raise NotImplementedError

    def _settled(self, case: Case, explain: Explain) -> Verdict:
        claim, why = case.claim, case.explained(explain) if explain else None
        basis: Basis = "proof" if claim.sure else "statistics"
        return Verdict(self.odds(case), "sentence", basis, claim.source, (), why, claim.kind)
