"""Files of answers, each with the sources that it should agree with."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from entailkit._io.files import StrPath
from entailkit._io.tables import Columns, Row, cell_list, read_table
from entailkit._io.tables.records import cell_text
from entailkit.datasets.reader import HEADERS as PAIR_HEADERS
from entailkit.errors import InputError

# Ours, those of ragas and deepeval, and those of files of pairs.
HEADERS = {
    "answer": "answer response actual_output claim hypothesis summary output statement",
    "source": "retrieved_contexts retrieval_context premise source sources contexts context "
    "documents document doc passages passage article evidence reference_contexts",
    "question": "question user_input input query",
    "label": PAIR_HEADERS["label"],
    "id": PAIR_HEADERS["id"],
}
_TEXT_KEYS = ("text", "page_content", "content")


@dataclass(frozen=True)
class AnswerRow:
    """`sources` are names with their texts. `problem` says why the row cannot be used."""

    id: str
    line: int
    answer: str
    sources: tuple[tuple[str, str], ...]
    question: str | None = None
    label: str | None = None
    cells: Mapping[str, str] = field(default_factory=dict, repr=False)
    problem: str | None = None


def _listed_source(number: int, item: Any) -> tuple[str, str] | None:
    if item is None or isinstance(item, str):
        return f"source {number}", cell_text(item)
    keys = [key for key in _TEXT_KEYS if isinstance(item, dict) and isinstance(item.get(key), str)]
    if not keys:
        return None
    return cell_text(item.get("name")) or f"source {number}", cell_text(item[keys[0]])


def _sources(cell: str) -> tuple[tuple[str, str], ...]:
    """A list of texts is several sources. A list of anything else is one, in JSON."""
    items = cell_list(cell.strip())
    listed = [_listed_source(number, item) for number, item in enumerate(items or (), 1)]
    if items is None or None in listed:
        listed = [("source", cell)]
    return tuple(source for source in listed if source and source[1].strip())


class AnswerFile:
    """The rows of a file or data frame, streamed once, in order.

    `columns` names the column of a role where the usual names fail. `required` are the roles
    that it must have beside the answer.
    """

    def __init__(
        self,
        file: StrPath | Any,
        columns: Mapping[str, str] | None = None,
        encoding: str | None = None,
        required: tuple[str, ...] = ("source",),
        hint: str = "Name yours with --answer-column and --source-column.",
    ) -> None:
        chosen = {role: [name] for role, name in (columns or {}).items()}
        usual = {role: names.split() for role, names in HEADERS.items() if role not in chosen}
        wanted = Columns(
            chosen | usual, [*dict.fromkeys(["answer", *required, *chosen])], hint=hint
        )
        self._table = table = read_table(file, wanted, encoding)
        self.source, self.header, self.roles = table.source, table.header, table.roles

    def __iter__(self) -> Iterator[AnswerRow]:
        for number, row in enumerate(self._table.rows, 1):
            yield self._answer(number, row)

    def located(self, row: AnswerRow, reason: str) -> str:
        return str(InputError(reason, self.source, row.line))

    def _answer(self, number: int, row: Row) -> AnswerRow:
        # Offsets count from the start of a cell as it is, so these two are not stripped.
        answer, cell = (str(row.cells.get(self.roles.get(r, ""), "")) for r in ("answer", "source"))
        empty = None if answer.strip() else "the answer is empty. Fill it, or remove the row."
        return AnswerRow(
            row.values.get("id") or str(number),
            row.line,
            answer,
            _sources(cell),
            row.values.get("question") or None,
            row.values.get("label") or None,
            row.cells,
            row.problem or empty,
        )
