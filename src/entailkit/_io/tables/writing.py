"""Write rows so that users' text stays text, in a spreadsheet and in a terminal."""

from __future__ import annotations

import csv
import io
import json
import re
import shutil
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import IO, Any, Literal, TypeAlias, get_args

from entailkit._io.files import StrPath, write_whole
from entailkit._io.tables.columns import SheetCell
from entailkit._runtime.progress import log
from entailkit.errors import InputError, LimitError

TableFormat: TypeAlias = Literal["tsv", "csv", "jsonl", "xlsx"]
WriteRow: TypeAlias = Callable[[Mapping[str, Any]], None]

_NUMBER = re.compile(r"[+-]?(\d++[.,]?\d*+|\.\d++)([eE][+-]?\d+)?")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]|\r(?!\n)")
_LIKE_AN_ESCAPE = re.compile(r"_(?=x[0-9a-fA-F]{4}_)")
_EXCEL_CELL, _EXCEL_ROWS = 32_767, 1_048_576


def visible(text: str) -> str:
    """Spell out control characters, which a terminal would obey, and what XML cannot hold."""

    def spelled(match: re.Match[str]) -> str:
        code = ord(match[0])
        return f"\\x{code:02x}" if code < 256 else f"\\u{code:04x}"

    return _CONTROL.sub(spelled, text)


def _inert(value: Any) -> Any:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    if not isinstance(value, str):
        return value
    if value.lstrip()[:1] in ("=", "+", "-", "@") and not _NUMBER.fullmatch(value.strip()):
        value = "'" + value
    return visible(value)


def _sheet_values(value: Any) -> list[Any]:
    """What a cell holds, and then the rest of a text that is too long for one."""
    typed = isinstance(value, SheetCell)
    value = value.value if typed else value
    if not isinstance(value, str) or not value:
        return [value if value != "" else None]
    if not typed and len(value) < 16 and _NUMBER.fullmatch(value) and "," not in value:
        number = float(value) if "." in value or "e" in value.lower() else int(value)
        if str(number) == value:  # 007 and 1.10 are codes, and stay text.
            return [number]
    text = _LIKE_AN_ESCAPE.sub("_x005F_", visible(value))
    # Excel counts a character beyond U+FFFF twice.
    size = _EXCEL_CELL // 2 if max(text) > "\uffff" else _EXCEL_CELL
    return [text[start : start + size] for start in range(0, len(text), size)]


@contextmanager
def _disk_errors() -> Iterator[None]:
    """openpyxl writes through lxml where that is installed, which has its own error for these."""
    try:
        yield
    except Exception as error:
        if type(error).__name__ != "SerialisationError":
            raise
        raise OSError(f"its temporary file failed ({error})") from None


@contextmanager
def _workbook(stream: IO[bytes], header: Sequence[str]) -> Iterator[WriteRow]:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    written = 0
    continued: list[int] = []

    def cell(value: Any) -> Any:
        if not isinstance(value, str):
            return value
        text = WriteOnlyCell(sheet, value)
        text.data_type = "s"
        return text

    def write(row: Mapping[str, Any]) -> None:
        nonlocal written
        if (written := written + 1) > _EXCEL_ROWS:
            raise LimitError(f"an xlsx sheet holds {_EXCEL_ROWS:,} rows. Write CSV instead.")
        values = [_sheet_values(value) for value in _in_order(row, header)]
        if rest := [part for parts in values for part in parts[1:]]:
            continued.append(written)
        sheet.append([cell(value) for value in [parts[0] for parts in values] + rest])

    packed = io.BytesIO()  # A zip file left half-written would fail again as it is collected.
    with _disk_errors():
        try:
            write({name: name for name in header})
            yield write
        except BaseException:
            sheet.close()
            raise
        book.save(packed)
    with zipfile.ZipFile(packed) as archive, archive.open(sheet.path.lstrip("/")) as xml:
        xml.seek(-20, io.SEEK_END)
        if b"</worksheet>" not in xml.read():  # lxml does not report a failure of its last write.
            raise OSError("the folder for temporary files is full")
    stream.write(packed.getbuffer())
    if continued:
        log.warning(
            "An xlsx cell holds %s characters. Longer texts go on in the cells after the last "
            "column, first in row %d (%d in all).",
            *(f"{_EXCEL_CELL:,}", continued[0], len(continued)),
        )


@contextmanager
def _csv_for_excel(path: StrPath) -> Iterator[IO[str]]:
    """Excel needs a byte-order mark to read UTF-8. A file in plain ASCII gets none."""
    with (
        write_whole(path) as stream,
        tempfile.TemporaryFile("w+", encoding="utf-8", newline="") as rows,
    ):
        yield rows
        rows.seek(0)
        if not all(chunk.isascii() for chunk in iter(partial(rows.read, 2**20), "")):
            stream.write("\ufeff")
        rows.seek(0)
        shutil.copyfileobj(rows, stream)


def _text_output(path: StrPath | None, format: str) -> AbstractContextManager[IO[str]]:
    if path is None:
        return nullcontext(sys.stdout)
    is_csv_file = format == "csv" and Path(path).suffix.lower() == ".csv"
    return _csv_for_excel(path) if is_csv_file else write_whole(path)


def _in_order(row: Mapping[str, Any], header: Sequence[str]) -> list[Any]:
    """The header's cells, then any that have no column."""
    known = set(header)
    beyond = [value for name, value in row.items() if name not in known]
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
    with _text_output(path, chosen) as stream:
        if chosen == "jsonl":
            yield lambda row: print(json.dumps(row), file=stream)
            return
        writer = csv.writer(stream, delimiter="," if chosen == "csv" else "\t", lineterminator="\n")
        writer.writerow(map(_inert, header))
        yield lambda row: writer.writerow(map(_inert, _in_order(row, header)))
