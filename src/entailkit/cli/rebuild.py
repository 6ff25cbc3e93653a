"""`entailkit rebuild`: the shipped data. Each card in `data/` names its command."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Literal

import typer

from entailkit.cli.options import command_group, print_json

app = command_group("Rebuild the data that ships in the package.")
Output = Annotated[
    Path | None, typer.Option("--output", "-o", help="Default: in place, inside the package.")
]


def _target(output: Path | None, name: str) -> Path:
    from entailkit._io.files import DATA_FOLDER

    return output or DATA_FOLDER / name


@app.command()
def wordnet(dictionary: Path, output: Output = None) -> None:
    """Index a WordNet 3.0 dict folder."""
    from entailkit._build.wordnet import build_wordnet

    build_wordnet(dictionary, _target(output, "wordnet"))


@app.command()
def usage(shards: list[Path], output: Output = None) -> None:
    """Count letter case and document frequency in raw text."""
    from entailkit._build.usage import build_usage

    build_usage(shards, _target(output, "usage"))


@app.command()
def model(
    system: Literal["general", "accurate", "light", "default", "hybrid"],
    data: Path,
    output: Output = None,
) -> None:
    """Train a shipped sentence model on the public data sets in DATA. default is light."""
    from entailkit._build.sentence_models import RECIPES

    folder, recipe = RECIPES[system]
    recipe(data).save(_target(output, folder))


@app.command()
def encoder(data: Path, output: Output = None) -> None:
    """Tune the small encoder, with the public data sets in DATA. Needs the extra neural."""
    from entailkit._build.tuning import tune_encoder

    tune_encoder(data, _target(output, "tuned"))


@app.command()
def tagger(
    corpus: list[Path],
    output: Output = None,
    one_in: Annotated[int, typer.Option(min=1, help="Learn from one paragraph in so many.")] = 64,
) -> None:
    """Train the corpus tagger on spaCy's output, and print their agreement as JSON."""
    from entailkit._build.tagger import rebuild_tagger

    print_json(rebuild_tagger(corpus, _target(output, "tagger"), one_in=one_in))


@app.command()
def words(output: Output = None) -> None:
    """Train the word classifier on the shipped space and WordNet."""
    from entailkit.recognizers.lexical.train_classifier import train_word_classifier

    train_word_classifier().save(_target(output, "words"))


@app.command()
def verify(data: Path, output: Output = None) -> None:
    """Fit the weights by which verify joins its evidence, on the public data sets in DATA."""
    from entailkit._build.verify_weights import rebuild_weights

    rebuild_weights(data, _target(output, "verify.json"))
