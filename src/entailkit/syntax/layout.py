"""Cutting a text where its layout ends a sentence: at lines, list items and table cells."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from entailkit.syntax.document import Layout
from entailkit.syntax.spelling import INVISIBLE, plain_spelling
from entailkit.syntax.tags import TAG, tag_name
from entailkit.syntax.wordlists import BLOCK_TAGS, HEADING_TAGS
from entailkit.syntax.wrapping import ends_sentence, read_break

_NEWLINE = "\n\r\v\f\x85\u2028\u2029"
_BREAK = re.compile(rf"\r\n|[{_NEWLINE}]|{TAG}")
_MAYBE_LAID_OUT = re.compile(rf"[{_NEWLINE}<|\t]|^(?![A-Za-z]+[ ,'])")
_SPACE = rf"[\s{INVISIBLE}]"
_INDENT = re.compile(f"{_SPACE}*")
_MARKER = re.compile(
    rf"(?P<heading>#{{1,6}}\s+(?=\D))|(?P<bullet>[•‣◦▪●■·]{_SPACE}*|\*\s+)|(?P<sign>[-+–—]\s+)"
    r"|(?P<number>(?:\d{1,3}\.|\(?(?:\d{1,3}|[A-Za-z]|[ivx]{2,5}|[IVX]{2,5})\))\s+)"
    r"|(?P<initial>(?:[A-Za-z]|[ivx]{2,5}|[IVX]{2,5})\.\s+)"
)
_RULE = re.compile(r"(?=.*(?:---|===|\*\*\*|___))[-=*_|:+ ]+")
_BAR = re.compile(r"(?<!\\)\|")
_SINGLE_BAR = re.compile(r"(?<![\\|])\|(?!\|)")  # Outside a frame, two bars mean "or".
_TAB = re.compile(r"\t")
_TAG_LAYOUTS: dict[str, Layout] = {"li": "item", "dd": "item", "td": "cell", "th": "cell"}
_TAG_LAYOUTS |= dict.fromkeys(HEADING_TAGS, "heading")


@dataclass
class Segment:
    """A stretch that no sentence leaves. `lead_in` is the place of another segment."""

    start: int
    end: int
    layout: Layout = "prose"
    lead_in: int | None = None
    row: int | None = None
    column: int | None = None
    sure: bool = True


@dataclass
class _Line:
    start: int
    end: int
    plain: str
    indent: int
    breaks: int  # The line breaks before it.
    tags: list[str]  # The block tags before it, a closing one with its slash.
    marker: re.Match[str] | None


def _lines(text: str) -> Iterator[_Line]:
    start, breaks = 0, 0
    tags: list[str] = []
    cuts = [m for m in _BREAK.finditer(text) if not m["name"] or tag_name(m) in BLOCK_TAGS]
    for cut in [*cuts, None]:
        end = cut.start() if cut else len(text)
        plain = plain_spelling(text[start:end]).text
        if plain and not _RULE.fullmatch(plain):
            first = _INDENT.match(text, start, end).end()  # type: ignore[union-attr]
            marker = _MARKER.match(text, first, end)
            marker = marker if marker and plain_spelling(text[marker.end() : end]).text else None
            yield _Line(first, end, plain, first - start, breaks, tags, marker)
            breaks, tags = 0, []
        if cut:
            start = cut.end()
            if cut["name"] and tag_name(cut) != "br":
                tags.append("/" * (cut[0][1] == "/") + tag_name(cut))
            else:
                breaks += 1


class _Cutter:
    def __init__(self, text: str) -> None:
        self.text, self.lines = text, list(_lines(text))
        self.segments: list[Segment] = []
        self._markers = Counter(line.marker.lastgroup for line in self.lines if line.marker)
        self._tagged: Layout | None = None
        self._row, self._column, self._list_depth = -1, 0, 0
        self._lead_in: int | None = None
        self._items: list[tuple[tuple[int, int], str, int]] = []  # Depth, kind of marker, place.
        self._before = ""
        for place, line in enumerate(self.lines):
            self._follow_tags(line.tags)
            self._read(line, self.lines[max(place - 1, 0) : place + 2])
            self._before = line.plain

    def _follow_tags(self, tags: list[str]) -> None:
        for tag in tags:
            if tag.lstrip("/") in _TAG_LAYOUTS:
                self._tagged = _TAG_LAYOUTS.get(tag)
            if tag == "tr":
                self._row, self._column = self._row + 1, -1
            self._column += tag in ("td", "th")
            self._list_depth += (tag in ("ul", "ol")) - (tag in ("/ul", "/ol"))

    def _read(self, line: _Line, around: list[_Line]) -> None:
        last = self.segments[-1] if self.segments else None
        marker = line.marker if self._is_marked(line) else None
        if marker and marker["heading"]:
            self._add(Segment(marker.end(), line.end, "heading"), line)
        elif marker or (self._tagged == "item" and line.tags):
            self._add_item(line, marker)
        elif not self._tagged and (cells := self._cells(line, around)):
            self._row += 1
            for column, (start, end) in enumerate(cells):
                self._add(Segment(start, end, "cell", row=self._row, column=column), line)
        else:
            joined, sure = False, True
            if last and not line.tags and (self._tagged or last.layout not in ("cell", "heading")):
                joined, sure = read_break(self._before, line.plain, blank=line.breaks > 1)
                last.sure &= sure
            if last and joined:
                last.end = line.end
                return
            segment = Segment(line.start, line.end, self._tagged or "prose", sure=sure)
            if self._tagged == "cell":
                segment.row, segment.column = max(self._row, 0), max(self._column, 0)
            self._add(segment, line)

    def _is_marked(self, line: _Line) -> bool:
        """Alone, "- 5", "A. Smith" and a wrapped "(a) of this section" open no item."""
        if not line.marker:
            return False
        kind = line.marker.lastgroup
        if kind in ("heading", "bullet") or self._before.endswith(":"):
            return True
        signed = kind == "sign" and self.text[line.marker.end()] in "0123456789.$€£"
        if kind == "initial" or signed:
            return self._markers[kind] > 1
        opens = not self._before or line.breaks > 1 or ends_sentence(self._before)
        return opens or self._markers[kind] > 1

    def _cells(self, line: _Line, around: list[_Line]) -> list[tuple[int, int]]:
        written = self.text[line.start : line.end].rstrip()
        others = [self.text[o.start : o.end].rstrip() for o in around if o is not line]
        framed = written.startswith("|") and written.endswith("|")
        if "|" in written and (framed or " | " in written or any("|" in o for o in others)):
            cuts = [match.start() for match in (_BAR if framed else _SINGLE_BAR).finditer(written)]
        else:
            cuts = [match.start() for match in _TAB.finditer(written)]
            if cuts and not any("\t" in other for other in others) and _has_stray_tabs(written):
                return []
        edges = zip([-1, *cuts], [*cuts, len(written)], strict=True)
        cells = [(line.start + left + 1, line.start + right) for left, right in edges]
        return cells[written.startswith("|") :] if cuts else []

    def _add_item(self, line: _Line, marker: re.Match[str] | None) -> None:
        depth = self._list_depth, line.indent if marker else 0
        kind = _kind_of(marker[0]) if marker else ""
        items = self._items
        while items and items[-1][0] > depth:
            items.pop()
        # An item ends its sibling, and all that stood under that.
        for place in reversed(range(len(items))):
            if items[place][0] < depth:
                break
            if items[place][1] == kind:
                del items[place:]
                break
        if not items and self.segments and self.segments[-1].layout != "item":
            self._lead_in = len(self.segments) - 1
        lead_in = items[-1][2] if items else self._lead_in
        items.append((depth, kind, len(self.segments)))
        start = marker.end() if marker else line.start
        self.segments.append(Segment(start, line.end, "item", lead_in))

    def _add(self, segment: Segment, line: _Line) -> None:
        last = self.segments[-1] if self.segments else None
        if self._items and segment.layout != "heading" and line.indent > self._items[-1][0][1]:
            segment.layout, segment.lead_in = "item", self._items[-1][2]
        else:
            gap = line.breaks > 1 and ends_sentence(self._before)
            parted = segment.layout != "cell" and last and (gap or last.row is not None)
            opens_table = segment.layout == "cell" and last and last.layout not in ("cell", "item")
            if opens_table or (self._before.endswith(":") and not segment.column):
                self._lead_in = len(self.segments) - 1
            elif self._items or segment.layout == "heading" or parted:
                self._lead_in = None
            segment.lead_in = self._lead_in
            self._items.clear()
        self.segments.append(segment)


def _kind_of(marker: str) -> str:
    """The first marker of the same series: "(a)" for "(c)"."""
    for series, first in (r"\d+", "1"), ("[a-z]+", "a"), ("[A-Z]+", "A"):
        marker = re.sub(series, first, marker)
    return marker.strip()


def _has_stray_tabs(line: str) -> bool:
    """Whether a lone line with tabs reads on across one of them, as prose does."""
    cells = [plain for cell in line.split("\t") if (plain := plain_spelling(cell).text)]
    return any(read_break(a, b)[0] for a, b in pairwise(cells))


def segments_of(text: str) -> list[Segment]:
    """The text's paragraphs, lines, items and cells, without their bullets, bars and tags.

    >>> [(s.layout, s.lead_in) for s in segments_of("Do not\\nbring:\\n- dogs\\n- cats")]
    [('line', None), ('item', 0), ('item', 0)]
    """
    if not _MAYBE_LAID_OUT.search(text):
        return [Segment(0, len(text))]
    segments = _Cutter(text).segments
    for segment in segments if len(segments) > 1 else ():
        tail = plain_spelling(text[max(segment.start, segment.end - 80) : segment.end]).text
        if segment.layout == "prose" and not ends_sentence(tail):
            segment.layout = "line"
    return segments
