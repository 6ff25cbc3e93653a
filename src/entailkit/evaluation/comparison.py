"""Whether two files of predictions really differ in accuracy (McNemar's test)."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from entailkit._io.files import SAVE_AS_UTF8, StrPath
from entailkit._io.tables import Columns, read_table
from entailkit._io.tables.columns import plain_name
from entailkit._io.tables.writing import visible
from entailkit.datasets.labels import LabelNames, has_agreement, meanings
from entailkit.datasets.pairs import ENTAILMENT, LABELS, NOT_ENTAILMENT
from entailkit.datasets.reader import HEADERS
from entailkit.errors import InputError, excerpt
from entailkit.evaluation.metrics import mcnemar
from entailkit.evaluation.scoring import Accuracy, check_three_way, is_two_way, two_way_label

_STANDARD = {*LABELS, NOT_ENTAILMENT}
_HEADERS = {role: headers.split() for role, headers in HEADERS.items()}
# A header of one letter may be the probability of a label such as T.
_TEXTS = {role: [h for h in _HEADERS[role] if len(h) > 1] for role in ("premise", "hypothesis")}
# In predictions these hold the answer and its probability.
_NOT_GOLD = ("label", "labels", "entailment")

Rows = dict[tuple[str, int], dict[str, str]]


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


def _rows(file: StrPath, columns: Columns) -> Rows:
    """Each row's values, by its id and by how many rows had that id before it."""
    rows: Rows = {}
    repeats: dict[str, int] = {}
    for number, row in enumerate(read_table(file, columns, fix=SAVE_AS_UTF8).checked_rows(), 1):
        # A spreadsheet-safe file puts an apostrophe before a value such as "-".
        values = {role: value.removeprefix("'") for role, value in row.values.items()}
        name = values.get("id") or str(number)
        repeats[name] = repeats.get(name, -1) + 1
        rows[name, repeats[name]] = values
    return rows


def _check_same_pairs(left: Rows, right: Rows, files: str) -> None:
    fix = "Compare predictions for the same pairs, in the same order unless they have ids."
    if odd := sorted(left.keys() ^ right.keys()):
        raise InputError(f"the id {excerpt(odd[0][0])} is in only one of {files}. {fix}")
    for key, row in left.items():
        for role in _TEXTS:
            texts = {plain_name(visible(side.get(role, ""))) for side in (row, right[key])}
            if len(texts - {""}) > 1:
                raise InputError(f"the id {excerpt(key[0])} has another {role} in {files}. {fix}")


def _by_meaning(
    sides: Sequence[Sequence[str]], files: Sequence[StrPath], labels: LabelNames | None
) -> list[list[str]]:
    """The gold labels and both sides' predictions, in one vocabulary."""
    gold = meanings(sides[0], labels)
    tables = [meanings(side, labels) | gold for side in sides]
    found = [[table[name] for name in side] for table, side in zip(tables, sides, strict=True)]
    standard = [set(side) <= _STANDARD for side in found]
    for side, file, same in zip(found[1:], files, standard[1:], strict=True):
        used, true = (set(map(plain_name, set(names))) for names in (side, found[0]))
        if not (used <= true or (same == standard[0] and (same or used & true))):
            odd = min(set(side if standard[0] else found[0]) - _STANDARD)
            raise InputError(
                f"the gold labels and the predictions in {file} use different names. Say what "
                f"each means with --labels, as in {excerpt(f'{odd}=LABEL')}, where LABEL is one "
                f"of: {', '.join(LABELS)}."
            )
    return found


def compare(
    first: StrPath,
    second: StrPath,
    *,
    gold: StrPath | None = None,
    labels: LabelNames | None = None,
    label_column: str | None = None,
    two_way: bool | None = None,
) -> Comparison:
    """Compare two outputs of `predict` on the same pairs, matched by id.

    The gold labels come from the file `gold`, else from the column that `predict` kept. `labels`
    renames them, and any predictions that use the same names. `label_column` names their column.
    """
    headers = [label_column] if label_column else _HEADERS["label"]
    kept = [name for name in headers if plain_name(name) not in _NOT_GOLD] or ["gold_label"]
    names = {"id": ["id"], "label": ["label", "predicted", "prediction"], "gold": kept}
    columns = Columns(names | _TEXTS, ["label"], hint="Give a file that `entailkit predict` wrote.")
    left, right = _rows(first, columns), _rows(second, columns)
    _check_same_pairs(left, right, f"{first} and {second}")
    truth = {key: right[key] | row for key, row in left.items()}
    if gold is not None:
        names = {"gold": headers, "id": _HEADERS["id"], **_TEXTS}
        truth = _rows(gold, Columns(names, ["gold"], hint="Name it with --label-column."))
        _check_same_pairs(left, truth, f"{first} and {gold}")
    triples = [
        (truth[key].get("gold", ""), left[key]["label"], right[key]["label"]) for key in left
    ]
    usable = [row for row in triples if all(row) and has_agreement(row[0], labels)]
    if not usable:
        raise InputError(
            "no pair has a gold label and two predictions. Name the labelled file with --gold, "
            "or its column with --label-column.",
            gold or first,
        )
    truths, firsts, seconds = _by_meaning(list(zip(*usable, strict=True)), [first, second], labels)
    if two_way is None:
        two_way = is_two_way(truths) or NOT_ENTAILMENT in {*firsts, *seconds}
    elif two_way and ENTAILMENT not in {*truths, *firsts, *seconds}:
        raise InputError("--two-way needs a label that means entailment. Name it with --labels.")
    elif not two_way:
        check_three_way(truths, firsts, seconds)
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
