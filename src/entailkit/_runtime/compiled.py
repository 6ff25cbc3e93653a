"""How hot loops are compiled and spread over the cores."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeAlias, TypeVar

from numba import njit

from entailkit._runtime.limits import core_count
from entailkit._runtime.progress import progress

T = TypeVar("T")
R = TypeVar("R")
Function: TypeAlias = Callable[..., Any]

# Lets sums be reordered, and so vectorised, while infinities still count.
ANY_ORDER = {"reassoc", "contract"}


def compiled(**options: Any) -> Callable[[Function], Function]:
    """Compile on first use, without the GIL, and keep the code on disk where that is allowed."""

    def decorate(function: Function) -> Function:
        try:
            return njit(cache=True, nogil=True, **options)(function)
        except RuntimeError:  # Neither the package's folder nor the user's cache is writable.
            return njit(nogil=True, **options)(function)

    return decorate


def on_every_core(function: Callable[[T], R], tasks: Sequence[T], description: str) -> list[R]:
    pool = ThreadPoolExecutor(core_count())
    try:
        return list(progress(pool.map(function, tasks), description, len(tasks), "blocks"))
    finally:
        pool.shutdown(cancel_futures=True)
