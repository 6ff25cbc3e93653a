"""Q1 N ⊨ Q2 N: a table of quantifier pairs, over nouns (Gutierrez Vasques 2012, 3.2)."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from entailkit._io.files import StrPath
from entailkit._io.tables import Columns, read_table
from entailkit._runtime.progress import log
from entailkit.datasets.labels import standard_label
from entailkit.datasets.pairs import ENTAILMENT, LABELS, NOT_ENTAILMENT, Pair
from entailkit.errors import InputError, excerpt
from entailkit.space import Space, split_phrase
from entailkit.space.names import lemma_of, quantifier_name

_ENTAILING = (
    "all some, all several, each some, all many, much some, every many, many some, all most, "
    "several some, both some, many several, most many, both either"
)
_NOT_ENTAILING = (
    "some every, several all, several every, some all, many every, some each, few all, many all, "
    "both most, several few, both many, many most, either both, many no, some many, few many, "
    "both several"
)
# Table 3.2 of the thesis, in its order.
QUANTIFIER_PAIRS = tuple(
    Pair(first, second, label)
    for listed, label in ((_ENTAILING, ENTAILMENT), (_NOT_ENTAILING, NOT_ENTAILMENT))
    for first, second in map(str.split, listed.split(", "))
)


_COLUMNS = Columns(
    {
        "premise": ("premise", "quantifier1", "q1", "first", "antecedent", "word1"),
        "hypothesis": ("hypothesis", "quantifier2", "q2", "second", "consequent", "word2"),
        "label": ("label", "entails", "entailment", "relation", "gold"),
    },
    required=("premise", "hypothesis", "label"),
    positional=True,
    hint="`entailkit dataset table` writes an example.",
)


def read_quantifier_table(path: StrPath, *, encoding: str | None = None) -> list[Pair]:
    """Rows of two quantifiers and a label, with or without a header."""
    table, pairs = read_table(path, _COLUMNS, encoding), []
    for row in table.checked_rows():
        first, second, written = (row.values[role] for role in _COLUMNS.required)
        label = standard_label(written)
        if not first or not second or label not in (*LABELS, NOT_ENTAILMENT):
            raise InputError(
                f"{excerpt(f'{first}, {second}, {written}')} is not two quantifiers and a label. "
                "Write a row such as: a few, some, entailment (or not_entailment).",
                *(table.source, row.line),
            )
        pairs.append(Pair(first, second, ENTAILMENT if label == ENTAILMENT else NOT_ENTAILMENT))
    if not pairs:
        raise InputError("the table has no pairs. Add some.", table.source)
    return pairs


def _checked_table(table: Sequence[Pair]) -> dict[tuple[str, str], str]:
    labels: dict[tuple[str, str], str] = {}
    for pair in table:
        key = quantifier_name(pair.premise), quantifier_name(pair.hypothesis)
        shown = f"the quantifier pair {excerpt(pair.premise)}, {excerpt(pair.hypothesis)}"
        if pair.problem or pair.label is None:
            raise InputError(f"{shown} cannot be used: {pair.problem or 'it has no label.'}")
        if labels.setdefault(key, pair.label) != pair.label:
            raise InputError(f"{shown} is listed with two labels. Keep one.")
    return labels


def _nouns_by_quantifier(space: Space, min_count: int) -> dict[str, set[str]]:
    nouns: dict[str, set[str]] = {quantifier: set() for quantifier in space.quantifiers}
    for row in space.rows:
        parts = split_phrase(row)
        if parts and parts[0] in nouns and (not min_count or space.frequency(row) >= min_count):
            nouns[parts[0]].add(lemma_of(parts[1]))
    return nouns


def build_quantifier_pairs(
    space: Space,
    *,
    table: Sequence[Pair] = QUANTIFIER_PAIRS,
    balanced: bool = False,
    per_pair: int | None = None,
    min_count: int = 0,
    seed: int = 0,
) -> list[Pair]:
    """Each pair of the table with every noun that has both phrases, seen `min_count` times.

    `per_pair` keeps a random sample of each pair's nouns. `balanced` gives all pairs the same
    number of instances: that of the rarest, or else `per_pair`, repeating nouns where it must.
    """
    labels, nouns = _checked_table(table), _nouns_by_quantifier(space, min_count)
    listed = {quantifier for key in labels for quantifier in key}
    if absent := sorted(listed - nouns.keys()):
        log.warning("Not in the space: %s. Build it with these quantifiers.", ", ".join(absent))
    if table is QUANTIFIER_PAIRS and (unused := sorted(nouns.keys() - listed)):
        log.warning("No pair has %s. Give a table with --pairs.", ", ".join(map(excerpt, unused)))
    shared = {(a, b): sorted(nouns.get(a, set()) & nouns.get(b, set())) for a, b in labels}
    empty = [" / ".join(key) for key, found in shared.items() if not found]
    if len(empty) == len(shared):
        raise InputError(
            "the space has no noun with both quantifiers of any pair. "
            "Build it from more text, with these quantifiers and a lower phrase threshold."
        )
    if empty:
        log.warning("%d pairs have no noun in the space: %s", len(empty), ", ".join(empty))
    if balanced and per_pair is None:
        per_pair = min(len(found) for found in shared.values() if found)
    random, pairs = Random(seed), []
    for key, found in shared.items():
        if found and per_pair is not None:
            repeats = -(-per_pair // len(found)) if balanced else 1
            found = sorted((random.sample(found, len(found)) * repeats)[:per_pair])
        first, second = (quantifier.replace("_", " ") for quantifier in key)
        pairs += [Pair(f"{first} {noun}", f"{second} {noun}", labels[key]) for noun in found]
    return pairs
