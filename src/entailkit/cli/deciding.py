"""`entailkit check`, `predict` and `rules`."""

from __future__ import annotations

import os
import re
import sys
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer
from typer.core import TyperCommand

from entailkit._runtime.collector import collect_seldom
from entailkit.cli import options as o
from entailkit.errors import excerpt

if TYPE_CHECKING:
    from entailkit.recognizers.model import Model
    from entailkit.report.predictions import Tally


class TextCommand(TyperCommand):
    """Its arguments are texts, and one that starts with a dash looks like an option."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        before = takewhile(lambda argument: argument != "--", args)
        dashed = [argument for argument in before if re.match(r"-[\d.$ ]|-[^=]* ", argument)]
        try:
            return super().parse_args(ctx, args)
        except Exception as error:
            if not (dashed and hasattr(error, "format_message")):  # A usage error.
                raise
            raise typer.BadParameter(
                f"{excerpt(dashed[0])} starts with a dash, and so reads as an option. Put -- "
                "before the two texts: entailkit check [OPTIONS] -- PREMISE HYPOTHESIS",
                ctx,
            ) from None


def chosen_model(
    model: str | None,
    system: str | None,
    facts: Path | None,
    parser: str | None,
    space: Path | None,
    encoder: str | None = None,
) -> Model:
    from entailkit._io.store import open_folder
    from entailkit.recognizers.model import load_model
    from entailkit.recognizers.registry import is_shipped

    if model and system:
        raise typer.BadParameter("give --model or --system, not both.")
    if model and is_shipped(model) and Path(model, "manifest.json").exists():
        raise typer.BadParameter(
            f"{model} is both a folder here and a shipped model. Write ./{model} for the folder, "
            f"or --system {model} for the shipped one."
        )
    if space:
        # A space is opened only for words that nothing else knows, and a wrong path would pass.
        open_folder(space, "space", sys.maxsize)
    collect_seldom()
    return load_model(model or system, facts=facts, parser=parser, space=space, encoder=encoder)


def _failing_labels(wanted: list[str] | None, model: Model) -> set[str]:
    from entailkit.datasets.labels import meaning_of
    from entailkit.datasets.pairs import ENTAILMENT, NOT_ENTAILMENT

    failing = set()
    for name in wanted or ():
        meaning = meaning_of(name)
        found = {label for label in model.labels if meaning_of(label) == meaning}
        if meaning == NOT_ENTAILMENT and ENTAILMENT in model.labels:
            found = set(model.labels) - {ENTAILMENT}
        if not found:
            raise typer.BadParameter(
                f"the model has no label {excerpt(name)}. Use one of: {', '.join(model.labels)}.",
                param_hint="--fail-on",
            )
        failing |= found
    return failing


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
    encoder: o.Encoder = None,
    strict: o.Strict = False,
    min_confidence: o.MinConfidence = None,
    fail_on: o.FailOn = None,
    json: o.Json = False,
) -> None:
    """Decide whether PREMISE entails HYPOTHESIS."""
    collect_seldom()  # Before the imports, which are most of the time that two words take.
    from entailkit._runtime.progress import log
    from entailkit.report.verdicts import print_verdict

    o.check_not_input(html, facts)
    if all(map(os.path.isfile, (premise, hypothesis))):
        log.warning(
            "Both arguments are files, but check compares the two names as they are typed. To "
            "check one file's claims against another, run: entailkit verify ANSWER --source SOURCE"
        )
    chosen = chosen_model(model, system, facts, parser, space, encoder)
    failing = _failing_labels(fail_on, chosen)
    verdict = chosen.check(
        premise,
        hypothesis,
        level=level,
        explain=explain or html is not None,
        strict=strict,
        min_confidence=min_confidence,
    )
    if html:
        from entailkit.report.pages import write_verdict_page

        write_verdict_page(html, premise, hypothesis, verdict)
    if json:
        o.print_json(verdict.to_dict())
    else:
        print_verdict(verdict, explain)
    if verdict.label in failing:
        raise typer.Exit(o.FINDING_STATUS)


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
    encoder: o.Encoder = None,
    explain: Annotated[bool, typer.Option("--explain", help="Add each row's reason.")] = False,
    strict: o.Strict = False,
    min_confidence: o.MinConfidence = None,
    fail_on: o.FailOn = None,
    scheduler: o.Scheduler = None,
    premise_column: o.PremiseColumn = None,
    hypothesis_column: o.HypothesisColumn = None,
    id_column: o.IdColumn = None,
    encoding: o.Encoding = None,
    trees: o.Trees = False,
) -> None:
    """Label every pair of a file, in order."""
    from entailkit._runtime.progress import progress
    from entailkit.datasets.reader import read_pairs
    from entailkit.recognizers import api
    from entailkit.report.predictions import write_predictions

    o.check_not_input(output, file, facts)
    chosen = chosen_model(model, system, facts, parser, space, encoder)
    failing = _failing_labels(fail_on, chosen)
    columns = o.named_columns(premise=premise_column, hypothesis=hypothesis_column, id=id_column)
    pairs = read_pairs(file, columns=columns, encoding=encoding, trees=trees)
    found = api.predict(
        pairs,
        model=chosen,
        level=level,
        scheduler=scheduler,
        explain=explain,
        strict=strict,
        min_confidence=min_confidence,
    )
    tally = write_predictions(
        progress(found, "Deciding", unit="pairs"),
        pairs,
        chosen.labels,
        output,
        format,
        keep_columns,
        explained=explain,
        cautious=min_confidence is not None,
    )
    exit_for_rows(tally, failing)


def exit_for_rows(tally: Tally, failing: set[str]) -> None:
    from entailkit._io.tables.writing import visible
    from entailkit._runtime.progress import log

    if not tally.rows:
        log.warning("entailkit: the file has a header and no rows.")
    if tally.errors:
        log.error(
            "entailkit: %s of %s rows could not be decided, and say why in the column 'error'. "
            "The first: %s",
            f"{tally.errors:,}",
            f"{tally.rows:,}",
            visible(tally.first_error or ""),
        )
    if failed := sum(tally.labels[label] for label in failing):
        names = visible(" or ".join(sorted(failing)))
        log.error("entailkit: %s of %s rows are %s.", f"{failed:,}", f"{tally.rows:,}", names)
    if tally.errors or failed:
        raise typer.Exit(o.BAD_ROWS_STATUS if tally.errors else o.FINDING_STATUS)


def rules(
    model: Annotated[str | None, typer.Argument(help="A model's folder, or a shipped one.")] = None,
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
