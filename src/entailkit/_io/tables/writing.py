"""Write rows so that users' text stays text, in a spreadsheet and in a terminal."""

from __future__ import annotations

import csv
import json
import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO, Any, Literal, TypeAlias, get_args

from entailkit._io.files import StrPath, write_whole
from entailkit._io.tables.columns import SheetCell
from entailkit.errors import InputError, LimitError

TableFormat: TypeAlias = Literal["tsv", "csv", "jsonl", "xlsx"]
WriteRow: TypeAlias = Callable[[Mapping[str, Any]], None]

_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|\.\d+)([eE][+-]?\d+)?")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
_EXCEL_CELL, _EXCEL_ROWS = 32_767, 1_048_576


def visible(text: str) -> str:
    """Spell out control characters, which a terminal would obey."""
    return _CONTROL.sub(lambda match: f"\\x{ord(match[0]):02x}", text)


def _inert(value: Any) -> Any:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    if not isinstance(value, str):
        return value
    if value.lstrip()[:1] in ("=", "+", "-", "@") and not _NUMBER.fullmatch(value.strip()):
        value = "'" + value
    return visible(value)


@contextmanager
def _workbook(stream: IO[bytes], header: Sequence[str]) -> Iterator[WriteRow]:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    written = 0

    def cell(value: Any) -> Any:
        typed = isinstance(value, SheetCell)
        value = value.value if typed else value
        if not isinstance(value, str) or not value:
            return value if value != "" else None
        if len(value) > _EXCEL_CELL:
            raise LimitError(f"an xlsx cell holds {_EXCEL_CELL:,} characters. Write CSV instead.")
        if not typed and _NUMBER.fullmatch(value) and len(value) < 16 and "," not in value:
            number = float(value) if "." in value or "e" in value.lower() else int(value)
            if str(number) == value:  # 007 and 1.10 are codes, and stay text.
                return number
        text = WriteOnlyCell(sheet, visible(value))
        text.data_type = "s"
        return text

    def write(row: Mapping[str, Any]) -> None:
        nonlocal written
        if (written := written + 1) > _EXCEL_ROWS:
            raise LimitError(f"an xlsx sheet holds {_EXCEL_ROWS:,} rows. Write CSV instead.")
        sheet.append([cell(value) for value in _in_order(row, header)])

    write({name: name for name in header})
    try:
        yield write
    except BaseException:
        sheet.close()
        raise
    book.save(stream)


def _in_order(row: Mapping[str, Any], header: Sequence[str]) -> list[Any]:
    """The header's cells, then any that have no column."""
    beyond = [value for name, value in row.items() if name not in header]
    return [row.get(name, "") for name in header] + beyond


def chosen_format(path: StrPath | None, format: TableFormat | None) -> str:
    ending = Path(path or "").suffix.lower().lstrip(".")
    if format is None and ending in ("gz", "bz2", "xz", "zip", "xls", "xlsm", "ods", "parquet"):
        raise InputError(f"cannot write .{ending} files. Use .tsv, .csv, .jsonl or .xlsx.", path)
    ending = "jsonl" if ending in ("json", "ndjson") else ending
    return format or (ending if ending in get_args(TableFormat) else "tsv")


@contextmanager
def table_writer(
    path: StrPath | None, header: Sequence[str], format: TableFormat | None = None
) -> Iterator[WriteRow]:
    """Yield a function that writes one row, to a file (whole or not at all) or to stdout.

    Without `format`, the file's ending decides, and TSV serves for any other.
    """
    path = None if str(path) == "-" else path
    chosen = chosen_format(path, format)
    if chosen == "xlsx":
        if path is None:
            raise InputError("xlsx cannot go to standard output. Name a file with -o.")
        with write_whole(path, binary=True) as binary, _workbook(binary, header) as write:
            yield write
        return
    with nullcontext(sys.stdout) if path is None else write_whole(path) as stream:
        if chosen == "jsonl":
            yield lambda row: print(json.dumps(row), file=stream)
            return
        writer = csv.writer(stream, delimiter="," if chosen == "csv" else "\t", lineterminator="\n")
        writer.writerow(map(_inert, header))
        yield lambda row: writer.writerow(map(_inert, _in_order(row, header)))
