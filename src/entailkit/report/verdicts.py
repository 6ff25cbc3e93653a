"""Verdicts, evaluations and comparisons for a terminal."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from entailkit.recognizers.verdict import Explanation, Verdict, Word
from entailkit.report.terminal import print_table
from entailkit.tables.writing import visible

if TYPE_CHECKING:
    from entailkit.evaluation.comparison import Comparison
    from entailkit.evaluation.scoring import Accuracy, Evaluation

_SIGNIFICANCE = 0.05


def percent(accuracy: Accuracy) -> str:
    low, high = accuracy.interval
    return f"{accuracy.accuracy:.1%} (95% interval {low:.1%} to {high:.1%})"


def _marked(words: Iterable[Word]) -> str:
    return " ".join(word.text + word.mark for word in words)


def _print_explanation(why: Explanation) -> None:
    print()
    if why.premise:
        print(visible(f"Premise     {_marked(why.premise)}\nHypothesis  {_marked(why.hypothesis)}"))
        print("(↑ a broader word may stand here, ↓ a narrower one, = neither)\n")
    if why.links:
        rows = [
            (why.premise[link.premise].text, why.hypothesis[link.hypothesis].text, link.relation)
            for link in why.links
        ]
        print_table(["premise", "hypothesis", "link"], rows, "Aligned words")
    if why.steps:
        steps = [
            (
                n,
                s.before or "(nothing)",
                s.after or "(nothing)",
                s.relation,
                s.polarity or "",
                s.source,
            )
            for n, s in enumerate(why.steps, 1)
        ]
        print_table(["step", "from", "to", "relation", "polarity", "source"], steps, "Proof")
    if why.evidence:
        weights = [(f"{entry.weight:+.2f}", entry.name) for entry in why.evidence]
        print_table(["log-odds", "feature or rule"], weights, "Evidence, against the runner-up")


def print_verdict(verdict: Verdict, explain: bool = False) -> None:
    print(visible(verdict.label))
    origin = f"{verdict.level} level, {verdict.basis} from {verdict.source}"
    print(f"  probability {verdict.probabilities[verdict.label]:.2f}; {origin}")
    if verdict.unknown:
        print(visible(f"  unknown: {', '.join(verdict.unknown)}"))
    if explain and verdict.explanation:
        _print_explanation(verdict.explanation)


def _print_groups(title: str, groups: Mapping[str, Accuracy]) -> None:
    rows = [(name, f"{group.n:,}", percent(group)) for name, group in groups.items()]
    print_table([title, "n", "accuracy"], rows)


def print_evaluation(result: Evaluation, by: Iterable[str] = ()) -> None:
    print(f"Accuracy {percent(result)} on {result.n:,} pairs{', two-way' * result.two_way}")
    print(f"Expected calibration error {result.calibration_error:.3f}")
    for reason, count in result.skipped.items():
        print(f"Left out: {count:,} with {reason}")
    if unknown := sum(bool(row.verdict.unknown) for row in result.scored):
        print(f"Pairs with an unknown word: {unknown:,}")
    print()
    scores = [
        (label, f"{s.precision:.3f}", f"{s.recall:.3f}", f"{s.f1:.3f}", f"{s.support:,}")
        for label, s in result.classes.items()
    ]
    print_table(["label", "precision", "recall", "F", "n"], scores)
    counts = [(gold, *row.values()) for gold, row in result.confusion.items()]
    print_table(["gold \\ predicted", *result.confusion], counts)
    _print_groups("basis", result.by_basis)
    for column in by:
        _print_groups(column, result.by(column))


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
