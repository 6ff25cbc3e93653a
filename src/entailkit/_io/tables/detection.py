"""Open a table of any supported format, told apart by content so that pipes work too."""

from __future__ import annotations

import io
import os
import re
from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any

from entailkit._io.files import (
    NAME_THE_ENCODING,
    SAVE_AS_UTF8,
    StrPath,
    as_text,
    bounded_lines,
    display_name,
    numbered_lines,
    open_bytes,
    open_text,
)
from entailkit._io.tables.columns import Columns, Row, Table, plain_name
from entailkit._io.tables.delimited import read_delimited
from entailkit._io.tables.json_tables import json_records
from entailkit._io.tables.parquet import parquet_records
from entailkit._io.tables.records import read_records
from entailkit._io.tables.workbook import ZIP_SIGNATURE, read_workbook
from entailkit._io.tables.xml import xml_records
from entailkit._runtime.progress import log
from entailkit.errors import InputError

_LIST_HEADERS = {"word", "words", "row", "rows", "column", "columns", "quantifier", "quantifiers"}
_XML = re.compile(rb"\s*<[?!\w]")
_JSON = re.compile(rb"\s*(\{|\[\s*[{\[\]])")


def refuse_old_workbook(source: str, start: bytes) -> None:
    if start.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("this is an old or locked Excel file. Save it as xlsx or CSV.", source)


def _open(
    source: str, stream: io.BufferedReader, columns: Columns, encoding: str | None, fix: str
) -> Table:
    start = stream.peek()
    refuse_old_workbook(source, start)
    if start.startswith(ZIP_SIGNATURE):
        return read_workbook(source, stream.read(), columns)
    if start.startswith(b"PAR1\x15"):
        return read_records(source, parquet_records(source, stream.read()), columns)
    if _XML.match(start) and not encoding:  # It may declare its own.
        return read_records(source, xml_records(source, stream), columns)
    text = as_text(stream, source, encoding, fix)
    start = text.buffer.peek()
    if _XML.match(start):
        return read_records(source, xml_records(source, text), columns)
    if _JSON.match(start):
        return read_records(source, json_records(source, text, columns), columns)
    return read_delimited(source, bounded_lines(text), columns)


def read_table(
    file: StrPath | Any, columns: Columns, encoding: str | None = None, fix: str = NAME_THE_ENCODING
) -> Table:
    """Find the header of a CSV, TSV, JSON, XML, xlsx or Parquet file, and stream its rows.

    `file` may be compressed, `-` for standard input, or a pandas data frame. `fix` is the
    advice for bytes that cannot be decoded.
    """
    if not isinstance(file, str | os.PathLike):
        if not hasattr(file, "to_dict"):
            raise InputError(f"cannot read a {type(file).__name__}. Give a path or a data frame.")
        records = file.astype(object).where(file.notna(), None).to_dict("records")
        return read_records("data frame", enumerate(records, 1), columns)
    with ExitStack() as stack:
        table = _open(
            display_name(file), stack.enter_context(open_bytes(file)), columns, encoding, fix
        )
        table.rows = _closing(table.rows, stack.pop_all())
    return table


def _closing(rows: Iterator[Row], stack: ExitStack) -> Iterator[Row]:
    with stack:
        yield from rows


def read_word_list(path: StrPath) -> list[str]:
    """The distinct entries of a list: the first cell of each line, less `#` comments."""
    with open_text(path, fix=SAVE_AS_UTF8) as stream:
        entries = [
            " ".join(re.split(r"[\t,;]", line.strip(), maxsplit=1)[0].strip(' "').split())
            for _, line in numbered_lines(stream, path)
            if not line.lstrip().startswith("#")
        ]
    entries = [entry for entry in entries if entry]
    if entries and plain_name(entries[0]) in _LIST_HEADERS and len(entries) > 1:
        log.warning("%s: the first line, %r, is read as a header", path, entries.pop(0))
    if not entries:
        raise InputError("the list is empty. Put one entry on each line.", display_name(path))
    return list(dict.fromkeys(entries))
