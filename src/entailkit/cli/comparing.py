"""`entailkit conflicts` and `entailkit diff`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from entailkit.cli import options as o
from entailkit.cli.deciding import chosen_model
from entailkit.cli.verify import named_sources

if TYPE_CHECKING:
    from entailkit.documents.comparison.results import Conflicts, Diff

_CHANGES = ("conflicting", "weaker", "stronger", "changed", "removed", "added")


def _show(result: Conflicts | Diff, json: bool, html: Path | None, everything: bool) -> None:
    from entailkit.report.comparisons import print_comparison

    if html:
        from entailkit.report.comparison_page import write_comparison_page

        write_comparison_page(html, result)
    if json:
        o.print_json(result.to_dict())
    else:
        print_comparison(result, everything)


def conflicts(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="Files or folders, or - to read a pipe.")
    ],
    json: o.Json = False,
    html: o.Html = None,
    fail_on: Annotated[
        Literal["proved", "conflict", "conflicts", "likely", "redundant", "any"] | None,
        typer.Option(
            metavar="proved|conflict|redundant",
            help="Exit with 4 on such a finding. Each includes those before it.",
        ),
    ] = None,
    model: o.ModelName = None,
    facts: o.Facts = None,
    strict: Annotated[bool, typer.Option("--strict", help="List only what is proved.")] = False,
    encoder: o.Encoder = None,
    parser: o.Parser = None,
    encoding: o.Encoding = None,
) -> None:
    """Find the statements that cannot both hold, and those that another makes redundant."""
    import entailkit

    o.check_not_input(html, facts)
    sources = named_sources(files, encoding, None, html)
    chosen = chosen_model(model, None, facts, parser, None, encoder)
    result = entailkit.conflicts(sources, model=chosen, strict=strict)
    _show(result, json, html, True)
    failing = [found for found in result.conflicts if fail_on != "proved" or found.basis == "proof"]
    if fail_on and (failing or (fail_on in ("redundant", "any") and result.redundant)):
        raise typer.Exit(o.FINDING_STATUS)


def diff(
    old: Annotated[str, typer.Argument(help="The old version's file, or - to read a pipe.")],
    new: Annotated[str, typer.Argument(help="The new version's file.")],
    json: o.Json = False,
    html: o.Html = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Also list the statements that are the same.")
    ] = False,
    fail_on: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KIND",
            help=f"Exit with 4 on {', '.join(_CHANGES)}, or any of them. May be repeated.",
        ),
    ] = None,
    model: o.ModelName = None,
    facts: o.Facts = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Call a pair changed unless a proof says more.")
    ] = False,
    encoder: o.Encoder = None,
    parser: o.Parser = None,
    encoding: o.Encoding = None,
) -> None:
    """Say what a new version of a document really changes."""
    import entailkit
    from entailkit.documents.formats import read_source

    failing = {kind.strip() for given in fail_on or () for kind in given.split(",")}
    if unknown := failing - {*_CHANGES, "any"}:
        raise typer.BadParameter(
            f"--fail-on has no kind {min(unknown)!r}. Use {', '.join(_CHANGES)} or any."
        )
    if old == new == "-":
        raise typer.BadParameter("standard input can be one version, but not both.")
    o.check_not_input(html, facts, old, new)
    versions = [read_source(path, encoding) for path in (old, new)]
    chosen = chosen_model(model, None, facts, parser, None, encoder)
    result = entailkit.diff(*versions, model=chosen, strict=strict)
    _show(result, json, html, everything)
    if any(result.counts[kind] for kind in (_CHANGES if "any" in failing else failing)):
        raise typer.Exit(o.FINDING_STATUS)
