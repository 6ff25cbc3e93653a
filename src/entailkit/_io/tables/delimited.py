"""Comma-, tab-, semicolon- and bar-separated text, where a stray quote never swallows rows."""

from __future__ import annotations

import csv
import re
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from entailkit._io.files import MAX_LINE_CHARACTERS
from entailkit._io.tables.columns import HEADER_SEARCH_ROWS, Columns, Row, Table
from entailkit.errors import InputError

Lines = Iterator[tuple[int, str]]

SEPARATORS = "\t,;|"
MAX_CELL_LINES = 200
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')
# The csv module's own limit is lower than ours, and it has no setting for a single reader.
csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_CHARACTERS))


def _strict(record: str, separator: str) -> list[str] | None:
    try:
        return next(csv.reader([record], delimiter=separator, strict=True, skipinitialspace=True))
    except csv.Error:
        return None


def _literal(line: str, separator: str) -> list[str]:
    """Split at every separator, unquoting only the cells that are quoted from end to end."""
    return [
        quoted[1].replace('""', '"') if (quoted := _QUOTED.fullmatch(cell.strip())) else cell
        for cell in line.split(separator)
    ]


def split_line(line: str, separator: str) -> list[str]:
    if separator == " ":
        return line.split()
    if '"' not in line:
        return line.split(separator)
    return _strict(line, separator) or _literal(line, separator)


def _continued(
    line: str, ahead: deque[tuple[int, str]], lines: Lines, separator: str, width: int
) -> list[str] | None:
    """The cells of a record whose quoted cell runs over line ends, if that is what follows."""
    for count in range(1, MAX_CELL_LINES):
        if len(ahead) < count:
            ahead.extend(islice(lines, 1))
        if len(ahead) < count:
            break
        following = ahead[count - 1][1]
        if separator == "\t" and min(line.count("\t"), following.count("\t")) >= width - 1 > 0:
            break  # Two whole rows, each with a quote mark of its own.
        line += "\n" + following
        if '"' in following and (cells := _strict(line, separator)) is not None:
            if len(cells) != width:
                break
            for _ in range(count):
                ahead.popleft()
            return cells
    return None


def _rows(table: Table, lines: Lines, separator: str, header: Sequence[str]) -> Iterator[Row]:
    width = len(table.header)
    ahead: deque[tuple[int, str]] = deque()
    while entry := (ahead.popleft() if ahead else next(lines, None)):
        number, line = entry
        if '"' not in line or separator == " ":
            cells = split_line(line, separator)
        elif separator == "\t" and line.count("\t") == width - 1 and line.count('"') % 2 == 0:
            cells = _literal(line, separator)
        else:
            cells = (
                _strict(line, separator)
                or _continued(line, ahead, lines, separator, width)
                or _literal(line, separator)
            )
            if separator == "\t" and len(cells) < width == line.count("\t") + 1:
                cells = _literal(line, separator)
        # Joined files repeat their header.
        if any(cell.strip() for cell in cells) and cells != header:
            yield table.row(number, cells)


def _without_header(
    source: str, top: list[tuple[int, str]], lines: Lines, columns: Columns
) -> Table | None:
    def content(entries: Lines) -> Lines:
        return (e for e in entries if e[1].strip(SEPARATORS + " ") and not e[1].startswith("# "))

    sample = list(content(iter(top)))
    for separator in SEPARATORS + " ":
        widths = [len(split_line(line.rstrip(separator), separator)) for _, line in sample]
        wide = [width >= len(columns.required) for width in widths]
        if sample and 2 * sum(wide) >= len(wide):
            names = list(columns.names)
            table = Table(source, names, {name: name for name in names})
            # Rows too short to be data above the first whole one are a title.
            body = chain(sample[wide.index(True) :], content(lines))
            table.rows = _rows(table, body, separator, names)
            return table
    return None


def read_delimited(source: str, lines: Lines, columns: Columns) -> Table:
    top: list[tuple[int, str]] = []
    for number, line in islice(lines, HEADER_SEARCH_ROWS):
        top.append((number, line))
        for separator in SEPARATORS + " " * columns.positional:
            header = split_line(line, separator)
            if columns.fits(header) and (separator != " " or len(header) <= len(columns.names)):
                table = Table.with_header(source, header, columns, number)
                table.rows = _rows(table, lines, separator, header)
                return table
    if not any(line.strip() for _, line in top):
        raise InputError("the file is empty.", source)
    if columns.positional and (bare := _without_header(source, top, lines, columns)):
        return bare
    candidates = [(n, split_line(line, s)) for n, line in top if line.strip() for s in SEPARATORS]
    number, header = max(candidates, key=lambda c: (len(columns.locate(c[1])), len(c[1]) > 1))
    raise columns.missing(header, source, number)
