"""Collects a document's blocks, and keeps headings and lead-ins with what they govern."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from entailkit.documents.formats.markers import Marker, find_marker
from entailkit.documents.formats.prose import Prose
from entailkit.documents.formats.sentences import sentence_spans
from entailkit.documents.formats.source import Block, Kind

MAX_LIST_DEPTH = 12
# Text that is repeated with every row or item must be short, or a table would grow quadratically.
LONGEST_HEADER, _LONGEST_LEAD_IN = 200, 2_000
_FINISHED = re.compile(r"""(?:[.!?;]["'”’)]?|[;,] (?:and|or|and/or))\Z""")
_ANNOUNCES = re.compile(r"\b(?:following|follows|below)\b")


class _Level(NamedTuple):
    style: str
    lead_in: str


def _lead_in(text: str) -> str:
    """The last sentence, if it leaves something for a list to say."""
    last = text[sentence_spans(text)[-1][0] :]
    leads = not _FINISHED.search(last[-10:]) or _ANNOUNCES.search(last)
    return last if leads and len(last) <= _LONGEST_LEAD_IN else ""


def row_reading(headers: Sequence[str], cells: Sequence[str]) -> str:
    named = zip_longest(headers[: len(cells)], cells, fillvalue="")
    return "; ".join(
        f"{header.rstrip(':')}: {cell}" if header else cell for header, cell in named if cell
    )


class Outline:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self._headings: list[tuple[int, str]] = []
        self._levels: list[_Level] = []
        self._introduction = ""
        self._last_marker = ""
        self.quote_depth = 0

    def _context(self, *lead_ins: str) -> tuple[str, ...]:
        return (*(text for _, text in self._headings), *filter(None, lead_ins))

    def _add(self, prose: Prose, kind: Kind, lead_ins: Sequence[str], marker: str = "") -> None:
        start, end, context = prose.starts[0], prose.ends[-1], self._context(*lead_ins)
        kind = "quote" if self.quote_depth and kind in ("paragraph", "item") else kind
        lead_in = " ".join(text for text in lead_ins if text)
        self.blocks.append(Block(start, end, prose.text, context, kind, lead_in, marker, prose))

    def _unmarked(self, prose: Prose) -> tuple[Prose, Marker | None]:
        marker = find_marker(prose.text, self._last_marker)
        if marker is None:
            return prose, None
        self._last_marker = marker.text
        prose = prose.cut(marker.length)
        if marker.style[0] == "1" and (inner := find_marker(prose.text)) and inner.text[0] == "(":
            return prose.cut(inner.length), inner._replace(text=f"{marker.text} {inner.text}")
        return prose, marker

    def heading(self, prose: Prose, level: int) -> None:
        if not prose:
            return
        prose, marker = self._unmarked(prose)
        self._headings = [heading for heading in self._headings if heading[0] < level]
        self._levels, self._introduction = [], ""
        self._add(prose, "heading", (), marker.text if marker else "")
        self._headings.append((level, prose.text))

    def paragraph(self, prose: Prose, depth: int = 0, indent: int = 0) -> None:
        """Add running text. It is an item if a marker opens it, or markup gave it a `depth`."""
        if not prose:
            return
        prose, marker = self._unmarked(prose)
        if marker is None and not depth:
            self._add(prose, "paragraph", ())
            self._levels, self._introduction = [], _lead_in(prose.text)
            return
        style = f"{depth} {marker.style if marker else ''}"
        if marker and len(marker.text) == 1:
            style += f" {indent}"  # Bullets look alike at every level.
        styles = [level.style for level in self._levels]
        del self._levels[styles.index(style) if style in styles else MAX_LIST_DEPTH :]
        lead_ins = [self._introduction, *(level.lead_in for level in self._levels)]
        self._add(prose, "item", lead_ins, marker.text if marker else "")
        self._levels.append(_Level(style, _lead_in(prose.text)))

    def table(self, rows: Sequence[tuple[int, int, list[str], bool]]) -> None:
        """Add rows, each given as its span, its cells and whether it is a row of headers."""
        headers: list[str] = []
        context, stacked = self._context("" if self._levels else self._introduction), False
        for number, (start, end, cells, heads) in enumerate(rows, 1):
            if heads and number < len(rows) and max(map(len, cells)) <= LONGEST_HEADER:
                pairs = zip_longest(headers if stacked else [], cells, fillvalue="")
                headers = [
                    " ".join(dict.fromkeys(pair)).strip()[-LONGEST_HEADER:] for pair in pairs
                ]
            elif reading := row_reading(headers, cells):
                self.blocks.append(Block(start, end, reading, context, "row"))
            stacked = heads
        self.end_list()

    def code(self, prose: Prose) -> None:
        if prose:
            self._add(prose, "code", ())

    def end_section(self) -> None:
        self._headings = []
        self.end_list()

    def end_list(self) -> None:
        """What introduced a list or table does not introduce the next."""
        self._levels, self._introduction = [], ""
