"""Writing a space for other tools: word2vec's formats, which gensim opens, and DISSECT's."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import chain
from pathlib import Path
from typing import Literal, TypeAlias, get_args

from entailkit._io.files import StrPath, write_whole
from entailkit._runtime.progress import progress
from entailkit.errors import InputError
from entailkit.space.space import Space

ExportFormat: TypeAlias = Literal["word2vec", "dissect"]

COMPRESSED = (".gz", ".bz2", ".xz")


def plain_path(path: StrPath) -> Path:
    """The path less the ending of a compression."""
    path = Path(path)
    return path.with_suffix("") if path.suffix.lower() in COMPRESSED else path


def _field(name: str) -> str:
    return "_".join(name.split())


def _rows(space: Space) -> Iterator[str]:
    return progress(space.rows, "Writing", len(space), "rows")


def _dense_lines(space: Space, separator: str) -> Iterator[bytes]:
    # Nine digits tell any two single-precision numbers apart.
    template = separator.join(["%s", *["%.9g"] * space.dimensions]) + "\n"
    for name in _rows(space):
        yield (template % (_field(name), *space.vector(name).tolist())).encode()


def _binary_records(space: Space) -> Iterator[bytes]:
    for name in _rows(space):
        yield _field(name).encode() + b" " + space.vector(name).astype("<f4").tobytes() + b"\n"


def _sparse_lines(space: Space) -> Iterator[bytes]:
    if (matrix := space.weighted) is None:
        raise InputError("this space has no sparse matrix. Name a .dm file to write its vectors.")
    for row, name in enumerate(_rows(space)):
        cells = slice(*matrix.indptr[row : row + 2])
        pairs = zip(matrix.indices[cells].tolist(), matrix.data[cells].tolist(), strict=True)
        yield "".join(f"{name}\t{space.columns[c]}\t{value:.9g}\n" for c, value in pairs).encode()


def _names(names: Iterable[str]) -> Iterator[bytes]:
    return (f"{_field(name)}\n".encode() for name in names)


def _contents(space: Space, path: Path, format: ExportFormat) -> dict[Path, Iterable[bytes]]:
    plain = plain_path(path)
    if format == "word2vec":
        header = f"{len(space)} {space.dimensions}\n".encode()
        body = _binary_records(space) if plain.suffix == ".bin" else _dense_lines(space, " ")
        return {path: chain([header], body)}
    if plain.suffix not in (".dm", ".sm"):
        plain = path = Path(f"{path}.dm")
    rows = {plain.with_suffix(".rows"): _names(space.rows)}
    if plain.suffix == ".dm":
        return {path: _dense_lines(space, "\t"), **rows}
    return {path: _sparse_lines(space), **rows, plain.with_suffix(".cols"): _names(space.columns)}


def export_space(space: Space, path: StrPath, *, format: ExportFormat | None = None) -> list[Path]:
    """Write a space, and return the files written.

    word2vec is text, or binary if `path` ends in .bin. For DISSECT, `path` is a .dm file (the
    vectors), a .sm file (the weighted matrix), or a prefix to which .dm is added; the names go
    beside it. A further .gz, .bz2 or .xz compresses.
    """
    from xopen import xopen

    if format is None:
        format = "dissect" if plain_path(path).suffix in (".dm", ".sm") else "word2vec"
    if format not in get_args(ExportFormat):
        raise InputError(f"unknown format {format!r}. Use word2vec or dissect.")
    contents = _contents(space, Path(path), format)
    with ExitStack() as stack:
        for file, pieces in contents.items():
            stream = stack.enter_context(write_whole(file, binary=True))
            if file.suffix.lower() in COMPRESSED:
                compression = file.suffix.lower()[1:]
                stream = stack.enter_context(xopen(stream, "wb", threads=0, format=compression))
            for piece in pieces:
                stream.write(piece)
    return list(contents)
