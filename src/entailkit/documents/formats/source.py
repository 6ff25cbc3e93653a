"""A document as it was given, and the statements in it."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from entailkit.documents.formats.prose import Prose
from entailkit.documents.formats.sentences import sentence_spans

Kind = Literal["paragraph", "item", "row", "heading", "value", "code", "quote"]

LINE_END = re.compile(r"\r\n?|\n")
_RUN_IN_HEADING = re.compile(r"([A-Z][\w/&'’-]*(?: [\w/&'’-]+){0,3}): ")


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph, list item, table row, heading, JSON value, code or quote, or a sentence of it.

    `reading` is its plain text, without markup or its number, which is `marker`. `context` holds
    the headings and lead-ins that govern it, outermost first. `lead_in` is the part of that
    which it completes, as "the Tenant shall not:" is completed by "keep pets".
    """

    start: int
    end: int
    reading: str
    context: tuple[str, ...] = ()
    kind: Kind = "paragraph"
    lead_in: str = ""
    marker: str = ""
    prose: Prose | None = field(default=None, compare=False, repr=False)

    def span(self, first: int, end: int) -> tuple[int, int]:
        """Where `reading[first:end]` stands in the source. A row answers with its whole span."""
        if self.prose is None or first >= end:
            return self.start, self.end
        return self.prose.starts[first], self.prose.ends[end - 1]

    def sentences(self) -> Iterator[Block]:
        if self.prose is None or self.kind in ("heading", "code"):
            yield self
            return
        spans = sentence_spans(self.reading)
        if len(spans) == 1:
            yield self
            return
        context = self.context
        for first, end in spans:
            part = self.prose.cut(first, end)
            label = _RUN_IN_HEADING.match(part.text)
            context = self.context if label else context
            lead_in, marker = ("", "") if first else (self.lead_in, self.marker)
            yield Block(
                *self.span(first, end), part.text, context, self.kind, lead_in, marker, part
            )
            if label:
                context = (*self.context, label[1])


@dataclass(frozen=True)
class Source:
    """`text` is the file as given, or the text extracted from a PDF, DOCX or workbook."""

    name: str
    text: str
    blocks: tuple[Block, ...]
    format: str = "text"
    page_starts: tuple[int, ...] = ()
    notices: tuple[str, ...] = ()

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(end.end() for end in LINE_END.finditer(self.text))]

    @cached_property
    def _sentences(self) -> tuple[Block, ...]:
        found = (sentence for block in self.blocks for sentence in block.sentences())
        return tuple(sentence for sentence in found if any(map(str.isalnum, sentence.reading)))

    def sentences(self) -> tuple[Block, ...]:
        """One block for each sentence, heading, row or value, in the order of the text."""
        return self._sentences

    def line_of(self, offset: int) -> int:
        """The line of an offset, from 1."""
        return bisect_right(self._line_starts, offset)

    def page_of(self, offset: int) -> int | None:
        """The page of an offset, from 1, or None if the source has no pages."""
        return bisect_right(self.page_starts, offset) if self.page_starts else None
