"""Verifying a stream of answers in order, here or on a cluster, with each source indexed once."""

from __future__ import annotations

import re
import uuid
from collections import OrderedDict, deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from itertools import count, islice
from pathlib import PurePath
from threading import Lock

from entailkit._runtime.executors import batches, core_count, open_executor, ordered_map
from entailkit._runtime.progress import log
from entailkit.datasets.answers import AnswerRow
from entailkit.documents.formats import Source, source_from_text
from entailkit.documents.index import SourceIndex
from entailkit.documents.results import Verification
from entailkit.documents.verification import ClaimStream
from entailkit.errors import EntailkitError, InputError, excerpt
from entailkit.recognizers.model import Model

KEPT_CHARACTERS = 10_000_000
_ROWS_IN_A_TASK = 8
_OWN_NAME = re.compile(r"\0\d+\0")
_REFERENCE = re.compile(r"https?://\S+|[^\n]{1,200}\.(?:txt|md|html?|jsonl?|[ct]sv|pdf|docx|xlsx)")


@dataclass(frozen=True)
class Job:
    """`shared` sources serve every row, except a row whose own source is the name of one."""

    model: Model = field(compare=False)
    shared: tuple[Source, ...] = field(default=(), compare=False)
    strict: bool = False
    min_confidence: float | None = None
    stamp: str = field(default_factory=lambda: uuid.uuid4().hex)


def _renamed(result: Verification, names: dict[str, str]) -> Verification:
    def shown(text: str) -> str:
        return _OWN_NAME.sub(lambda own: names.get(own[0], own[0]), text)

    claims = tuple(
        replace(
            claim,
            passages=tuple(replace(each, source=shown(each.source)) for each in claim.passages),
            notes=tuple(map(shown, claim.notes)),
        )
        for claim in result.claims
    )
    return replace(result, claims=claims, notices=tuple(map(shown, result.notices)), sources=())


class _Checker:
    def __init__(self, job: Job) -> None:
        self.job, self._lock, self._numbers = job, Lock(), count()
        self._shared = [SourceIndex(source) for source in job.shared]
        self._kept: OrderedDict[str, SourceIndex] = OrderedDict()
        self._size = 0

    def _index(self, text: str, name: str) -> SourceIndex:
        """It has a name of its own, since rows call one text by different names."""
        with self._lock:
            if text not in self._kept:
                source = replace(source_from_text(text, name), name=f"\0{next(self._numbers)}\0")
                self._kept[text] = SourceIndex(source)
                self._size += len(text)
            self._kept.move_to_end(text)
            while self._size > KEPT_CHARACTERS:
                self._size -= len(self._kept.popitem(last=False)[0])
            return self._kept[text]

    def _named(self, reference: str) -> SourceIndex:
        parts = PurePath(reference).parts
        found = [i for i in self._shared if PurePath(i.source.name).parts[-len(parts) :] == parts]
        if len(found) != 1:
            raise InputError(
                f"the source {excerpt(reference)} is a name, not a text. Put the text in the "
                "cell, or give one file of that name with --source."
            )
        return found[0]

    def _verify(self, row: AnswerRow) -> Verification:
        names: dict[SourceIndex, str] = {}
        chooses = False
        for name, text in row.sources:
            if _REFERENCE.fullmatch(text.strip()) and text.count(" ") < 5:
                index, chooses = self._named(text.strip()), True
                names[index] = index.source.name
            else:
                names.setdefault(self._index(text, name), name)
        names |= {index: index.source.name for index in self._shared if not chooses}
        job = self.job
        result = ClaimStream(
            row.answer,
            list(names),
            question=row.question,
            model=job.model,
            strict=job.strict,
            min_confidence=job.min_confidence,
        ).result()
        return _renamed(result, {index.source.name: name for index, name in names.items()})

    def __call__(self, row: AnswerRow) -> Verification | str:
        """The verification, or why the row has none."""
        try:
            return row.problem or self._verify(row)
        except InputError as error:
            return str(error)
        except (EntailkitError, MemoryError):
            raise
        except Exception as error:
            log.debug("A row could not be verified.", exc_info=True)
            return f"entailkit failed on this row ({type(error).__name__}: {error})."


_worker_checker = lru_cache(1)(_Checker)


def _check_elsewhere(job: Job, rows: Sequence[AnswerRow]) -> list[Verification | str]:
    return list(map(_worker_checker(job), rows))


def _on_cluster(job: Job, rows: Iterator[AnswerRow], address: str) -> Iterator[Verification | str]:
    bare = (replace(row, cells={}) for row in rows)
    with open_executor(address, prepare=job.model._ready) as executor:
        check = partial(_check_elsewhere, job)
        for found in ordered_map(executor, check, batches(bare, _ROWS_IN_A_TASK)):
            yield from found


def _on_this_machine(job: Job, rows: Iterator[AnswerRow]) -> Iterator[Verification | str]:
    check = _Checker(job)
    # The first row may download a model, and only this thread hears Ctrl-C.
    yield from map(check, islice(rows, 1))
    # While one row waits for the encoder, another is parsed.
    threads = ThreadPoolExecutor(min(core_count(), 8))
    try:
        yield from ordered_map(threads, check, rows, window=16)
    finally:
        threads.shutdown(cancel_futures=True)


def verify_rows(
    rows: Iterable[AnswerRow], job: Job, scheduler: str | None = None
) -> Iterator[tuple[AnswerRow, Verification | str]]:
    """Each row with its verification, or with the reason why it has none."""
    job.model._caution(job.strict, job.min_confidence)
    waiting: deque[AnswerRow] = deque()

    def remembered() -> Iterator[AnswerRow]:
        for row in rows:
            waiting.append(row)
            yield row

    work = remembered()
    for found in _on_cluster(job, work, scheduler) if scheduler else _on_this_machine(job, work):
        yield waiting.popleft(), found
