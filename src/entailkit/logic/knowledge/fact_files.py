"""Files of facts: lines, lists and tables, as text or on the sheets of a workbook."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from entailkit._io.files import (
    SAVE_AS_UTF8,
    StrPath,
    as_text,
    display_name,
    numbered_lines,
    open_bytes,
)
from entailkit._io.tables.columns import Columns, plain_name
from entailkit._io.tables.delimited import split_line
from entailkit._io.tables.detection import refuse_old_workbook
from entailkit._io.tables.workbook import ZIP_SIGNATURE, read_sheets
from entailkit._runtime.progress import log
from entailkit.errors import InputError, excerpt
from entailkit.lexicon.senses import entry
from entailkit.logic.knowledge.fact_wording import (
    HINT,
    RELATIONS,
    SIGN,
    VERB,
    facts_between,
    facts_in,
    unreadable,
)
from entailkit.logic.knowledge.facts import Fact, is_rule, plain_term

_HEADERS = {
    "first": "first narrower hyponym premise term word word1 term1 subject child from source left",
    "second": "second broader hypernym hypothesis category class word2 term2 object parent to "
    "target right type entails",
    "relation": "relation label predicate",
}
_COLUMNS = Columns({role: names.split() for role, names in _HEADERS.items()}, ["first", "second"])
_NAMES_A_CLASS = re.compile(r"\b(super)?(class|category|type|hypernym|broader)( term| name)?$")
_NAMES_A_COLUMN = re.compile(r"(col|column|field|name|item|entity|concept|term|word|key)?[\dab]?")
_HEADS_A_COLUMN = re.compile(
    r"(?:^| )(?:abbreviation|acronym|alias|brand|code|concept|definition|description|entity|example"
    r"|expansion|family|general|generic|genus|group|hyponym|id|instance|item|kind|label|meaning"
    r"|member|name|narrower|original|product|species|specific|(?:sub|super)(?:class|type|category)"
    r"|synonym|term|title|value|variant|word)s?$"
)
_TITLE_ROWS, _SAMPLED_ROWS = 5, 20
_MARKER = re.compile(
    r"[•◦▪‣·●] ?|[-*+–—]( \[[ x]\])? |\(?(\d+(\.\d+)*|[a-zA-Z]|[ivx]+)\) ?"
    r"|\d+(\.\d+)*\.( |$|(?=[^\W\d]))|\[\d+\] |[-*+–—]$"
)
# These may also begin a term, as in "E. coli" and "5 star hotel".
_DOUBTFUL_MARKER = re.compile(r"(\d{1,6})(?:\.\d+)?(?::| -)? |([a-zA-Z])\. ")
_OPEN_CELL = re.compile(r'^(?:[^#]*[,;\t])?"[^"]*$')
_RULED_LINE = re.compile(r"[-=:+_ ]*|```\w*")


class _Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))


def _is_statement(cells: list[str], separator: str) -> bool:
    """Whether the separator stands inside one fact, as in "cod, hake and ling are fish"."""
    texts = [cell for cell in cells if cell.strip() and cell.strip().lower() not in RELATIONS]
    is_numbered = cells[0].isdigit() and not cells[1][:1].isdigit()  # Unlike "1,3-butadiene".
    if separator == "\t" or is_numbered or sum(bool(cell.strip()) for cell in cells) < 2:
        return False
    if any(SIGN.search(cell) for cell in texts):
        return True
    if len(texts) < 2:
        return False
    if texts[-1].lower().startswith(" then "):
        return True
    has_verb = any(" are " in cell.lower() for cell in texts) or bool(VERB.search(texts[0]))
    if len(texts) == 2:
        return has_verb and not is_rule(Fact(texts[0], texts[1]))
    return has_verb and all(cell[0] == " " for cell in texts[1:])


def _cells(line: str, separators: str, has_header: bool) -> list[str]:
    line = re.split(r"(?:^|\s)#", line, maxsplit=1)[0].replace("\xa0", " ").strip(" ")
    if line.startswith("|") or ("|" in line and not SIGN.search(line)):
        return line.strip("|").split("|")
    for separator in separators:
        if len(cells := split_line(line, separator)) > 1:
            signed = any(SIGN.search(cell) for cell in cells[:2])
            if (has_header and not signed) or not _is_statement(cells, separator):
                return cells
    return split_line(line.strip(",;\t"), "\t")


def _text_rows(lines: Iterable[tuple[int, str]], source: str) -> Iterator[tuple[int, list[str]]]:
    separators, has_header = "\t;,", False
    for number, line in lines:
        if line.count('"') % 2 and _OPEN_CELL.search(line):
            fix = "Close the quote, or take the line break out of the cell."
            raise InputError(f"a quoted cell does not end on its line. {fix}", source, number)
        if named := re.fullmatch(r'"?sep=(.)"?[,;\s]*', line, re.IGNORECASE):
            separators = named[1]
        else:
            cells = _cells(line, separators, has_header)
            if not has_header and _COLUMNS.fits(cells):
                has_header = True
                separators = "".join(sorted(separators, key=lambda sign: sign not in line))
            yield number, cells


def _tidied(rows: Iterable[tuple[int, list[str]]]) -> list[_Row]:
    """The rows less comments, ruled lines, and the bullets and numbers of a list."""
    kept = []
    for number, written in rows:
        cells = [" ".join(cell.split()) for cell in written]
        first = next((place for place, cell in enumerate(cells) if cell), None)
        if first is None or all(map(_RULED_LINE.fullmatch, cells)):
            continue
        if not cells[first].startswith("#") or (cells[first] == "#" and _COLUMNS.fits(cells)):
            if marker := _MARKER.match(cells[first]):
                cells[first] = cells[first][marker.end() :]
            kept.append(_Row(number, [cell.rstrip(".") for cell in cells]))
    marked = [(row, found) for row in kept if (found := _DOUBTFUL_MARKER.match(row.cells[0]))]
    counts = [int(found[1] or ord(found[2].lower()) - ord("a") + 1) for _, found in marked]
    if len(marked) > len(kept) / 2 and len(marked) > 1 and counts[0] == 1 and _counts_up(counts):
        for row, found in marked:
            row.cells[0] = row.cells[0][found.end() :]
    return [row for row in kept if row.filled]


def _counts_up(counts: list[int]) -> bool:
    return all(count - counts[place] in (0, 1) for place, count in enumerate(counts[1:]))


def _unnumbered(cells: list[str]) -> list[str]:
    if len(cells) > 1 and cells[0].isdigit() and cells[1].lower() not in RELATIONS:
        return cells[1:] if len(cells) > 2 or SIGN.search(cells[1]) else cells
    return cells


def _facts(row: _Row, order: list[int] | None) -> list[Fact]:
    cells = _unnumbered(row.filled)
    lone = len(cells) == 1
    if order and not (lone and (SIGN.search(cells[0]) or VERB.search(cells[0]))):
        for role, place in zip(("narrower", "broader"), order, strict=False):
            if len(row.cells) > 1 and not any(row.cells[place : place + 1]):
                raise InputError(f"the {role} term is missing. Fill the cell, or delete the row.")
    if lone:
        return facts_in(cells[0])
    if order:
        cells = [row.cells[place] for place in order if place < len(row.cells) and row.cells[place]]
    known = [cell.lower() in RELATIONS for cell in cells]
    if len(cells) == 3 and (known[1] or known[2]):
        first, second, name = cells if known[2] else (cells[0], cells[2], cells[1])
        return facts_between(first, name, second)
    if len(cells) == 2 and not known[1] and not any(map(SIGN.search, cells)):
        return facts_between(cells[0], "entails", cells[1])
    if not order and len(cells) > 2 and not any(map(SIGN.search, cells)):
        raise InputError(
            f"{excerpt(', '.join(cells))} has {len(cells)} cells, and is not two terms with a "
            "relation. Head the two columns to be read 'narrower' and 'broader'."
        )
    raise unreadable(" ".join(row.filled))


def _known_header(row: _Row) -> list[int] | None:
    """Where a header puts the first term, the second and, if it has one, the relation."""
    return list(_COLUMNS.locate(row.cells).values()) if _COLUMNS.fits(row.cells) else None


def _is_a_kind_of(narrower: str, broader: str) -> bool:
    first, second = entry(plain_term(narrower), "n"), entry(plain_term(broader), "n")
    return bool(first and second and first.above_every & second.every)


def _is_linked(names: list[str], below: list[_Row]) -> bool:
    """Whether WordNet, or the use of its terms in other rows, shows that a row is a fact."""
    terms = {plain_term(cell) for row in below for cell in row.filled}
    return _is_a_kind_of(*names) or not terms.isdisjoint(map(plain_term, names))


def _describes_columns(names: list[str], below: list[_Row]) -> bool:
    """As "brand" does by its meaning, and "drug" by standing above aspirin and ibuprofen."""
    if any(_HEADS_A_COLUMN.search(name.lower().replace("_", " ")) for name in names):
        return True
    rows = [row.filled for row in below[:_SAMPLED_ROWS] if len(row.filled) == 2]
    kinds = (sum(_is_a_kind_of(row[n], name) for row in rows) for n, name in enumerate(names))
    return 2 * max(kinds) > len(rows)


def _own_header(rows: list[_Row], source: str) -> list[int] | None:
    """The same for a first row such as "Drug, Class". One that may be either is refused."""
    top, names = rows[0], rows[0].filled
    if len(names) != 2 or len(rows) < 2 or is_rule(Fact(names[0], names[1])):
        return None
    stands_out = all(name[0].isupper() for name in names) and all(
        any(cell[0].islower() for cell in row.filled) for row in rows[1:]
    )
    classes = [bool(_NAMES_A_CLASS.search(name.lower().replace("_", " "))) for name in names]
    if stands_out and sum(classes) == 1:
        order = [place for place, cell in enumerate(top.cells) if cell][:: -1 if classes[0] else 1]
        narrower = excerpt(top.cells[order[0]])
        log.info("%s, line %d: read as a header, with %s the narrower.", source, top.line, narrower)
        return order
    numbered = all(_NAMES_A_COLUMN.fullmatch(plain_name(name)) for name in names)
    unlinked = not _is_linked(names, rows[1:])
    if stands_out or any(classes) or numbered or (unlinked and _describes_columns(names, rows[1:])):
        raise InputError(
            f"{excerpt(', '.join(names))} may be a header or a fact. Head the columns 'narrower' "
            "and 'broader', in its place or above it.",
            source,
            top.line,
        )
    if unlinked:
        log.warning(
            "%s, line %d: %s is read as a fact. If it is a header, make it 'narrower, broader'.",
            *(source, top.line, excerpt(", ".join(names))),
        )
    return None


def _read(rows: list[_Row], source: str) -> Iterator[Fact]:
    header = next((place for place, row in enumerate(rows) if _known_header(row)), None)
    order = None if header is not None or not rows else _own_header(rows, source)
    for place, row in enumerate(rows[bool(order) :]):
        if found := _known_header(row):
            order = found
            continue
        above = header is not None and place < header
        try:
            facts = _facts(row, order)
        except InputError as error:
            if above and not SIGN.search(" ".join(row.cells)):
                continue  # A title.
            raise InputError(error.reason, source, row.line) from None
        if above and (header or 0) <= _TITLE_ROWS and not SIGN.search(" ".join(row.cells)):
            log.warning(
                "%s, line %d: read as a title, as it is above the header.", source, row.line
            )
        else:
            yield from facts


def _is_prose(row: _Row) -> bool:
    return len(row.filled) == 1 and not SIGN.search(row.filled[0])


def read_facts(path: StrPath) -> list[Fact]:
    """Read lines such as `metformin -> drug`, or tables of two terms and perhaps a relation."""
    name = display_name(path)
    with open_bytes(path) as stream:
        refuse_old_workbook(name, stream.peek())
        if stream.peek().startswith(ZIP_SIGNATURE):
            sheets = read_sheets(name, stream.read())
            parts = {f"{name}, sheet {title!r}": rows for title, rows in sheets.items()}
        else:
            lines = numbered_lines(as_text(stream, path, fix=SAVE_AS_UTF8), path)
            parts = {name: _text_rows(lines, name)}
        tables = {part: _tidied(rows) for part, rows in parts.items()}
    found: list[Fact] = []
    for part, rows in tables.items():
        try:
            found += _read(rows, part)
        except InputError as error:
            if len(tables) == 1 or error.line != rows[0].line or not all(map(_is_prose, rows)):
                raise
            log.warning("%s: passed over as notes, since its first line is no fact.", part)
    if not (facts := list(dict.fromkeys(found))):
        raise InputError(f"the file has no facts. {HINT}", name)
    log.info("Loaded %s %s from %s.", f"{len(facts):,}", "facts" if facts[1:] else "fact", name)
    return facts
