"""Progress of long work, on stderr. Notices go to the logger named `entailkit`."""

from __future__ import annotations

import logging
import os
import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

log = logging.getLogger("entailkit")


def progress(
    items: Iterable[T], description: str, total: int | None = None, unit: str = "it"
) -> Iterator[T]:
    """Iterate, showing a bar once the work has proved to be long. ENTAILKIT_QUIET hides it."""
    from tqdm import tqdm

    # The monitor is a thread, and threads do not mix with forked workers.
    tqdm.monitor_interval = 0
    live = sys.stderr.isatty()
    yield from tqdm(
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
