"""Options that several commands share."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Annotated, Any

import typer

Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Seed = Annotated[int, typer.Option(min=0, max=2**32 - 1, help="Seed of every random choice.")]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler (extra: cluster).")
]
SpacePath = Annotated[
    Path | None, typer.Option("--space", help="A space's folder. Default: the shipped one.")
]
Parser = Annotated[
    str | None, typer.Option(metavar="NAME", help="A spaCy pipeline's name or folder.")
]


def command_group(help: str, *, completion: bool = False) -> typer.Typer:
    # Plain help text: Rich would take most of the time that --help may spend.
    return typer.Typer(
        help=help,
        no_args_is_help=True,
        add_completion=completion,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )


def print_json(value: Any) -> None:
    print(json.dumps(value, indent=2, allow_nan=False))
