"""The folder in which a build keeps its finished steps, so that a killed build can resume."""

from __future__ import annotations

import hashlib
import json
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from entailkit._io.files import StrPath, write_failure
from entailkit._runtime.progress import log
from entailkit._version import __version__
from entailkit.errors import StoreError

_LOCK = "lock"


def fingerprint(*inputs: object) -> str:
    """A name for a step's result, which changes when anything that the step depends on does."""
    return hashlib.sha256(json.dumps([__version__, *inputs]).encode()).hexdigest()[:24]


@contextmanager
def reading_work(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, EOFError, zipfile.BadZipFile, json.JSONDecodeError) as error:
        raise StoreError(
            f"{path}: this step of the build cannot be read ({error}). Delete {path.parent} and "
            "build again. On a cluster, give --work a folder that every machine sees."
        ) from None


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout

    lock = FileLock(folder / _LOCK, timeout=2)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise StoreError(
            f"{folder}: another build is at work here. Wait for it, or choose another output."
        ) from None
    except OSError as error:
        raise write_failure(folder, error) from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def open_workspace(work: StrPath | None, output: StrPath | None) -> Iterator[Path]:
    """The caller's folder, which stays. Else one beside the output, which goes when the build
    succeeds. Else a temporary one."""
    if work is not None:
        with _locked(folder := Path(work).resolve()):
            yield folder
    elif output is None:
        with tempfile.TemporaryDirectory(prefix="entailkit-") as scratch:
            yield Path(scratch)
    else:
        target = Path(output).resolve()
        folder = target.with_name(f".{target.name}.work")
        with _locked(folder):
            try:
                yield folder
            except BaseException:
                if any(folder.glob("shard-*.json")):
                    log.info("Finished shards stay in %s for the next run.", folder)
                else:
                    shutil.rmtree(folder, ignore_errors=True)
                raise
            shutil.rmtree(folder, ignore_errors=True)
        with suppress(OSError):  # Windows keeps the lock's file until it is released.
            (folder / _LOCK).unlink()
            folder.rmdir()
