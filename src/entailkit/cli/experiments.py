"""`entailkit dataset` and `entailkit experiment`."""

from __future__ import annotations

from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from entailkit.cli.options import Json, Scheduler, Seed, SpacePath, command_group, print_json

if TYPE_CHECKING:
    from entailkit.datasets.pairs import Pair

dataset = command_group("Build the thesis's sets of word and phrase pairs from a space.")
experiment = command_group("Run the thesis's experiments, beside its published figures.")


class SetName(StrEnum):
    nouns = "nouns"
    an = "an"
    quantifiers = "quantifiers"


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
Data = Annotated[
    list[Path] | None,
    typer.Option(metavar="FILE", help="Labelled pairs in place of a built set. Repeat for others."),
]
Labels = Annotated[
    str | None, typer.Option(metavar="NAMES", help="Such as 1=entailment,0=not_entailment.")
]
Methods = Annotated[
    list[str] | None,
    typer.Option(
        metavar="NAME",
        help="frequency, cosine, balapinc, weeds, clarkede, invcl, linear, quadratic, "
        "quadratic-inhomogeneous, cubic or default. Repeat for several.",
    ),
]
Regimes = Annotated[
    list[str] | None, typer.Option(metavar="NAME", help="One of those above. Repeat for several.")
]
Costs = Annotated[
    list[float] | None,
    typer.Option("--cost", "-C", help="A value of C to try. Repeat for several."),
]
Sample = Annotated[int | None, typer.Option(min=10, help="Use this many pairs of each set.")]
Checkpoint = Annotated[
    Path | None,
    typer.Option(help="Keep finished folds here. Default: in the cache, until the run ends."),
]
Predictions = Annotated[Path | None, typer.Option(help="Save each prediction in this table.")]


def _write(pairs: Sequence[Pair], output: Path | None) -> None:
    from entailkit.progress import log
    from entailkit.tables import table_writer

    with table_writer(output, ("premise", "hypothesis", "label")) as write:
        for pair in pairs:
            write({"premise": pair.premise, "hypothesis": pair.hypothesis, "label": pair.label})
    if output:
        log.info("Wrote %s pairs to %s.", f"{len(pairs):,}", output)


def _read(path: Path, labels: str | None = None) -> list[Pair]:
    from entailkit.datasets.labels import parse_label_names
    from entailkit.datasets.pairs import LABELS, NOT_ENTAILMENT
    from entailkit.datasets.reader import read_labelled

    return read_labelled(
        path, labels=parse_label_names(labels), known=(*LABELS, NOT_ENTAILMENT)
    ).pairs


@dataset.command("nouns")
def _nouns(
    space: SpacePath = None, output: Output = None, positives: Positives = 1385, seed: Seed = 0
) -> None:
    """N1 ⊨ N2: WordNet hypernyms, with inverted and shuffled negatives."""
    from entailkit.datasets.nouns import build_noun_pairs
    from entailkit.space import Space

    _write(build_noun_pairs(Space.load(space), positives=positives, seed=seed), output)


@dataset.command("an")
def _adjectives(
    space: SpacePath = None,
    output: Output = None,
    nouns: Annotated[Path | None, typer.Option(help="A list. Default: concrete nouns.")] = None,
    adjectives: Annotated[Path | None, typer.Option(help="A list. Default: frequent ones.")] = None,
    positives: Positives = 1246,
    seed: Seed = 0,
) -> None:
    """AN ⊨ N: adjective-noun phrases with their own noun, or another."""
    from entailkit.datasets.adjectives import build_adjective_pairs
    from entailkit.space import Space
    from entailkit.tables import read_word_list

    pairs = build_adjective_pairs(
        Space.load(space),
        nouns=read_word_list(nouns) if nouns else None,
        adjectives=read_word_list(adjectives) if adjectives else None,
        positives=positives,
        seed=seed,
    )
    _write(pairs, output)


@dataset.command("quantifiers")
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
    from entailkit.datasets.quantifiers import QUANTIFIER_PAIRS, build_quantifier_pairs
    from entailkit.space import Space

    built = build_quantifier_pairs(
        Space.load(space),
        table=_read(pairs) if pairs else QUANTIFIER_PAIRS,
        balanced=balanced,
        per_pair=per_pair,
        min_count=min_count,
        seed=seed,
    )
    _write(built, output)


@dataset.command("table")
def _table(output: Output = None) -> None:
    """The thesis's 30 quantifier pairs, to edit and give to --pairs."""
    from entailkit.datasets.quantifiers import QUANTIFIER_PAIRS

    _write(QUANTIFIER_PAIRS, output)


@dataset.command("libsvm")
def _libsvm(
    file: Path, space: SpacePath = None, output: Output = None, labels: Labels = None
) -> None:
    """Export a file of labelled pairs as vectors that svm-train reads."""
    from entailkit.recognizers.lexical import write_libsvm
    from entailkit.space import Space

    write_libsvm(_read(file, labels), output, space=Space.load(space))


