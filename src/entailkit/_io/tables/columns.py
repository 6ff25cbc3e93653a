"""Which column plays which role, whatever its header is called."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from entailkit._io.files import LINE_TOO_LONG
from entailkit.errors import InputError, LimitError, excerpt

# How far down a header may stand, below titles and notes.
HEADER_SEARCH_ROWS = 50


def plain_name(name: str) -> str:
    """A header or label without case, spaces and punctuation: `Sentence_A ` is `sentencea`."""
    return re.sub(r"[\W_]+", "", name.casefold())


class SheetCell(str):
    """A workbook cell's text, with the date, number or text that a new workbook gets back."""

    value: object


@dataclass(frozen=True)
class Columns:
    """The roles that a reader wants, each with the headers that may mean it, best first.

    With `positional`, a file without a header is read too, its columns in the order of `names`.
    """

    names: Mapping[str, Sequence[str]]
    required: Sequence[str]
    positional: bool = False
    hint: str = "Rename the columns."

    def locate(self, header: Sequence[str]) -> dict[str, int]:
        plain = [plain_name(name) for name in header]
        found: dict[str, int] = {}
        for role, synonyms in self.names.items():
            for synonym in map(plain_name, synonyms):
                if synonym in plain and plain.index(synonym) not in found.values():
                    found[role] = plain.index(synonym)
                    break
        return found

    def fits(self, header: Sequence[str]) -> bool:
        return set(self.required) <= set(self.locate(header))

    def missing(self, header: Sequence[str], source: str, line: int | None) -> InputError:
        found = self.locate(header)
        wanted = " and no ".join(
            f"{role} column (such as {self.names[role][0]!r})"
            if self.names[role][0] != role
            else f"{role} column"
            for role in self.required
            if role not in found
        )
        seen = ", ".join(excerpt(name, 30) for name in header[:20])
        return InputError(f"no {wanted} among {seen}. {self.hint}", source, line)

    def missing_from(self, rows: Sequence[tuple[int, list[str]]], source: str) -> InputError:
        """The error for the numbered row that comes nearest to being the header."""
        line, header = max(rows, key=lambda row: (len(self.locate(row[1])), len(row[1]) > 1))
        return self.missing(header, source, line)


@dataclass(frozen=True, slots=True)
class Row:
    """One row: its stripped values by role, and its cells as they were, by header.

    A row that cannot be read has a `problem`. The reader decides whether that stops it.
    """

    line: int
    values: dict[str, str]
    cells: dict[str, str]
    problem: str | None = None


@dataclass
class Table:
    source: str
    header: list[str]
    roles: dict[str, str]
    rows: Iterator[Row] = field(default_factory=lambda: iter(()))

    @classmethod
    def with_header(cls, source: str, header: Sequence[str], columns: Columns, line: int) -> Table:
        found = columns.locate(header)
        plain = [plain_name(name) for name in header]
        for index in found.values():
            if plain.count(plain[index]) > 1:
                raise InputError(
                    f"two columns are called {excerpt(header[index])}. Rename one.", source, line
                )
        taken: dict[str, None] = {}
        for number, name in enumerate(header, 1):
            name = name.strip() or f"column{number}"
            while name in taken:
                name = f"{name}_{number}"
            taken[name] = None
        names = list(taken)
        return cls(source, names, {role: names[index] for role, index in found.items()})

    @classmethod
    def without_header(cls, source: str, columns: Columns) -> Table:
        return cls(source, list(columns.names), {name: name for name in columns.names})

    def row(self, line: int, cells: Sequence[str], problem: str | None = None) -> Row:
        width = len(self.header)
        if problem is None and any(cell.strip() for cell in cells[width:]):
            problem = (
                f"{len(cells)} cells where the table has {width} columns. "
                "Put double quotes around a cell that holds the separator."
            )
        named = dict.fromkeys(self.header, "") | dict(zip(self.header, cells, strict=False))
        values = {role: named[name].strip() for role, name in self.roles.items()}
        return Row(line, values, named, problem)

    def checked_rows(self) -> Iterator[Row]:
        """The rows, stopping with an error at the first that cannot be read."""
        for row in self.rows:
            if row.problem:
                kind = LimitError if row.problem == LINE_TOO_LONG else InputError
                raise kind(row.problem, self.source, row.line)
            yield row
