"""The systems. Each is one row: its sources of evidence, and the recognizer that joins them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pkgutil import resolve_name
from types import MappingProxyType
from typing import TYPE_CHECKING, TypeAlias

from entailkit._io.files import DATA_FOLDER
from entailkit._io.store import Folder, open_folder
from entailkit.errors import InputError
from entailkit.recognizers.evidence.alignment import AlignmentEvidence
from entailkit.recognizers.evidence.base import EvidenceSource
from entailkit.recognizers.evidence.encoder import EncoderEvidence
from entailkit.recognizers.evidence.prover import MeasuredProverEvidence, ProverEvidence
from entailkit.recognizers.evidence.quantities import QuantityEvidence
from entailkit.recognizers.evidence.relatedness import RelatednessEvidence

if TYPE_CHECKING:
    from entailkit.recognizers.sentences.base import Recognizer

__all__ = ["SYSTEMS", "System", "register"]

KIND, FORMAT_VERSION = "model", 1
Sources: TypeAlias = tuple[type[EvidenceSource], ...]


@dataclass(frozen=True)
class System:
    name: str
    # The recognizer's class, by name, so that a system's imports wait until it is used.
    join: str
    sources: Sources = ()
    # The folder in the package's data that holds its weights, if it can be used untrained.
    shipped: str | None = None
    encoder: str | None = None
    # Whether it decides sentences. One with a prover decides words and phrases too.
    sentences: bool = True
    learns: bool = True
    # Whether it reads a space of its own accord, and not only through a prover.
    reads_space: bool = False
    # Whether worker processes speed it up. The others keep every core busy with threads.
    workers: bool = True
    # The system that learns a set in its place, if the set is mostly words and phrases.
    for_words: str | None = None

    @property
    def proves(self) -> bool:
        return any(source.proves for source in self.sources)

    def recognizer(self) -> type[Recognizer]:
        return resolve_name(f"entailkit.recognizers.{self.join}")

    def shipped_folder(self) -> Folder | None:
        if self.shipped is None:
            return None
        return open_folder(DATA_FOLDER / self.shipped, KIND, FORMAT_VERSION)


_GATE, _SCORER = "sentences.gated:GatedRecognizer", "sentences.scored:ScoredRecognizer"
_REASONING: Sources = (ProverEvidence, QuantityEvidence)
_GATED: Sources = (*_REASONING, RelatednessEvidence, EncoderEvidence)
_ALIGNED: Sources = (MeasuredProverEvidence, *_REASONING[1:], AlignmentEvidence)
_ROWS = (
    System("general", _GATE, _GATED, "general", "tuned", workers=False),
    System("accurate", _GATE, _GATED, "accurate", "large", workers=False),
    System("light", _SCORER, _ALIGNED, "light", for_words="vectors"),
    System("hybrid", _SCORER, (*_ALIGNED, EncoderEvidence), "hybrid", "small", workers=False),
    System("logic", "sentences.proved:ProvedRecognizer", _REASONING, "light", learns=False),
    # What `train` makes unless told otherwise: `light`, under the name that stored models have.
    System("default", _SCORER, _ALIGNED, for_words="vectors"),
    System("aligned", _SCORER, (AlignmentEvidence,)),
    System("rules", "sentences.tree_kernels:RuleRecognizer", workers=False),
    System("dst", "sentences.tree_kernels:SmoothedRecognizer", reads_space=True, workers=False),
    System("vectors", "word_pairs:WordPairRecognizer", sentences=False, reads_space=True),
)
_systems = {row.name: row for row in _ROWS}
SYSTEMS: Mapping[str, System] = MappingProxyType(_systems)
# The model that "default" opens, and the one that stands in if its encoder can't be had.
DEFAULT, DEFAULT_MODEL, FALLBACK_MODEL = "default", "general", "light"


def register(system: System) -> None:
    """Make a system known, in this process, to `load_model`, `train` and `model=`."""
    if system.name in (row.name for row in _ROWS):
        raise InputError(f"{system.name!r} is one of entailkit's systems. Choose another name.")
    _systems[system.name] = replace(system, workers=False)


def is_shipped(name: object) -> bool:
    """Whether this names a model that needs no folder."""
    if not isinstance(name, str):
        return False
    return name == DEFAULT or (name in SYSTEMS and SYSTEMS[name].shipped is not None)
