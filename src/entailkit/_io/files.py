"""Opening users' files, compressed or not, and writing files whole or not at all."""

from __future__ import annotations

import codecs
import io
import os
import sys
import uuid
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Any, TypeAlias

from entailkit.errors import InputError, LimitError, StoreError

StrPath: TypeAlias = str | os.PathLike[str]

DATA_FOLDER = Path(__file__).parents[1] / "data"
MAX_LINE_CHARACTERS = 8_000_000
LINE_TOO_LONG = f"the line is over {MAX_LINE_CHARACTERS:,} characters. Put one record on each line."
# The fixes for bytes that can't be decoded: without an option for the file's encoding, and with.
SAVE_AS_UTF8 = "Save it as UTF-8 (in a spreadsheet: 'CSV UTF-8')."
NAME_THE_ENCODING = "Name its encoding, as in --encoding cp1252, or save it as UTF-8."
_CHUNK_BYTES = 2**16


def display_name(path: StrPath) -> str:
    return "standard input" if str(path) == "-" else str(path)


def cache_folder() -> Path:
    """Where downloads and other things that can be made again are kept."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("ENTAILKIT_CACHE") or user_cache_path("entailkit"))


class _Chunks(io.RawIOBase):
    """A stream that is read from an iterator."""

    def __init__(self, chunks: Iterable[bytes]) -> None:
        self._chunks, self._rest = filter(None, chunks), memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        rest = self._rest or memoryview(next(self._chunks, b""))
        size = min(len(buffer), len(rest))
        buffer[:size], self._rest = rest[:size], rest[size:]
        return size


def _unpacked(path: StrPath) -> Generator[bytes]:
    from xopen import xopen

    name = display_name(path)
    try:
        with xopen(sys.stdin.buffer if str(path) == "-" else path, "rb", threads=0) as stream:
            yield from _chunks_of(stream)
    except FileNotFoundError:
        raise InputError("no such file. Check the path.", name) from None
    except IsADirectoryError:
        raise InputError("this is a folder. Name a file in it.", name) from None
    except MemoryError:
        raise
    except Exception as error:  # Each decompressor that xopen may pick has errors of its own.
        if isinstance(error, OSError) and error.errno:
            raise InputError(f"cannot be read: {error.strerror}.", name) from None
        raise InputError(
            f"the archive is truncated or damaged ({error}). Copy or compress it again.", name
        ) from None


def _chunks_of(stream: Any) -> Iterator[bytes]:
    return iter(lambda: stream.read1(_CHUNK_BYTES), b"")


@contextmanager
def open_bytes(path: StrPath) -> Iterator[io.BufferedReader]:
    """Open a plain, gzip, bzip2 or xz file, or `-` for standard input, to be read once through."""
    with closing(_unpacked(path)) as chunks:
        yield io.BufferedReader(_Chunks(chunks), _CHUNK_BYTES)


def codec_of(encoding: str | None) -> codecs.CodecInfo:
    try:
        "".encode(encoding or "utf-8")  # Refuses codecs that are not for text, such as hex.
    except LookupError:
        raise InputError(f"unknown encoding {encoding!r}. Try utf-8, utf-16 or cp1252.") from None
    return codecs.lookup(encoding or "utf-8")


def _decoded(
    chunks: Iterable[bytes], source: StrPath, encoding: str | None, fix: str
) -> Iterator[str]:
    import webencodings

    encoding = encoding or "utf-8"
    named = webencodings.Encoding(encoding, codec_of(encoding))
    line = 1
    try:
        for text in webencodings.iter_decode(chunks, named, errors="strict")[0]:
            line += text.count("\n")
            yield text
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            line += error.object.count(b"\n", 0, error.start)
            encoding = error.encoding if error.encoding.startswith("utf") else encoding
        reason = f"this is not {encoding.upper()} text. {fix}"
        raise InputError(reason, display_name(source), line) from None


def decode_text(content: bytes, source: StrPath, encoding: str | None = None) -> str:
    """Decode as a byte-order mark says, else as `encoding`, else as UTF-8. Line ends stay."""
    return "".join(_decoded([content], source, encoding, NAME_THE_ENCODING))


def as_text(
    stream: io.BufferedReader,
    source: StrPath,
    encoding: str | None = None,
    fix: str = NAME_THE_ENCODING,
) -> io.TextIOWrapper[io.BufferedReader]:
    """`decode_text` for a stream, with every kind of line end read as `\\n`."""
    texts = _decoded(_chunks_of(stream), source, encoding, fix)
    utf8 = _Chunks(text.encode(errors="backslashreplace") for text in texts)
    return io.TextIOWrapper(io.BufferedReader(utf8, _CHUNK_BYTES), encoding="utf-8")


@contextmanager
def open_text(
    path: StrPath, encoding: str | None = None, fix: str = NAME_THE_ENCODING
) -> Iterator[io.TextIOWrapper]:
    with open_bytes(path) as stream:
        yield as_text(stream, path, encoding, fix)


def bounded_lines(stream: IO[str], first: int = 1) -> Iterator[tuple[int, str | None]]:
    """Yield (line number, line without its end), with None for a line past the limit."""
    read = partial(stream.readline, MAX_LINE_CHARACTERS + 1)
    for number, line in enumerate(iter(read, ""), first):
        if len(text := line.rstrip("\n")) <= MAX_LINE_CHARACTERS:
            yield number, text
            continue
        yield number, None
        while (rest := read()) and not rest.endswith("\n"):
            pass


def numbered_lines(stream: IO[str], source: StrPath) -> Iterator[tuple[int, str]]:
    """`bounded_lines`, refusing a line past the limit."""
    for number, line in bounded_lines(stream):
        if line is None:
            raise LimitError(LINE_TOO_LONG, display_name(source), number)
        yield number, line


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
