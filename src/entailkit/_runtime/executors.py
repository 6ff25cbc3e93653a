"""The one seam between the work and where it runs: here, on every core, or on a Dask cluster."""

from __future__ import annotations

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager
from itertools import islice
from typing import Any, TypeVar

from entailkit._runtime.limits import available_memory, chosen_jobs, core_count
from entailkit._runtime.progress import log
from entailkit.errors import EntailkitError, SetupError, missing_extra

T = TypeVar("T")
R = TypeVar("R")

CONNECT_SECONDS = 10
_WORKER_BYTES = 500_000_000
_WINDOWS_WORKERS = 61  # It can wait on no more handles.


class _InlineExecutor(Executor):
    def submit(self, fn: Callable[..., R], /, *args: Any, **kwargs: Any) -> Future[R]:
        future: Future[R] = Future()
        try:
            future.set_result(fn(*args, **kwargs))
        except Exception as error:
            future.set_exception(error)
        return future


def worker_count(jobs: int | None = None) -> int:
    """The processes to start: as many as asked for, else one for each core that memory allows."""
    count = jobs or core_count()
    if count > 1 and not (jobs or chosen_jobs()):
        count = max(1, min(count, available_memory() // _WORKER_BYTES))
    return min(count, _WINDOWS_WORKERS) if sys.platform == "win32" else count


def _prepare_workers(client: Any, prepare: Callable[[], object]) -> None:
    client.wait_for_workers(1)
    # Another worker stands in for one that leaves meanwhile.
    options = {"pure": False, "allow_other_workers": True}
    tasks = {name: client.submit(prepare, workers=[name], **options) for name in client.nthreads()}
    for name, task in tasks.items():
        try:
            task.result()
        except EntailkitError as error:
            raise SetupError(f"the worker at {name} is not ready: {error}") from None


@contextmanager
def _cluster(address: str, prepare: Callable[[], object] | None) -> Iterator[Executor]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise missing_extra("--scheduler", "cluster") from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise SetupError(
            f"no Dask scheduler answers at {address} ({error}). Start one with `dask scheduler`."
        ) from None
    with client:
        if not client.nthreads():
            log.warning("The scheduler at %s has no workers yet. Waiting for some.", address)
        try:
            if prepare:
                _prepare_workers(client, prepare)
            yield client.get_executor(pure=False)
        except (KilledWorker, CancelledError) as error:
            raise SetupError(
                f"the cluster lost a task ({type(error).__name__}). Check that the scheduler is up "
                "and that the workers have enough memory, and run again."
            ) from None


@contextmanager
def open_executor(
    scheduler: str | None = None,
    jobs: int | None = None,
    prepare: Callable[[], object] | None = None,
) -> Iterator[Executor]:
    """Workers of the Dask scheduler at an address, else local processes, else this process.

    `prepare` runs on each Dask worker first, so that what one lacks is known before the job.
    """
    if scheduler:
        with _cluster(scheduler, prepare) as executor:
            yield executor
    elif (jobs := worker_count(jobs)) > 1:
        from entailkit._runtime.processes import process_pool

        with process_pool(jobs) as executor:
            yield executor
    else:
        yield _InlineExecutor()


def ordered_map(
    executor: Executor, function: Callable[[T], R], items: Iterable[T], window: int | None = None
) -> Iterator[R]:
    """Map in order, with at most `window` items under way, so that memory stays flat."""
    if isinstance(executor, _InlineExecutor):
        yield from map(function, items)
        return
    from loky import ProcessPoolExecutor

    window = window or (2 * core_count() if isinstance(executor, ProcessPoolExecutor) else 64)
    pending: deque[Future[R]] = deque()
    for item in items:
        pending.append(executor.submit(function, item))
        while pending and (len(pending) >= window or pending[0].done()):
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


def batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch
