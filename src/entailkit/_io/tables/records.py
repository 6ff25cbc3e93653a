"""Tables whose rows arrive as named values: from JSON, XML, Parquet and data frames."""

from __future__ import annotations

import ast
import datetime
import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from entailkit._io.tables.columns import HEADER_SEARCH_ROWS, Columns, Row, Table
from entailkit._runtime.progress import log
from entailkit.errors import InputError, excerpt

# Each row's number with its values, or with the reason why it cannot be read.
Records = Iterator[tuple[int, Mapping[str, Any] | str]]


def cell_text(value: Any) -> str:
    if getattr(value, "ndim", 0):
        value = value.tolist()
    if value is None or value != value:  # NaN is how a data frame marks an empty cell.
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, list | dict):
        value = json.dumps(value, ensure_ascii=False, default=str)
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    # JSON can spell half a character, which no output could encode.
    return str(value).encode(errors="backslashreplace").decode()


def cell_list(cell: str) -> list[Any] | None:
    """The items of a cell that is a list, as JSON has it or as pandas writes one into a CSV.

    >>> cell_list('["a", "b"]'), cell_list("['a', None]"), cell_list("[sic]")
    (['a', 'b'], ['a', None], None)
    """
    if cell.startswith("[") and cell.endswith("]"):
        for parse in (json.loads, ast.literal_eval):
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                if isinstance(items := parse(cell), list):
                    return items
    return None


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
            log.warning(
                "%s, line %d: the key %s is ignored. To keep it, give it in the first %d rows.",
                *(table.source, line, ", ".join(map(excerpt, late)), HEADER_SEARCH_ROWS),
            )
            seen.update(late)
        yield table.row(line, [cell_text(row.get(key)) for key in keys])
