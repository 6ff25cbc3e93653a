"""`entailkit dataset`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from entailkit.cli.options import (
    Encoding,
    HypothesisColumn,
    LabelColumn,
    Labels,
    PremiseColumn,
    Seed,
    SpacePath,
    command_group,
    named_columns,
)

if TYPE_CHECKING:
    from entailkit.datasets.pairs import Pair

app = command_group("Build the thesis's sets of word and phrase pairs from a space.")

Output = Annotated[
    Path | None, typer.Option("--output", "-o", help="The file to write. Default: standard output.")
]
Positives = Annotated[int, typer.Option(min=1, help="Entailing pairs at most. As many do not.")]
PairTable = Annotated[
    Path | None,
    typer.Option("--pairs", help="Your table of quantifier pairs: premise, hypothesis, label."),
]
Balanced = Annotated[
    bool, typer.Option("--balanced", help="Give every quantifier pair as many instances.")
]
PerPair = Annotated[int | None, typer.Option(min=1, help="Instances of each quantifier pair.")]


def _write(pairs: Sequence[Pair], output: Path | None) -> None:
    from entailkit._io.tables import table_writer
    from entailkit._runtime.progress import log

    with table_writer(output, ("premise", "hypothesis", "label")) as write:
        for pair in pairs:
            write({"premise": pair.premise, "hypothesis": pair.hypothesis, "label": pair.label})
    if output:
        log.info("Wrote %s pairs to %s.", f"{len(pairs):,}", output)


def read_data(path: Path, options: Mapping[str, Any]) -> list[Pair]:
    """`options` are a command's arguments, among them those that say how to read a file."""
    from entailkit.datasets.labels import parse_label_names
    from entailkit.datasets.pairs import LABELS, NOT_ENTAILMENT
    from entailkit.datasets.reader import read_labelled

    roles = ("premise", "hypothesis", "label")
    return read_labelled(
        path,
        labels=parse_label_names(options["labels"]),
        known=(*LABELS, NOT_ENTAILMENT),
        columns=named_columns(**{role: options[f"{role}_column"] for role in roles}),
        encoding=options["encoding"],
    ).pairs


@app.command("nouns")
def _nouns(
    space: SpacePath = None, output: Output = None, positives: Positives = 1385, seed: Seed = 0
) -> None:
    """N1 ⊨ N2: WordNet hypernyms, with inverted and shuffled negatives."""
    from entailkit.datasets.nouns import build_noun_pairs
    from entailkit.space import Space

    _write(build_noun_pairs(Space.load(space), positives=positives, seed=seed), output)


@app.command("an")
def _adjectives(
    space: SpacePath = None,
    output: Output = None,
    nouns: Annotated[Path | None, typer.Option(help="A list. Default: concrete nouns.")] = None,
    adjectives: Annotated[Path | None, typer.Option(help="A list. Default: frequent ones.")] = None,
    positives: Positives = 1246,
    seed: Seed = 0,
) -> None:
    """AN ⊨ N: adjective-noun phrases with their own noun, or another."""
    from entailkit._io.tables import read_word_list
    from entailkit.datasets.adjectives import build_adjective_pairs
    from entailkit.space import Space

    pairs = build_adjective_pairs(
        Space.load(space),
        nouns=read_word_list(nouns) if nouns else None,
        adjectives=read_word_list(adjectives) if adjectives else None,
        positives=positives,
        seed=seed,
    )
    _write(pairs, output)


@app.command("quantifiers")
def _quantifiers(
    space: SpacePath = None,
    output: Output = None,
    pairs: PairTable = None,
    balanced: Balanced = False,
    per_pair: PerPair = None,
    min_count: Annotated[int, typer.Option(min=0, help="Least frequency of a phrase.")] = 0,
    seed: Seed = 0,
) -> None:
    """Q1 N ⊨ Q2 N: each quantifier pair, over every noun that has both phrases."""
    from entailkit.datasets.quantifiers import (
        QUANTIFIER_PAIRS,
        build_quantifier_pairs,
        read_quantifier_table,
    )
    from entailkit.space import Space

    built = build_quantifier_pairs(
        Space.load(space),
        table=read_quantifier_table(pairs) if pairs else QUANTIFIER_PAIRS,
        balanced=balanced,
        per_pair=per_pair,
        min_count=min_count,
        seed=seed,
    )
    _write(built, output)


@app.command("table")
def _table(output: Output = None) -> None:
    """The thesis's 30 quantifier pairs, to edit and give to --pairs."""
    from entailkit.datasets.quantifiers import QUANTIFIER_PAIRS

    _write(QUANTIFIER_PAIRS, output)


@app.command("libsvm")
def _libsvm(
    file: Path,
    space: SpacePath = None,
    output: Output = None,
    labels: Labels = None,
    premise_column: PremiseColumn = None,
    hypothesis_column: HypothesisColumn = None,
    label_column: LabelColumn = None,
    encoding: Encoding = None,
) -> None:
    """Export a file of labelled pairs as vectors that svm-train reads."""
    from entailkit.recognizers.lexical import write_libsvm
    from entailkit.space import Space

    write_libsvm(read_data(file, locals()), output, space=Space.load(space))
