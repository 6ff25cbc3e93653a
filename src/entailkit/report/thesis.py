"""The thesis's tables in a terminal, with its published figures in brackets after ours."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from entailkit.report.terminal import print_table
from entailkit.tables.writing import visible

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


def _print_overall(title: str, results: Sequence[Result]) -> None:
    by_pairs = any("bootstrap_interval" in result for result in results)
    header = ["Method", "Regime", "n", "P", "R", "F", "Accuracy", "95% binomial"]
    rows = []
    for result in results:
        row = [result["method"], result["regime"], f"{result['n']:,}"]
        row += [_beside(result, key) for key in ("precision", "recall", "f1", "accuracy")]
        row.append(_interval(result["interval"]))
        rows.append(row + [_interval(result.get("bootstrap_interval", ()))] * by_pairs)
    print_table(header + ["95% over pairs"] * by_pairs, rows, title)


def _fold_names(result: Result) -> list[str]:
    signs = {
        f"{p['first']} / {p['second']}": f"{p['first']} {'⊨' if p['entails'] else '⊭'} {p['second']}"
        for p in result["by_pair"]
    }
    return [signs.get(fold["name"], fold["name"]) for fold in result["folds"]]


def _print_counts(number: str, result: Result) -> None:
    title = f"Table {number}: {result['regime']}, cubic kernel"
    sides = {item["quantifier"]: item for item in result["by_quantifier"]}
    rows = []
    for name, fold in zip(_fold_names(result), result["folds"], strict=True):
        split = [sides[name][side] for side in ("entailing", "not_entailing") if name in sides]
        correct = [f"{part['correct']} of {part['n']}" for part in split] or [fold["correct"]]
        rows.append([name, _beside(fold, "n", str), *correct, _beside(fold, "accuracy")])
    columns = ["Correct"] if result["regime"] == "pair-out" else ["⊨ correct", "⊭ correct"]
    print_table(["Held out", "Instances", *columns, "Accuracy"], rows, title)


def _print_by_fold(
    title: str, results: Sequence[Result], cell: Callable[[Result], str], total: bool = False
) -> None:
    if results:
        columns = [_fold_names(results[0]), *([cell(f) for f in r["folds"]] for r in results)]
        rows = [list(row) for row in zip(*columns, strict=True)]
        rows += [["Total", *map(cell, results)]] if total else []
        print_table(["Held out", *(result["method"] for result in results)], rows, title)


def _accuracy(item: Result) -> str:
    low, high = item["interval"]
    return _beside(item, "accuracy", after=f" ±{_percent((high - low) / 2)}")


def _choice(fold: Result) -> str:
    return _beside(fold, "C", "{:g}".format)


def print_experiment(report: Result) -> None:
    results = report["results"]
    _print_overall(_TITLES[report["experiment"]], results)
    in_regime = {regime: [r for r in results if r["regime"] == regime] for regime in _NUMBERS}
    for regime, numbers in _NUMBERS.items():
        for result in in_regime[regime]:
            if result["method"] == "cubic":
                _print_counts(numbers[0], result)
    for regime, numbers in reversed(_NUMBERS.items()):
        searched = [result for result in in_regime[regime] if result["search"]]
        _print_by_fold(f"Table {numbers[1]}: C chosen in {regime}", searched, _choice)
    for regime, numbers in reversed(_NUMBERS.items()):
        title = f"Table {numbers[2]}: accuracy in {regime}"
        _print_by_fold(title, in_regime[regime], _accuracy, total=True)
    if any(result["published"] for result in results):
        print("In brackets: Gutierrez Vasques (2012), on 2.83 billion tokens.")
    for name, coverage in report["coverage"].items():
        _print_coverage(name, coverage)
    for result in results:
        if any((capped := result["capped_fits"]).values()):
            print(
                f"{result['method']}, {result['regime']}: {capped['inner']} inner and "
                f"{capped['final']} final fits stopped at the cap on iterations."
            )
    for run in report["skipped"]:
        print(visible(f"Skipped {run['method']}, {run['regime']}: {run['reason']}"))


def _print_coverage(name: str, coverage: Result) -> None:
    print(f"Coverage of the {name} set: {coverage['covered']:,} of {coverage['pairs']:,} pairs.")


def _feature(item: Result) -> str:
    return f"{item['side']} {item['dimension']}"


def _ends(item: Result) -> list[str]:
    return [" ".join(item[end]) for end in ("high", "low")]


def print_weights(report: Result) -> None:
    ends = [f"{end} {report['named_by']}" for end in ("Highest", "Lowest")]
    print_table(
        ["Dimension", "Influence", "Linear weight", *ends],
        (
            [_feature(item), f"{item['influence']:.3g}", f"{item['weight']:+.3g}", *_ends(item)]
            for item in report["dimensions"]
        ),
        f"Dimensions of the {report['method']} SVM (C = {report['C']:g})",
    )
    rows = []
    for item in report["interactions"]:
        figures = [f"{item['influence']:.3g}", f"{item['weight']:+.3g}"]
        rows.append([_feature(item["first"]), *figures, *_ends(item["first"])])
        rows.append([f"× {_feature(item['second'])}", "", "", *_ends(item["second"])])
    if rows:
        print_table(["Product", "Influence", "Weight", *ends], rows, "Interactions")
    print(f"The recovered weights give the decision values to within {report['error']:.1e}.")
    if not report["converged"]:
        print("The SVM stopped at its cap on iterations.")
    _print_coverage(report["set"], report["coverage"])
