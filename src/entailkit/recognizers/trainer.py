"""Training a model of any system from labelled pairs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from entailkit._io.files import StrPath
from entailkit._runtime.progress import log
from entailkit.datasets.pairs import ENTAILMENT, LABELS, NEUTRAL, NOT_ENTAILMENT, Pair
from entailkit.datasets.reader import LabelledPairs, as_labelled
from entailkit.errors import InputError
from entailkit.recognizers.lexical import find_level
from entailkit.recognizers.model import Model, load_model
from entailkit.recognizers.registry import SYSTEMS
from entailkit.recognizers.sentences.base import Examples
from entailkit.recognizers.sentences.options import DEFAULT_ENCODER, TrainingOptions
from entailkit.recognizers.settings import Settings, absolute, as_facts, encoder_name
from entailkit.syntax.parser import source_of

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
    a, b = source_of(pair.premise, "premise"), source_of(pair.hypothesis, "hypothesis")
    return isinstance(a, str) and isinstance(b, str) and find_level(a, b) != "sentence"


def train(
    data: StrPath | LabelledPairs | Iterable[Pair | tuple[str, str, str]] | Any,
    system: str = "default",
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
    if (row := SYSTEMS.get(system)) is None:
        raise InputError(f"there is no system {system!r}. Use {', '.join(SYSTEMS)}.")
    if facts is not None and not row.proves:
        raise InputError(f"the {system} system does not reason with facts. Use the default.")
    if space is not None and not (row.proves or row.reads_space):
        raise InputError(f"the {system} system uses no space. Drop --space, or use dst.")
    options = options or TrainingOptions()
    named = row.encoder and options.encoder != DEFAULT_ENCODER
    encoder = encoder_name(options.encoder) if named else row.encoder
    settings = Settings("", as_facts(facts), parser, absolute(space), encoder)
    if not row.learns:
        log.info("The prover needs no training, so the pairs are not used.")
        prover = load_model(system, facts=settings.facts, parser=parser, space=space)
        prover.info = {"system": system, "labels": LABELS, **settings.kept()}
        return prover
    labelled = as_labelled(data)
    labels, gold = _class_labels(labelled.pairs)
    if 2 * sum(map(_is_lexical, labelled.pairs)) > len(gold) and row.for_words:
        log.info("These are words and phrases, so they are learned from their vectors.")
        row = SYSTEMS[row.for_words]
    examples = Examples([(p.premise, p.hypothesis) for p in labelled.pairs], gold, labels)
    recognizer, learned = row.recognizer().fit(row, settings, examples, options)
    provenance = {
        "files": labelled.sources,
        "pairs": {label: gold.count(label) for label in labels},
        "skipped": labelled.skipped,
        **learned.get("provenance", {}),
    }
    info = {"system": row.name, "labels": labels, **settings.kept(), **learned}
    return Model(info | {"system": row.name, "provenance": provenance}, settings, recognizer)
