"""Finding a corpus's files, and grouping them into shards: the units of work and of resuming."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from entailkit._io.files import StrPath
from entailkit._io.store import MANIFEST
from entailkit._runtime.progress import log
from entailkit.errors import InputError

SHARD_BYTES = 2**20

_ABOUT_THE_CORPUS = {"readme", "license", "licence", "copying", "sources", "changelog"}
_NOT_TEXT = {
    *(".pdf", ".doc", ".docx", ".odt", ".rtf", ".epub", ".xls", ".xlsx", ".pptx", ".zip"),
    *(".png", ".jpg", ".jpeg", ".gif", ".mp3", ".mp4", ".npy", ".npz", ".db", ".ini"),
}


def _walk(folder: Path, skipped: list[Path], visited: set[Path]) -> Iterator[Path]:
    if folder.resolve() in visited:  # A link may lead back up.
        return
    visited.add(folder.resolve())
    try:
        entries = sorted(folder.iterdir())
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}.", folder) from None
    for path in entries:
        if path.name.startswith(".") or path.name == "__MACOSX":
            continue
        if path.is_dir() and not (path / MANIFEST).exists():
            yield from _walk(path, skipped, visited)
        elif (
            not path.is_file()
            or path.suffix.lower() in _NOT_TEXT
            or path.stem.lower() in _ABOUT_THE_CORPUS
        ):
            skipped.append(path)
        else:
            yield path


def corpus_files(corpus: StrPath | Iterable[StrPath]) -> list[Path]:
    """The files named, and those in the folders named, each once."""
    given = [Path(corpus)] if isinstance(corpus, str | os.PathLike) else list(map(Path, corpus))
    files: dict[Path, Path] = {}
    skipped: list[Path] = []
    for path in given:
        if path.is_dir():
            found = list(_walk(path, skipped, set()))
            if not found:
                raise InputError("the folder has no text files. Put the corpus in it.", path)
        elif path.is_file():
            found = [path]
        elif path.exists() or str(path) == "-":
            raise InputError("a corpus cannot come from a pipe. Save it to a file.", path)
        else:
            raise InputError("no such file or folder. Check the path.", path)
        for file in found:
            files.setdefault(file.resolve(), file)
    if not files:
        raise InputError("no corpus was given. Name its files or folders.")
    if skipped:
        names = ", ".join(path.name for path in skipped[:5]) + (", ..." if skipped[5:] else "")
        log.warning("Skipping %d file(s) that are not corpus text: %s", len(skipped), names)
    return list(files.values())


def group_into_shards(files: Iterable[Path]) -> list[list[Path]]:
    """A large file is a shard of its own. Small ones share."""
    shards: list[list[Path]] = []
    filled = 0
    for file in files:
        size = file.stat().st_size
        if not shards or filled + size > SHARD_BYTES:
            shards.append([])
            filled = 0
        shards[-1].append(file)
        filled += size
    return shards
