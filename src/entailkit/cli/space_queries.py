"""The `entailkit space` commands that read a space."""

from __future__ import annotations

from collections import Counter
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, cast

import typer

from entailkit.cli.options import Json, Seed, SpacePath, print_json
from entailkit.errors import InputError

if TYPE_CHECKING:
    from entailkit.space import Space
    from entailkit.space.querying.measures import Neighbour

Measure = Annotated[
    Literal["cosine", "euclidean", "manhattan", "lin"],
    typer.Option(case_sensitive=False, help="Euclidean and Manhattan are distances."),
]
Count = Annotated[int, typer.Option("--count", "-n", min=1, help="How many neighbours to show.")]
SpaceArgument = Annotated[
    Path | None, typer.Argument(metavar="[SPACE]", help="The same as --space.", show_default=False)
]


def load_space(*paths: Path | None) -> Space:
    """The space that was named as an argument or with --space, else the shipped one."""
    from entailkit.space import Space

    named = {path for path in paths if path is not None}
    if len(named) > 1:
        raise InputError("two spaces were named. Give the argument or --space, not both.")
    return Space.load(next(iter(named), None))


def print_space(space: Space, as_json: bool) -> None:
    from entailkit.report.terminal import print_table

    kinds = dict(Counter(map(space.kind, space.rows)))
    facts: dict[str, Any] = {
        "rows": len(space),
        "row_kinds": kinds,
        "columns": len(space.columns),
        "dimensions": space.dimensions,
        "exponent": None if space.singular_values is None else space.exponent,
        "nonzero_weights": None if space.weighted is None else int(space.weighted.nnz),
        "quantifiers": space.quantifiers,
        "provenance": space.provenance,
    }
    if as_json:
        print_json(facts)
        return
    settings, corpus = (space.provenance.get(key, {}) for key in ("settings", "corpus"))
    lines = {
        "rows": len(space),
        **{f"  {kind}": count for kind, count in kinds.items()},
        "columns": len(space.columns) or None,
        "dimensions": space.dimensions,
        "exponent": facts["exponent"],
        "nonzero weights": facts["nonzero_weights"],
        "quantifiers": ", ".join(space.quantifiers).replace("_", " ") or None,
        "context": settings.get("context"),
        "weighting": space.weighting.scheme if space.weighting else settings.get("weighting"),
        **{f"corpus {key}": corpus.get(key) for key in ("files", "sentences", "tokens")},
        "imported from": space.provenance.get("imported_from"),
    }
    shown = [(k, f"{v:,}" if isinstance(v, int) else v) for k, v in lines.items() if v is not None]
    print_table(["property", "value"], shown)


def _print_neighbours(
    found: list[Neighbour], facts: dict[str, Any], title: str, as_json: bool
) -> None:
    from entailkit.report.terminal import print_table

    if as_json:
        print_json(facts | {"neighbours": [neighbour._asdict() for neighbour in found]})
    else:
        print_table(["row", facts["measure"]], [(n.row, f"{n.score:.3f}") for n in found], title)


def info(folder: SpaceArgument = None, space: SpacePath = None, json: Json = False) -> None:
    """Show a space's size and how it was made."""
    print_space(load_space(folder, space), json)


def neighbours(
    text: Annotated[str, typer.Argument(help='A word or phrase: dog, "all dogs", dog-v.')],
    space: SpacePath = None,
    count: Count = 10,
    measure: Measure = "cosine",
    kind: Annotated[
        list[str] | None,
        typer.Option(
            help="Only rows of this kind: noun, adjective, verb, quantifier, adjective-noun or "
            "quantifier-noun. May be repeated. Default: words for a word, all for a phrase."
        ),
    ] = None,
    json: Json = False,
) -> None:
    """List the rows closest to a word or phrase."""
    from entailkit.space import neighbours

    loaded = load_space(space)
    row = loaded.resolve(text)
    found = neighbours(loaded, row, count=count, measure=measure, kinds=cast(Any, kind))
    _print_neighbours(found, {"row": row, "measure": measure}, row, json)


def similarity(
    first: Annotated[str, typer.Argument(help="A word or phrase.")],
    second: Annotated[str, typer.Argument(help="Another.")],
    space: SpacePath = None,
    measure: Measure = "cosine",
    json: Json = False,
) -> None:
    """Compare two words or phrases."""
    from entailkit._io.tables.writing import visible
    from entailkit.space import similarity

    loaded = load_space(space)
    first, second = loaded.resolve(first), loaded.resolve(second)
    score = similarity(loaded, first, second, measure=measure)
    if json:
        print_json({"first": first, "second": second, "measure": measure, "score": score})
    else:
        print(visible(f"{measure}({first}, {second}) = {score:.4f}"))


def evaluate(
    file: Annotated[Path, typer.Argument(help="Two words and a rating on each line.")],
    space: SpacePath = None,
    measure: Measure = "cosine",
    json: Json = False,
) -> None:
    """Correlate a space with people's ratings of word pairs."""
    from entailkit._io.tables.writing import visible
    from entailkit.space import evaluate_ratings

    result = evaluate_ratings(load_space(space), file, measure=measure)
    if json:
        print_json({"measure": measure, "coverage": result.coverage, **asdict(result)})
        return
    print(f"Spearman's rho: {result.spearman:.4f} ({measure})")
    print(f"Coverage: {result.covered:,} of {result.pairs:,} pairs ({result.coverage:.1%})")
    if result.unknown:
        more = f" and {len(result.unknown) - 20:,} more" if result.unknown[20:] else ""
        print(visible(f"Unknown: {', '.join(result.unknown[:20])}{more}"))


def compose(
    phrase: Annotated[
        str, typer.Argument(help='An adjective or quantifier with a noun: "red owl".')
    ],
    space: SpacePath = None,
    method: Annotated[
        Literal["additive", "multiplicative", "dilation", "matrix"],
        typer.Option(case_sensitive=False, help="How the two vectors combine."),
    ] = "matrix",
    count: Count = 10,
    json: Json = False,
) -> None:
    """Compose a phrase's vector from its words, and list its neighbours."""
    from entailkit.space import compose, neighbours, phrase_name
    from entailkit.space.querying.composition import phrase_parts

    loaded = load_space(space)
    name = phrase_name(*phrase_parts(loaded, phrase))
    vector = compose(loaded, phrase, method=method)
    facts = {"phrase": name, "method": method, "measure": "cosine", "vector": vector.tolist()}
    _print_neighbours(neighbours(loaded, vector, count=count), facts, f"{name} ({method})", json)


def evaluate_composition(
    folder: SpaceArgument = None, space: SpacePath = None, seed: Seed = 0, json: Json = False
) -> None:
    """Score each composition method against held-out observed phrases."""
    from entailkit.report.terminal import print_table
    from entailkit.space import evaluate_composition

    results = evaluate_composition(load_space(folder, space), seed=seed)
    if json:
        print_json({"results": [asdict(result) for result in results]})
        return
    print_table(
        ["phrases", "method", "held out", "mean cosine", "median rank", "among"],
        [
            (r.kind, r.method, r.n, f"{r.cosine:.3f}", f"{r.median_rank:g}", r.candidates)
            for r in results
        ],
    )
