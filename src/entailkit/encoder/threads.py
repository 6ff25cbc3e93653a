"""The threads that all encoders of a process share."""

from __future__ import annotations

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from entailkit._runtime.executors import core_count


@cache
def _pool(process: int, threads: int) -> ThreadPoolExecutor:
    """One for each process, since threads do not survive a fork."""
    return ThreadPoolExecutor(threads, "entailkit-encoder")


def start(task: Callable[[], None], abandon: Callable[[], None]) -> None:
    """Queue a task. If Python is exiting when its turn comes, as after Ctrl-C, abandon it."""
    pool = _pool(os.getpid(), core_count())

    def unless_exiting() -> None:
        try:
            pool.submit(int)  # Refused once Python is exiting.
        except RuntimeError:
            abandon()
        else:
            task()

    pool.submit(unless_exiting)
