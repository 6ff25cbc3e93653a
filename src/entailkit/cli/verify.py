"""`entailkit verify`, and what `evaluate --documents` shares with it."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer
from typer.core import TyperCommand

from entailkit.cli import options as o
from entailkit.cli.deciding import chosen_model, exit_for_rows

if TYPE_CHECKING:
    from entailkit.documents import Verification
    from entailkit.documents.batch import Job
    from entailkit.documents.formats import Source
    from entailkit.recognizers.model import Model

_SOURCE_FLAGS = ("--source", "-s")
_FAILING = {"contradicted": {"contradiction"}, "unsupported": {"contradiction", "neutral"}}

SourcePaths = Annotated[
    list[str] | None,
    typer.Option(*_SOURCE_FLAGS, metavar="PATH...", help="Files or folders. May be repeated."),
]
VerifyingModel = Annotated[
    str | None,
    typer.Option(
        "--model", "-m", help="A model's folder, or accurate (the default), general, light, logic."
    ),
]
Column = Annotated[str | None, typer.Option(metavar="NAME", help="With --batch: its column.")]


class SourcesCommand(TyperCommand):
    """One --source takes all the paths that follow it, as a shell's pattern gives them."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        spelled: list[str] = []
        listing = False
        for at, argument in enumerate(args):
            if argument == "--":
                spelled += args[at:]
                break
            if at and args[at - 1] in _SOURCE_FLAGS:
                listing = True
            elif argument.startswith("-"):
                listing = argument.startswith("--source=")
            elif listing:
                spelled.append("--source")
            spelled.append(argument)
        return super().parse_args(ctx, spelled)


def verifying_model(
    name: str | None,
    system: str | None,
    facts: Path | None,
    parser: str | None,
    encoder: str | None,
) -> Model:
    from entailkit.documents.verification import DEFAULT_MODEL

    return chosen_model(
        name, system or (None if name else DEFAULT_MODEL), facts, parser, None, encoder
    )


def named_sources(
    paths: list[str] | None, encoding: str | None, checked: str | None, output: Path | None = None
) -> list[Source]:
    """A folder or a pattern may also hold the answer or an old report, which would prove all."""
    from entailkit._runtime.progress import log
    from entailkit.documents.formats.reading import read_sources, source_files

    o.check_not_input(output, checked, *paths or ())
    if checked == "-" and "-" in (paths or ()):
        raise typer.BadParameter("standard input can be the answer or a source, but not both.")
    files = source_files(paths or ())
    own = {os.path.realpath(path) for path in (checked, output) if path}
    others = [file for file in files if os.path.realpath(file) not in own]
    if others and len(others) < len(files):
        left = ", ".join(str(file) for file in files if os.path.realpath(file) in own)
        log.warning("Left out of the sources, as this run's own answer or output: %s", left)
    return read_sources(others or files, encoding)


def refuse(reason: str, **options: object) -> None:
    for name, value in options.items():
        if value:
            raise typer.BadParameter(f"--{name.replace('_', '-')} {reason}")


