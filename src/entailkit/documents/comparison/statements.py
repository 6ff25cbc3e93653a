"""The statements of a document, each with its place, its id and what governs it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from entailkit._io.tables.columns import plain_name
from entailkit.documents.formats import Block, Source
from entailkit.errors import LimitError
from entailkit.logic.knowledge.taxonomy import is_unit
from entailkit.logic.knowledge.terms import singular

MAX_STATEMENTS = 50_000
_CELL = re.compile(r"(?:^|; )([^:;.]{1,40}): ")
_ID_HEADER = re.compile(
    r"\w*id|(?:req|requirement|rule|item)?(?:no|number|ref|key|)|clause|section"
)
_TEXT_HEADER = re.compile(
    r"(?:requirement|statement|rule|clause|policy|control|)(?:text|)|description"
)
_ID = re.compile(r"([\w.()-]{0,20}\d[\w.()-]{0,20}); ")
_MODAL = re.compile(r"\b(?:shall|must|may|should|will|can|cannot)\b")
_FINITE = re.compile(rf"{_MODAL.pattern}|\b(?:is|are|has|have|means)\b")
_ANNOUNCING = re.compile(
    r"\b(?:the following|as follows|these)\b(?: \w+)?(?: appl(?:y|ies))?", re.I
)
_PREAMBLE = re.compile(r"^.*\bagreed?s?(?: as follows| to the following)?:", re.IGNORECASE)
_CONDITIONAL = re.compile(r"(?:If|When|Where|Unless|In|During|For)\b")
_CLAUSE_NUMBER = re.compile(
    r"(\d{1,2}(?:\.\d{1,2})+|\d{1,2}(?= [A-Z][a-z])) (?![mb]illion|percent)(?=['\"“‘]?([^\W\d]+))"
)
_DOTTED = re.compile(r"\d{1,2}(?:\.\d{1,2})+")
_RUN_IN = re.compile(r"(?:[A-Z][\w/&'’-]* ?){1,4}: (?=[A-Z])")


@dataclass(frozen=True)
class Statement:
    """`text` is the source from `start` to `end`, and `line` counts from 1.

    `reading` is what was compared: the plain words, after their list's lead-in. `id` is its
    number or its row's id, and `context` its headings and the other cells of its row.
    """

    source: str
    line: int
    start: int
    end: int
    text: str
    reading: str
    id: str | None = None
    page: int | None = None
    context: tuple[str, ...] = ()
    kind: str = "paragraph"
    own: str = field(default="", repr=False)
    cells: tuple[str, ...] = field(default=(), repr=False)

    @property
    def place(self) -> str:
        place = f"{self.source}, page {self.page}" if self.page else f"{self.source}:{self.line}"
        return f"{place} [{self.id}]" if self.id else place

    def to_dict(self) -> dict[str, Any]:
        names = "source", "line", "start", "end", "text", "reading", "id", "page"
        return {name: getattr(self, name) for name in names} | {"context": list(self.context)}


def _split_row(reading: str) -> tuple[str, str, tuple[str, ...]] | None:
    """A row's id, its statement and its other cells, if one cell is a statement."""
    before, *parts = _CELL.split(reading)
    if before:
        found = _ID.match(reading)
        return (found[1], reading[found.end() :], ()) if found and _FINITE.search(reading) else None
    cells = list(zip(parts[::2], parts[1::2], strict=True))
    stated = [cell for cell in cells if len(cell[1].split()) > 2]
    named = [cell for cell in stated if _TEXT_HEADER.fullmatch(plain_name(cell[0]))]
    ruling = [cell for cell in named or stated if _MODAL.search(cell[1])]
    ids = [c for c in cells if _ID_HEADER.fullmatch(plain_name(c[0])) and len(c[1].split()) < 3]
    sentences = [cell for cell in stated if cell[1].endswith(".")]
    if not (chosen := ruling or (ids and (named or sentences))):
        return None
    others = tuple(": ".join(cell) for cell in cells if cell not in (chosen[0], *ids[:1]))
    return ids[0][1] if ids else "", chosen[0][1], others


def _with_lead_in(text: str, lead_in: str) -> str:
    """An item that is no sentence by itself completes its lead-in, and any item obeys an "if"."""
    if not lead_in.endswith(":") and not text[0].islower() and not _MODAL.search(lead_in):
        return text  # A title, which was taken for a lead-in.
    lead_in = _PREAMBLE.sub("", lead_in).rstrip(": ")
    if not lead_in or text.endswith((":", "-")):
        return text
    whole = not text[0].islower() and _FINITE.search(text) and not lead_in.endswith(("if", "that"))
    if whole and not _CONDITIONAL.match(lead_in):
        return text
    text = re.sub(r"[;,]?(?: and| or)?$", "", text).rstrip(".") + "."
    if text[1:2].islower():
        text = text[0].lower() + text[1:]
    opening = " ".join(_ANNOUNCING.sub("", lead_in).replace(":", "").split())
    return f"{opening}{',' * bool(whole)} {text}".strip()


def _statement(source: Source, part: Block, marker: str, numbered: bool) -> Statement:
    start, end, own, kind, cells = (
        part.start,
        part.end,
        part.reading,
        str(part.kind),
        tuple[str, ...](),
    )
    if kind == "row" and part.prose is not None:
        kind = "paragraph"
    elif kind == "row" and (split := _split_row(own)):
        kind, (marker, own, cells) = "paragraph", split
        if (at := source.text.find(own, start, end)) >= 0:
            start, end = at, at + len(own)
    if (
        numbered
        and (number := _CLAUSE_NUMBER.match(own))
        and not is_unit(singular(number[2].lower()))
    ):
        marker, own = number[1], own[number.end() :]
    reading = _with_lead_in(own, part.lead_in)
    if (label := _RUN_IN.match(reading)) and _MODAL.search(reading) and kind != "row":
        cells, reading = (*cells, label[0][:-2]), reading[label.end() :]
    place = source.name, source.line_of(start), start, end, source.text[start:end]
    known_as = marker if any(map(str.isalnum, marker)) else None
    context = (*part.context, *cells)
    return Statement(*place, reading, known_as, source.page_of(start), context, kind, own, cells)


def _statements(source: Source) -> Iterator[Statement]:
    # Among numbered clauses, "5.1 was known before" opens with a clause's number too.
    numbered = sum(bool(_DOTTED.match(b.marker or b.reading)) for b in source.blocks) > 2
    for block in source.blocks:
        for part in block.sentences():
            if any(map(str.isalnum, part.reading)) and not (
                numbered and _DOTTED.fullmatch(part.reading)
            ):
                yield _statement(source, part, block.marker, numbered and not block.marker)


def read_statements(sources: Sequence[Source]) -> list[Statement]:
    if sum(len(source.sentences()) for source in sources) > MAX_STATEMENTS:
        raise LimitError(f"there are over {MAX_STATEMENTS:,} statements. Give fewer at once.")
    return [statement for source in sources for statement in _statements(source)]
