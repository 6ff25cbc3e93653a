"""Options that several commands share."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

BAD_ROWS_STATUS, FINDING_STATUS = 3, 4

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
ModelName = Annotated[
    str | None,
    typer.Option(
        "--model",
        "-m",
        help="A model's folder, or a shipped one: general, accurate, light, hybrid, logic. "
        "Default: ENTAILKIT_MODEL, else general.",
    ),
]
ShippedSystem = Annotated[
    Literal["default", "general", "accurate", "light", "hybrid", "logic"] | None,
    typer.Option("--system", help="A shipped system. logic is the prover alone."),
]
Encoder = Annotated[
    str | None,
    typer.Option(
        "--encoder",
        metavar="NAME",
        help="Replace the model's encoder: small, large, a Hugging Face NLI model or its folder.",
    ),
]
Strict = Annotated[
    bool, typer.Option("--strict", help="Give entailment or contradiction only by proof.")
]
MinConfidence = Annotated[
    float | None,
    typer.Option(metavar="P", min=0, max=1, help="Mark a verdict less probable than P uncertain."),
]
FailOn = Annotated[
    list[str] | None,
    typer.Option(
        metavar="LABEL", help="Exit with 4 on this label, or on not_entailment. May be repeated."
    ),
]
LevelName = Annotated[
    Literal["word", "phrase", "sentence"] | None,
    typer.Option("--level", help="Decide at this level. Default: found from each pair."),
]
Facts = Annotated[
    Path | None, typer.Option(help="A file of your own facts, such as: metformin is a drug.")
]
TwoWay = Annotated[
    bool | None,
    typer.Option(
        "--two-way/--three-way",
        help="Count contradiction and neutral as 'not entailed'. "
        "Default: if the set has two labels.",
    ),
]
Html = Annotated[Path | None, typer.Option(help="Also write a self-contained page to this file.")]
PremiseColumn = Annotated[str | None, typer.Option(metavar="NAME", help="The premises' column.")]
HypothesisColumn = Annotated[
    str | None, typer.Option(metavar="NAME", help="The hypotheses' column.")
]
LabelColumn = Annotated[str | None, typer.Option(metavar="NAME", help="The gold labels' column.")]
IdColumn = Annotated[str | None, typer.Option(metavar="NAME", help="The ids' column.")]
Labels = Annotated[
    str | None,
    typer.Option(
        metavar="NAMES",
        help="Name the labels 0, 1, 2 (entailment,neutral,contradiction) "
        "or rename any (ok=entailment).",
    ),
]
Encoding = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The file's encoding, if not UTF-8: cp1252, utf-16."),
]
Trees = Annotated[
    bool,
    typer.Option("--trees", help="Read the Penn trees of SNLI or MultiNLI, not the sentences."),
]


def named_columns(**names: str | None) -> dict[str, str]:
    return {role: name for role, name in names.items() if name}


def check_not_input(output: Path | None, *inputs: Path | str | None) -> None:
    """An output never holds all of its input: titles, other sheets and formulas would be lost."""
    from entailkit.errors import InputError

    for file in map(Path, filter(None, inputs)):
        if output and output.is_file() and file.is_file() and output.samefile(file):
            raise InputError("the output would replace this input. Give it another name.", file)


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
