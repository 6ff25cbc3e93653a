"""CSV, TSV and workbooks: one statement for each row, under its column headers."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice, zip_longest
from typing import NamedTuple

from entailkit._io.tables.columns import HEADER_SEARCH_ROWS, plain_name
from entailkit._io.tables.delimited import CODE_FENCE, SEPARATORS, Records, split_line
from entailkit._io.tables.workbook import read_sheets
from entailkit.documents.formats.limits import check_length, check_unpacked
from entailkit.documents.formats.outline import LONGEST_HEADER, row_reading
from entailkit.documents.formats.plain import source_lines
from entailkit.documents.formats.prose import Prose
from entailkit.documents.formats.source import Block, Source

_LONGEST_ROW = 600
_ID_HEADER = re.compile(r"(?:req|requirement|rule|item)?(?:id|no|number|ref|key|)|clause|section")
_ID = re.compile(r"[\w.()-]{0,20}\d[\w.()-]{0,20}")
_UNIT = re.compile(r"|[(\[][^()\[\]]{1,12}[)\]]|[$€£%]|°[CF]|USD|EUR|GBP|[kmc]?[gm]|[KMGT]B|ms")
_AMOUNT = re.compile(r"[-+$€£]?\d[\d.,]*%?")


class _Row(NamedTuple):
    start: int
    end: int
    cells: list[str]


def _is_sentence(cell: str) -> bool:
    words = cell.count(" ") + 1
    return words > 6 or (words > 2 and cell[-1] in ".!")


def _tidy(cell: str) -> str:
    return " ".join(cell.split()) if Prose(cell) else ""


def _filled(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _in_place(text: str, cell: str, at: int, end: int) -> Prose:
    """A cell with its offsets, which its doubled quotes and its line ends shift."""
    prose = Prose()
    at = max(at, text.find(cell.partition('"')[0], at, end))
    for word in cell.split():
        for spelled in (word.replace('"', '""'), word):
            if (found := text.find(spelled, at, min(end, at + len(spelled) + 200))) >= 0:
                break
        else:
            found = max(at, text.find(spelled, at, end))
        at = found + len(spelled)
        prose.space()
        prose.add(word, found, None if spelled == word else at)
    return prose


def _cell_block(prose: Prose, context: tuple[str, ...], marker: str = "") -> Block:
    return Block(prose.starts[0], prose.ends[-1], prose.text, context, "row", "", marker, prose)


def _long_row(text: str, row: _Row, headers: list[str], context: tuple[str, ...]) -> list[Block]:
    """A row that holds whole paragraphs is read cell by cell, each under the row's name."""
    blocks, at = [], row.start
    name = row_reading(headers, row.cells[:1]) if not _is_sentence(row.cells[0]) else ""
    for column, cell in enumerate(row.cells):
        if not (prose := _in_place(text, cell, at, row.end)):
            continue
        at, header = prose.ends[-1], headers[column : column + 1]
        under = (*context, name) if name and column else context
        if _is_sentence(cell):
            blocks.append(_cell_block(prose, (*under, *filter(None, header))))
        else:
            blocks.append(Block(prose.starts[0], at, row_reading(header, [cell]), under, "row"))
    return blocks


