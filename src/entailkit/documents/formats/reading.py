"""The table of formats, and reading texts, files and folders by it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path, PurePath

from entailkit._io.files import StrPath, display_name, open_bytes
from entailkit.documents.formats.data import is_json, read_json
from entailkit.documents.formats.markdown import read_markdown
from entailkit.documents.formats.markup import read_html
from entailkit.documents.formats.plain import read_plain
from entailkit.documents.formats.source import Block, Source
from entailkit.errors import InputError


@dataclass(frozen=True)
class Format:
    suffixes: tuple[str, ...]
    read_text: Callable[[str], list[Block]]


FORMATS = {
    "text": Format((".txt", ".text", ".rst", ".log"), read_plain),
    "markdown": Format((".md", ".markdown", ".mdx"), read_markdown),
    "html": Format((".html", ".htm", ".xhtml"), read_html),
    "json": Format((".json", ".jsonl", ".ndjson"), read_json),
}
_BY_SUFFIX = {suffix: name for name, row in FORMATS.items() for suffix in row.suffixes}
_HTML = re.compile(
    r"[\s\ufeff]*+<(?:!doctype html|\?xml|!--|(?:html|head|body|div|p|h[1-6]|table|[uo]l|article"
    r"|section|main|span|meta|title|style|script)[\s>])",
    re.I,
)
_MARKDOWN = re.compile(
    r"^(?:```|#{1,6} [^\n]*+\n\r?\n|\|? ?:?-{2,}+:? ?\|)|\*\*\w[^*\n]{0,200}+\*\*|~~\w"
    r"|\w\]\((?:http|[#/.])|`\w[^`\n]{0,80}+`",
    re.M,
)


def _guess_format(text: str) -> str:
    if is_json(text):
        return "json"
    if _HTML.match(text):
        return "html"
    return "markdown" if _MARKDOWN.search(text) else "text"


def source_from_text(text: str, name: str = "source", format: str | None = None) -> Source:
    """Read a text in the given format, else that of its name's suffix, else what it looks like."""
    format = format or _BY_SUFFIX.get(PurePath(name).suffix.lower()) or _guess_format(text)
    try:
        return Source(name, text, tuple(FORMATS[format].read_text(text)), format)
    except InputError as error:
        raise type(error)(error.reason, name, error.line) from None


def read_sources(paths: Iterable[StrPath], encoding: str | None = None) -> list[Source]:
    sources = []
    for path in paths:
        with open_bytes(Path(path)) as stream:
            text = stream.read().decode(encoding or "utf-8-sig")
        sources.append(source_from_text(text, display_name(path)))
    return sources
