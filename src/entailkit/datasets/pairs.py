"""A premise and a hypothesis, with a gold label where there is one."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

ENTAILMENT, CONTRADICTION, NEUTRAL = LABELS = ("entailment", "contradiction", "neutral")
# The negative label of a two-label set: contradiction or neutral, without saying which.
NOT_ENTAILMENT = "not_entailment"


@dataclass(frozen=True, slots=True)
class Pair:
    """`cells` holds the row as it was in its file, and `problem` says why it cannot be used."""

    premise: str
    hypothesis: str
    label: str | None = None
    id: str = ""
    cells: Mapping[str, str] = field(default_factory=dict, compare=False, repr=False)
    problem: str | None = field(default=None, repr=False)
