"""Whether two files of predictions really differ in accuracy (McNemar's test)."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from typing import Any

from entailkit.datasets.labels import NO_AGREEMENT, LabelNames, meaning_of, rename, renaming
from entailkit.datasets.pairs import LABELS, NOT_ENTAILMENT
from entailkit.datasets.reader import HEADERS
from entailkit.errors import InputError, excerpt
from entailkit.evaluation.metrics import mcnemar
from entailkit.evaluation.scoring import Accuracy, is_two_way, two_way_label
from entailkit.files import StrPath
from entailkit.tables import Columns, read_table
from entailkit.tables.columns import plain_name

_STANDARD = {*LABELS, NOT_ENTAILMENT}
_GOLD_HEADERS = [name for name in HEADERS["label"].split() if name not in ("label", "labels")]
_PREDICTIONS = {"id": ["id"], "label": ["label", "predicted", "prediction"], "gold": _GOLD_HEADERS}


@dataclass(frozen=True)
class Comparison:
    """`only_first` and `only_second` count the pairs that just one of the two got right."""

    n: int
    first: Accuracy
    second: Accuracy
    only_first: int
    only_second: int
    p_value: float
    two_way: bool
    skipped: int

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def _rows(file: StrPath, columns: Columns) -> dict[tuple[str, int], tuple[int, dict[str, str]]]:
    """Each row with its line, by its id and by how many rows had that id before it."""
    rows: dict[tuple[str, int], tuple[int, dict[str, str]]] = {}
    repeats: dict[str, int] = {}
    for number, row in enumerate(read_table(file, columns).checked_rows(), 1):
        # A spreadsheet-safe file puts an apostrophe before an id such as "-a".
        name = row.values.get("id", "").removeprefix("'") or str(number)
        repeats[name] = repeats.get(name, -1) + 1
        rows[name, repeats[name]] = row.line, row.values
    return rows


def compare(
    first: StrPath,
    second: StrPath,
    *,
    gold: StrPath | None = None,
    labels: LabelNames | None = None,
    two_way: bool | None = None,
) -> Comparison:
    """Compare two outputs of `predict` on the same pairs, matched by id.

    The gold labels come from the file `gold`, else from the column that `predict` kept. `labels`
    renames them, and any predictions that use the same names.
    """
    columns = Columns(_PREDICTIONS, ["label"], hint="Give a file that `entailkit predict` wrote.")
    left, right = _rows(first, columns), _rows(second, columns)
    truth, truth_file = left, first
    if gold is not None:
        names = {"gold": HEADERS["label"].split(), "id": HEADERS["id"].split()}
        truth, truth_file = _rows(gold, Columns(names, ["gold"])), gold
    for rows, file in ((right, second), (truth, truth_file)):
        if odd := sorted(left.keys() ^ rows.keys()):
            raise InputError(
                f"the id {excerpt(odd[0][0])} is in only one of {first} and {file}. Compare "
                "predictions for the same pairs."
            )
    triples = [
        (truth[key][1].get("gold", ""), left[key][1]["label"], right[key][1]["label"])
        for key in left
    ]
    usable = [row for row in triples if all(row) and row[0] not in NO_AGREEMENT]
    if not usable:
        raise InputError(
            "no pair has a gold label. Name the labelled file with --gold.", truth_file
        )
    renamed = renaming(labels)
    meaning = {name: meaning_of(rename(name, renamed)) for row in usable for name in row}
    truths, firsts, seconds = (
        [meaning[name] for name in side] for side in zip(*usable, strict=True)
    )
    standard = [set(side) <= _STANDARD for side in (truths, firsts, seconds)]
    if len(set(standard)) > 1:
        raise InputError(
            f"the gold labels, such as {excerpt(usable[0][0])}, are not the predictions' labels. Say "
            "what they mean with --labels, as in --labels agree=entailment,other=neutral.",
            truth_file,
        )
    if two_way is None:
        two_way = is_two_way(truths) or NOT_ENTAILMENT in {*firsts, *seconds}
    view = two_way_label if two_way else plain_name
    hits = [
        [view(a) == view(b) for a, b in zip(truths, side, strict=True)]
        for side in (firsts, seconds)
    ]
    only_first, only_second = sum(map(bool.__gt__, *hits)), sum(map(bool.__lt__, *hits))
    return Comparison(
        len(usable),
        Accuracy.of(hits[0]),
        Accuracy.of(hits[1]),
        only_first,
        only_second,
        mcnemar(only_first, only_second),
        two_way,
        len(triples) - len(usable),
    )
