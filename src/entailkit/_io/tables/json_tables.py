"""JSON Lines, and the shapes in which one JSON document holds a table."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import IO, Any

from entailkit._io.files import LINE_TOO_LONG, bounded_lines
from entailkit._io.tables.columns import HEADER_SEARCH_ROWS, Columns
from entailkit._io.tables.records import Records
from entailkit.errors import InputError, LimitError, excerpt

MAX_JSON_CHARACTERS = 250_000_000
_NOT_AN_OBJECT = 'not a JSON object. Write each row as {"column": "value", ...} on one line.'
_SPACE = re.compile(r"\s*")
_WRAPPERS = 3  # How many keys deep the rows are looked for.


def _line_record(line: str | None) -> dict[str, Any] | str:
    if line is None:
        return LINE_TOO_LONG
    try:
        row = json.loads(line)
    except (ValueError, RecursionError) as error:
        return f"broken JSON ({_cause(error)}). Write one object on each line."
    return row if isinstance(row, dict) else _NOT_AN_OBJECT


def _cause(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return "nested too deeply"
    return getattr(error, "msg", str(error))


def _values(source: str, text: str) -> Iterator[Any]:
    """Each value of the text: jq prints one after another."""
    decoder, position = json.JSONDecoder(), 0
    while (space := _SPACE.match(text, position)) and space.end() < len(text):
        try:
            value, position = decoder.raw_decode(text, space.end())
        except (ValueError, RecursionError) as error:
            line = getattr(error, "lineno", None)
            raise InputError(f"broken JSON ({_cause(error)}). Mend it.", source, line) from None
        yield value


def _with_index(rows: dict[str, dict[str, Any]]) -> list[dict[str, Any]]:
    if list(rows) == [str(number) for number in range(len(rows))]:
        return list(rows.values())
    return [{"index": key} | row for key, row in rows.items()]


def _from_columns(source: str, value: dict[str, Any], columns: Columns) -> list[Any]:
    """The rows of an object that has the columns' names: of its lists or objects, or itself."""
    names = list(value)
    found = columns.locate(names)
    kinds = {type(value[names[found[role]]]) for role in columns.required}
    if kinds not in ({list}, {dict}):
        return [value]
    series = {name: cells for name, cells in value.items() if type(cells) in kinds}
    shared = {name: cell for name, cell in value.items() if name not in series}
    if kinds == {dict}:
        index = dict.fromkeys(chain.from_iterable(series.values()))
        return _with_index({i: {n: c.get(i) for n, c in series.items()} | shared for i in index})
    if len({len(cells) for cells in series.values()}) > 1:
        lengths = ", ".join(f"{excerpt(name)} has {len(c):,}" for name, c in series.items())
        raise InputError(f"the lists differ in length: {lengths}. Give one item a row.", source)
    rows = zip(*series.values(), strict=True)
    return [dict(zip(series, row, strict=True)) | shared for row in rows]


def _fits(rows: list[Any], columns: Columns) -> bool:
    top = (row for row in rows[:HEADER_SEARCH_ROWS] if isinstance(row, dict))
    return columns.fits(list(dict.fromkeys(chain.from_iterable(top))))


def _rows(source: str, value: Any, columns: Columns, depth: int = _WRAPPERS) -> list[Any]:
    """The rows that a value holds. Where none have the columns, the likeliest, for the message."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else []
    if columns.fits(list(value)):
        return _from_columns(source, value, columns)
    names, data = value.get("columns"), value.get("data")
    if isinstance(names, list) and isinstance(data, list):  # pandas' orient="split".
        names = list(map(str, names))
        return [
            dict(zip(names, row, strict=True))
            if isinstance(row, list) and len(row) == len(names)
            else row
            for row in data
        ]
    inner = {key: _rows(source, item, columns, depth - 1) for key, item in value.items() if depth}
    tables = {key: rows for key, rows in inner.items() if _fits(rows, columns)}
    named_rows = [key for key, rows in tables.items() if rows[0] is value[key]]
    if len(named_rows) == len(tables) > 0 and all(isinstance(v, dict) for v in value.values()):
        return _with_index(value)
    if len(tables) > 1:
        keys = " and ".join(map(excerpt, list(tables)[:5]))
        raise InputError(f"the keys {keys} each hold a table. Save one to a file.", source)
    lists = (v for v in value.values() if isinstance(v, list) and v and isinstance(v[0], dict))
    return next(chain(tables.values(), lists), [value])


def json_records(source: str, stream: IO[str], columns: Columns) -> Records:
    """The objects of JSON Lines, as a stream, or of one document. A bad row is a message."""
    head: list[str] = []
    filled: list[tuple[int, str]] = []
    room = MAX_JSON_CHARACTERS + 1
    while len(filled) < HEADER_SEARCH_ROWS and (line := stream.readline(room)):
        head.append(line)
        room -= len(line)
        if not line.isspace():
            filled.append((len(head), line))
    if room and len(filled) > 1 and not filled[0][1].lstrip().startswith("["):
        top = [(number, _line_record(line)) for number, line in filled]
        objects = [isinstance(row, dict) for _, row in top]
        if objects[0] or 2 * sum(objects) >= len(objects):
            yield from top
            for number, later in bounded_lines(stream, len(head) + 1):
                if later is None or later.strip():
                    yield number, _line_record(later)
            return
    text = "".join([*head, stream.read(room)])
    if len(text) > MAX_JSON_CHARACTERS:
        reason = f"the JSON is over {MAX_JSON_CHARACTERS:,} characters. Write it as JSON Lines."
        raise LimitError(reason, source)
    values = list(_values(source, text))
    rows = _rows(source, values[0], columns) if len(values) == 1 else values
    for number, row in enumerate(rows, 1):
        yield number, row if isinstance(row, dict) else _NOT_AN_OBJECT
