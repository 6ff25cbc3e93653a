"""Opening users' files, compressed or not, and writing files whole or not at all."""

from __future__ import annotations

import io
import lzma
import os
import sys
import uuid
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, BinaryIO, TypeAlias, cast

from entailkit.errors import InputError, LimitError, StoreError

StrPath: TypeAlias = str | os.PathLike[str]

DATA_FOLDER = Path(__file__).parents[1] / "data"
MAX_LINE_CHARACTERS = 8_000_000


def display_name(path: StrPath) -> str:
    return "standard input" if str(path) == "-" else str(path)


def cache_folder() -> Path:
    """Where downloads and other things that can be made again are kept."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("ENTAILKIT_CACHE") or user_cache_path("entailkit"))


@contextmanager
def open_bytes(path: StrPath) -> Iterator[BinaryIO]:
    """Open a plain, gzip, bzip2 or xz file, or `-` for standard input.

    A failure to read, decompress or decode inside the block becomes an InputError.
    """
    from xopen import xopen

    name = display_name(path)
    try:
        with xopen(sys.stdin.buffer if str(path) == "-" else path, "rb", threads=0) as stream:
            yield cast(BinaryIO, stream)
    except FileNotFoundError:
        raise InputError("no such file. Check the path.", name) from None
    except IsADirectoryError:
        raise InputError("this is a folder. Name a file in it.", name) from None
    except UnicodeError as error:
        encoding = getattr(error, "encoding", "").upper() or "readable"
        raise InputError(
            f"this is not {encoding} text. Save it as UTF-8 (in a spreadsheet: 'CSV UTF-8').", name
        ) from None
    except (EOFError, lzma.LZMAError, zlib.error) as error:
        raise InputError(
            f"the archive is truncated or damaged ({error}). Copy or compress it again.", name
        ) from None
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror or error}.", name) from None


def as_text(stream: BinaryIO, encoding: str | None = None) -> io.TextIOWrapper:
    try:
        return io.TextIOWrapper(stream, encoding=encoding or "utf-8-sig")
    except LookupError:
        raise InputError(f"unknown encoding {encoding!r}. Try utf-8, utf-16 or cp1252.") from None


@contextmanager
def open_text(path: StrPath, encoding: str | None = None) -> Iterator[io.TextIOWrapper]:
    """`open_bytes`, decoded (UTF-8 by default), with every kind of line end read as `\\n`."""
    with open_bytes(path) as stream:
        yield as_text(stream, encoding)


def numbered_lines(stream: IO[str], source: StrPath) -> Iterator[tuple[int, str]]:
    """Yield (line number, line without its end), refusing a line past the limit."""
    for number, line in enumerate(iter(lambda: stream.readline(MAX_LINE_CHARACTERS + 1), ""), 1):
        if len(line) > MAX_LINE_CHARACTERS:
            raise LimitError(
                f"the line is over {MAX_LINE_CHARACTERS:,} characters. "
                "Put one record on each line.",
                display_name(source),
                number,
            )
        yield number, line.rstrip("\n")


def scratch_sibling(path: Path) -> Path:
    """A fresh name beside `path`, from which a rename into place is atomic."""
    return path.with_name(f".{path.name[:100]}.{uuid.uuid4().hex[:8]}.partial")


def write_failure(path: StrPath, error: OSError) -> StoreError:
    return StoreError(
        f"{path}: cannot be written: {error.strerror or error}. Nothing there was changed. "
        "Check the path, its permissions and the free space."
    )


@contextmanager
def write_whole(path: StrPath, *, binary: bool = False) -> Iterator[IO[Any]]:
    """Open a file that replaces `path` only if the block finishes."""
    options: dict[str, Any] = {"mode": "wb"} if binary else {"mode": "w", "encoding": "utf-8"}
    if not binary:
        options["newline"] = ""
    given = Path(path)
    if given.is_char_device() or given.is_fifo():
        # A rename would replace the device or pipe itself.
        with given.open(**options) as stream:
            yield stream
        return
    target = given.resolve()
    scratch = scratch_sibling(target)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with scratch.open(**options) as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise write_failure(path, error) from None
