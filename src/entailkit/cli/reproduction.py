"""`entailkit reproduce`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from entailkit.cli import options as o


def reproduce(
    data: Annotated[Path, typer.Option(help="The folder of public data sets and the corpus.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder to write or resume.")],
    neural: Annotated[
        bool, typer.Option("--neural", help="Also score hybrid, accurate and the encoder alone.")
    ] = False,
    seed: o.Seed = 0,
    scheduler: o.Scheduler = None,
    json: o.Json = False,
) -> None:
    """Reproduce every results table of both papers."""
    from entailkit._runtime.progress import log
    from entailkit.evaluation import reproduction
    from entailkit.report.reproduction import headline_tables, write_report
    from entailkit.report.terminal import print_table

    results = reproduction.reproduce(data, output, seed=seed, scheduler=scheduler, neural=neural)
    write_report(output / "report.html", results)
    if json:
        o.print_json(results)
    else:
        for title, header, rows in headline_tables(results):
            print_table(header, rows, title)
    log.info("Wrote %s and %s", output / "report.html", output / "results.json")
