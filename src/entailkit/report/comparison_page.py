"""The page of `conflicts` or `diff`. Its script and style also draw the service's views."""

from __future__ import annotations

from entailkit._io.files import StrPath, write_whole
from entailkit.documents.comparison.results import Conflicts, Diff
from entailkit.report.claim_page import asset, scripted_page
from entailkit.report.comparisons import entries, summary

SCRIPT, STYLE = "comparison.js", "comparison.css"


def comparison_page(result: Conflicts | Diff | None) -> str:
    """Without a result, the data is `null`, for a browser to fill in."""
    titles = {Conflicts: "Conflicts", Diff: "What the new version changes"}
    return scripted_page(
        "comparison.html",
        titles[type(result)] if result else "Statements compared",
        asset("dom.js", SCRIPT, "comparison_report.js"),
        asset("base.css", STYLE),
        data=result and result.to_dict(),
        result=result,
        summary=result and summary(result),
        entries=entries(result, everything=True) if result else (),
    )


def write_comparison_page(path: StrPath, result: Conflicts | Diff) -> None:
    page = comparison_page(result)
    with write_whole(path) as file:
        file.write(page)
