"""What every recognizer can do, and what those of sentences share."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeAlias

import numpy as np

from entailkit._io.files import StrPath
from entailkit._io.store import Folder, write_folder
from entailkit.recognizers.evidence.base import EvidenceSource, Finding, TextPair
from entailkit.recognizers.odds import softmax
from entailkit.recognizers.registry import FORMAT_VERSION, KIND, System
from entailkit.recognizers.settings import Settings
from entailkit.recognizers.verdict import Explain, Explanation, Level, Verdict
from entailkit.syntax.parser import shared_parser

if TYPE_CHECKING:
    from entailkit.recognizers.sentences.options import TrainingOptions

RawPairs: TypeAlias = Sequence[tuple[str, str]]


def parse_pairs(pairs: RawPairs, pipeline: str | None) -> list[TextPair]:
    texts = shared_parser(pipeline).parse_all(text for pair in pairs for text in pair)
    return list(zip(texts[::2], texts[1::2], strict=True))


@dataclass
class Stored:
    """A model as `store.write_folder` takes it."""

    info: dict[str, Any] = field(default_factory=dict)
    arrays: dict[str, np.ndarray] = field(default_factory=dict)
    documents: dict[str, Any] = field(default_factory=dict)

    def write(self, path: StrPath, info: dict[str, Any]) -> None:
        write_folder(path, KIND, FORMAT_VERSION, info | self.info, self.arrays, self.documents)


class Examples(NamedTuple):
    """Pairs with their `gold` labels, each of which is one of `labels`.

    `weights` say how much each pair counts in a gate, where that is not the same for all.
    """

    pairs: RawPairs
    gold: Sequence[str]
    labels: Sequence[str]
    weights: Sequence[float] | None = None

    @property
    def classes(self) -> np.ndarray:
        return np.array([self.labels.index(label) for label in self.gold])


@dataclass(frozen=True)
class Rule:
    """A learned rule, with how far it moves the log-odds toward `label` when it applies."""

    label: str
    rule: str
    weight: float


def strongest(
    names: Sequence[str], weights: np.ndarray, labels: Sequence[str], top: int
) -> list[Rule]:
    others = (weights.sum(axis=1, keepdims=True) - weights) / (len(labels) - 1)
    margins = weights - others
    return [
        Rule(label, names[row], float(margins[row, column]))
        for column, label in enumerate(labels)
        for row in np.argsort(-margins[:, column], kind="stable")[:top]
        if margins[row, column] > 0
    ]


class Recognizer(ABC):
    """One way of turning evidence into verdicts, with its training and its stored form."""

    system: System
    labels: tuple[str, ...]
    sources: Sequence[EvidenceSource] = ()

    @classmethod
    @abstractmethod
    def open(cls, system: System, settings: Settings, folder: Folder) -> Self: ...

    @classmethod
    def fit(
        cls, system: System, settings: Settings, examples: Examples, options: TrainingOptions
    ) -> tuple[Self, dict[str, Any]]:
        """The recognizer, and what its `info` should say of the training."""
        raise NotImplementedError(f"{cls.__name__} learns nothing")

    def prepare(self, first: RawPairs) -> None:  # noqa: B027
        """Load what is slow to load, before the `first` pairs are decided."""

    def reason(self, pairs: RawPairs) -> list[list[tuple[str | None, Finding]]]:
        return [[] for _ in pairs]

    @abstractmethod
    def decide(
        self, pairs: RawPairs, *, level: Level | None = None, explain: Explain = False
    ) -> list[Verdict]: ...

    @abstractmethod
    def rules(self, top: int) -> list[Rule]: ...

    @abstractmethod
    def save(self, path: StrPath, info: dict[str, Any]) -> None: ...

    def _statistical(
        self, logits: np.ndarray, why: Explanation | None, kind: str | None = None
    ) -> Verdict:
        probabilities = dict(zip(self.labels, softmax(logits).tolist(), strict=True))
        return Verdict(probabilities, "sentence", "statistics", self.system.name, (), why, kind)
