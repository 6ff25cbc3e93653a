"""Deciding a long stream of pairs in order, on every core or a cluster, in flat memory."""

from __future__ import annotations

import uuid
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain, islice

from entailkit._runtime.executors import core_count, open_executor, ordered_map
from entailkit.datasets.pairs import Pair
from entailkit.errors import InputError
from entailkit.recognizers.model import Model, Source, open_model
from entailkit.recognizers.verdict import Level, Verdict

_BATCH_PAIRS, _BATCH_CHARACTERS = 256, 100_000


@dataclass(frozen=True)
class Prediction:
    """A pair with its verdict, or with the reason why it has none."""

    pair: Pair
    verdict: Verdict | None
    error: str | None = None


def _sized_batches(pairs: Iterable[Pair]) -> Iterator[list[Pair]]:
    batch: list[Pair] = []
    size = 0
    for pair in pairs:
        batch.append(pair)
        size += len(pair.premise) + len(pair.hypothesis)
        if len(batch) == _BATCH_PAIRS or size > _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _decide(
    model: Model, level: Level | None, pairs: Sequence[tuple[str, str]]
) -> list[Verdict | str]:
    try:
        return list(model.check_all(pairs, level=level))
    except InputError as error:
        if len(pairs) == 1:
            return [str(error)]
    half = len(pairs) // 2
    return _decide(model, level, pairs[:half]) + _decide(model, level, pairs[half:])


# Forked workers find the parent's model here, and other workers open it once.
_inherited: dict[int, Model] = {}


@lru_cache(2)
def _opened(source: Source, stamp: str) -> Model:
    return open_model(source)


def _decide_elsewhere(
    key: int | None,
    source: Source,
    stamp: str,
    level: Level | None,
    pairs: Sequence[tuple[str, str]],
) -> list[Verdict | str]:
    model = _inherited[key] if key in _inherited else _opened(source, stamp)
    return _decide(model, level, pairs)


def _answers(
    model: Model, work: Iterator[list[tuple[str, str]]], level: Level | None, scheduler: str | None
) -> Iterator[list[Verdict | str]]:
    here = partial(_decide, model, level)
    if scheduler and not model._source.model:
        raise InputError("a cluster needs a saved model. Save it, and open it with load_model.")
    if not scheduler:
        # The first batch loads what the workers will inherit, and is all that a short file needs.
        yield from map(here, islice(work, 1))
        if (
            model.system in ("rules", "dst", "hybrid")
            or core_count() == 1
            or not model._source.model
        ):
            yield from map(here, work)  # These use every core by threads.
            return
    if (following := next(work, None)) is None:
        return
    key = None if scheduler else id(model)
    elsewhere = partial(_decide_elsewhere, key, model._source, uuid.uuid4().hex, level)
    _inherited[id(model)] = model
    try:
        with open_executor(scheduler) as executor:
            yield from ordered_map(executor, elsewhere, chain([following], work))
    finally:
        _inherited.pop(id(model), None)


def stream_predictions(
    model: Model, pairs: Iterable[Pair], level: Level | None, scheduler: str | None
) -> Iterator[Prediction]:
    waiting: deque[list[Pair]] = deque()

    def work() -> Iterator[list[tuple[str, str]]]:
        for batch in _sized_batches(pairs):
            waiting.append(batch)
            yield [(pair.premise, pair.hypothesis) for pair in batch if not pair.problem]

    for found in _answers(model, work(), level, scheduler):
        answers = iter(found)
        for pair in waiting.popleft():
            answer = pair.problem or next(answers)
            if isinstance(answer, Verdict):
                yield Prediction(pair, answer)
            else:
                yield Prediction(pair, None, pair.problem or f"pair {pair.id}: {answer}")
