"""The answer that every recognizer gives, and the reasons behind it."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from typing import Any, Literal, TypeAlias

from entailkit.syntax.trees import Tree

Level: TypeAlias = Literal["word", "phrase", "sentence"]
Basis: TypeAlias = Literal["proof", "statistics"]


def worded(relation: str) -> str:
    """A relation as it reads between its two terms."""
    return relation + " than" * (relation in ("broader", "narrower"))


@dataclass(frozen=True)
class Word:
    """`polarity` is up, down or flat: a broader word, a narrower one or neither may replace it."""

    text: str
    polarity: str | None = None

    @property
    def mark(self) -> str:
        """The polarity as an arrow. Punctuation has none."""
        marks = {"up": "↑", "down": "↓", "flat": "="}
        return marks.get(self.polarity or "", "") if any(map(str.isalnum, self.text)) else ""


@dataclass(frozen=True)
class Link:
    """Two aligned words, by their positions. `relation` is that of the first to the second."""

    premise: int
    hypothesis: int
    relation: str


@dataclass(frozen=True)
class Step:
    """One edit of a proof. `before` is empty for an insertion, and `after` for a deletion."""

    before: str
    after: str
    relation: str
    source: str
    polarity: str | None = None


@dataclass(frozen=True)
class Evidence:
    """A feature or rule, with what it added to the verdict's lead over the runner-up."""

    name: str
    weight: float


@dataclass(frozen=True)
class Explanation:
    premise: tuple[Word, ...] = ()
    hypothesis: tuple[Word, ...] = ()
    links: tuple[Link, ...] = ()
    steps: tuple[Step, ...] = ()
    evidence: tuple[Evidence, ...] = ()
    trees: tuple[Tree, Tree] | None = None

    def tables(self) -> list[tuple[str, list[str], list[list[str]]]]:
        """The proof and the evidence, where there are any, as (title, header, rows)."""
        steps = [
            [
                str(n),
                s.before or "(nothing)",
                worded(s.relation),
                s.after or "(nothing)",
                s.polarity or "",
                s.source,
            ]
            for n, s in enumerate(self.steps, 1)
        ]
        weights = [[f"{entry.weight:+.2f}", entry.name] for entry in self.evidence]
        tables = [
            ("Proof", ["step", "from", "relation", "to", "polarity", "source"], steps),
            ("Evidence, against the runner-up", ["log-odds", "feature or rule"], weights),
        ]
        return [table for table in tables if table[2]]

    def to_dict(self) -> dict[str, Any]:
        parts = ("premise", "hypothesis", "links", "steps", "evidence")
        plain: dict[str, Any] = {part: list(map(asdict, getattr(self, part))) for part in parts}
        return plain | {"trees": [str(tree) for tree in self.trees or ()]}


@dataclass(frozen=True)
class Verdict:
    """`source` names what decided, and `unknown` the words that nothing knew."""

    probabilities: dict[str, float]
    level: Level
    basis: Basis
    source: str
    unknown: tuple[str, ...] = ()
    explanation: Explanation | None = field(default=None, repr=False)

    @property
    def label(self) -> str:
        """The most probable label."""
        return max(self.probabilities, key=self.probabilities.__getitem__)

    def to_dict(self) -> dict[str, Any]:
        plain = {
            "label": self.label,
            "probabilities": self.probabilities,
            "level": self.level,
            "basis": self.basis,
            "source": self.source,
            "unknown": list(self.unknown),
        }
        return plain | ({"explanation": self.explanation.to_dict()} if self.explanation else {})

    def __str__(self) -> str:
        return self.label

    def _repr_html_(self) -> str:
        from entailkit.recognizers.markup import verdict_html

        return verdict_html(self)