def _header_row(rows: Sequence[_Row]) -> int | None:
    """The first row about as wide as the table, if it names things and states nothing."""
    widths = Counter(_filled(row.cells) for row in rows[: 2 * HEADER_SEARCH_ROWS])
    usual = max(widths, key=lambda width: (widths[width] * (1 + (width > 1)), width))
    enough = min(usual, max(2, usual // 2 + 1))
    first = next(i for i, row in enumerate(rows) if _filled(row.cells) >= enough)
    named = [cell for cell in rows[first].cells if cell]
    amounts = [c for c in named if _AMOUNT.fullmatch(c) and not re.fullmatch(r"(19|20)\d\d", c)]
    states = amounts or any(_is_sentence(cell) and cell[-1] in ".!" for cell in named)
    states = states or (usual <= 2 and _is_sentence(named[-1]))
    states = states or max(map(len, named)) > LONGEST_HEADER
    return None if states or first == len(rows) - 1 else first


def _spans_columns(upper: list[str], lower: list[str], below: list[str]) -> bool:
    """Whether the first of two rows names groups of columns, as merged cells are saved."""
    gaps = _filled(upper) < len(lower) == _filled(lower) and all(upper[:1])
    named = not any(_AMOUNT.fullmatch(cell) or _is_sentence(cell) for cell in lower)
    return gaps and named and any(map(_AMOUNT.fullmatch, below))


def _stacked(upper: list[str], lower: list[str]) -> list[str]:
    padded = upper + [""] * len(lower)
    groups: Iterator[str] = accumulate(padded, lambda left, cell: cell or left)
    return [f"{group} {name}" for group, name in zip(groups, lower, strict=False)]


def _table_blocks(text: str, rows: list[_Row], context: tuple[str, ...] = ()) -> list[Block]:
    rows = [row._replace(cells=[_tidy(cell) for cell in row.cells]) for row in rows]
    if not (rows := [row for row in rows if any(row.cells)]):
        return []
    blocks, headers = [], []
    if (first := _header_row(rows)) is not None:
        titles = [" ".join(filter(None, row.cells)) for row in rows[:first]]
        for row, title in zip(rows, titles, strict=False):
            blocks.append(Block(row.start, row.end, title, context, "heading"))
        headers, context = rows[first].cells, (*context, *titles[:3])
        rows = [row for row in rows[first + 1 :] if row.cells != headers]
        if len(rows) > 1 and _spans_columns(headers, rows[0].cells, rows[1].cells):
            headers = _stacked(headers, rows.pop(0).cells)
        if len(rows) > 1 and all(map(_UNIT.fullmatch, rows[0].cells)):
            units = zip_longest(headers, rows.pop(0).cells, fillvalue="")
            headers = [f"{name} ({unit.strip('()[]')})" if unit else name for name, unit in units]
    used = sorted({column for row in rows for column, cell in enumerate(row.cells) if cell})
    listed = len(used) == 1 or (len(used) == 2 and _lists_statements(rows, headers, *used))
    for row in rows:
        if listed:
            *number, statement = filter(None, row.cells)
            prose = _in_place(text, statement, row.start, row.end)
            named = () if _is_sentence(statement) else filter(None, headers[used[-1] :][:1])
            blocks.append(_cell_block(prose, (*context, *named), "".join(number)))
        elif len(reading := row_reading(headers, row.cells)) > _LONGEST_ROW:
            blocks += _long_row(text, row, headers, context)
        else:
            blocks.append(Block(row.start, row.end, reading, context, "row"))
    return blocks


def _lists_statements(rows: list[_Row], headers: list[str], ids: int, texts: int) -> bool:
    """Whether the two columns are an id and a statement, which is then read alone."""
    if headers[ids:]:
        numbered = bool(_ID_HEADER.fullmatch(plain_name(headers[ids])))
    else:
        numbered = all(_ID.fullmatch(row.cells[ids] or "0") for row in rows)
    stated = sum(_is_sentence("".join(row.cells[texts:])) for row in rows)
    return numbered and 2 * stated >= len(rows)


def _separator(lines: Sequence[str]) -> str:
    """The separator that cuts most lines into the same number of cells."""

    def agreement(separator: str) -> int:
        widths = Counter(len(split_line(line, separator)) for line in lines)
        # In prose a space follows a comma, and the first line shows whether that is all there is.
        spaced = all(line.count(separator) == line.count(separator + " ") for line in lines)
        prose = spaced and widths[1] > 0 and len(split_line(lines[0], separator)) == 1
        return 0 if prose else max((n for width, n in widths.items() if width > 1), default=0)

    best = max(SEPARATORS, key=agreement)
    return best if agreement(best) else "\t"


def read_delimited(text: str) -> list[Block]:
    lines = list(source_lines(text, int(text.startswith("\ufeff"))))
    declared = re.fullmatch(r'"?sep=(.)"?', lines[0][1].strip(" "))
    numbered = [(n, line) for n, (_, line) in enumerate(lines) if n or not declared]
    top = list(islice((line for _, line in numbered if line.strip()), HEADER_SEARCH_ROWS))
    if not top:
        return []
    separator = declared[1] if declared else _separator(top)
    width = max(len(split_line(line, separator)) for line in top[:3])
    records = list(Records("", iter(numbered), separator, width))
    lasts = [number - 1 for number, _ in records[1:]] + [len(lines) - 1]
    rows = [
        _Row(lines[first][0], lines[last][0] + len(lines[last][1]), cells or [])
        for (first, cells), last in zip(records, lasts, strict=True)
        if not CODE_FENCE.fullmatch(lines[first][1].strip())
    ]
    return _table_blocks(text, rows)


def read_workbook(content: bytes, name: str) -> Source:
    """Its text has a line for each row, with tabs between the cells, one sheet after another."""
    check_unpacked(content, name)
    lines: list[str] = []
    tables: dict[str, list[_Row]] = {}
    size = 0
    for title, sheet in read_sheets(name, content, formatted=True).items():
        above = len(lines)
        for number, cells in sheet:
            gap = above + number - 1 - len(lines)
            check_length(size + gap, name)
            line = "\t".join(" ".join(cell.split()) for cell in cells).rstrip("\t")
            lines += [*[""] * gap, line]
            size += gap + len(line) + 1
            tables.setdefault(title, []).append(_Row(size - len(line) - 1, size - 1, cells))
    check_length(size, name)
    text = "".join(f"{line}\n" for line in lines)
    blocks = [
        block
        for title, rows in tables.items()
        for block in _table_blocks(text, rows, (title,) if len(tables) > 1 else ())
    ]
    return Source(name, text, tuple(blocks), "xlsx")
