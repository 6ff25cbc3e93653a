"""HTML: the text that a reader of the page sees, less what is struck out."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from html import unescape
from html.parser import HTMLParser

from entailkit.documents.formats.outline import LONGEST_HEADER, Outline
from entailkit.documents.formats.prose import Prose
from entailkit.documents.formats.sentences import word_set
from entailkit.documents.formats.source import Block

STRUCK_TAGS = frozenset({"del", "s", "strike"})
_UNSEEN_TAGS = STRUCK_TAGS | {"script", "style", "template", "noscript", "svg", "iframe", "rt"}
_VOID_TAGS = word_set("area base br col embed hr img input link meta source track wbr")
_HEADINGS = {"title": 0, **{f"h{level}": level for level in range(1, 7)}}
_LISTS = frozenset({"ul", "ol", "dl", "menu"})
_BLOCK_TAGS = word_set(
    "address article aside blockquote body br button caption center dd details div dt fieldset "
    "figcaption figure footer form head header hr html legend li main nav option p pre section "
    "summary table tbody td tfoot th thead tr"
).union(_HEADINGS, _LISTS)
KNOWN_TAGS = word_set(
    "a abbr b cite code em font i ins kbd label mark q small span strong sub sup time tt u"
).union(_BLOCK_TAGS, _UNSEEN_TAGS, _VOID_TAGS)
# An open tag on the left is closed by the start of one on the right.
_CLOSED_BY = {
    "p": _BLOCK_TAGS - {"br", "button"},
    "li": {"li"},
    "dt": {"dt", "dd"},
    "dd": {"dt", "dd"},
    "td": {"td", "th", "tr", "tbody", "tfoot"},
    "th": {"td", "th", "tr", "tbody", "tfoot"},
    "tr": {"tr", "tbody", "tfoot"},
    "option": {"option"},
}
_UNSEEN_STYLE = re.compile(r"display\s?:\s?none|visibility\s?:\s?hidden|line-through", re.I)
_ENTITY = re.compile(r"&(?:#\d{1,8}|#[xX][0-9a-fA-F]{1,8}|\w{1,32});?")
_MAX_SPAN, _LONGEST_CELL = 100, 600


@dataclass
class _Cell:
    heads: bool
    columns: int
    rows: int
    parts: list[Prose] = field(default_factory=list)


@dataclass
class _Table:
    cells: list[_Cell] = field(default_factory=list)
    hanging: dict[int, tuple[str, int]] = field(default_factory=dict)
    rows: list[tuple[int, int, list[str], bool]] = field(default_factory=list)

    def end_row(self) -> None:
        """Lay the cells out in columns, repeating those that span several."""
        texts: list[str] = []
        above, self.hanging = self.hanging, {}

        def place(text: str, rows: int) -> None:
            if rows > 1 and len(texts) < _MAX_SPAN:
                self.hanging[len(texts)] = text, rows - 1
            texts.append(text)

        for cell in [*self.cells, None]:
            while len(texts) in above:
                place(*above[len(texts)])
            if cell is not None:
                text = " ".join(part.text for part in cell.parts)
                short = len(text) <= LONGEST_HEADER
                place(text, cell.rows if short else 1)
                for _ in range(min(cell.columns - 1, _MAX_SPAN - len(texts))):
                    place(text if cell.heads and short else "", cell.rows)
        if parts := [part for cell in self.cells for part in cell.parts]:
            heads = all(cell.heads for cell in self.cells if cell.parts)
            self.rows.append((parts[0].starts[0], parts[-1].ends[-1], texts, heads))
        self.cells = []


def _span(value: str | None) -> int:
    return min(int(value), _MAX_SPAN) or 1 if value and re.fullmatch(r"[0-9]{1,4}", value) else 1


class _Reader(HTMLParser):
    def __init__(self, text: str, offset: int, outline: Outline) -> None:
        super().__init__(convert_charrefs=True)
        self.text, self.shift, self.outline = text, offset, outline
        self.line_starts = [0, *(end.end() for end in re.finditer("\n", text))]
        self.open: list[tuple[str, bool]] = []
        self.counts: dict[str, int] = dict.fromkeys(KNOWN_TAGS, 0)
        self.unseen = 0
        self.prose = Prose()
        self.tables: list[_Table] = []

    def handle_data(self, data: str) -> None:
        if self.unseen:
            return
        line, column = self.getpos()
        at = self.line_starts[line - 1] + column
        if self.text.startswith(data, at) and "&" not in data:
            self.prose.add(data, self.shift + at)
            return
        end = self.text.find("<", at + 1)
        self._add_text(at, len(self.text) if end < 0 else end)

    def parse_marked_section(self, i: int, report: int = 1) -> int:
        """`<![...>` is a comment to a browser, and some versions of the parser fail on it."""
        return self.parse_bogus_comment(i)

    def _add_text(self, at: int, end: int) -> None:
        for entity in _ENTITY.finditer(self.text, at, end):
            self.prose.add(self.text[at : entity.start()], self.shift + at)
            at = entity.end()
            self.prose.add(unescape(entity[0]), self.shift + entity.start(), self.shift + at)
        self.prose.add(self.text[at:end], self.shift + at)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        while self.open and tag in _CLOSED_BY.get(self.open[-1][0], ()):
            self._close()
        if tag in _BLOCK_TAGS and not self.unseen:
            self._flush()
        if tag == "table" or (tag in _HEADINGS and not self.counts["th"]):
            self._leave_layout_table()
        if tag in _VOID_TAGS:
            return
        given = dict(attrs)
        styled = _UNSEEN_STYLE.search(given.get("style") or "")
        unseen = tag in _UNSEEN_TAGS or "hidden" in given or bool(styled)
        if tag == "sup" and not self.unseen and self.prose:
            # Without a sign, 10<sup>3</sup> would read as 103.
            self.prose.add("^", self.prose.ends[-1], self.prose.ends[-1])
        self.open.append((tag, unseen))
        self.counts[tag] = self.counts.get(tag, 0) + 1
        self.unseen += unseen
        self.outline.quote_depth += tag == "blockquote"
        if tag == "table":
            self.tables.append(_Table())
        elif tag in ("td", "th") and self.tables:
            heads = tag == "th" or self.counts["thead"] > 0
            spans = _span(given.get("colspan")), _span(given.get("rowspan"))
            self.tables[-1].cells.append(_Cell(heads, *spans))

    def handle_endtag(self, tag: str) -> None:
        if self.counts.get(tag):
            while self._close() != tag:
                pass

    def _close(self) -> str:
        tag, unseen = self.open[-1]
        if tag in _BLOCK_TAGS and not self.unseen:
            self._flush()
        self.open.pop()
        self.counts[tag] -= 1
        self.unseen -= unseen
        self.outline.quote_depth -= tag == "blockquote"
        if tag in ("tr", "table") and self.tables:
            self.tables[-1].end_row()
        if tag == "table":
            self.outline.table(self.tables.pop().rows)
        elif tag in _LISTS and not self._depth():
            self.outline.end_list()
        return tag

    def _leave_layout_table(self) -> None:
        """A cell that holds a table, a heading or many paragraphs only places them on the page."""
        if self.tables and ((table := self.tables[-1]).cells or table.rows):
            self.outline.table(table.rows)
            for part in (part for cell in table.cells for part in cell.parts):
                self.outline.paragraph(part)
            self.tables[-1] = _Table()

    def _depth(self) -> int:
        return sum(self.counts[tag] for tag in _LISTS)

    def _flush(self) -> None:
        prose, self.prose = self.prose, Prose()
        if not prose:
            return
        level = next((level for tag, level in _HEADINGS.items() if self.counts[tag]), None)
        if self.tables and self.tables[-1].cells:
            parts = self.tables[-1].cells[-1].parts
            parts.append(prose)
            if len(parts) > 2 and parts[-1].ends[-1] - parts[0].starts[0] > _LONGEST_CELL:
                self._leave_layout_table()
            return
        if self.tables and self.tables[-1].rows:
            self.outline.table(self.tables[-1].rows)
            self.tables[-1] = _Table()
        if level is not None:
            self.outline.heading(prose, level)
        elif self.counts["pre"]:
            self.outline.code(prose)
        else:
            self.outline.paragraph(prose, self._depth() + self.counts["dd"])

    def read(self) -> None:
        self.feed(self.text)
        # What follows a tag that never ends is text. `close` would take quadratic time over it.
        if not self.unseen:
            self._add_text(len(self.text) - len(self.rawdata), len(self.text))
        while self.open:
            self._close()
        self._flush()


def add_html(outline: Outline, text: str, offset: int = 0) -> None:
    _Reader(text, offset, outline).read()


def read_html(text: str) -> list[Block]:
    outline = Outline()
    add_html(outline, text)
    return outline.blocks
