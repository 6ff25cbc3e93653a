"""Predictions as rows of a table, beside the columns that they came with."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from entailkit._io.files import StrPath
from entailkit._io.tables import TableFormat, table_writer
from entailkit._io.tables.writing import chosen_format
from entailkit._runtime.progress import log
from entailkit.datasets.answers import AnswerFile
from entailkit.datasets.reader import PairFile
from entailkit.recognizers.streaming import Prediction

_DIGITS = 6
_FIXED = ("id", "label", "probabilities", "basis", "error")


@dataclass
class Tally:
    rows: int = 0
    errors: int = 0
    first_error: str | None = None
    labels: Counter[str] = field(default_factory=Counter)


def _extra_names(extras: Iterable[str], taken: Iterable[str]) -> dict[str, str]:
    """The columns of the verdict's other fields, which give way to a column of the same name."""
    used, names = {name.casefold() for name in taken}, {}
    for extra in extras:
        names[extra] = extra
        while names[extra] in used:
            names[extra] = f"verdict_{names[extra]}"
    return names


def kept_names(source: PairFile | AnswerFile, taken: Sequence[str]) -> dict[str, str]:
    """The input's columns, renamed where one of ours has their name."""
    used = {name.casefold() for name in taken}
    names = {}
    for name in source.header:
        if name.casefold() == "id" and name == source.roles.get("id"):
            continue
        new = name
        while new.casefold() in used:
            new = (
                "gold_label" if new == source.roles.get("label") != "gold_label" else f"input_{new}"
            )
        used.add(new.casefold())
        names[name] = new
    return names


def _cell(value: object, nested: bool) -> object:
    if isinstance(value, tuple):
        return list(value) if nested else "; ".join(value)
    return str(value).lower() if isinstance(value, bool) and not nested else value


def write_predictions(
    predictions: Iterable[Prediction],
    source: PairFile,
    labels: Sequence[str],
    output: StrPath | None,
    format: TableFormat | None,
    keep_columns: bool,
    *,
    explained: bool = False,
    cautious: bool = False,
) -> Tally:
    """Write a row for each prediction, with its reason and its doubt if those were asked for."""
    nested = chosen_format(output, format) == "jsonl"
    columns = [f"p_{label}" if label.casefold() in _FIXED else label for label in labels]
    ours = ["id", "label", *(["probabilities"] if nested else columns), "basis", "error"]
    kept = kept_names(source, ours) if keep_columns else {}
    detailed = nested or explained
    wanted = {"uncertain": nested or cautious, "kind": detailed, "warnings": detailed}
    wanted["reason"] = explained
    extras = _extra_names(filter(wanted.get, wanted), [*ours, *kept.values()])
    ours += extras.values()
    tally, unknown = Tally(), 0
    with table_writer(output, [*ours, *kept.values()], format) as write:
        for prediction in predictions:
            pair, verdict = prediction.pair, prediction.verdict
            row: dict[str, Any] = dict.fromkeys(ours) | {"id": pair.id, "error": prediction.error}
            if verdict is None:
                tally.errors += 1
                tally.first_error = tally.first_error or prediction.error
            else:
                unknown += bool(verdict.unknown)
                odds = [round(verdict.probabilities[label], _DIGITS) for label in labels]
                row |= {"label": verdict.label, "basis": verdict.basis}
                named = dict(zip(labels if nested else columns, odds, strict=True))
                row |= {"probabilities": named} if nested else named
                row |= {name: _cell(getattr(verdict, key), nested) for key, name in extras.items()}
                tally.labels[verdict.label] += 1
            if keep_columns:
                row |= {
                    kept.get(name, name): cell
                    for name, cell in pair.cells.items()
                    if name in kept or name not in source.header
                }
            write(row)
            tally.rows += 1
    if unknown:
        log.warning(
            "%s of %s pairs have a word or phrase that nothing knew, so their labels are guesses. "
            "`entailkit check` names it.",
            f"{unknown:,}",
            f"{tally.rows:,}",
        )
    return tally
