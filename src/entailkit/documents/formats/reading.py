"""The table of formats, and reading texts, files and folders by it."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePath

from entailkit._io.files import StrPath, decode_text, display_name, open_bytes
from entailkit._runtime.progress import log, progress
from entailkit.documents.formats.data import is_json, read_json
from entailkit.documents.formats.limits import MAX_FILE_BYTES, MAX_FILES, SPLIT_IT, check_length
from entailkit.documents.formats.markdown import read_markdown
from entailkit.documents.formats.markup import read_html
from entailkit.documents.formats.pdf import read_pdf
from entailkit.documents.formats.plain import read_plain
from entailkit.documents.formats.sheets import read_delimited, read_workbook
from entailkit.documents.formats.source import Block, Source
from entailkit.documents.formats.word import read_docx
from entailkit.errors import InputError, LimitError, excerpt


@dataclass(frozen=True)
class Format:
    """A format is read from its text, or its text is extracted from bytes with a `signature`."""

    suffixes: str
    read: Callable[[str], list[Block]] | None = None
    extract: Callable[[bytes, str], Source] | None = None
    signature: bytes = b"(?!)"


FORMATS = {
    "text": Format(".txt .text .rst .log", read_plain),
    "markdown": Format(".md .markdown .mdx", read_markdown),
    "html": Format(".html .htm .xhtml", read_html),
    "json": Format(".json .jsonl .ndjson", read_json),
    "csv": Format(".csv .tsv", read_delimited),
    "pdf": Format(".pdf", extract=read_pdf, signature=rb"\s{0,99}%PDF-\d"),
    "docx": Format(".docx", extract=read_docx, signature=rb"(?s)PK\x03\x04.*word/document"),
    "xlsx": Format(".xlsx", extract=read_workbook, signature=rb"(?s)PK\x03\x04.*xl/workbook"),
}
_BY_SUFFIX = {suffix: name for name, row in FORMATS.items() for suffix in row.suffixes.split()}
_USE_ANOTHER = "Save it as text, Markdown, HTML, JSON, CSV, xlsx, PDF or DOCX."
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


def _named_format(name: str) -> str | None:
    unpacked = re.sub(r"\.(?:gz|bz2|xz)\Z", "", name.lower())
    return _BY_SUFFIX.get(PurePath(unpacked).suffix)


def _guess_format(text: str) -> str:
    if is_json(text):
        return "json"
    if _HTML.match(text):
        return "html"
    return "markdown" if _MARKDOWN.search(text) else "text"


def source_from_text(text: str, name: str = "source", format: str | None = None) -> Source:
    """Read a text in the given format, else that of its name's suffix, else what it looks like."""
    check_length(len(text), name)
    if format is None:
        format = _named_format(name)
        # A text under a PDF's name was extracted from one, and models write Markdown into .txt.
        if format in (None, "text") or not FORMATS[format].read:
            format = _guess_format(text)
    if format not in FORMATS or not (read := FORMATS[format].read):
        known = ", ".join(key for key, row in FORMATS.items() if row.read)
        raise InputError(f"unknown format {excerpt(format)}. Use one of: {known}.", name)
    try:
        return Source(name, text, tuple(read(text)), format)
    except InputError as error:
        raise type(error)(error.reason, name, error.line) from None


def source_from_bytes(content: bytes, name: str, encoding: str | None = None) -> Source:
    """Read a file's content. `name` tells the format, and nothing is opened by it."""
    if len(content) > MAX_FILE_BYTES:
        raise LimitError(f"the file is over {MAX_FILE_BYTES // 10**6} MB. {SPLIT_IT}", name)
    for row in FORMATS.values():
        if row.extract and re.match(row.signature, content):
            return row.extract(content, name)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        reason = "this Office file is encrypted, or in an old format."
        raise InputError(f"{reason} Save it as DOCX or xlsx, without a password.", name)
    if (format := _named_format(name)) and (extract := FORMATS[format].extract):
        return extract(content, name)
    if re.match(rb"PK\x03\x04|\{\\rtf|\x89PNG|\xff\xd8\xff|GIF8[79]a", content):
        raise InputError(f"this kind of file is not read. {_USE_ANOTHER}", name)
    text = decode_text(content, name, encoding)
    if "\0" in text[:200]:
        reason = "this is not text, or it is UTF-16 with no byte-order mark."
        raise InputError(f"{reason} Save it as UTF-8, or give --encoding utf-16-le.", name)
    return source_from_text(text, name)


def read_source(path: StrPath, encoding: str | None = None) -> Source:
    with open_bytes(path) as stream:
        content = stream.read(MAX_FILE_BYTES + 1)
    # A file's name may hold bytes that no output could encode.
    name = display_name(path).encode(errors="backslashreplace").decode()
    source = source_from_bytes(content, name, encoding)
    for notice in source.notices:
        log.warning("%s", notice)
    return source


def _folder_files(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise InputError(f"cannot be read: {error.strerror}.", error.filename)

    for parent, folders, files in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not name.startswith(".")]
        # Word and Excel keep a ~$ file beside each one that is open.
        yield from (Path(parent, name) for name in files if not name.startswith((".", "~$")))


def _documents_in(folder: Path) -> list[Path]:
    found: list[Path] = []
    others: Counter[str] = Counter()
    for file in _folder_files(folder):
        if _named_format(file.name) and file.is_file():
            found.append(file)
        else:
            others[file.suffix.lower() or "no suffix"] += 1
        if len(found) > MAX_FILES:
            raise LimitError(f"over {MAX_FILES:,} documents are in it. Name fewer.", folder)
    if not found:
        raise InputError("no text, Markdown, HTML, JSON, CSV, xlsx, PDF or DOCX is in it.", folder)
    if others:
        kinds = ", ".join(f"{excerpt(kind)}: {n:,}" for kind, n in sorted(others.items())[:8])
        files = "1 file" if others.total() == 1 else f"{others.total():,} files"
        log.warning("%s: passed over %s of a kind that is not read (%s).", folder, files, kinds)
    return sorted(found)


def source_files(paths: Iterable[StrPath]) -> list[StrPath]:
    """The files that the paths name, each once, with a folder's documents in sorted order."""
    files: dict[str, StrPath] = {}
    for path in paths:
        for file in _documents_in(Path(path)) if Path(path).is_dir() else [path]:
            files.setdefault(os.path.realpath(file), file)
    return list(files.values())


def read_sources(paths: Iterable[StrPath], encoding: str | None = None) -> list[Source]:
    """Read files and folders. Together they may hold as much text as one source."""
    files = source_files([paths] if isinstance(paths, str | os.PathLike) else paths)
    sources, size = [], 0
    for file in progress(files, "Reading sources", len(files), "files"):
        sources.append(read_source(file, encoding))
        check_length(size := size + len(sources[-1].text), "the sources together")
        if not sources[-1].blocks:
            log.warning("%s: there is no text in it.", sources[-1].name)
    return sources
