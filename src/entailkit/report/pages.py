"""Self-contained HTML pages. They load nothing."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import asdict
from functools import cache
from typing import TYPE_CHECKING, Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from entailkit._io.files import StrPath, write_whole
from entailkit._io.tables.records import cell_text
from entailkit._version import __version__
from entailkit.errors import LimitError
from entailkit.recognizers.markup import verdict_html
from entailkit.recognizers.registry import SYSTEMS
from entailkit.recognizers.verdict import Verdict
from entailkit.report.verdicts import evaluation_summary, evaluation_tables

if TYPE_CHECKING:
    from entailkit.evaluation.scoring import Evaluation, Scored
    from entailkit.recognizers.caution import Caution
    from entailkit.recognizers.model import Model


@cache
def _templates() -> Environment:
    loader = PackageLoader("entailkit.report")
    templates = Environment(
        loader=loader, autoescape=True, trim_blocks=True, undefined=StrictUndefined
    )
    templates.filters["verdict_html"] = lambda verdict: Markup(verdict_html(verdict))
    return templates


def render_page(template: str, title: str, **content: Any) -> str:
    page = _templates().get_template(template)
    return cell_text(page.render(title=title, version=__version__, **content))


def write_page(path: StrPath, template: str, title: str, **content: Any) -> None:
    page = render_page(template, title, **content)
    with write_whole(path) as file:
        file.write(page)


def write_verdict_page(path: StrPath, premise: str, hypothesis: str, verdict: Verdict) -> None:
    """The trees, links and reasons appear if the verdict was asked for with `explain=True`."""
    write_page(
        path, "verdict.html", "Verdict", premise=premise, hypothesis=hypothesis, verdict=verdict
    )


def _explained(row: Scored, model: Model, caution: Caution) -> Verdict:
    level = row.verdict.level if SYSTEMS[model.system].sentences else None
    try:
        return model.check(
            row.pair.premise, row.pair.hypothesis, level=level, explain=True, **asdict(caution)
        )
    except LimitError:  # Its tree is too deep to draw.
        return row.verdict


def write_evaluation_page(
    path: StrPath, result: Evaluation, model: Model, *, title: str = "pairs", by: Iterable[str] = ()
) -> None:
    """`model` is the one that was scored, and explains its most confident mistakes."""
    from entailkit.report.plots import calibration_plot

    write_page(
        path,
        "evaluation.html",
        f"The {model.system} system on {title}",
        summary=evaluation_summary(result),
        tables=evaluation_tables(result, by),
        calibration=calibration_plot(result.calibration),
        mistakes=[(row, _explained(row, model, result.caution)) for row in result.mistakes()],
    )
