"""`entailkit dataset` and `entailkit experiment`."""

import typer


def register(app: typer.Typer) -> None:
    pass
