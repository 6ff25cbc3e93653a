"""Open a table of any supported format, told apart by content so that pipes work too."""

from __future__ import annotations

import io
import os
import re
from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any, BinaryIO, cast

from entailkit._io.files import (
    StrPath,
    as_text,
    display_name,
    numbered_lines,
    open_bytes,
    open_text,
)
from entailkit._io.tables.columns import Columns, Row, Table, plain_name
from entailkit._io.tables.delimited import read_delimited
from entailkit._io.tables.records import json_records, read_records, read_workbook
from entailkit._io.tables.xml import xml_records
from entailkit.errors import InputError

_LIST_HEADERS = {"word", "words", "row", "rows", "column", "columns", "quantifier", "quantifiers"}


def _open(source: str, stream: BinaryIO, columns: Columns, encoding: str | None) -> Table:
    start = cast(io.BufferedReader, stream).peek(512)
    if start.startswith(b"PK\x03\x04"):
        return read_workbook(source, stream.read(), columns)
    if start.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("this is an old or locked Excel file. Save it as xlsx or CSV.", source)
    start = start.removeprefix(b"\xef\xbb\xbf").lstrip()
    if re.match(rb"<[?!\w]", start):
        return read_records(source, xml_records(source, stream), columns)
    lines = numbered_lines(as_text(stream, encoding), source)
    if re.match(rb"\{|\[\s*[{\[\]]", start):
        return read_records(source, json_records(source, lines), columns)
    return read_delimited(source, lines, columns)


def read_table(file: StrPath | Any, columns: Columns, encoding: str | None = None) -> Table:
    """Find the header of a CSV, TSV, JSON Lines, JSON, XML or xlsx file, and stream its rows.

    `file` may be compressed, `-` for standard input, or a pandas data frame.
    """
    if not isinstance(file, str | os.PathLike):
        if not hasattr(file, "to_dict"):
            raise InputError(f"cannot read a {type(file).__name__}. Give a path or a data frame.")
        records = file.astype(object).where(file.notna(), None).to_dict("records")
        return read_records("data frame", enumerate(records, 1), columns)
    with ExitStack() as stack:
        table = _open(display_name(file), stack.enter_context(open_bytes(file)), columns, encoding)
        table.rows = _closing(table.rows, stack.pop_all())
    return table


def _closing(rows: Iterator[Row], stack: ExitStack) -> Iterator[Row]:
    with stack:
        yield from rows


def read_word_list(path: StrPath) -> list[str]:
    """The distinct entries of a list: the first cell of each line, less `#` comments."""
    with open_text(path) as stream:
        entries = [
            " ".join(re.split(r"[\t,;]", line.strip(), maxsplit=1)[0].strip(' "').split())
            for _, line in numbered_lines(stream, path)
            if not line.lstrip().startswith("#")
        ]
    entries = [entry for entry in entries if entry]
    if entries and plain_name(entries[0]) in _LIST_HEADERS and len(entries) > 1:
        from entailkit._runtime.progress import log

        log.warning("%s: the first line, %r, is read as a header", path, entries.pop(0))
    if not entries:
        raise InputError("the list is empty. Put one entry on each line.", display_name(path))
    return list(dict.fromkeys(entries))
