"""Tables for a terminal, in which users' text is never read as markup."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence
from typing import TypeAlias

from entailkit._io.tables.writing import visible

# A title, a header and rows: what both the terminal and the pages show.
Table: TypeAlias = tuple[str, Sequence[str], Sequence[Sequence[object]]]


def print_table(
    header: Sequence[str], rows: Iterable[Sequence[object]], title: str | None = None
) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table as RichTable
    from rich.text import Text

    table = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for name in header:
        table.add_column(Text(visible(name)), overflow="fold")
    for row in rows:
        table.add_row(*(Text(visible(str(cell))) for cell in row))
    # A pipe has no width to wrap to.
    console = Console(highlight=False, width=None if sys.stdout.isatty() else 10_000)
    if title:
        console.print(Text(visible(title), style="bold"))
    console.print(table)
    console.print()
