"""Pairs of texts to logits: windows, batches of one length, and a future for each pair."""

from __future__ import annotations

import os
import threading
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from typing import Protocol, TypeAlias

import numpy as np

from entailkit._runtime.executors import batches
from entailkit._runtime.progress import progress
from entailkit.encoder import threads, windows
from entailkit.encoder.checkpoint import LABELS
from entailkit.encoder.pieces import Pieces
from entailkit.errors import LimitError

Pair: TypeAlias = tuple[str, str]
Row: TypeAlias = tuple[tuple[int, ...], ...]

MAX_CHARACTERS = 1_000_000
_PAIRS_AHEAD = 1024
_MISSING_LABEL_GAP = 4.0


class Network(Protocol):
    batch_pieces: int

    def __call__(self, pieces: np.ndarray, segments: np.ndarray) -> np.ndarray: ...


class _Reading:
    """One pair, whose future is set when the last of its windows has been read."""

    def __init__(self, future: Future[np.ndarray], rows: list[Row]) -> None:
        self.future, self._rows = future, rows
        self._logits: dict[Row, np.ndarray] = {}
        self._lock = threading.Lock()

    def record(self, row: Row, logits: np.ndarray) -> None:
        with self._lock:
            self._logits[row] = logits
            if len(self._logits) < len(self._rows):
                return
        if len(self._rows) > 1:
            weights = windows.chances([premise for premise, _ in self._rows], row[1])
            logits = windows.pooled(np.array([self._logits[r] for r in self._rows]), weights)
        with suppress(InvalidStateError):  # It was cancelled.
            self.future.set_result(logits - logits.mean())


_Entry: TypeAlias = tuple[Row, list[_Reading]]
_Batch: TypeAlias = list[_Entry]


class Encoder:
    """An NLI cross-encoder. `labels` are those it was trained on, and `limit` is in word pieces."""

    def __init__(
        self,
        name: str,
        network: Network,
        pieces: Pieces,
        columns: dict[str, int],
        limit: int,
        sizes: windows.Sizes,
    ) -> None:
        self.name, self.labels, self.limit = name, tuple(columns), limit
        self._network, self._pieces, self._columns = network, pieces, columns
        self._sizes = sizes
        # By process and length, since a fork inherits the rows but not the tasks that take them.
        self._queues: dict[tuple[int, int], deque[_Entry]] = {}

    def logits(self, pairs: Sequence[Pair]) -> np.ndarray:
        """Centred logits of entailment, contradiction and neutral. A row depends on its pair alone.

        A label that the model lacks is always well below the two others.
        """
        rows = progress(self._in_order(pairs), "Encoding", len(pairs), "pairs")
        return np.array(list(rows)).reshape(len(pairs), len(LABELS))

    def submit(self, pairs: Sequence[Pair]) -> list[Future[np.ndarray]]:
        """Start on the pairs in other threads, and return a future for each one's row of `logits`.

        A pair that is too long has a LimitError in its future. Cancelling one saves its work.
        """
        futures: list[Future[np.ndarray]] = [Future() for _ in pairs]
        by_length: dict[int, dict[Row, list[_Reading]]] = {}
        for pair, future in zip(pairs, futures, strict=True):
            try:
                rows = self._rows(*pair)
            except LimitError as error:
                future.set_exception(error)
                continue
            reading = _Reading(future, rows)
            for row in rows:
                length = sum(map(len, row)) + self._pieces.marks
                by_length.setdefault(length, {}).setdefault(row, []).append(reading)
        for length, waiting in by_length.items():
            self._enqueue(list(waiting.items()), length)
        return futures

    def _enqueue(self, entries: _Batch, length: int) -> None:
        """A batch is filled when its turn comes, so rows from later calls can make it full."""
        size = max(1, self._network.batch_pieces // length)
        queue = self._queues.setdefault((os.getpid(), length), deque())
        queue.extend(entries)
        for _ in range(0, len(entries), size):
            threads.start(
                lambda: self._run(_take(queue, size)), lambda: _cancel(_take(queue, size))
            )

    def _in_order(self, pairs: Sequence[Pair]) -> Iterator[np.ndarray]:
        current: list[Future[np.ndarray]] = []
        ahead: list[Future[np.ndarray]] = []
        try:
            for chunk in [*batches(pairs, _PAIRS_AHEAD), []]:
                current, ahead = ahead, self.submit(chunk)
                yield from (future.result() for future in current)
        finally:
            for future in current + ahead:
                future.cancel()

    def _rows(self, premise: str, hypothesis: str) -> list[Row]:
        """The distinct inputs that cover a pair."""
        if (size := len(premise) + len(hypothesis)) > MAX_CHARACTERS:
            raise LimitError(
                f"the pair has {size:,} characters, and the encoder reads at most "
                f"{MAX_CHARACTERS:,}. Split it."
            )
        (ids, offsets), (claim, _) = self._pieces.split(premise), self._pieces.split(hypothesis)
        room = self.limit - self._pieces.marks - len(claim)
        if len(ids) <= min(room, max(self._sizes.whole, 2 * len(claim))):
            return [(ids, claim)]
        if len(claim) > self.limit // 2:
            raise LimitError(
                f"the hypothesis has {len(claim):,} word pieces, and the encoder can read "
                f"{self.limit // 2} beside this premise. Split it into sentences."
            )
        starts = windows.sentence_starts(premise, offsets)
        spans = windows.spans(len(ids), starts, min(room, max(self._sizes.window, 2 * len(claim))))
        return list(dict.fromkeys((ids[first:end], claim) for first, end in spans))

    def _run(self, batch: _Batch) -> None:
        if not batch:
            return
        try:
            scores = self._network(*self._pieces.batch([row for row, _ in batch]))
            for (row, readings), given in zip(batch, scores.tolist(), strict=True):
                missing = min(given) - _MISSING_LABEL_GAP
                logits = [
                    given[self._columns[n]] if n in self._columns else missing for n in LABELS
                ]
                for reading in readings:
                    reading.record(row, np.array(logits))
        except Exception as error:
            for future in _futures(batch):
                with suppress(InvalidStateError):
                    future.set_exception(error)


def _take(queue: deque[_Entry], size: int) -> _Batch:
    """The first rows that are still wanted. Other threads take from the queue too."""
    batch: _Batch = []
    with suppress(IndexError):
        while len(batch) < size:
            entry = queue.popleft()
            if not all(reading.future.done() for reading in entry[1]):
                batch.append(entry)
    return batch


def _futures(batch: _Batch) -> list[Future[np.ndarray]]:
    return [reading.future for _, readings in batch for reading in readings]


def _cancel(batch: _Batch) -> None:
    for future in _futures(batch):
        future.cancel()
