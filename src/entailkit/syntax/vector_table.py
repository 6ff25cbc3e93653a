"""The default pipeline's word vectors, memory-mapped.

spaCy reads its 685,000 keys into a dictionary at each start. Here they are sorted once into a file.
"""

from __future__ import annotations

import contextlib
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from entailkit._io.files import write_whole
from entailkit.errors import EntailkitError

_REMEMBERED = 20_000


class SortedRows(Mapping[int, int]):
    """From a word's hash to its row, over an array of sorted keys above their rows."""

    def __init__(self, table: np.ndarray) -> None:
        self._table = table
        self._keys, self._rows = memoryview(table[0].data), memoryview(table[1].data)
        self._row_of = lru_cache(_REMEMBERED)(self._search)

    def _search(self, key: int) -> int | None:
        place = bisect_left(self._keys, key)
        return self._rows[place] if place < len(self._keys) and self._keys[place] == key else None

    def get(self, key: int, default: Any = None) -> Any:
        return default if (row := self._row_of(key)) is None else row

    def __getitem__(self, key: int) -> int:
        if (row := self._row_of(key)) is None:
            raise KeyError(key)
        return row

    def __iter__(self) -> Iterator[int]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)

    def __reduce__(self) -> tuple[Any, ...]:
        return SortedRows, (np.array(self._table),)


def _sorted_table(vocab_folder: Path) -> np.ndarray:
    import srsly

    stored = vocab_folder / "sorted_rows.npy"
    with contextlib.suppress(OSError, ValueError, EOFError):
        return np.load(stored, mmap_mode="r")
    rows = srsly.read_msgpack(vocab_folder / "key2row")
    table = np.array([np.fromiter(each, np.uint64) for each in (rows, rows.values())])
    table = np.ascontiguousarray(table[:, np.argsort(table[0])])
    # A cache that cannot be written to costs only time.
    with contextlib.suppress(OSError, EntailkitError), write_whole(stored, binary=True) as file:
        np.save(file, table)
    return table


def map_vectors(vectors: Any, vocab_folder: Path) -> None:
    """Fill a spaCy `Vectors` that was left out when its pipeline was loaded."""
    vectors.data = np.asarray(np.load(vocab_folder / "vectors", mmap_mode="c"))
    vectors.key2row = SortedRows(_sorted_table(vocab_folder))
