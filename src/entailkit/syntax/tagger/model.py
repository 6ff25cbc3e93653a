"""What the corpus tagger has learned, and how that is stored."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from entailkit._io.files import DATA_FOLDER, StrPath
from entailkit._io.store import open_folder, write_folder
from entailkit.syntax.tagger.lemmas import regular_lemma
from entailkit.syntax.tagger.perceptron import HASH_BITS, MAX_LABELS

KIND, FORMAT_VERSION = "tagger", 1
SHIPPED = DATA_FOLDER / "tagger"


@dataclass
class TaggerModel:
    """`labels` are (Penn tag, universal tag). Row i + 1 of `weights` belongs to `keys[i]`.

    `fixed` has the forms that take one label only, and `lemmas` the irregular forms by Penn tag.
    """

    labels: list[tuple[str, str]]
    keys: np.ndarray
    weights: np.ndarray
    fixed: dict[str, int]
    lemmas: dict[str, dict[str, str]] = field(default_factory=dict)
    provenance: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.slots = np.zeros(2**HASH_BITS, np.uint32)
        self.slots[self.keys] = np.arange(1, len(self.keys) + 1)

    def lemma(self, form: str, label: int) -> str:
        tag, pos = self.labels[label]
        if pos == "PROPN":
            return form
        word, irregular = form.lower(), self.lemmas.get(tag)
        return (irregular and irregular.get(word)) or regular_lemma(word, tag)

    def save(self, path: StrPath) -> None:
        rows, labels = np.nonzero(self.weights)
        arrays: dict[str, np.ndarray] = {
            "keys": self.keys.astype(np.uint32),
            "lengths": np.bincount(rows, minlength=len(self.weights)).astype(np.uint8),
            "labels": labels.astype(np.uint8),
            "weights": self.weights[rows, labels],
        }
        info = {"labels": [" ".join(label) for label in self.labels], **self.provenance}
        documents = {"fixed": self.fixed, "lemmas": self.lemmas}
        write_folder(path, KIND, FORMAT_VERSION, info, arrays, documents)

    @classmethod
    def load(cls, path: StrPath | None = None) -> TaggerModel:
        folder = open_folder(SHIPPED if path is None else path, KIND, FORMAT_VERSION)
        folder.require(labels=list)
        lengths, info = folder.array("lengths"), dict(folder.info)
        weights = np.zeros((len(lengths), MAX_LABELS), np.int8)
        rows = np.repeat(np.arange(len(lengths)), lengths)
        weights[rows, folder.array("labels")] = folder.array("weights")
        labels = [(tag, pos) for tag, pos in map(str.split, info.pop("labels"))]
        fixed, lemmas = folder.document("fixed"), folder.document("lemmas")
        return cls(labels, folder.array("keys"), weights, fixed, lemmas, info)
