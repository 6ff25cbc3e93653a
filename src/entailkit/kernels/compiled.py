"""How hot loops are compiled and spread over the cores."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from numba import njit

from entailkit.parallel import core_count
from entailkit.progress import progress

T = TypeVar("T")
R = TypeVar("R")


def compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile on first use, without the GIL, and keep the code on disk where that is allowed."""
    options = {"nogil": True, "fastmath": {"reassoc", "contract"}, "error_model": "numpy"}
    try:
        return njit(cache=True, **options)(function)
    except RuntimeError:  # Neither the package's folder nor the user's cache is writable.
        return njit(**options)(function)


def on_every_core(function: Callable[[T], R], tasks: Sequence[T], description: str) -> list[R]:
    pool = ThreadPoolExecutor(core_count())
    try:
        return list(progress(pool.map(function, tasks), description, len(tasks), "blocks"))
    finally:
        pool.shutdown(cancel_futures=True)
