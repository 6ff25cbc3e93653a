"""One reader for every file of pairs."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from entailkit._io.files import LINE_TOO_LONG, StrPath
from entailkit._io.tables import Columns, Row, cell_list, read_table
from entailkit._io.tables.columns import plain_name
from entailkit._io.tables.records import cell_text
from entailkit._runtime.progress import log
from entailkit.datasets.labels import LabelNames, has_agreement, resolve_labels, standard_label
from entailkit.datasets.pairs import Pair
from entailkit.errors import InputError, LimitError, excerpt
from entailkit.syntax.parser import source_of

HEADERS = {
    "premise": "premise sentence1 sentence_a evidence text1 text_a sent1 s1 word1 phrase1 "
    "antecedent hyponym premises context passage text t p",
    "hypothesis": "hypothesis sentence2 sentence_b claim text2 text_b sent2 s2 word2 phrase2 "
    "consequent hypernym hypotheses conclusion statement h",
    "label": "gold_label gold entailment_judgment entailment_label label labels entailment "
    "judgment judgement class relation verdict value",
    "id": "id pair_id uid idx index",
}
_TREE_HEADERS = {"premise": "sentence1_parse", "hypothesis": "sentence2_parse"}
_SPREADSHEET_ERRORS = {"#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#SPILL!"}
_IDS_BY_KEY = re.compile(r'\{(\}|"\d+": \[)')  # As in SciFact.
_HINT = "Name yours with --premise-column, --hypothesis-column and --label-column."


def _as_text(cell: str, column: str) -> str | None:
    """The cell, with a list of texts put one on each line. None if it only points to texts."""
    if (items := cell_list(cell)) is None:
        return None if plain_name(column) == "evidence" and _IDS_BY_KEY.match(cell) else cell
    if all(isinstance(item, str) for item in items):
        return "\n".join(map(cell_text, items))
    return cell if any(isinstance(item, dict) for item in items) else None


class PairFile:
    """The pairs of one file, streamed once, in order. `header` lists its columns."""

    def __init__(
        self,
        file: StrPath | Any,
        columns: Mapping[str, str] | None,
        encoding: str | None,
        trees: bool,
        labelled: bool,
    ) -> None:
        names = {role: headers.split() for role, headers in HEADERS.items()}
        chosen = (_TREE_HEADERS if trees else {}) | dict(columns or {})
        if strange := sorted(chosen.keys() - names.keys()):
            raise InputError(f"no column plays the role {strange[0]!r}. Use {', '.join(names)}.")
        # A column named by the user is claimed before any that is found by synonym.
        names = {role: [name] for role, name in chosen.items()} | {
            role: headers for role, headers in names.items() if role not in chosen
        }
        required = dict.fromkeys(["premise", "hypothesis", *["label"] * labelled, *chosen])
        self._table = read_table(file, Columns(names, list(required), hint=_HINT), encoding)
        self.source, self.header, self.roles = (
            self._table.source,
            self._table.header,
            self._table.roles,
        )

    def __iter__(self) -> Iterator[Pair]:
        for _, pair in self.with_lines():
            unlabelled = not pair.label or not has_agreement(pair.label)
            yield replace(pair, label=None if unlabelled else standard_label(pair.label or ""))

    def with_lines(self) -> Iterator[tuple[int, Pair]]:
        """Each pair with its line, and its label as it was written."""
        for number, row in enumerate(self._table.rows, 1):
            yield row.line, self._pair(number, row)

    def _pair(self, number: int, row: Row) -> Pair:
        values, problem = row.values, row.problem
        for role in ("premise", "hypothesis"):
            if (text := _as_text(values[role], self.roles[role])) is not None:
                values[role] = text
            else:
                problem = problem or (
                    f"the column {excerpt(self.roles[role])} holds ids, not text: "
                    f"{excerpt(values[role], 40)}. FEVER's own files only point to their "
                    f"evidence. Put the sentences there, or name their column with --{role}-column."
                )
                if number == 1 and plain_name(self.roles[role]) == "evidence":
                    raise InputError(problem, self.source, row.line)
            if values[role] in _SPREADSHEET_ERRORS:
                problem = problem or f"the {role} is the error {values[role]}. Mend its formula."
            try:
                source_of(values[role], role)
            except InputError as error:
                problem = problem or error.reason
        return Pair(
            values["premise"],
            values["hypothesis"],
            values.get("label"),
            values.get("id") or str(number),
            row.cells,
            problem and str(InputError(problem, self.source, row.line)),
        )


def read_pairs(
    file: StrPath | Any,
    *,
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
    trees: bool = False,
) -> PairFile:
    """Stream the pairs of a file or data frame. A row that cannot be used has a `problem`.

    `columns` names the premise, hypothesis, label or id column where the usual names fail.
    `trees` reads the Penn trees of SNLI and MultiNLI in place of their sentences.
    """
    return PairFile(file, columns, encoding, trees, labelled=False)


@dataclass(frozen=True)
class LabelledPairs:
    """The pairs with a gold label, and the rows left out, counted by reason."""

    pairs: list[Pair]
    skipped: dict[str, int]
    sources: dict[str, int]


def read_labelled(
    *files: StrPath | Any,
    labels: LabelNames | None = None,
    known: Collection[str] | None = None,
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
    trees: bool = False,
) -> LabelledPairs:
    """Read files to train or score on, stopping at the first bad row.

    `labels` names numeric labels or renames others. `known` are the labels that the set must use.
    """
    sets: list[list[Pair]] = []
    skipped: Counter[str] = Counter()
    sources: Counter[str] = Counter()
    first_seen: dict[str, tuple[str, int]] = {}
    for file in files:
        opened = PairFile(file, columns, encoding, trees, labelled=True)
        pairs: list[Pair] = []
        for line, pair in opened.with_lines():
            if pair.problem:
                too_long = pair.problem.endswith(LINE_TOO_LONG)
                raise (LimitError if too_long else InputError)(pair.problem)
            if not pair.label:
                skipped["no label"] += 1
            elif not has_agreement(pair.label, labels):
                skipped["no agreement"] += 1
            else:
                first_seen.setdefault(pair.label, (opened.source, line))
                pairs.append(pair)
        if not pairs:
            column = excerpt(opened.roles["label"])
            raise InputError(f"no row has a label in the column {column}. Fill it.", opened.source)
        sources[Path(opened.source).name] += len(pairs)
        sets.append(pairs)
    resolved: list[Pair] = []
    for pairs in sets:
        meaning = resolve_labels(first_seen, labels, known, {pair.label or "" for pair in pairs})
        resolved += [replace(pair, label=meaning[pair.label or ""]) for pair in pairs]
    for reason, count in skipped.items():
        log.warning(
            "Left out %s %s with %s.", f"{count:,}", "row" if count == 1 else "rows", reason
        )
    return LabelledPairs(resolved, dict(skipped), dict(sources))


def as_pairs(data: StrPath | Iterable[Pair | tuple[str, ...]] | Any) -> Iterator[Pair]:
    """Pairs from a file, a data frame, Pairs, or (premise, hypothesis[, label]) tuples."""
    if isinstance(data, str | os.PathLike) or hasattr(data, "to_dict"):
        yield from read_pairs(data)
        return
    for number, item in enumerate(data, 1):
        if not isinstance(item, Pair):
            if isinstance(item, str) or len(item) not in (2, 3):
                raise InputError(
                    f"item {number} is not (premise, hypothesis) with or without a label."
                )
            premise, hypothesis, *label = map(cell_text, item)
            item = Pair(premise, hypothesis, label[0] if label else None)
        yield item if item.id else replace(item, id=str(number))


def as_labelled(
    data: StrPath | LabelledPairs | Iterable[Pair | tuple[str, ...]] | Any,
    known: Collection[str] | None = None,
) -> LabelledPairs:
    """Like `as_pairs`, for pairs that need their labels."""
    if isinstance(data, LabelledPairs):
        return data
    if isinstance(data, str | os.PathLike) or hasattr(data, "to_dict"):
        return read_labelled(data, known=known)
    pairs = list(as_pairs(data))
    for pair in pairs:
        if pair.problem or not pair.label:
            raise InputError(pair.problem or f"pair {pair.id} has no label. Give it one.")
    if not pairs:
        raise InputError("there are no pairs. Give some, with their labels.")
    meaning = resolve_labels({p.label or "": (f"pair {p.id}", None) for p in pairs}, None, known)
    return LabelledPairs([replace(p, label=meaning[p.label or ""]) for p in pairs], {}, {})
