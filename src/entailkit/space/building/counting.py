"""Counting how often each row occurs with each column, over a group of blocks.

An occurrence of a row counts every column token in its context, other than its own tokens.
"""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numba.extending import intrinsic
from scipy.sparse import csr_array

from entailkit._runtime.compiled import compiled
from entailkit.space.building.blocks import Block, open_block
from entailkit.space.names import split_phrase


@intrinsic
def _lowest_bit(_context: Any, word: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        from numba import boolean

        return builder.cttz(arguments[0], context.get_constant(boolean, False))

    return word(word), generate


@compiled()
def _group_by_row(
    rows: np.ndarray, spans: np.ndarray, height: int
) -> tuple[np.ndarray, np.ndarray]:
    starts = np.zeros(height + 1, np.int64)
    for row in rows:
        starts[row + 1] += 1
    starts = np.cumsum(starts)
    grouped, free = np.empty_like(spans), starts.copy()
    for occurrence, row in enumerate(rows):
        for part in range(4):
            grouped[free[row], part] = spans[occurrence, part]
        free[row] += 1
    return starts, grouped


@compiled()
def _accumulate(
    starts: np.ndarray, spans: np.ndarray, columns: np.ndarray, width: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """CSR arrays. A span (a, b, c, d) has the context `columns[a:b]` and `columns[c:d]`.

    One row at a time is summed in a dense array that stays in cache. A bitmap of the touched
    cells gives them back in order, with no sort and no pass over the empty ones.
    """
    height, capacity = len(starts) - 1, 0
    for row in range(height):
        work = 0
        for span in range(starts[row], starts[row + 1]):
            work += spans[span, 3] - spans[span, 0]
        capacity += min(work, width)
    data, indices = np.empty(capacity, np.int64), np.empty(capacity, np.int32)
    indptr, size = np.zeros(height + 1, np.int64), 0
    touched = np.zeros(width // 64 + 1, np.uint64)
    sums = np.zeros(64 * len(touched), np.int64)
    one, six, mask = np.uint64(1), np.uint64(6), np.uint64(63)
    for row in range(height):
        # For a frequent row, marking cells would cost more than looking at them all.
        frequent = starts[row + 1] - starts[row] > width // 8
        if frequent:
            touched[:] = ~np.uint64(0)
        for span in range(starts[row], starts[row + 1]):
            context = columns[spans[span, 0] : spans[span, 3]]
            for column in context:
                sums[column] += 1
            if not frequent:
                for column in context:
                    touched[column >> six] |= one << (column & mask)
            for column in columns[spans[span, 1] : spans[span, 2]]:
                sums[column] -= 1
        for word in range(len(touched)):
            bits, touched[word] = touched[word], 0
            while bits:
                cell = 64 * word + np.int64(_lowest_bit(bits))
                bits &= bits - one
                if sums[cell]:
                    data[size], indices[size], sums[cell] = sums[cell], cell, 0
                    size += 1
        indptr[row + 1] = size
    return data[:size], indices[:size], indptr


class _Numbering:
    """Finds the rows and columns in a block."""

    def __init__(self, rows: Sequence[str], columns: Sequence[str]) -> None:
        words: dict[str, int] = {}
        numbers = [words.setdefault(name, len(words)) for name in columns]
        word_rows, phrase_rows = {}, {-1: -1}
        for row, name in enumerate(rows):
            if pair := split_phrase(name):
                modifier, noun = pair
                key = words.setdefault(modifier, len(words)) << 32
                phrase_rows[key | words.setdefault(noun, len(words))] = row
            else:
                word_rows[words.setdefault(name, len(words))] = row
        self._words = words
        # One more entry, for the word number -1.
        self._columns, self._rows = np.full((2, len(words) + 1), -1, np.int32)
        self._columns[numbers] = np.arange(len(columns))
        self._rows[list(word_rows)] = list(word_rows.values())
        self._keys, self._phrase_rows = np.array(sorted(phrase_rows.items())).T.copy()

    def read(self, block: Block) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        """Each token's column (or -1), and each occurrence's row, first token and last token."""
        tokens, heads = block.array("tokens").astype(np.intp), block.array("phrases")
        numbers = block.numbers_in(self._words)
        word_rows = self._rows[numbers][tokens]
        words = np.flatnonzero(word_rows >= 0)
        modifiers, nouns = numbers.astype(np.int64)[block.array("phrase_words")]
        keys = np.where((modifiers >= 0) & (nouns >= 0), modifiers << 32 | nouns, -2)
        places = np.searchsorted(self._keys, keys, side="right") - 1
        found = self._keys[places] == keys
        return (
            self._columns[numbers][tokens],
            np.concatenate([word_rows[words], self._phrase_rows[places[found]]], dtype=np.int32),
            np.concatenate([words, heads[found] - 1]),
            np.concatenate([words, heads[found]]),
        )


def count_nearby(
    blocks: Sequence[Path], rows: Sequence[str], columns: Sequence[str], window: int | None
) -> csr_array:
    """Counts within the sentence, and no further than `window` tokens if that is given."""
    numbering = _Numbering(rows, columns)
    all_columns, all_rows, all_spans, offset = [], [], [], 0
    for path in blocks:
        with open_block(path) as block:
            token_columns, occurrences, first, last = numbering.read(block)
            bounds = block.array("bounds")
        is_column = token_columns >= 0
        columns_before = np.zeros(len(is_column) + 1, np.uint32)
        np.cumsum(is_column, out=columns_before[1:])
        columns_before += offset
        sentence = np.repeat(np.arange(len(bounds) - 1), np.diff(bounds))[last]
        start, stop = bounds[sentence], bounds[sentence + 1]
        if window is not None:
            reach = min(window, len(is_column))
            start, stop = np.maximum(start, first - reach), np.minimum(stop, last + 1 + reach)
        all_spans.append(np.stack([columns_before[p] for p in (start, first, last + 1, stop)], 1))
        all_rows.append(occurrences)
        all_columns.append(token_columns[np.flatnonzero(is_column)].view(np.uint32))
        offset += len(all_columns[-1])
    spans = np.concatenate(all_spans)
    del all_spans
    starts, spans = _group_by_row(np.concatenate(all_rows), spans, len(rows))
    data, indices, indptr = _accumulate(starts, spans, np.concatenate(all_columns), len(columns))
    return csr_array((data, indices, indptr.astype(np.int32)), (len(rows), len(columns)))


def arc_column_name(number: int, columns: Sequence[str], relations: Sequence[str]) -> str:
    """`obj>cake-n` is "has cake as its object", and `obj<eat-v` is "is the object of eat"."""
    kind, word = divmod(number, len(columns))
    return f"{relations[kind // 2]}{'><'[kind % 2]}{columns[word]}"


def count_arcs(
    blocks: Sequence[Path], rows: Sequence[str], columns: Sequence[str], relations: Sequence[str]
) -> csr_array:
    """Counts over every (relation, direction, word). A phrase has its noun's outer arcs."""
    numbering = _Numbering(rows, columns)
    shape = (len(rows), 2 * len(relations) * len(columns))
    total = csr_array(shape, dtype=np.int64)
    for path in blocks:
        with open_block(path) as block:
            token_columns, occurrences, first, last = numbering.read(block)
            heads = block.array("heads")
            known = np.array([relations.index(name) for name in block.list("relation_names")])
            kinds = 2 * known[block.array("relations")]
        dependents = np.flatnonzero(heads >= 0)
        governors = heads[dependents]
        for is_phrase in (False, True):
            row_at = np.full(len(heads), -1)
            these = (first < last) == is_phrase
            row_at[last[these]] = occurrences[these]
            for direction, (own, other) in enumerate(
                [(governors, dependents), (dependents, governors)]
            ):
                keep = (row_at[own] >= 0) & (token_columns[other] >= 0)
                keep &= (other != own - 1) | (not is_phrase)
                cells = (kinds[dependents] + direction) * len(columns) + token_columns[other]
                ones = np.ones(keep.sum(), np.int64)
                total += csr_array((ones, (row_at[own][keep], cells[keep])), shape)
    total.sum_duplicates()
    return total
