"""Merging the blocks' frequencies, and choosing a space's rows and columns from them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from entailkit._runtime.progress import log
from entailkit.errors import InputError
from entailkit.space.building.blocks import open_block
from entailkit.space.lookup import NOUN_PREFERENCE, Lookup, typed_words
from entailkit.space.names import WORD_KINDS, lemma_of, split_phrase
from entailkit.space.settings import SpaceSettings


@dataclass
class Vocabulary:
    """`absent` has the entries of the user's lists that the corpus lacks."""

    rows: list[str]
    frequencies: np.ndarray
    columns: list[str]
    relations: list[str]
    forms: dict[str, str]
    absent: list[str]


def _most_frequent(words: Mapping[str, int], limits: Sequence[int], min_count: int) -> list[str]:
    frequent = [name for name, count in words.items() if count >= min_count]
    frequent.sort(key=lambda name: (-words[name], name))
    return [
        name
        for suffix, limit in zip(WORD_KINDS, limits, strict=True)
        for name in [name for name in frequent if name.endswith(suffix)][:limit]
    ]


def _resolve(entries: Iterable[str], words: Mapping[str, int]) -> dict[str, str | None]:
    """The row name that each entry of a list means, if the corpus has its words."""
    if not (entries := list(entries)):
        return {}
    lookup = Lookup(list(words), np.array(list(words.values())), {})

    def resolve(entry: str) -> str | None:
        typed = typed_words(entry)
        if len(typed) < 2 or "_".join(typed) in words:
            return lookup.find(entry)
        modifier = lookup.find(" ".join(typed[:-1]), "j")
        noun = lookup.find(typed[-1], "n")
        return f"{modifier}_{noun}" if modifier and noun else None

    return {entry: resolve(entry) for entry in entries}


def _survey(
    blocks: Sequence[Path], words: Sequence[str]
) -> tuple[csr_array, Counter[tuple[str, str]]]:
    """How often these words make each phrase (modifier × noun), and take each inflected form."""
    numbering = {name: number for number, name in enumerate(words)}
    shape = (len(words) or 1,) * 2
    phrases = csr_array(shape, dtype=np.int64)
    inflected: Counter[tuple[str, str]] = Counter()
    for path in blocks:
        with open_block(path) as block:
            numbers = block.numbers_in(numbering)
            pairs = numbers[block.array("phrase_words")]
            pairs = pairs[:, (pairs >= 0).all(axis=0)]
            phrases += csr_array((np.ones(pairs.shape[1], np.int64), tuple(pairs)), shape)
            known = numbers.tolist()
            for form, word, count in block.list("inflected"):
                if known[word] >= 0:
                    inflected[form, words[known[word]]] += count
    return phrases, inflected


def _irregular_forms(
    rows: Mapping[str, int], inflected: Mapping[tuple[str, str], int]
) -> dict[str, str]:
    """Each form's likeliest row in the corpus, where a lookup by rule would find another word."""
    uses = Counter({(lemma_of(n), n): count for n, count in rows.items() if n[-2:] in WORD_KINDS})
    for (form, name), count in inflected.items():
        if name in rows:
            uses[form, name] += count
            uses[lemma_of(name), name] -= count
    for key in uses:
        uses[key] *= NOUN_PREFERENCE if key[1].endswith("-n") else 1
    ranked = sorted(uses, key=lambda key: (uses[key], key))
    likeliest = {form: name for form, name in ranked if uses[form, name] > 0}
    by_rule = Lookup(list(rows), np.array(list(rows.values())), {})
    return {
        form: name
        for form, name in sorted(likeliest.items())
        if form != lemma_of(name) and lemma_of(by_rule.find(form) or "") != lemma_of(name)
    }


def _word_frequencies(blocks: Sequence[Path]) -> tuple[dict[str, int], list[str]]:
    words: dict[str, int] = {}
    relations: set[str] = set()
    for path in blocks:
        with open_block(path) as block:
            counts = block.array("frequencies").tolist()
            for name, count in zip(block.list("words"), counts, strict=True):
                if name and count:
                    words[name] = words.get(name, 0) + count
            relations.update(block.list("relation_names"))
    return words, sorted(relations)


def choose_vocabulary(blocks: Sequence[Path], settings: SpaceSettings) -> Vocabulary:
    words, relations = _word_frequencies(blocks)
    listed_rows = _resolve([*(settings.rows or ()), *settings.extra_rows], words)
    listed_columns = _resolve(settings.columns or (), words)
    if settings.columns is None:
        columns = _most_frequent(words, settings.column_limits, settings.min_count)
    else:
        columns = list(dict.fromkeys(n for n in listed_columns.values() if n and n in words))
    chosen: list[str] = []
    if settings.rows is None:
        chosen = _most_frequent(words, settings.row_limits, settings.min_count)
        chosen += [name for name in settings.quantifiers if name in words]

    # Phrases are tallied only over words that matter, so this table is bounded by the matrix.
    wanted = [name for name in listed_rows.values() if name]
    parts = (part for name in wanted for part in split_phrase(name) or (name,))
    surveyed = {name: n for n, name in enumerate(dict.fromkeys([*chosen, *parts]))}
    names = list(surveyed)
    phrases, inflected = _survey(blocks, names)

    rows = {name: words[name] for name in chosen}
    table = phrases.tocoo()
    frequent = (table.data >= settings.min_phrase_count) & (settings.rows is None)
    cells = (array[frequent].tolist() for array in (table.row, table.col, table.data))
    found = {f"{names[m]}_{names[n]}": count for m, n, count in zip(*cells, strict=True)}
    rows |= sorted(found.items(), key=lambda item: (-item[1], item[0]))
    for name in wanted:
        pair = split_phrase(name)
        if count := phrases[surveyed[pair[0]], surveyed[pair[1]]] if pair else words[name]:
            rows[name] = int(count)

    absent = [entry for entry, name in listed_rows.items() if name not in rows]
    absent += [entry for entry, name in listed_columns.items() if name not in words]
    if absent:
        examples = ", ".join(map(repr, absent[:5]))
        log.warning(
            "%d listed row(s) or column(s) are not in the corpus: %s", len(absent), examples
        )
    for what, result, listed in (
        ("row", rows, settings.rows),
        ("column", columns, settings.columns),
    ):
        if not result:
            raise InputError(
                f"no noun, adjective or verb occurs {settings.min_count} times, so the space "
                f"would have no {what}s. Give more English text, or lower --min-count."
                if listed is None
                else f"the corpus has none of the listed {what}s. List words such as dog-n."
            )
    frequencies = np.array(list(rows.values()), np.int64)
    forms = _irregular_forms(rows, inflected)
    return Vocabulary(list(rows), frequencies, columns, relations, forms, absent)
