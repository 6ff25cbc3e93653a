"""Tables whose cells arrive already apart: JSON, JSON Lines, workbooks and data frames."""

from __future__ import annotations

import datetime
import io
import json
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any

from entailkit._io.tables.columns import HEADER_SEARCH_ROWS, Columns, Row, SheetCell, Table
from entailkit.errors import InputError, LimitError, excerpt

MAX_WORKBOOK_BYTES = 1_000_000_000
_NOT_AN_OBJECT = 'not a JSON object. Write each row as {"column": "value", ...} on one line.'

Records = Iterator[tuple[int, Mapping[str, Any] | str]]


def cell_text(value: Any) -> str:
    if value is None or value != value:  # NaN is how a data frame marks an empty cell.
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False)
    # JSON can spell half a character, which no output could encode.
    return str(value).encode(errors="backslashreplace").decode()


def _decode(text: str) -> Any:
    """The JSON value, or the exception that says why there is none."""
    try:
        return json.loads(text)
    except RecursionError:
        return ValueError("nested too deeply")
    except ValueError as error:
        return error


def json_records(source: str, lines: Iterator[tuple[int, str]]) -> Records:
    """Objects from JSON Lines, as a stream, or from one JSON array. A bad row is a message."""
    filled = ((number, line) for number, line in lines if line.strip())
    number, first = next(filled)
    if first.lstrip().startswith("["):
        rows = _decode("\n".join(chain([first], (line for _, line in lines))))
        if isinstance(rows, ValueError):
            raise InputError(f"broken JSON ({rows}). Mend it there.", source)
        for number, row in enumerate(rows, 1):
            yield number, row if isinstance(row, dict) else _NOT_AN_OBJECT
        return
    for number, line in chain([(number, first)], filled):  # noqa: B020
        row = _decode(line)
        if isinstance(row, ValueError):
            yield (
                number,
                f"broken JSON ({getattr(row, 'msg', row)}). Write one object on each line.",
            )
        else:
            yield number, row if isinstance(row, dict) else _NOT_AN_OBJECT


def read_records(source: str, records: Records, columns: Columns) -> Table:
    top = list(islice(records, HEADER_SEARCH_ROWS))
    if not top:
        raise InputError("there are no rows.", source)
    keys = list(dict.fromkeys(key for _, row in top if not isinstance(row, str) for key in row))
    header = [cell_text(key) for key in keys]
    if not keys and isinstance(top[0][1], str):
        raise InputError(top[0][1], source, top[0][0])
    if not columns.fits(header):
        raise columns.missing(header, source, top[0][0])
    table = Table.with_header(source, header, columns, top[0][0])
    table.rows = _record_rows(table, keys, chain(top, records))
    return table


def _record_rows(table: Table, keys: list[str], records: Records) -> Iterator[Row]:
    seen = set(keys)
    for line, row in records:
        if isinstance(row, str):
            yield table.row(line, [], row)
            continue
        if late := sorted(row.keys() - seen):
            from entailkit._runtime.progress import log

            log.warning(
                "%s, line %d: the key %s is ignored. To keep it, give it in the first %d rows.",
                *(table.source, line, ", ".join(map(excerpt, late)), HEADER_SEARCH_ROWS),
            )
            seen.update(late)
        yield table.row(line, [cell_text(row.get(key)) for key in keys])


def _sheet_cell(value: Any) -> str:
    if value is None:
        return ""
    cell = SheetCell(cell_text(value))
    midnight = isinstance(value, datetime.datetime) and value.time() == datetime.time()
    cell.value = value.date() if midnight else value
    return cell


def _sheet_rows(source: str, sheet: Any) -> Iterator[tuple[int, list[str]]]:
    sheet.reset_dimensions()  # Some writers declare a size that would cut rows off.
    try:
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            cells = [_sheet_cell(value) for value in values]
            if any(cell.strip() for cell in cells):
                yield number, cells
    except (SyntaxError, ValueError, LookupError, zipfile.BadZipFile) as error:
        raise InputError(f"the workbook is damaged ({error}). Save it again.", source) from None


def _workbook_rows(table: Table, rows: Iterable[tuple[int, list[str]]]) -> Iterator[Row]:
    for number, cells in rows:
        row = table.row(number, cells[: len(table.header)])
        # A note beside the table has no header, but it is the user's and is kept.
        beside = enumerate(cells[len(table.header) :], len(table.header) + 1)
        row.cells.update({f"column{column}": cell for column, cell in beside if cell})
        yield row


def read_workbook(source: str, content: bytes, columns: Columns) -> Table:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_WORKBOOK_BYTES:
                raise LimitError("the workbook unpacks to over 1 GB. Save it as CSV.", source)
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    except LimitError:
        raise
    except (OSError, SyntaxError, ValueError, LookupError, zipfile.BadZipFile):
        raise InputError(
            "this is a zip file but not a readable xlsx workbook. Unpack it, or save it as xlsx "
            "or CSV.",
            source,
        ) from None
    found: list[tuple[str, Table]] = []
    seen: list[tuple[int, list[str]]] = []
    for sheet in book.worksheets:
        rows = _sheet_rows(source, sheet)
        for number, cells in islice(rows, HEADER_SEARCH_ROWS):
            seen.append((number, cells))
            if columns.fits(cells):
                table = Table.with_header(source, cells, columns, number)
                table.rows = _workbook_rows(table, rows)
                found.append((sheet.title, table))
                break
    if len(found) > 1:
        names = " and ".join(repr(title) for title, _ in found)
        raise InputError(f"the sheets {names} each hold a table. Save one to a file.", source)
    if found:
        return found[0][1]
    if not seen:
        raise InputError("the workbook is empty.", source)
    if columns.positional:
        table = Table(source, list(columns.names), {name: name for name in columns.names})
        table.rows = _workbook_rows(table, _sheet_rows(source, book.worksheets[0]))
        return table
    number, header = max(seen, key=lambda row: (len(columns.locate(row[1])), len(row[1]) > 1))
    raise columns.missing(header, source, number)
