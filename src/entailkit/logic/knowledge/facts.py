"""A user's own facts, and the files that hold them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from entailkit._io.files import StrPath, as_text, display_name, numbered_lines, open_bytes
from entailkit.errors import InputError, excerpt
from entailkit.logic.calculus.relations import Relation

_SPELLINGS = {
    Relation.EXCLUSION: "≠, !=, excludes, contradicts, contradiction, exclusion, antonym, "
    "is not a, is not an, is not, are not",
    Relation.EQUIVALENT: "≡, =, ==, <->, <=>, ↔, equals, equivalent, synonym, means, same as, "
    "is the same as",
    Relation.FORWARD: "⊨, ⊧, |=, ->, -->, =>, →, ⇒, ⊑, ⊂, <, entails, entailment, implies, "
    "narrower, isa, is-a, is_a, is a kind of, is a type of, is a, is an, is, are, true, yes, 1",
    Relation.REVERSE: "⫤, =|, <-, ←, ⊒, ⊃, >, broader, includes",
}
_RELATIONS = {name: key for key, names in _SPELLINGS.items() for name in names.split(", ")}
_NOT_BETWEEN_TERMS = {"true", "yes", "1", "entailment", "contradiction", "exclusion", "antonym"}
_NAMES = sorted(_RELATIONS.keys() - _NOT_BETWEEN_TERMS, key=lambda name: (-len(name), name))
_SIGN = re.compile("|".join(re.escape(name) for name in _NAMES if not name[0].isalpha()))
_VERB = re.compile(" ({}) ".format("|".join(name for name in _NAMES if name[0].isalpha())))
_HEADERS = {
    "first": "first narrower hyponym premise term word word1 term1 subject child from source left",
    "second": "second broader hypernym hypothesis category class word2 term2 object parent to "
    "target right type entails",
    "relation": "relation label predicate",
}
_HINT = "Write one fact on each line, such as: metformin -> drug"
MAX_TERM_WORDS = 8


class Fact(NamedTuple):
    """`first` entails `second`, unless `relation` says otherwise."""

    first: str
    second: str
    relation: Relation = Relation.FORWARD


@lru_cache(50_000)
def plain_term(term: str) -> str:
    """Lower case, with single spaces for hyphens and underscores, and no leading article."""
    words = re.sub(r"[-_\x00-\x1f]", " ", normalize("NFC", term.lower())).strip(" \t\"'.").split()
    return " ".join(words[1:] if len(words) > 1 and words[0] in ("a", "an", "the") else words)


def _header_order(cells: list[str]) -> list[int] | None:
    """Where a header row puts the first term, the second and, if it has one, the relation."""
    names = [re.sub(r"[\W_]", "", cell) for cell in cells]
    order = [
        next((names.index(name) for name in synonyms.split() if name in names), None)
        for synonyms in _HEADERS.values()
    ]
    return None if None in order[:2] else [index for index in order if index is not None]


def _cells(line: str) -> list[str]:
    from entailkit._io.tables.delimited import split_line

    line = re.sub(r"(^|\s)#.*", "", line.lower()).strip(" ")
    if "|" in line and not _SIGN.search(line):
        return line.strip("|").split("|")
    for separator in "\t;,":
        cells = split_line(line, separator)
        # In "1,3-butadiene -> gas" the comma is no separator.
        if len(cells) > 1 and not any(
            _SIGN.search(c) and c.strip() not in _RELATIONS for c in cells
        ):
            return cells
    return [line.strip(",;\t")]


def _rows(path: StrPath) -> Iterator[tuple[int, list[str]]]:
    from entailkit._io.tables import Columns
    from entailkit._io.tables.workbook import read_workbook

    name = display_name(path)
    with open_bytes(path) as stream:
        if stream.peek(4).startswith(b"PK\x03\x04"):
            # No header is asked for, so that every row arrives as it does from a text file.
            columns = Columns(dict.fromkeys("abcdefgh", ()), "a", positional=True)
            for row in read_workbook(name, stream.read(), columns).checked_rows():
                if not row.values["a"].startswith("#"):
                    yield row.line, [cell.lower() for cell in row.values.values()]
        else:
            for number, line in numbered_lines(as_text(stream, path), path):
                yield number, _cells(line)


def _fact(cells: list[str]) -> Fact | None:
    if len(cells) == 1 and (found := _SIGN.search(cells[0]) or _VERB.search(cells[0])):
        cells = [cells[0][: found.start()], found[0].strip(), cells[0][found.end() :]]
        if _SIGN.search(cells[2]):
            return None
    if len(cells) == 2 and cells[1] not in _RELATIONS:
        cells = [*cells, "entails"]
    if len(cells) != 3:
        return None
    first, second, relation = cells if cells[2] in _RELATIONS else (cells[0], cells[2], cells[1])
    terms = plain_term(first), plain_term(second)
    if relation not in _RELATIONS or not all(0 < len(t.split()) <= MAX_TERM_WORDS for t in terms):
        return None
    return Fact(*terms, _RELATIONS[relation])


def read_facts(path: StrPath) -> list[Fact]:
    """Read lines such as `metformin -> drug`, or a table of two terms and perhaps a relation."""
    facts: list[Fact] = []
    unread: list[tuple[int, str]] = []
    order = None
    for number, row in _rows(path):
        row = [" ".join(cell.split()).rstrip(".") for cell in row]
        if not any(row):
            continue
        if (header := _header_order(row)) and (header == order or not facts):
            order, unread = header, []  # What stands above a header is a title.
            continue
        cells = [row[index] for index in order if index < len(row)] if order else row
        if fact := _fact([cell for cell in cells if cell]):
            facts.append(fact)
        else:
            unread.append((number, " ".join(filter(None, row))))
    if unread:
        number, line = unread[0]
        reason = f"{excerpt(line)} is not a relation and two terms of up to {MAX_TERM_WORDS} words."
        raise InputError(f"{reason} {_HINT}. Start a comment with #.", display_name(path), number)
    if not facts:
        raise InputError(f"the file has no facts. {_HINT}", display_name(path))
    return list(dict.fromkeys(facts))
