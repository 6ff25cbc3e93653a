"""The thesis's tables, with its published figures in brackets after ours."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from entailkit._io.tables.writing import visible
from entailkit.report.terminal import Table, print_table

Result = dict[str, Any]

_TITLES = {
    "nouns": "Table 3.1: noun entailment",
    "quantifiers": "Table 3.4: quantifier entailment",
    "transfer": "Table 4.5: transfer between kinds of entailment",
}
# The tables of the cubic kernel's counts, of the chosen C, and of every kernel's accuracy.
_NUMBERS = {"pair-out": ("3.2", "4.2", "4.4"), "quantifier-out": ("3.3", "4.1", "4.3")}


def _percent(value: float) -> str:
    return f"{100 * value:.1f}"


def _beside(item: Result, key: str, show: Callable[[Any], str] = _percent, after: str = "") -> str:
    theirs = (item["published"] or {}).get(key)
    return show(item[key]) + after + ("" if theirs is None else f" ({show(theirs)})")


def _interval(bounds: Sequence[float]) -> str:
    return "–".join(map(_percent, bounds))


def _overall(title: str, results: Sequence[Result]) -> Table:
    by_pairs = any("bootstrap_interval" in result for result in results)
    header = ["Method", "Regime", "n", "P", "R", "F", "Accuracy", "95% binomial"]
    rows = []
    for result in results:
        row = [result["method"], result["regime"], f"{result['n']:,}"]
        row += [_beside(result, key) for key in ("precision", "recall", "f1", "accuracy")]
        row.append(_interval(result["interval"]))
        rows.append(row + [_interval(result.get("bootstrap_interval", ()))] * by_pairs)
    return title, header + ["95% over pairs"] * by_pairs, rows


def _fold_names(result: Result) -> list[str]:
    signs = {
        f"{p['first']} / {p['second']}": (" ⊨ " if p["entails"] else " ⊭ ").join(
            (p["first"], p["second"])
        )
        for p in result["by_pair"]
    }
    return [signs.get(fold["name"], fold["name"]) for fold in result["folds"]]


def _counts(number: str, result: Result) -> Table:
    title = f"Table {number}: {result['regime']}, cubic kernel"
    sides = {item["quantifier"]: item for item in result["by_quantifier"]}
    rows = []
    for name, fold in zip(_fold_names(result), result["folds"], strict=True):
        split = [sides[name][side] for side in ("entailing", "not_entailing") if name in sides]
        correct = [f"{part['correct']} of {part['n']}" for part in split] or [str(fold["correct"])]
        rows.append([name, _beside(fold, "n", str), *correct, _beside(fold, "accuracy")])
    columns = ["Correct"] if result["regime"] == "pair-out" else ["⊨ correct", "⊭ correct"]
    return title, ["Held out", "Instances", *columns, "Accuracy"], rows


def _by_fold(
    title: str, results: Sequence[Result], cell: Callable[[Result], str], total: bool = False
) -> Iterator[Table]:
    if results:
        columns = [_fold_names(results[0]), *([cell(f) for f in r["folds"]] for r in results)]
        rows = [list(row) for row in zip(*columns, strict=True)]
        rows += [["Total", *map(cell, results)]] if total else []
        yield title, ["Held out", *(result["method"] for result in results)], rows


def _accuracy(item: Result) -> str:
    low, high = item["interval"]
    return _beside(item, "accuracy", after=f" ±{_percent((high - low) / 2)}")


def _choice(fold: Result) -> str:
    return _beside(fold, "C", "{:g}".format)


def experiment_tables(report: Result) -> Iterator[Table]:
    """Every run's overall scores first, and then the tables by pair and by quantifier."""
    results = report["results"]
    yield _overall(_TITLES[report["experiment"]], results)
    in_regime = {regime: [r for r in results if r["regime"] == regime] for regime in _NUMBERS}
    for regime, numbers in _NUMBERS.items():
        yield from (_counts(numbers[0], r) for r in in_regime[regime] if r["method"] == "cubic")
    for regime, numbers in reversed(_NUMBERS.items()):
        searched = [result for result in in_regime[regime] if result["search"]]
        yield from _by_fold(f"Table {numbers[1]}: C chosen in {regime}", searched, _choice)
    for regime, numbers in reversed(_NUMBERS.items()):
        title = f"Table {numbers[2]}: accuracy in {regime}"
        yield from _by_fold(title, in_regime[regime], _accuracy, total=True)


def _coverage(name: str, coverage: Result) -> str:
    return f"Coverage of the {name} set: {coverage['covered']:,} of {coverage['pairs']:,} pairs."


def experiment_notes(report: Result) -> Iterator[str]:
    if any(result["published"] for result in report["results"]):
        yield "In brackets: Gutierrez Vasques (2012), on 2.83 billion tokens."
    yield from (_coverage(name, coverage) for name, coverage in report["coverage"].items())
    for result in report["results"]:
        if any((capped := result["capped_fits"]).values()):
            yield (
                f"{result['method']}, {result['regime']}: {capped['inner']} inner and "
                f"{capped['final']} final fits stopped at the cap on iterations."
            )
    skipped: dict[str, list[str]] = {}
    for run in report["skipped"]:
        skipped.setdefault(run["reason"], []).append(f"{run['method']} ({run['regime']})")
    yield from (f"Skipped {', '.join(runs)}: {reason}" for reason, runs in skipped.items())


def print_experiment(report: Result) -> None:
    for title, header, rows in experiment_tables(report):
        print_table(header, rows, title)
    print(*map(visible, experiment_notes(report)), sep="\n")


def _feature(item: Result) -> str:
    return f"{item['side']} {item['dimension']}"


def _ends(item: Result) -> list[str]:
    return [" ".join(item[end]) for end in ("high", "low")]


def _figures(item: Result) -> list[str]:
    return [f"{item['influence']:.3g}", f"{item['weight'] or 0:+.3g}"]


def weight_tables(report: Result) -> Iterator[Table]:
    ends = [f"{end} {report['named_by']}" for end in ("Highest", "Lowest")]
    title = f"Dimensions of the {report['method']} SVM (C = {report['C']:g})"
    rows = [[_feature(item), *_figures(item), *_ends(item)] for item in report["dimensions"]]
    yield title, ["Dimension", "Influence", "Linear weight", *ends], rows
    rows = []
    for item in report["interactions"]:
        rows.append([_feature(item["first"]), *_figures(item), *_ends(item["first"])])
        rows.append([f"× {_feature(item['second'])}", "", "", *_ends(item["second"])])
    if rows:
        yield "Interactions", ["Product", "Influence", "Weight", *ends], rows


def print_weights(report: Result) -> None:
    for title, header, rows in weight_tables(report):
        print_table(header, rows, title)
    print(f"The recovered weights give the decision values to within {report['error']:.1e}.")
    if not report["converged"]:
        print("The SVM stopped at its cap on iterations.")
    print(_coverage(report["set"], report["coverage"]))
