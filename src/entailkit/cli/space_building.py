"""The `entailkit space` commands that write a space, or write one out."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Literal

import typer

from entailkit.cli.options import Json, Parser, Scheduler, Seed, SpacePath, print_json
from entailkit.cli.space_queries import SpaceArgument, load_space, print_space
from entailkit.space.names import QUANTIFIERS
from entailkit.space.settings import COMPACT_LIMITS, Context, CorpusFormat, Scheme, TaggerName
from entailkit.space.settings import SpaceSettings as Defaults

Corpus = Annotated[
    list[Path], typer.Argument(help="Files and folders: raw text, vertical or CoNLL-U.")
]
Output = Annotated[Path, typer.Option("--output", "-o", help="The folder to write.")]
Encoding = Annotated[
    str | None, typer.Option(metavar="NAME", help="The files' encoding. Default: UTF-8.")
]
MoreQuantifiers = Annotated[
    list[str] | None,
    typer.Option(
        "--quantifier", metavar="WORDS", help='Add one, such as "a few". May be repeated.'
    ),
]
Work = Annotated[
    Path | None, typer.Option(help="Keep tagged shards and counts in this folder, for reuse.")
]
Weighting = Annotated[Scheme, typer.Option(case_sensitive=False, help="How counts are weighted.")]
Exponent = Annotated[
    float, typer.Option(help="Vectors are U times the singular values to this power.")
]


def _word_list(help: str) -> typer.models.OptionInfo:
    return typer.Option(metavar="FILE", help=help)


def _limits(what: str) -> typer.models.OptionInfo:
    return typer.Option(metavar="N J V", help=f"Most nouns, adjectives and verbs {what}.")


def build(
    corpus: Corpus,
    output: Output,
    format: Annotated[
        CorpusFormat, typer.Option(case_sensitive=False, help="Default: told for each file.")
    ] = Defaults.format,
    encoding: Encoding = None,
    tagger: Annotated[
        TaggerName, typer.Option(case_sensitive=False, help="For raw text. spaCy is far slower.")
    ] = Defaults.tagger,
    parser: Parser = None,
    proper_nouns: Annotated[
        bool, typer.Option("--proper-nouns", help="Count names as nouns.")
    ] = False,
    quantifier: MoreQuantifiers = None,
    quantifiers: Annotated[Path | None, _word_list("Use these in place of the twelve.")] = None,
    rows: Annotated[Path | None, _word_list("Use these rows, one on each line.")] = None,
    extra_rows: Annotated[Path | None, _word_list("Add these rows, however rare.")] = None,
    columns: Annotated[Path | None, _word_list("Use these context words.")] = None,
    row_limits: Annotated[tuple[int, int, int], _limits("as rows")] = Defaults.row_limits,
    column_limits: Annotated[tuple[int, int, int], _limits("as columns")] = Defaults.column_limits,
    min_count: Annotated[int, typer.Option(help="Fewest uses of a word.")] = Defaults.min_count,
    min_phrase_count: Annotated[
        int, typer.Option(help="Fewest uses of a phrase.")
    ] = Defaults.min_phrase_count,
    context: Annotated[
        Context | None,
        typer.Option(case_sensitive=False, help="Default: sentence, or window with --window."),
    ] = None,
    window: Annotated[
        int | None, typer.Option(help=f"Tokens on each side. Default: {Defaults.window}.")
    ] = None,
    weighting: Weighting = Defaults.weighting,
    dimensions: Annotated[
        int, typer.Option("--dimensions", "--dim", help="Length of the vectors.")
    ] = Defaults.dimensions,
    svd_rows: Annotated[
        int, typer.Option(min=0, help="Fit the SVD on so many most frequent rows. 0: on all.")
    ] = Defaults.svd_rows or 0,
    exponent: Exponent = Defaults.exponent,
    seed: Seed = 0,
    work: Work = None,
    scheduler: Scheduler = None,
    json: Json = False,
) -> None:
    """Build a space from a corpus. Run it again to resume after a kill."""
    from entailkit._io.tables import read_word_list
    from entailkit.errors import InputError
    from entailkit.space import build_space

    if window is not None and context not in (None, "window"):
        raise InputError(f"--window does not apply to --context {context}. Drop one of them.")
    if parser is not None and tagger != "spacy":
        raise InputError("--parser names a spaCy pipeline. Add --tagger spacy.")
    listed = read_word_list(quantifiers) if quantifiers else QUANTIFIERS
    space = build_space(
        corpus,
        output,
        seed=seed,
        work=work,
        scheduler=scheduler,
        format=format,
        encoding=encoding,
        tagger=tagger,
        parser=parser,
        proper_nouns=proper_nouns,
        quantifiers=[*listed, *(quantifier or ())],
        rows=read_word_list(rows) if rows else None,
        extra_rows=read_word_list(extra_rows) if extra_rows else (),
        columns=read_word_list(columns) if columns else None,
        row_limits=row_limits,
        column_limits=column_limits,
        min_count=min_count,
        min_phrase_count=min_phrase_count,
        context=context or (Defaults.context if window is None else "window"),
        window=Defaults.window if window is None else window,
        weighting=weighting,
        dimensions=dimensions,
        svd_rows=svd_rows or None,
        exponent=exponent,
    )
    print_space(space, json)


def extend(
    corpus: Corpus,
    space: Annotated[Path, typer.Option(help="The built space to add to.")],
    rows: Annotated[Path, _word_list("The words and phrases to add, one on each line.")],
    output: Output,
    quantifier: MoreQuantifiers = None,
    encoding: Encoding = None,
    work: Work = None,
    scheduler: Scheduler = None,
    json: Json = False,
) -> None:
    """Count new rows in a corpus, and project them into a space."""
    from entailkit._io.store import check_replaceable
    from entailkit._io.tables import read_word_list
    from entailkit.space import extend_space
    from entailkit.space.space import KIND

    check_replaceable(output, KIND)
    extended = extend_space(
        load_space(space),
        corpus,
        read_word_list(rows),
        quantifiers=quantifier or (),
        encoding=encoding,
        work=work,
        scheduler=scheduler,
    )
    extended.save(output)
    print_space(extended, json)


def compact(
    space: Annotated[Path, typer.Argument(help="A built space.")],
    output: Output,
    word_limits: Annotated[tuple[int, int, int], _limits("to keep")] = COMPACT_LIMITS,
    json: Json = False,
) -> None:
    """Keep only frequent words and quantifier phrases, as 8-bit vectors."""
    from entailkit.space import compact_space

    compacted = compact_space(load_space(space), word_limits=word_limits)
    compacted.save(output, compact=True)
    print_space(compacted, json)


def export(
    output: Annotated[
        Path,
        typer.Option(
            "--output",
            "-o",
            help="word2vec: binary if it ends in .bin. dissect: a .dm or .sm file, or a prefix.",
        ),
    ],
    folder: SpaceArgument = None,
    space: SpacePath = None,
    format: Annotated[
        Literal["word2vec", "dissect"] | None,
        typer.Option(case_sensitive=False, help="Default: dissect for .dm and .sm, else word2vec."),
    ] = None,
    json: Json = False,
) -> None:
    """Write a space for gensim, word2vec or DISSECT."""
    from entailkit.space import export_space

    files = [str(file) for file in export_space(load_space(folder, space), output, format=format)]
    if json:
        print_json({"files": files})
    else:
        print("\n".join(files))


def import_(
    file: Annotated[Path, typer.Argument(help="word2vec, GloVe, or DISSECT .sm or .dm.")],
    output: Output,
    format: Annotated[
        Literal["auto", "word2vec", "word2vec-binary", "glove", "dissect", "dm", "sm"],
        typer.Option(case_sensitive=False, help="Default: by the ending (.bin, .sm), else text."),
    ] = "auto",
    encoding: Encoding = None,
    weighting: Weighting = "raw",
    dimensions: Annotated[
        int | None, typer.Option("--dimensions", "--dim", help="Reduce to so many by SVD.")
    ] = None,
    exponent: Exponent = Defaults.exponent,
    seed: Seed = 0,
    json: Json = False,
) -> None:
    """Make a space from another tool's vectors or counts."""
    from entailkit._io.store import check_replaceable
    from entailkit.space import import_space
    from entailkit.space.space import KIND

    check_replaceable(output, KIND)
    space = import_space(
        file,
        format=format,
        encoding=encoding,
        weighting=weighting,
        dimensions=dimensions,
        exponent=exponent,
        seed=seed,
    )
    space.save(output)
    print_space(space, json)
