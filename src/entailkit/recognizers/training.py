"""Training a model of any system from labelled pairs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, Literal, TypeAlias, get_args

import numpy as np

from entailkit._io.files import StrPath
from entailkit._runtime.progress import log
from entailkit.datasets.pairs import ENTAILMENT, LABELS, NEUTRAL, NOT_ENTAILMENT, Pair
from entailkit.datasets.reader import LabelledPairs, as_labelled
from entailkit.errors import InputError
from entailkit.lexicon.vectors import TableVectors, WordVectors, spacy_vectors
from entailkit.recognizers.lexical import find_level
from entailkit.recognizers.model import Model, Source, absolute, as_facts, load_model
from entailkit.recognizers.sentences.options import TrainingOptions
from entailkit.syntax.parser import shared_parser, source_of

System: TypeAlias = Literal["default", "aligned", "rules", "dst", "logic", "hybrid", "vectors"]
MAX_LABELS = 20


def _class_labels(pairs: Sequence[Pair]) -> tuple[list[str], list[str]]:
    """The classes in order, and each pair's."""
    gold = [pair.label or "" for pair in pairs]
    counts = Counter(gold)
    if NOT_ENTAILMENT in counts and counts.keys() & set(LABELS[1:]):
        log.info(
            "Beside three-way pairs, %d not entailed count as neutral.",
            counts[NOT_ENTAILMENT],
        )
        gold = [NEUTRAL if label == NOT_ENTAILMENT else label for label in gold]
    labels = sorted(set(gold), key=lambda label: (label != ENTAILMENT, label))
    if len(labels) < 2:
        raise InputError(
            f"the training set has only one class, {labels[0]!r}. Add pairs with another label."
        )
    if len(labels) > MAX_LABELS:
        raise InputError(
            f"the set has {len(labels):,} different labels, and the limit is {MAX_LABELS}. "
            "Name the right column with --label-column."
        )
    return labels, gold


def _is_lexical(pair: Pair) -> bool:
    a, b = source_of(pair.premise), source_of(pair.hypothesis)
    return isinstance(a, str) and isinstance(b, str) and find_level(a, b) != "sentence"


def _space_vectors(path: str) -> TableVectors:
    from entailkit.space import Space

    space = Space.load(path)
    words = [name for name in space.rows if "_" not in name]
    vectors = space.vectors(words)
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return TableVectors(words, (vectors / np.where(lengths, lengths, 1)).astype(np.float16))


def train(
    data: StrPath | LabelledPairs | Iterable[Pair | tuple[str, str, str]] | Any,
    system: System = "default",
    *,
    options: TrainingOptions | None = None,
    facts: StrPath | Iterable[tuple[str, str]] | None = None,
    parser: str | None = None,
    space: StrPath | None = None,
) -> Model:
    """Train on a file, a data frame, or (premise, hypothesis, label) triples.

    With the default system, a set that is mostly words and phrases is learned from `space`'s
    vectors. `dst` uses `space` in place of spaCy's vectors. `facts` stay in the model.
    """
    if system not in get_args(System):
        raise InputError(f"there is no system {system!r}. Use {', '.join(get_args(System))}.")
    if facts is not None and system not in ("default", "logic", "hybrid"):
        raise InputError(f"the {system} system does not reason with facts. Use the default.")
    if space is not None and system in ("aligned", "rules"):
        raise InputError(f"the {system} system uses no space. Drop --space, or use dst.")
    options = options or TrainingOptions()
    source = Source("", as_facts(facts), parser, absolute(space))
    kept = {"facts": [[fact[0], fact[1], fact[2].value] for fact in source.facts], "parser": parser}
    if system == "logic":
        log.info("The prover needs no training, so the pairs are not used.")
        prover = load_model("logic", facts=source.facts, parser=parser, space=space)
        prover.info = {"system": system, "labels": LABELS, **kept}
        return prover
    if system == "hybrid":
        from entailkit.recognizers.sentences.neural import require_neural

        require_neural()
    labelled = as_labelled(data)
    labels, gold = _class_labels(labelled.pairs)
    if system == "default" and 2 * sum(map(_is_lexical, labelled.pairs)) > len(gold):
        log.info("These are words and phrases, so they are learned from their vectors.")
        system = "vectors"
    if system == "vectors":
        from entailkit.recognizers.lexical import train_lexical

        relabelled = [
            replace(p, label=label) for p, label in zip(labelled.pairs, gold, strict=True)
        ]
        words = train_lexical(relabelled, space=source.space, seed=options.seed)
        return Model(words.info | {"system": system}, source, words)

    from entailkit.recognizers.sentences.training import train_sentences

    vectors: WordVectors | None = None
    if system == "dst":
        vectors = _space_vectors(source.space) if source.space else spacy_vectors(parser)
    recognizer, used = train_sentences(
        system,
        [(pair.premise, pair.hypothesis) for pair in labelled.pairs],
        gold,
        labels,
        options,
        knowledge=source.knowledge(),
        vectors=vectors,
        pipeline=parser,
    )
    meta = shared_parser(parser).nlp.meta
    provenance = {
        "files": labelled.sources,
        "pairs": {label: gold.count(label) for label in labels},
        "skipped": labelled.skipped,
        "pipeline": f"{meta['lang']}_{meta['name']} {meta['version']}",
    }
    info = {"system": system, "labels": labels, "options": used.to_dict(), **kept}
    return Model(info | {"provenance": provenance}, source, recognizer)
