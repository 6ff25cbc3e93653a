"""The one seam between the work and where it runs: here, on every core, or on a Dask cluster."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from itertools import islice
from typing import Any, TypeVar

from entailkit._runtime.progress import log
from entailkit.errors import SetupError, missing_extra

T = TypeVar("T")
R = TypeVar("R")

CONNECT_SECONDS = 10


def core_count() -> int:
    """The cores to use: ENTAILKIT_JOBS, else all that this process may run on."""
    if multiprocessing.parent_process() is not None:
        return 1
    if (jobs := os.environ.get("ENTAILKIT_JOBS", "")).isdigit() and int(jobs) > 0:
        return int(jobs)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class _InlineExecutor(Executor):
    def submit(self, fn: Callable[..., R], /, *args: Any, **kwargs: Any) -> Future[R]:
        future: Future[R] = Future()
        try:
            future.set_result(fn(*args, **kwargs))
        except Exception as error:
            future.set_exception(error)
        return future


def _start_worker() -> None:
    from threadpoolctl import threadpool_limits

    def leave_with_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl-C.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    os.environ["ENTAILKIT_QUIET"] = "1"
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
    threadpool_limits(1)
    threading.Thread(target=leave_with_parent, daemon=True).start()


@contextmanager
def _signals_deferred() -> Iterator[None]:
    """Python swallows an exception that a signal raises during a fork, and Ctrl-C would be lost."""
    on_main = threading.current_thread() is threading.main_thread()
    arrived: list[int] = []
    handlers = {
        number: signal.signal(number, lambda number, _: arrived.append(number))
        for number in (signal.SIGINT, signal.SIGTERM)
        if on_main and signal.getsignal(number) is not None
    }
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for sent in arrived:
            signal.raise_signal(sent)


@contextmanager
def _process_pool(jobs: int) -> Iterator[Executor]:
    # Forked workers start with the parent's loaded parser and compiled code.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    pool = ProcessPoolExecutor(jobs, context, initializer=_start_worker)
    try:
        with _signals_deferred():
            pool.submit(int)  # The first task forks every worker.
        yield pool
    except BaseException as error:
        for worker in list((pool._processes or {}).values()):
            worker.kill()
        # Half a result from a killed worker would be waited for while any end stays open.
        pool._result_queue._writer.close()  # type: ignore[attr-defined]
        if isinstance(error, BrokenProcessPool):
            raise SetupError(
                "a worker process died, perhaps for lack of memory. Try ENTAILKIT_JOBS=1."
            ) from None
        raise
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _cluster(address: str) -> Iterator[Executor]:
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
            yield client.get_executor(pure=False)
        except (KilledWorker, CancelledError) as error:
            raise SetupError(
                f"the cluster lost a task ({type(error).__name__}). Check that the scheduler is up "
                "and that the workers have enough memory, and run again."
            ) from None


@contextmanager
def open_executor(scheduler: str | None = None, jobs: int | None = None) -> Iterator[Executor]:
    """Workers of the Dask scheduler at an address, else local processes, else this process."""
    jobs = jobs or core_count()
    if scheduler is None and jobs == 1:
        yield _InlineExecutor()
        return
    with _cluster(scheduler) if scheduler else _process_pool(jobs) as executor:
        yield executor


def ordered_map(
    executor: Executor, function: Callable[[T], R], items: Iterable[T], window: int | None = None
) -> Iterator[R]:
    """Map in order, with at most `window` items under way, so that memory stays flat."""
    if isinstance(executor, _InlineExecutor):
        yield from map(function, items)
        return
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
