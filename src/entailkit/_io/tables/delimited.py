"""Comma-, tab-, semicolon- and bar-separated text, where a stray quote never swallows rows."""

from __future__ import annotations

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from importlib.util import find_spec, module_from_spec
from itertools import chain, islice
from typing import Any, TypeAlias

from entailkit._io.files import LINE_TOO_LONG, MAX_LINE_CHARACTERS
from entailkit._io.tables.columns import HEADER_SEARCH_ROWS, Columns, Row, Table
from entailkit.errors import InputError, LimitError

Line: TypeAlias = tuple[int, str | None]  # None stands for a line that is too long.

SEPARATORS = "\t,;|"
MAX_CELL_CHARACTERS = MAX_LINE_CHARACTERS
CODE_FENCE = re.compile(r"```\w*")
_JSON_LINE = re.compile(r'\s*(\[?\{\s*("|$)|\[\s*$)')


def _own_csv() -> Any:
    """Our own instance of the csv parser, since its limit on a cell holds for all its users."""
    spec = find_spec(csv.reader.__module__)
    assert spec and spec.loader
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    module.field_size_limit(2**31 - 1)
    return module


_csv = _own_csv()


def _record(lines: Iterable[str], separator: str) -> list[str] | None:
    """The first record of the lines, or None if its quote marks are not a spreadsheet's."""
    try:
        return next(_csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=True))
    except _csv.Error:
        return None


def _unquoted(line: str, separator: str) -> list[str]:
    """The cells of a line whose quote marks hold nothing together."""
    cells = line.split(separator)
    return [((_record([c.strip()], separator) if '"' in c else None) or [c])[0] for c in cells]


def split_line(line: str, separator: str) -> list[str]:
    if separator == " ":
        return line.split()
    if '"' not in line:
        return line.split(separator)
    return _record([line], separator) or _unquoted(line, separator)


class Records:
    """Rows of `width` cells. A record that a stray quote would make gives its lines back."""

    def __init__(self, source: str, lines: Iterator[Line], separator: str, width: int) -> None:
        self.source, self.lines, self.separator, self.width = source, lines, separator, width
        self._given_back: deque[Line] = deque()
        # A quote left open above this line would fail as the last did. So no line is read thrice.
        self._searched_to = 0

    def __iter__(self) -> Iterator[tuple[int, list[str] | None]]:
        while entry := self._next_line():
            number, line = entry
            if line is None:
                yield number, None
            elif '"' not in line or self.separator == " ":
                yield number, split_line(line, self.separator)
            else:
                yield number, self._quoted(number, line)

    def _next_line(self) -> Line | None:
        return self._given_back.popleft() if self._given_back else next(self.lines, None)

    def _quoted(self, number: int, line: str) -> list[str]:
        taken: list[Line] = [(number, line)]
        size = len(line)

        def feed() -> Iterator[str]:
            nonlocal size
            yield line + "\n"
            while number >= self._searched_to and (entry := self._next_line()):
                taken.append(entry)
                size += MAX_CELL_CHARACTERS + 1 if entry[1] is None else len(entry[1]) + 1
                if size > MAX_CELL_CHARACTERS:
                    return
                yield f"{entry[1]}\n"

        cells = _record(feed(), self.separator)
        if cells is not None and not self._swallows_rows(taken, cells):
            return cells
        if size > MAX_CELL_CHARACTERS and not (self.separator == "\t" and self._are_rows(taken)):
            raise LimitError(
                f"the quoted cell that starts here is over {MAX_CELL_CHARACTERS:,} characters. "
                "Shorten it, or close its quote.",
                self.source,
                number,
            )
        self._given_back.extendleft(reversed(taken[1:]))
        self._searched_to = max(self._searched_to, taken[-1][0])
        return _unquoted(line, self.separator)

    def _swallows_rows(self, lines: list[Line], cells: list[str]) -> bool:
        # Prose has commas, but seldom tabs, and many sets of tab-separated pairs quote nothing.
        short = len(cells) < self.width
        if len(lines) == 1:
            return self.separator == "\t" and short and self._are_rows(lines)
        return (self.separator == "\t" or len(cells) != self.width) and self._are_rows(lines)

    def _are_rows(self, lines: list[Line]) -> bool:
        whole = [line.count(self.separator) >= self.width - 1 > 0 for _, line in lines if line]
        return 2 * sum(whole) > len(whole)


def _rows(table: Table, lines: Iterator[Line], separator: str, header: list[str]) -> Iterator[Row]:
    for number, cells in Records(table.source, lines, separator, len(table.header)):
        if cells is None:
            yield table.row(number, [], LINE_TOO_LONG)
        elif cells == header or (len(cells) == 1 and CODE_FENCE.fullmatch(cells[0])):
            continue  # Joined files repeat their header.
        elif any(cell.strip() for cell in cells):
            yield table.row(number, cells)


def _is_content(line: str | None) -> bool:
    return line is None or (bool(line.strip(SEPARATORS + " ")) and not line.startswith("# "))


def _without_header(
    source: str, top: list[tuple[int, str]], lines: Iterator[Line], columns: Columns
) -> Table | None:
    sample = [entry for entry in top if _is_content(entry[1])]
    for separator in SEPARATORS + " ":
        widths = [len(split_line(line.rstrip(separator), separator)) for _, line in sample]
        wide = [width >= len(columns.required) for width in widths]
        if sample and 2 * sum(wide) >= len(wide):
            table = Table.without_header(source, columns)
            # Rows too short to be data above the first whole one are a title.
            body = chain(sample[wide.index(True) :], (e for e in lines if _is_content(e[1])))
            table.rows = _rows(table, body, separator, table.header)
            return table
    return None


def read_delimited(source: str, lines: Iterator[Line], columns: Columns) -> Table:
    top: list[tuple[int, str]] = []
    for number, line in islice(lines, HEADER_SEARCH_ROWS):
        if line is None:
            raise LimitError(LINE_TOO_LONG, source, number)
        if number == 1 and "\0" in line:
            raise InputError(
                "this is not text, or it is UTF-16 with no byte-order mark. Save it as UTF-8, "
                "or name its encoding, as in --encoding utf-16-le.",
                source,
            )
        top.append((number, line))
        for separator in SEPARATORS + " " * columns.positional:
            header = split_line(line, separator)
            if columns.fits(header) and (separator != " " or len(header) <= len(columns.names)):
                table = Table.with_header(source, header, columns, number)
                table.rows = _rows(table, lines, separator, header)
                return table
    if not any(line.strip() for _, line in top):
        raise InputError("the file is empty.", source)
    if start := next((number for number, line in top if _JSON_LINE.match(line)), None):
        reason = "JSON starts here, below a comment or code fence. Delete all that is not JSON."
        raise InputError(reason, source, start)
    if columns.positional and (bare := _without_header(source, top, lines, columns)):
        return bare
    candidates = [(n, split_line(line, s)) for n, line in top if line.strip() for s in SEPARATORS]
    raise columns.missing_from(candidates, source)
