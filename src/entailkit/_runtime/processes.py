"""A loky pool whose workers are forked where that is safe, and end with their parent."""

from __future__ import annotations

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager, suppress
from typing import Any

import psutil
from loky import ProcessPoolExecutor, process_executor
from loky.backend.context import LokyContext
from loky.process_executor import TerminatedWorkerError

from entailkit._runtime.collector import collect_seldom
from entailkit.errors import SetupError

_STOPS = signal.SIGINT, signal.SIGTERM


def can_fork() -> bool:
    """A child has no thread but the one that forked it, so another's locks would stay held."""
    return sys.platform == "linux" and threading.active_count() == 1


class _Context(LokyContext):
    """Forked workers start with the parent's loaded parser. Others start afresh, and load it."""

    def Process(self, *, env: Any = None, **options: Any) -> Any:
        if can_fork():
            return multiprocessing.get_context("fork").Process(**options)
        return LokyContext.Process(env=env, **options)


@contextmanager
def _stops_held() -> Iterator[None]:
    """Python swallows an exception that a signal raises during a fork, and Ctrl-C would be lost."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, _STOPS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


class _Pool(ProcessPoolExecutor):
    def submit(self, *args: Any, **kwargs: Any) -> Future[Any]:
        with _stops_held():  # The first task starts every worker.
            return super().submit(*args, **kwargs)


def _start_worker(parent: int) -> None:
    from threadpoolctl import threadpool_limits

    def leave_with_parent() -> None:
        with suppress(psutil.NoSuchProcess):
            psutil.Process(parent).wait()
        os._exit(1)

    gc.freeze()  # Walking the parent's objects would copy every page that holds one.
    collect_seldom()
    # loky takes 300 MB of growth for a leak, and would swap a worker whose caches have just filled
    # for a cold one. Its variable for this limit is read on import, too early for a forked worker.
    process_executor._MAX_MEMORY_LEAK_SIZE = sys.maxsize
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl-C.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOPS)
    os.environ["ENTAILKIT_QUIET"] = "1"
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
    threadpool_limits(1)
    threading.Thread(target=leave_with_parent, daemon=True).start()


@contextmanager
def process_pool(jobs: int) -> Iterator[Executor]:
    pool = _Pool(jobs, context=_Context(), initializer=_start_worker, initargs=(os.getpid(),))
    was_alone = can_fork()
    try:
        yield pool
    except TerminatedWorkerError:
        raise SetupError(
            "a worker process died, perhaps for lack of memory. Try ENTAILKIT_JOBS=1."
        ) from None
    finally:
        pool.shutdown(kill_workers=True)
        # loky's last thread ends a moment later, and would keep the next pool from forking.
        for thread in threading.enumerate() if was_alone else ():
            if thread.name == "QueueFeederThread":
                thread.join(1)
