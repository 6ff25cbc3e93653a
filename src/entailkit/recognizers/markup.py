"""A verdict as HTML, for notebooks and pages. Every text in it is escaped."""

from __future__ import annotations

from functools import cache
from pathlib import Path

from jinja2 import Template

from entailkit.recognizers.verdict import Explanation, Verdict, worded
from entailkit.syntax.drawing import draw_linked_trees


@cache
def _template() -> Template:
    source = Path(__file__).with_name("verdict.html").read_text(encoding="utf-8")
    return Template(source, autoescape=True, trim_blocks=True)


def verdict_html(verdict: Verdict) -> str:
    why, drawing = verdict.explanation or Explanation(), ""
    sides = why.premise, why.hypothesis
    if why.trees:
        first, second = ({place: word.mark for place, word in enumerate(side)} for side in sides)
        links = [
            (k.premise, k.hypothesis, worded(k.relation) * (k.relation != "same"))
            for k in why.links
        ]
        used = [(k.premise, k.hypothesis) for k in why.links if k.used]
        drawing = draw_linked_trees(why.trees, (first, second), links, used)
    return _template().render(
        verdict=verdict, drawing=drawing, sides=sides, tables=why.tables(verdict.basis == "proof")
    )