def verify(
    answer: Annotated[
        str | None, typer.Argument(help="The answer's file, or - for standard input.")
    ] = None,
    source: SourcePaths = None,
    text: Annotated[str | None, typer.Option(help="The answer itself, in place of a file.")] = None,
    question: Annotated[str | None, typer.Option(help="What the answer replies to.")] = None,
    json: o.Json = False,
    html: o.Html = None,
    fail_on: Annotated[
        Literal["contradicted", "unsupported"] | None,
        typer.Option(help="Exit with 4 on such a claim. unsupported includes contradicted."),
    ] = None,
    model: VerifyingModel = None,
    facts: o.Facts = None,
    strict: o.Strict = False,
    min_confidence: o.MinConfidence = None,
    encoder: o.Encoder = None,
    parser: o.Parser = None,
    encoding: o.Encoding = None,
    batch: Annotated[
        str | None, typer.Option(metavar="FILE", help="A table of answers and their sources.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="With --batch. Default: standard output.")
    ] = None,
    format: Annotated[
        Literal["tsv", "csv", "jsonl", "xlsx"] | None,
        typer.Option(help="With --batch. Default: by the output's ending, else tsv."),
    ] = None,
    keep_columns: Annotated[
        bool, typer.Option(help="With --batch: copy the input's columns.")
    ] = True,
    scheduler: o.Scheduler = None,
    answer_column: Column = None,
    source_column: Column = None,
    question_column: Column = None,
    id_column: Column = None,
) -> None:
    """Check each claim of an answer against its sources, and show the passage."""
    if sum(given is not None for given in (answer, text, batch)) != 1:
        raise typer.BadParameter(
            "give one of ANSWER, --text and --batch. ANSWER goes before --source, as in: "
            "entailkit verify answer.md --source policy.pdf notes/"
        )
    columns = o.named_columns(
        answer=answer_column, source=source_column, question=question_column, id=id_column
    )
    if batch is None:
        named = {f"{role}_column": name for role, name in columns.items()}
        refuse("goes with --batch.", output=output, format=format, scheduler=scheduler, **named)
        if not source:
            raise typer.BadParameter("name the files or folders to check against with --source.")
    else:
        refuse("is for one answer, and not for --batch.", html=html, question=question)
        refuse(
            "prints JSON Lines. Drop it or --format.", json=json and format not in (None, "jsonl")
        )
    o.check_not_input(output or html, facts)
    sources = named_sources(source, encoding, batch or answer, output or html)
    chosen = verifying_model(model, None, facts, parser, encoder)
    failing = _FAILING[fail_on] if fail_on else set()
    if batch is None:
        from entailkit import documents
        from entailkit.documents.formats import read_source

        result = documents.verify(
            read_source(answer, encoding) if answer is not None else _typed(text or ""),
            sources,
            question=question and _typed(question),
            model=chosen,
            strict=strict,
            min_confidence=min_confidence,
        )
        _show(result, json, html)
        if result.label in failing:
            raise typer.Exit(o.FINDING_STATUS)
    else:
        from entailkit._runtime.progress import progress
        from entailkit.datasets.answers import AnswerFile
        from entailkit.documents.batch import Job, verify_rows
        from entailkit.report.claims import write_verifications

        file = AnswerFile(batch, columns, encoding, () if sources else ("source",))
        found = verify_rows(file, Job(chosen, tuple(sources), strict, min_confidence), scheduler)
        shown = progress(found, "Verifying", unit="rows")
        tally = write_verifications(shown, file, output, "jsonl" if json else format, keep_columns)
        exit_for_rows(tally, failing)


def _typed(argument: str) -> str:
    """A shell can pass bytes that are not text."""
    return argument.encode(errors="replace").decode()


def _show(result: Verification, json: bool, html: Path | None) -> None:
    if html:
        from entailkit.report.claim_page import write_verification_page

        write_verification_page(html, result)
    if json:
        o.print_json(result.to_dict())
    else:
        from entailkit.report.claims import print_verification

        print_verification(result)


def score_documents(
    path: str,
    job: Job,
    columns: dict[str, str],
    encoding: str | None,
    json: bool,
    **options: Any,
) -> float:
    """Print the scores of `evaluate --documents`, and return the one for --fail-under."""
    from entailkit.datasets.answers import AnswerFile
    from entailkit.evaluation.documents import evaluate_documents
    from entailkit.report.claims import print_document_scores

    hint = "Name yours with --premise-column (the source), --hypothesis-column and --label-column."
    required = ("label",) if job.shared else ("source", "label")
    scores = evaluate_documents(AnswerFile(path, columns, encoding, required, hint), job, **options)
    (o.print_json if json else print_document_scores)(scores)
    balanced = scores["balanced_accuracy"]
    return scores["accuracy"] if balanced is None else balanced
