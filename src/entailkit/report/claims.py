"""Verified claims for a terminal, as rows of a table, and as scores."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from entailkit._io.files import StrPath
from entailkit._io.tables import TableFormat, table_writer
from entailkit._io.tables.writing import chosen_format, visible
from entailkit.documents.results import STATUS, Claim, Passage, Verification
from entailkit.report.predictions import Tally, kept_names
from entailkit.report.terminal import print_table

if TYPE_CHECKING:
    from entailkit.datasets.answers import AnswerFile, AnswerRow

_COLOURS = {"supported": "green", "contradicted": "red", "unsupported": "yellow"}
_ROLES = {"contradicts": "against", "qualifies": "but see", "related": "nearest", "supports": "for"}
_LONGEST_QUOTATION = 400


def _place(passage: Passage) -> str:
    if passage.page:
        return f"{passage.source}, page {passage.page}"
    return f"{passage.source}:{passage.line}"


def _one_line(text: str) -> str:
    return visible(" ".join(text.split()))


def _quotation(passage: Passage) -> str:
    text = _one_line(passage.reading)
    return text if len(text) <= _LONGEST_QUOTATION else f"{text[:_LONGEST_QUOTATION]} […]"


def _details(claim: Claim) -> Iterator[tuple[str, str]]:
    if claim.statement.rstrip(".") != " ".join(claim.text.split()).rstrip("."):
        yield "read as", claim.statement
    for passage in claim.passages:
        yield _ROLES[passage.role], f'{_place(passage)}  "{_quotation(passage)}"'
    for step in claim.steps:
        change = f"{step.before or '(nothing)'} -> {step.after or '(nothing)'}"
        yield (
            "proof" if claim.basis == "proof" else "step",
            f"{change} ({step.working or step.source})",
        )
    if len({part.label for part in claim.parts}) > 1:
        yield from (("part", f"{STATUS[part.label]}: {part.statement}") for part in claim.parts)
    if claim.missing:
        yield "not found", ", ".join(claim.missing)
    yield from (("note", note) for note in claim.notes)


def summary(result: Verification) -> str:
    if not result.claims:
        return "The answer makes no claims."
    counts = ", ".join(f"{n:,} {STATUS[label]}" for label, n in result.counts.items())
    return f"{len(result.claims):,} claim{'s' * (len(result.claims) != 1)}: {counts}."


def print_verification(result: Verification) -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    console = Console(highlight=False)

    def line(head: str, text: str, style: str) -> None:
        if not sys.stdout.isatty():
            print(f"{head:<14}{_one_line(text)}")
            return
        grid = Table.grid()
        grid.add_column(width=14, min_width=14)
        grid.add_column(overflow="fold")
        grid.add_row(Text(head, style), Text(_one_line(text)))
        console.print(grid)

    for claim in result.claims:
        how = "proved" if claim.basis == "proof" else f"{claim.probabilities[claim.label]:.2f}"
        how += ", uncertain" * claim.uncertain
        line(claim.status, f"{claim.text}  ({how})", f"bold {_COLOURS[claim.status]}")
        for head, text in _details(claim):
            line(f"  {head}", text, "dim")
        print()
    for skipped in result.skipped:
        line("skipped", f"{skipped.text}  ({skipped.reason})", "dim")
    print("\n" * bool(result.skipped) + summary(result))


def _flat(result: Verification) -> dict[str, Any]:
    findings = [
        f"{claim.status}: {_one_line(claim.text)}"
        + "".join(f' [{_place(p)} "{_quotation(p)}"]' for p in claim.passages[:1])
        for claim in result.claims
        if claim.status != "supported"
    ]
    score = None if result.score is None else round(result.score, 6)
    counts = {STATUS[label]: n for label, n in result.counts.items()}
    return {"label": result.label, "score": score, **counts, "findings": " | ".join(findings)}


def write_verifications(
    results: Iterable[tuple[AnswerRow, Verification | str]],
    file: AnswerFile,
    output: StrPath | None,
    format: TableFormat | None,
    keep_columns: bool,
) -> Tally:
    """Write a row for each answer: the whole result in JSON Lines, and its outline in a table."""
    fields = Verification.to_dict if chosen_format(output, format) == "jsonl" else _flat
    empty = fields(Verification("", ()))
    blank = {key: value if value == [] else None for key, value in empty.items()}
    ours = ["id", *blank, "error"]
    kept = kept_names(file, ours) if keep_columns else {}
    tally = Tally()
    with table_writer(output, [*ours, *kept.values()], format) as write:
        for row, found in results:
            error = file.located(row, found) if isinstance(found, str) else None
            if isinstance(found, str):
                tally.errors, tally.first_error = tally.errors + 1, tally.first_error or error
            elif found.label:
                tally.labels[found.label] += 1
            cells = {new: row.cells[name] for name, new in kept.items()}
            shown = blank if isinstance(found, str) else fields(found)
            write({"id": row.id, **shown, "error": error, **cells})
            tally.rows += 1
    return tally


def _percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.1%}"


def print_document_scores(scores: dict[str, Any]) -> None:
    if scores["balanced_accuracy"] is None:
        print(f"No balanced accuracy: all {scores['n']:,} answers are true, or all are false")
    else:
        print(
            f"Balanced accuracy {_percent(scores['balanced_accuracy'])} on {scores['n']:,} answers"
        )
    print(f"False claims accepted {_percent(scores['false_accepted'])}")
    print(f"True claims accepted {_percent(scores['true_accepted'])}")
    if scores["three_way_accuracy"] is not None:
        print(f"Three-way accuracy {_percent(scores['three_way_accuracy'])}")
    for reason, count in scores["skipped"].items():
        print(f"Left out: {count:,} with {reason}")
    print()
    confusion = scores["confusion"]
    rows = [[gold, *(f"{n:,}" for n in row.values())] for gold, row in confusion.items()]
    print_table(["gold \\ predicted", *next(iter(confusion.values()))], rows, "Confusion matrix")
    shares = ("balanced_accuracy", "false_accepted", "true_accepted")
    for column, groups in scores["by"].items():
        rows = [
            [value or "(empty)", f"{group['n']:,}", *(_percent(group[key]) for key in shares)]
            for value, group in groups.items()
        ]
        print_table([column, "n", *(key.replace("_", " ") for key in shares)], rows, f"By {column}")
