"""The models, and the threads that run them: some for short pairs, and some for long work.

Long work goes in steps, so that requests take turns, and one that is cancelled stops soon.
"""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Lock
from typing import NamedTuple, TypeAlias, TypeVar

from entailkit.documents import verify
from entailkit.recognizers.model import Model
from entailkit.recognizers.streaming import Request, decide_each
from entailkit.recognizers.verdict import Explain, Verdict

T = TypeVar("T")
Pairs: TypeAlias = Sequence[tuple[str, str]]

# Work is measured in characters, and a pair costs some beside its own.
_PAIR_COST, _SHORT_WORK, _ONE_STEP = 50, 12_000, 24_000
_DOCUMENTS_AT_ONCE = 4


def _cost(pairs: Pairs) -> int:
    return sum(len(a) + len(b) + _PAIR_COST for a, b in pairs)


class _Waiting(NamedTuple):
    pairs: Pairs
    explain: Explain
    future: Future[list[Verdict | str]]


class Engine:
    def __init__(self, model: Model, verifying: Model) -> None:
        self.model, self.verifying = model, verifying
        # One parses while the other waits for the encoder. More would only make batches smaller.
        self._short = ThreadPoolExecutor(2, "short")
        self._long = ThreadPoolExecutor(_DOCUMENTS_AT_ONCE, "long")
        self._waiting: deque[_Waiting] = deque()
        self._lock = Lock()
        # An index takes far more memory than its text, so few requests may hold one.
        self.documents = asyncio.Semaphore(_DOCUMENTS_AT_ONCE)

    def warm(self) -> None:
        """Load all that a request could need, so that none waits for it."""
        premise = "The museum opens at 9 and costs $5."
        self.model.check(premise, "A building opens early.")
        verify("The gallery is cheap.", premise, model=self.verifying)
        decide_each(self.model, Request(None, False), [("dog", "animal"), ("zither", "sorrow")])

    def close(self) -> None:
        for threads in (self._short, self._long):
            threads.shutdown(cancel_futures=True)

    async def step(self, work: Callable[..., T], *arguments: object) -> T:
        return await asyncio.wrap_future(self._long.submit(work, *arguments))

    async def decide(self, pairs: Pairs, explain: Explain) -> list[Verdict | str]:
        """Each pair's verdict, or why it has none."""
        if _cost(pairs) <= _SHORT_WORK:
            waiting = _Waiting(pairs, explain, Future())
            self._waiting.append(waiting)
            self._short.submit(self._decide_waiting)
            return await asyncio.wrap_future(waiting.future)
        found: list[Verdict | str] = []
        size = 0
        for end, pair in enumerate(pairs, 1):
            if (size := size + _cost([pair])) >= _ONE_STEP or end == len(pairs):
                part, size = pairs[len(found) : end], 0
                found += await self.step(decide_each, self.model, Request(None, explain), part)
        return found

    def _take_waiting(self) -> list[_Waiting]:
        taken: list[_Waiting] = []
        size = 0
        with self._lock:
            while self._waiting and size < _ONE_STEP:
                if taken and self._waiting[0].explain != taken[0].explain:
                    break
                if (waiting := self._waiting.popleft()).future.set_running_or_notify_cancel():
                    taken.append(waiting)
                    size += _cost(waiting.pairs)
        return taken

    def _decide_waiting(self) -> None:
        """Requests that came while the threads were busy go as one batch, which is cheaper."""
        if not (taken := self._take_waiting()):
            return
        pairs = [pair for waiting in taken for pair in waiting.pairs]
        try:
            found = iter(decide_each(self.model, Request(None, taken[0].explain), pairs))
        except Exception as error:
            for waiting in taken:
                waiting.future.set_exception(error)
            return
        for waiting in taken:
            waiting.future.set_result([next(found) for _ in waiting.pairs])
