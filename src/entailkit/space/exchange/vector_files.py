"""Reading other tools' matrices: word2vec, GloVe, and DISSECT's dense and sparse files."""

from __future__ import annotations

import re
from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from entailkit._io.files import NAME_THE_ENCODING, codec_of, numbered_lines, open_bytes, open_text
from entailkit._runtime.progress import log, progress
from entailkit.errors import InputError, excerpt

_MAX_DIMENSIONS = 1_000_000
_MAX_WORD_BYTES = 10_000
# Only ASCII spaces part fields: published vectors have words that are or hold other spaces.
_SPACES = re.compile(r"[ \t]+")
_HEADER = re.compile(r"([0-9]{1,12})[ \t]+([0-9]{1,12})")


@dataclass
class Matrix:
    rows: list[str]
    values: Any
    columns: list[str] = field(default_factory=list)


def _filled_lines(path: Path, encoding: str | None) -> Iterator[tuple[int, str]]:
    with open_text(path, encoding) as stream:
        for number, line in progress(numbered_lines(stream, path), "Reading", unit="lines"):
            if line := line.strip(" \t"):
                yield number, line


def _numbers(cells: list[str], path: Path, line: int) -> array[float]:
    try:
        values = array("f", map(float, cells))
    except ValueError:
        wrong = next(cell for cell in cells if not _is_number(cell))
        raise InputError(
            f"{excerpt(wrong)} is not a number. Write numbers as 0.5, with spaces between them.",
            path,
            line,
        ) from None
    if not abs(sum(values)) < float("inf"):
        raise InputError("a value is infinite or NaN. Mend or delete the line.", path, line)
    return values


def _is_number(cell: str) -> bool:
    try:
        float(cell)
    except ValueError:
        return False
    return True


def _dense(names: list[str], values: array[float], declared: int | None, path: Path) -> Matrix:
    if not names:
        raise InputError("there are no vectors. Give a word and its numbers on each line.", path)
    if declared not in (None, len(names)):
        raise InputError(
            f"the header announces {declared:,} vectors and the file has {len(names):,}. "
            "Copy the file again, or mend its first line.",
            path,
        )
    vectors = np.frombuffer(values, np.float32).reshape(len(names), -1)
    first: dict[str, int] = {}
    for number, name in enumerate(names):
        first.setdefault(name, number)
    if len(first) < len(names):
        log.warning(
            "%s: %d repeated word(s) keep their first vector.", path, len(names) - len(first)
        )
        vectors = vectors[list(first.values())]
    return Matrix(list(first), vectors)


def read_dense_text(path: Path, encoding: str | None) -> Matrix:
    """A word and its numbers on each line, below word2vec's header if there is one."""
    names: list[str] = []
    values, declared, width = array("f"), None, 0
    for number, line in _filled_lines(path, encoding):
        if not width and (header := _HEADER.fullmatch(line)):
            declared, width = map(int, header.groups())
            continue
        cells = _SPACES.split(line)
        width = width or len(cells) - 1
        # GloVe has a few words with spaces in them.
        name, numbers = cells[:-width], cells[-width:]
        if not width or not name or (len(name) > 1 and _is_number(name[-1])):
            raise InputError(
                f"expected a word and {width or 'its'} numbers with spaces or tabs between them, "
                f"and found {len(cells)} field(s): {excerpt(line)}. Mend or delete the line.",
                path,
                number,
            )
        values.extend(_numbers(numbers, path, number))
        names.append(" ".join(name))
    return _dense(names, values, declared, path)


def _decoded_words(words: list[bytes], path: Path, encoding: str | None) -> list[str]:
    """The original tool cuts a long word at a byte, which may be inside a character."""
    codec = codec_of(encoding)
    names, cut = [], 0
    for number, word in enumerate(words, 1):
        try:
            name = codec.incrementaldecoder().decode(word)  # Holds back an unfinished character.
        except UnicodeError:
            reason = f"word {number:,} is not {codec.name.upper()} text. {NAME_THE_ENCODING}"
            raise InputError(reason, path) from None
        names.append(word.decode(codec.name, "replace"))
        cut += name != names[-1]
    if cut:
        log.warning(
            "%s: %d word(s) end inside a character, which is read as U+FFFD. If the file is in "
            "another encoding, name it, as in --encoding cp1252.",
            *(path, cut),
        )
    return names


def read_word2vec_binary(path: Path, encoding: str | None) -> Matrix:
    words: list[bytes] = []
    values = array("f")
    with open_bytes(path) as stream:
        header = _HEADER.fullmatch(stream.readline(100).decode("latin-1").strip())
        if not header or not 0 < int(header[2]) <= _MAX_DIMENSIONS:
            raise InputError(
                "a binary word2vec file starts with its numbers of words and dimensions, and this "
                "does not. For fastText, give the .vec file.",
                path,
                1,
            )
        declared, size = int(header[1]), 4 * int(header[2])
        for _ in progress(range(declared), "Reading", declared, "words"):
            word = bytearray()
            while len(word) < _MAX_WORD_BYTES and (byte := stream.read(1)) not in (b" ", b""):
                word += byte
            vector = stream.read(size)
            if len(vector) < size or len(word) == _MAX_WORD_BYTES:
                break
            words.append(bytes(word.lstrip(b"\n")))
            values.frombytes(np.frombuffer(vector, "<f4").astype(np.float32).tobytes())
        if stream.read(100).strip():
            raise InputError("the vectors do not match the header. Is this a text file?", path)
    matrix = _dense(_decoded_words(words, path, encoding), values, declared, path)
    if not np.isfinite(matrix.values).all():
        raise InputError("a value is infinite or NaN. Copy or train the vectors again.", path)
    return matrix


def read_names(path: Path, encoding: str | None) -> dict[str, int] | None:
    """DISSECT's .rows or .cols file, if there is one: the first field of each line, numbered."""
    if not path.is_file():
        return None
    names = dict.fromkeys(_SPACES.split(line)[0] for _, line in _filled_lines(path, encoding))
    return {name: number for number, name in enumerate(names)}


def read_sparse(
    path: Path, encoding: str | None, rows: dict[str, int] | None, columns: dict[str, int] | None
) -> Matrix:
    """A row, a column and a value on each line. As in DISSECT, repeated cells add up, and given
    names set the order and leave out all others."""
    from scipy.sparse import csr_array

    row_numbers, column_numbers = dict(rows or {}), dict(columns or {})
    places, values, unlisted = array("i"), array("f"), 0
    for number, line in _filled_lines(path, encoding):
        cells = _SPACES.split(line)
        if len(cells) != 3:
            raise InputError(
                f"expected a row, a column and a number with spaces or tabs between them, and "
                f"found {excerpt(line)}. Mend or delete the line.",
                path,
                number,
            )
        if (rows and cells[0] not in rows) or (columns and cells[1] not in columns):
            unlisted += 1
            continue
        values.extend(_numbers(cells[2:], path, number))
        places.append(row_numbers.setdefault(cells[0], len(row_numbers)))
        places.append(column_numbers.setdefault(cells[1], len(column_numbers)))
    if unlisted:
        log.warning(
            "%s: %d cell(s) outside the .rows and .cols lists are left out.", path, unlisted
        )
    if not values:
        raise InputError(
            "there are no cells. Give a row, a column and a number on each line.", path
        )
    cell_rows, cell_columns = np.array(places).reshape(-1, 2).T
    shape = (len(row_numbers), len(column_numbers))
    matrix = csr_array((np.array(values), (cell_rows, cell_columns)), shape)
    matrix.eliminate_zeros()
    return Matrix(list(row_numbers), matrix, list(column_numbers))
