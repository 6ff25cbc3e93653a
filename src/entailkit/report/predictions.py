"""Predictions as rows of a table, beside the columns that they came with."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from entailkit._io.files import StrPath
from entailkit._io.tables import TableFormat, table_writer
from entailkit._io.tables.writing import chosen_format
from entailkit._runtime.progress import log
from entailkit.datasets.reader import PairFile
from entailkit.recognizers.streaming import Prediction

_DIGITS = 6
_FIXED = ("id", "label", "probabilities", "basis", "error")


def _kept_names(source: PairFile, taken: Sequence[str]) -> dict[str, str]:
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


def write_predictions(
    predictions: Iterable[Prediction],
    source: PairFile,
    labels: Sequence[str],
    output: StrPath | None,
    format: TableFormat | None,
    keep_columns: bool,
) -> tuple[int, int, str | None]:
    """Write a row for each prediction. Returns the rows, the errors, and the first error."""
    nested = chosen_format(output, format) == "jsonl"
    columns = [f"p_{label}" if label.casefold() in _FIXED else label for label in labels]
    ours = ["id", "label", *(["probabilities"] if nested else columns), "basis", "error"]
    kept = _kept_names(source, ours) if keep_columns else {}
    rows, errors, unknown, first_error = 0, 0, 0, None
    with table_writer(output, [*ours, *kept.values()], format) as write:
        for prediction in predictions:
            pair, verdict = prediction.pair, prediction.verdict
            row: dict[str, Any] = dict.fromkeys(ours) | {"id": pair.id, "error": prediction.error}
            if verdict is None:
                errors, first_error = errors + 1, first_error or prediction.error
            else:
                unknown += bool(verdict.unknown)
                odds = [round(verdict.probabilities[label], _DIGITS) for label in labels]
                row |= {"label": verdict.label, "basis": verdict.basis}
                named = dict(zip(labels if nested else columns, odds, strict=True))
                row |= {"probabilities": named} if nested else named
            if keep_columns:
                row |= {
                    kept.get(name, name): cell
                    for name, cell in pair.cells.items()
                    if name in kept or name not in source.header
                }
            write(row)
            rows += 1
    if unknown:
        log.warning(
            "%s of %s pairs have a word or phrase that nothing knew, so their labels are guesses. "
            "`entailkit check` names it.",
            f"{unknown:,}",
            f"{rows:,}",
        )
    return rows, errors, first_error
