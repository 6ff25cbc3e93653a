"""`entailkit check`, `predict` and `rules`."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from entailkit.cli import options as o

if TYPE_CHECKING:
    from entailkit.recognizers.model import Model

BAD_ROWS_STATUS = 3


def chosen_model(
    model: str | None,
    system: str | None,
    facts: Path | None,
    parser: str | None,
    space: Path | None,
) -> Model:
    from entailkit._io.store import open_folder
    from entailkit.recognizers.model import SHIPPED, load_model

    if model and system:
        raise typer.BadParameter("give --model or --system, not both.")
    if model in SHIPPED and Path(model, "manifest.json").exists():
        raise typer.BadParameter(
            f"{model} is both a folder here and a shipped model. Write ./{model} for the folder, "
            f"or --system {model} for the shipped one."
        )
    if space:
        # A space is opened only for words that nothing else knows, and a wrong path would pass.
        open_folder(space, "space", sys.maxsize)
    return load_model(model or system, facts=facts, parser=parser, space=space)


def check(
    premise: Annotated[str, typer.Argument(help="A word, phrase, text or Penn tree.")],
    hypothesis: Annotated[str, typer.Argument(help="What may follow from it.")],
    model: o.ModelName = None,
    system: o.ShippedSystem = None,
    level: o.LevelName = None,
    explain: Annotated[bool, typer.Option("--explain", help="Show why.")] = False,
    html: o.Html = None,
    facts: o.Facts = None,
    space: o.SpacePath = None,
    parser: o.Parser = None,
    json: o.Json = False,
) -> None:
    """Decide whether PREMISE entails HYPOTHESIS."""
    from entailkit.report.verdicts import print_verdict

    o.check_not_input(html, facts)
    verdict = chosen_model(model, system, facts, parser, space).check(
        premise, hypothesis, level=level, explain=explain or html is not None
    )
    if html:
        from entailkit.report.pages import write_verdict_page

        write_verdict_page(html, premise, hypothesis, verdict)
    if json:
        o.print_json(verdict.to_dict())
    else:
        print_verdict(verdict, explain)


def predict(
    file: Annotated[str, typer.Argument(help="A file of pairs, or - for standard input.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Default: standard output.")
    ] = None,
    format: Annotated[
        Literal["tsv", "csv", "jsonl", "xlsx"] | None,
        typer.Option(help="Default: by the output's ending, else tsv."),
    ] = None,
    keep_columns: Annotated[bool, typer.Option(help="Copy the input's columns.")] = True,
    model: o.ModelName = None,
    system: o.ShippedSystem = None,
    level: o.LevelName = None,
    facts: o.Facts = None,
    space: o.SpacePath = None,
    parser: o.Parser = None,
    scheduler: o.Scheduler = None,
    premise_column: o.PremiseColumn = None,
    hypothesis_column: o.HypothesisColumn = None,
    id_column: o.IdColumn = None,
    encoding: o.Encoding = None,
    trees: o.Trees = False,
) -> None:
    """Label every pair of a file, in order."""
    from entailkit._io.tables.writing import visible
    from entailkit._runtime.progress import log, progress
    from entailkit.datasets.reader import read_pairs
    from entailkit.recognizers import api
    from entailkit.report.predictions import write_predictions

    o.check_not_input(output, file, facts)
    chosen = chosen_model(model, system, facts, parser, space)
    columns = o.named_columns(premise=premise_column, hypothesis=hypothesis_column, id=id_column)
    pairs = read_pairs(file, columns=columns, encoding=encoding, trees=trees)
    found = progress(
        api.predict(pairs, model=chosen, level=level, scheduler=scheduler), "Deciding", unit="pairs"
    )
    rows, errors, first = write_predictions(
        found, pairs, chosen.labels, output, format, keep_columns
    )
    if errors:
        log.error(
            "entailkit: %s of %s rows could not be decided, and say why in the column 'error'. "
            "The first: %s",
            f"{errors:,}",
            f"{rows:,}",
            visible(first or ""),
        )
        raise typer.Exit(BAD_ROWS_STATUS)


def rules(
    model: Annotated[str, typer.Argument(help="A model's folder, or a shipped one.")] = "default",
    top: Annotated[int, typer.Option(min=1, help="Rules for each label.")] = 10,
    parser: o.Parser = None,
    json: o.Json = False,
) -> None:
    """List the strongest rules that a model learned."""
    from dataclasses import asdict

    from entailkit.report.terminal import print_table

    found = chosen_model(model, None, None, parser, None).rules(top)
    if json:
        o.print_json({"rules": [asdict(rule) for rule in found]})
    else:
        rows = [(rule.label, f"{rule.weight:+.3f}", rule.rule) for rule in found]
        print_table(["label", "log-odds", "rule"], rows)
