"""Progress of long work, on stderr. Notices go to the logger named `entailkit`."""

from __future__ import annotations

import logging
import os
import sys
import threading
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar
from weakref import WeakSet

from entailkit._runtime.once import once

T = TypeVar("T")

log = logging.getLogger("entailkit")


@once
def _bar_class() -> Any:
    from tqdm import tqdm

    class Bar(tqdm):
        monitor_interval = 0  # The monitor is a thread, and workers are not forked beside one.
        _instances: WeakSet[Any] = WeakSet()  # noqa: RUF012

    # Its own lock would settle multiprocessing's start method for the whole process.
    Bar.set_lock(threading.RLock())
    return Bar


def progress(
    items: Iterable[T], description: str, total: int | None = None, unit: str = "it"
) -> Iterator[T]:
    """Iterate, showing a bar once the work has proved to be long. ENTAILKIT_QUIET hides it."""
    live = sys.stderr.isatty()
    yield from _bar_class()(
        items,
        desc=description,
        total=total,
        unit=f" {unit}",
        delay=1 if live else 5,
        mininterval=0.2 if live else 15,
        miniters=1,
        leave=not live,
        disable=bool(os.environ.get("ENTAILKIT_QUIET")),
    )
