"""Verdicts, evaluations and comparisons for a terminal."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from entailkit._io.tables.writing import visible
from entailkit.recognizers.verdict import Explanation, Verdict, Word, worded
from entailkit.report.terminal import Table, print_table

if TYPE_CHECKING:
    from entailkit.evaluation.comparison import Comparison
    from entailkit.evaluation.scoring import Accuracy, Evaluation

_SIGNIFICANCE = 0.05


def percent(accuracy: Accuracy) -> str:
    low, high = accuracy.interval
    return f"{accuracy.accuracy:.1%} (95% interval {low:.1%} to {high:.1%})"


def _marked(words: Iterable[Word]) -> str:
    return " ".join(word.text + word.mark for word in words if word.text)


def _print_explanation(why: Explanation, proved: bool) -> None:
    print()
    if why.premise:
        print(visible(f"Premise     {_marked(why.premise)}\nHypothesis  {_marked(why.hypothesis)}"))
        print("(↑ a broader word may stand here, ↓ a narrower one, = neither)\n")
    if why.links:
        rows = [
            (
                why.premise[link.premise].text,
                worded(link.relation),
                why.hypothesis[link.hypothesis].text,
            )
            for link in why.links
        ]
        print_table(["premise", "link", "hypothesis"], rows, "Aligned words")
    for title, header, cells in why.tables(proved):
        print_table(header, cells, title)


def print_verdict(verdict: Verdict, explain: bool = False) -> None:
    print(visible(verdict.label))
    doubt = ", uncertain" * verdict.uncertain
    origin = f"{verdict.level} level, {verdict.basis} from {verdict.source}"
    print(f"  probability {verdict.probabilities[verdict.label]:.2f}{doubt}; {origin}")
    for warning in verdict.warnings:
        print(f"  warning: {warning}")
    if verdict.unknown:
        print(visible(f"  unknown: {', '.join(verdict.unknown)}"))
    if explain and verdict.explanation:
        _print_explanation(verdict.explanation, verdict.basis == "proof")


def evaluation_summary(result: Evaluation) -> list[str]:
    lines = [
        f"Accuracy {percent(result)} on {result.n:,} pairs{', two-way' * result.two_way}",
        f"Expected calibration error {result.calibration_error:.3f}",
        *(f"Left out: {count:,} with {reason}" for reason, count in result.skipped.items()),
    ]
    if (least := result.caution.min_confidence) is not None:
        kept = result.coverage_at(least)
        right = "" if kept.accuracy is None else f", and {kept.accuracy:.1%} of those are right"
        lines.append(f"Confidence of at least {least:g}: {kept.coverage:.1%} of the pairs{right}")
    unknown = result.unknown_words
    return [*lines, f"Pairs with an unknown word: {unknown:,}"] if unknown else lines


def evaluation_tables(result: Evaluation, by: Iterable[str]) -> list[Table]:
    def grouped(name: str, groups: Mapping[str, Accuracy]) -> Table:
        rows = [[value or "(empty)", f"{g.n:,}", percent(g)] for value, g in groups.items()]
        return f"Accuracy by {name}", [name, "n", "accuracy"], rows

    scores = [
        [label, f"{s.precision:.3f}", f"{s.recall:.3f}", f"{s.f1:.3f}", f"{s.support:,}"]
        for label, s in result.classes.items()
    ]
    counts = [[gold, *(f"{n:,}" for n in row.values())] for gold, row in result.confusion.items()]
    covered = [
        [f"{row.min_confidence:g}", f"{row.n:,}", f"{row.coverage:.1%}", f"{row.accuracy:.1%}"]
        for row in result.coverage
        if row.accuracy is not None
    ]
    return [
        ("Scores by label", ["label", "precision", "recall", "F", "n"], scores),
        ("Confusion matrix", ["gold \\ predicted", *result.confusion], counts),
        grouped("basis", result.by_basis),
        ("Accuracy against coverage", ["min. confidence", "n", "coverage", "accuracy"], covered),
        *(grouped(column, result.by(column)) for column in by),
    ]


def print_evaluation(result: Evaluation, by: Iterable[str] = ()) -> None:
    print(*evaluation_summary(result), "", sep="\n")
    for title, header, rows in evaluation_tables(result, by):
        print_table(header, rows, title)


def print_comparison(result: Comparison, first: str, second: str) -> None:
    rows = [
        (first, percent(result.first), result.only_first),
        (second, percent(result.second), result.only_second),
    ]
    print_table(["file", "accuracy", "right alone"], rows)
    finding = "The difference could be chance"
    if result.p_value < _SIGNIFICANCE:
        finding = f"{first if result.only_first > result.only_second else second} is better"
    print(
        visible(
            f"{finding}: p = {result.p_value:.3g} by McNemar's exact test on {result.n:,} pairs."
        )
    )
    if result.skipped:
        print(f"Left out: {result.skipped:,} with no gold label or no prediction")
