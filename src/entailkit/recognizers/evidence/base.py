"""The one interface of a source of evidence."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any, ClassVar, TypeAlias

from entailkit.recognizers.settings import Settings
from entailkit.recognizers.verdict import Explain, Influence, Step
from entailkit.syntax import Document

TextPair: TypeAlias = tuple[Document, Document]


@dataclass(frozen=True)
class Finding:
    """What one source found in one pair.

    `features` are numbers that models know by name, so a name must keep its meaning. One that is
    left out counts as 0. `edits` are features from an open set, such as "X dog → X animal".
    `kind` is a key of the source's `kinds`, which gives the label that it claims. `sure` makes a
    claim of entailment or contradiction a proof. `steps`, `note` and `words` are the reasons.
    """

    features: Mapping[str, float] = field(default_factory=dict)
    kind: str | None = None
    sure: bool = False
    steps: Sequence[Step] = ()
    note: str = ""
    words: Sequence[Influence] = ()
    edits: Sequence[str] = ()


class EvidenceSource(ABC):
    """One instance serves every thread of a model."""

    name: ClassVar[str]
    # Each kind of outcome, with the label that it claims, or None.
    kinds: ClassVar[Mapping[str, str | None]] = {}
    # Sources that prove see every pair. The others see only the pairs left undecided.
    proves: ClassVar[bool] = False
    # Before any fitting: the log-odds that a claim adds to its label, and that a unit of each
    # named feature adds to entailment, contradiction and neutral.
    trust: ClassVar[float] = 6.0
    priors: ClassVar[Mapping[str, tuple[float, float, float]]] = {}
    # Features that say only whether the texts are related, and so favour no label but neutral.
    topical: ClassVar[Collection[str]] = ()

    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    @abstractmethod
    def examine(self, pairs: Sequence[TextPair], explain: Explain) -> list[Finding]:
        """A finding for each pair, which depends on no other pair. Reasons matter if `explain`."""

    def prepare(self) -> None:  # noqa: B027
        """Load what is slow to load. The parser is loading meanwhile."""

    def begin(self, pairs: Sequence[tuple[str, str]]) -> Sequence[Future[Any]]:
        """Start, in other threads, the work on each pair that needs no parse, if there is any.

        The futures are cancelled once the pairs are decided, or if that fails.
        """
        return ()
