"""What this process may use of the machine, inside a container too."""

from __future__ import annotations

import multiprocessing
import os
from contextlib import suppress
from pathlib import Path

from entailkit._runtime.once import once

CGROUP = Path("/sys/fs/cgroup")
# In cgroup versions 2 and 1: the limit, the use, and the part of the use that is idle file cache.
_MEMORY_FILES = (
    ("memory.max", "memory.current", "inactive_file"),
    ("memory/memory.limit_in_bytes", "memory/memory.usage_in_bytes", "total_inactive_file"),
)


def chosen_jobs() -> int:
    """ENTAILKIT_JOBS, or 0 if it is not set."""
    jobs = os.environ.get("ENTAILKIT_JOBS", "")
    return int(jobs) if jobs.isdecimal() else 0


def core_count() -> int:
    """The cores to use: ENTAILKIT_JOBS, else as many as affinity and a container's quota allow."""
    if multiprocessing.parent_process() is not None:
        return 1
    return chosen_jobs() or _allowed_cores()


@once
def _allowed_cores() -> int:
    from loky import cpu_count

    return cpu_count()


def available_memory() -> int:
    """The bytes that are free on the machine, or under a container's limit if that is less."""
    import psutil

    free = psutil.virtual_memory().available
    for limit, used, idle in _MEMORY_FILES:
        with suppress(OSError, ValueError):  # No such cgroup, or a limit of "max".
            room = int((CGROUP / limit).read_text()) - int((CGROUP / used).read_text())
            lines = (CGROUP / limit).with_name("memory.stat").read_text().splitlines()
            free = min(free, room + int(dict(map(str.split, lines)).get(idle, 0)))
    return max(int(free), 0)
