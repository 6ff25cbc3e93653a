"""Word vectors behind one small interface."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from functools import lru_cache
from typing import Protocol

import numpy as np

from entailkit._runtime.once import once
from entailkit.errors import SetupError
from entailkit.syntax.pipeline import load_pipeline

_SIGNS_OF_BYTE = 2 * np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1).astype("f4") - 1


class WordVectors(Protocol):
    @property
    def dimension(self) -> int: ...

    def word_vector(self, lemma: str, word_class: str) -> np.ndarray | None:
        """The word's vector, or None if it has none. The class is n, v, a, r or empty."""

    def __hash__(self) -> int: ...


class SpacyVectors:
    """The vectors of a spaCy pipeline, given by name or folder."""

    def __init__(self, pipeline: str | None = None) -> None:
        self.pipeline = pipeline
        self._vocab = load_pipeline(pipeline).vocab
        self.dimension: int = self._vocab.vectors.shape[1]
        if not self.dimension:
            raise SetupError(
                f"the pipeline {pipeline!r} has no word vectors. Use one like en_core_web_md."
            )

    def word_vector(self, lemma: str, word_class: str) -> np.ndarray | None:
        from spacy.strings import get_string_id

        table = self._vocab.vectors
        for form in (lemma, lemma.capitalize(), lemma.upper()):
            if (row := table.key2row.get(get_string_id(form))) is not None:
                return np.asarray(table.data[row])
        return None

    def __reduce__(self) -> tuple[object, tuple[str | None]]:
        return spacy_vectors, (self.pipeline,)


_vectors_of = once(SpacyVectors)


def spacy_vectors(pipeline: str | None = None) -> SpacyVectors:
    """The process's one table for a pipeline. A plain function, so a worker finds it by name."""
    return _vectors_of(pipeline)


def random_signs(name: str, dimension: int) -> np.ndarray:
    """A unit vector of ±1/√d that depends on the name alone, on every machine."""
    noise = np.frombuffer(hashlib.shake_128(name.encode()).digest(-(-dimension // 8)), np.uint8)
    return (_SIGNS_OF_BYTE * np.float32(dimension**-0.5)).take(noise, axis=0).ravel()[:dimension]


@lru_cache(4_000)  # A vector takes 1.5 kB, and little time to make again.
def _unit_vector(vectors: WordVectors, lemma: str, word_class: str) -> np.ndarray:
    vector = vectors.word_vector(lemma, word_class)
    if vector is None or not (length := np.sqrt(vector.dot(vector))):
        return random_signs(lemma, vectors.dimension)
    return (vector / length).astype(np.float32)


def unit_vectors(vectors: WordVectors, words: Sequence[tuple[str, str]]) -> np.ndarray:
    """One row for each (lemma, class). An unknown word's is random, so it is like itself alone."""
    # A worker gets a new copy of a table with each task, and the cache would keep them all.
    unit = _unit_vector.__wrapped__ if isinstance(vectors, TableVectors) else _unit_vector
    rows = [unit(vectors, lemma, word_class) for lemma, word_class in words]
    return np.array(rows, np.float32).reshape(len(words), vectors.dimension)


class TableVectors:
    """Vectors whose rows are named as in DISSECT (dog-n, big-j, eat-v) or by the bare word."""

    def __init__(self, names: Sequence[str], matrix: np.ndarray) -> None:
        self.names, self.matrix = list(names), matrix
        self.dimension: int = matrix.shape[1]
        self._rows = {name: row for row, name in enumerate(names)}

    def word_vector(self, lemma: str, word_class: str) -> np.ndarray | None:
        suffixes = [word_class.replace("a", "j"), "n", "j", "v"] if word_class else []
        for name in (*(f"{lemma}-{suffix}" for suffix in suffixes), lemma):
            if name in self._rows:
                return self.matrix[self._rows[name]].astype(np.float32)
        return None
