"""Conflicts and changes for a terminal: what matters first, with the words responsible marked."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from typing import NamedTuple

from entailkit._io.tables.writing import visible
from entailkit.documents.comparison.results import KINDS, PROOF, Conflicts, Diff, Marks
from entailkit.documents.comparison.statements import Statement

_COLOURS = {"stronger": "green", "added": "green", "weaker": "yellow", "changed": "yellow"}
_COLOURS |= {"same": "dim", "redundant": "cyan"}


class Entry(NamedTuple):
    kind: str
    note: str
    sides: list[tuple[Statement, Marks]]


def entries(result: Conflicts | Diff, everything: bool) -> Iterator[Entry]:
    if isinstance(result, Conflicts):
        for kind, findings in (("conflict", result.conflicts), ("redundant", result.redundant)):
            for found in findings:
                how = "proved" if found.basis == PROOF else f"likely, {found.probability:.2f}"
                sides = list(zip((found.first, found.second), found.marks, strict=True))
                yield Entry(kind, f"({how}) {found.explanation}", sides)
        return
    for change in sorted(result.changes, key=lambda change: KINDS.index(change.kind)):
        if everything or change.kind != "same":
            judged = change.basis and change.kind != "changed"
            how = "" if not judged else "(proved) " if change.basis == PROOF else "(likely) "
            both = zip((change.old, change.new), change.marks, strict=True)
            yield Entry(change.kind, how + change.explanation, [(s, m) for s, m in both if s])


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def summary(result: Conflicts | Diff) -> str:
    if isinstance(result, Diff):
        counts = ", ".join(f"{n:,} {kind}" for kind, n in result.counts.items() if n)
        unchanged = result.counts["same"] == len(result.changes)
        return f"{'No change of meaning: ' * unchanged}{counts}."
    proved = sum(finding.basis == PROOF for finding in result.conflicts)
    return (
        f"{_counted(len(result.conflicts), 'conflict')} ({proved:,} proved), "
        f"{len(result.redundant):,} redundant. Compared {_counted(result.compared, 'pair')} "
        f"of {_counted(result.statements, 'statement')}."
    )


def _pieces(text: str, marks: Marks) -> Iterator[tuple[str, bool]]:
    at = 0
    for start, end in marks:
        yield from ((text[at:start], False), (text[start:end], True))
        at = end
    yield text[at:], False


def print_comparison(result: Conflicts | Diff, everything: bool = False) -> None:
    """A terminal underlines the words responsible, and a pipe gets them in [brackets]."""
    from rich.console import Console
    from rich.padding import Padding
    from rich.text import Text

    console, live = Console(highlight=False), sys.stdout.isatty()

    def show(line: Text, indent: int = 0) -> None:
        if live:
            console.print(Padding(line, (0, 0, 0, indent), expand=False))
        else:
            print(" " * indent + line.plain.rstrip())

    for kind, note, sides in entries(result, everything):
        colour = _COLOURS.get(kind, "red")
        show(Text.assemble((kind, f"bold {colour}"), " ", visible(note)))
        for statement, marks in sides:
            line = Text.assemble((visible(statement.place), "dim"), "  ")
            for words, marked in _pieces(statement.reading, marks):
                shown = visible(f"[{words}]" if marked and not live else words)
                line.append(shown, f"underline bold {colour}" if marked else None)
            show(line, 2)
        print()
    hidden = isinstance(result, Diff) and result.counts["same"] and not everything
    print(summary(result) + " --all lists those that are the same." * bool(hidden))