def _run(name: str, options: dict[str, Any]) -> None:
    """`options` are a command's own arguments."""
    from entailkit.datasets.quantifiers import QUANTIFIER_PAIRS, build_quantifier_pairs
    from entailkit.errors import InputError
    from entailkit.evaluation.thesis import run_experiment
    from entailkit.evaluation.thesis.folding import resumable
    from entailkit.evaluation.thesis.sets import assign_sets
    from entailkit.report.thesis import print_experiment
    from entailkit.space import Space

    space = Space.load(options["space"])
    files = [_read(path, options["labels"]) for path in options["data"] or ()]
    data = assign_sets(files, space, None if name == "transfer" else name)
    if any(options.get(option) for option in ("pairs", "balanced", "per_pair")):
        if files:
            raise InputError("--pairs, --balanced and --per-pair build the set. Leave out --data.")
        data["quantifiers"] = build_quantifier_pairs(
            space,
            table=_read(options["pairs"], options["labels"])
            if options["pairs"]
            else QUANTIFIER_PAIRS,
            **{option: options[option] for option in ("balanced", "per_pair", "seed")},
        )
    same = {option: options[option] for option in ("sample", "seed", "scheduler", "predictions")}
    run = [name, *(options[option] for option in ("space", "data", "method", "regime", "seed"))]
    with resumable(options["checkpoint"], run) as checkpoint:
        report = run_experiment(
            name,
            space=space,
            data=data,
            methods=options["method"] or (),
            regimes=options["regime"] or (),
            costs=options["costs"] or None,
            checkpoint=checkpoint,
            **same,
        )
    (print_json if options["json"] else print_experiment)(report)


def _add_experiment(name: str, help: str) -> None:
    @experiment.command(name, help=help)
    def _command(
        space: SpacePath = None,
        data: Data = None,
        labels: Labels = None,
        method: Methods = None,
        regime: Regimes = None,
        costs: Costs = None,
        sample: Sample = None,
        predictions: Predictions = None,
        checkpoint: Checkpoint = None,
        scheduler: Scheduler = None,
        seed: Seed = 0,
        json: Json = False,
    ) -> None:
        _run(name, locals())


_add_experiment("nouns", "Table 3.1.\n\nRegimes: 10-fold, word-disjoint, an-to-nouns, upper.")


@experiment.command("quantifiers")
def _quantifier_experiment(
    space: SpacePath = None,
    data: Data = None,
    labels: Labels = None,
    pairs: PairTable = None,
    balanced: Balanced = False,
    per_pair: PerPair = None,
    method: Methods = None,
    regime: Regimes = None,
    costs: Costs = None,
    sample: Sample = None,
    predictions: Predictions = None,
    checkpoint: Checkpoint = None,
    scheduler: Scheduler = None,
    seed: Seed = 0,
    json: Json = False,
) -> None:
    """Tables 3.2 to 3.4 and 4.1 to 4.4.

    Regimes: pair-out, quantifier-out, bare-pair-out, bare-quantifier-out, an-to-quantifiers,
    upper, 10-fold.
    """
    _run("quantifiers", locals())


_add_experiment(
    "transfer",
    "Table 4.5, and training on AN ⊨ N.\n\n"
    "Regimes: an-to-nouns, an-to-quantifiers, quantifiers-to-nouns, quantifiers-to-an.",
)


@experiment.command("weights")
def _weights(
    name: Annotated[
        SetName, typer.Argument(metavar="[nouns|an|quantifiers]")
    ] = SetName.quantifiers,
    space: SpacePath = None,
    data: Annotated[Path | None, typer.Option(help="Labelled pairs in place of the set.")] = None,
    labels: Labels = None,
    method: Annotated[
        str, typer.Option(metavar="NAME", help="linear, quadratic or quadratic-inhomogeneous.")
    ] = "quadratic",
    costs: Costs = None,
    top: Annotated[int, typer.Option(min=1, help="Dimensions and interactions to list.")] = 10,
    sample: Sample = None,
    seed: Seed = 0,
    json: Json = False,
) -> None:
    """What an SVM learns from a set: its strongest dimensions and interactions, by name."""
    from entailkit.evaluation.thesis import recover_weights
    from entailkit.report.thesis import print_weights

    report = recover_weights(
        name.value,
        space=space,
        pairs=_read(data, labels) if data else None,
        method=method,
        costs=costs or None,
        top=top,
        sample=sample,
        seed=seed,
    )
    (print_json if json else print_weights)(report)


def register(app: typer.Typer) -> None:
    app.add_typer(dataset, name="dataset")
    app.add_typer(experiment, name="experiment")
