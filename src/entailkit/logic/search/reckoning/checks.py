"""What a premise does for one number or date of a hypothesis."""

from __future__ import annotations

from typing import NamedTuple

from entailkit.logic.calculus.relations import Relation
from entailkit.logic.search.steps import Step

SUPPORTED, CONTRADICTED, UNSETTLED, LACKING = "supported", "contradicted", "unsettled", "lacking"
COMPARED, COMPUTED, TIMED, ORDERED = "comparison", "calculation", "time elapsed", "order"


class Span(NamedTuple):
    """Words of a text, with their character offsets, or -1 where the text has none."""

    text: str
    start: int
    end: int


class Check(NamedTuple):
    """`claimed` is in the hypothesis, and `given` are the premise's measures that bear on it.

    An UNSETTLED measure has a counterpart that neither implies nor excludes it. A check is `firm`
    if the words around both say that they are of the same thing.
    """

    status: str
    claimed: Span
    given: tuple[Span, ...] = ()
    method: str = COMPARED
    working: str = ""
    firm: bool = False

    @property
    def step(self) -> Step:
        relation = {SUPPORTED: Relation.FORWARD, CONTRADICTED: Relation.EXCLUSION}.get(self.status)
        before = ", ".join(span.text for span in self.given)
        if before == self.claimed.text and self.status == SUPPORTED:
            relation = Relation.EQUIVALENT
        return Step(
            before,
            self.claimed.text,
            relation.value if relation else "unrelated",
            self.method,
            start=min((span.start for span in self.given), default=-1),
            end=max((span.end for span in self.given), default=-1),
            hypothesis_start=self.claimed.start,
            hypothesis_end=self.claimed.end,
            working=self.working,
        )
