"""The answer that every recognizer gives, and the reasons behind it."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from typing import Any, Literal, TypeAlias

from entailkit.logic import Step
from entailkit.syntax.trees import Tree

Level: TypeAlias = Literal["word", "phrase", "sentence"]
Basis: TypeAlias = Literal["proof", "statistics"]
# A brief explanation leaves out what is slow to make: the trees, and the weight of each word.
Explain: TypeAlias = bool | Literal["brief"]


def worded(relation: str) -> str:
    """A relation as it reads between its two terms."""
    return relation + " than" * (relation in ("broader", "narrower"))


@dataclass(frozen=True)
class Word:
    """`polarity` is up, down or flat: a broader word, a narrower one or neither may replace it.

    Here and below, `start` and `end` index the text as it was given, and are -1 if it has no such
    place.
    """

    text: str
    polarity: str | None = None
    start: int = -1
    end: int = -1

    @property
    def mark(self) -> str:
        """The polarity as an arrow. Punctuation has none."""
        marks = {"up": "↑", "down": "↓", "flat": "="}
        return marks.get(self.polarity or "", "") if any(map(str.isalnum, self.text)) else ""


@dataclass(frozen=True)
class Span:
    start: int
    end: int


@dataclass(frozen=True)
class Link:
    """Two aligned words, by their positions. `relation` is that of the first to the second.

    `used` is true where a step of the proof leads from the one to the other.
    """

    premise: int
    hypothesis: int
    relation: str
    start: int = -1
    end: int = -1
    hypothesis_start: int = -1
    hypothesis_end: int = -1
    used: bool = False


@dataclass(frozen=True)
class Opinion:
    """What one source of evidence said. `label` is what it claimed, if anything."""

    source: str
    kind: str | None = None
    label: str | None = None
    sure: bool = False
    note: str = ""

    def __str__(self) -> str:
        claim = f"{'proves' if self.sure else 'suggests'} {self.label}" if self.label else ""
        kind = self.kind if self.kind != self.label else None
        return ", ".join(filter(None, (kind, claim, self.note)))


@dataclass(frozen=True)
class Influence:
    """A word of the premise or hypothesis, and what it adds to the encoder's lead, in log-odds."""

    side: str
    text: str
    start: int
    end: int
    weight: float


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
    sources: tuple[Opinion, ...] = ()
    influences: tuple[Influence, ...] = ()
    premise_sentences: tuple[Span, ...] = ()
    hypothesis_sentences: tuple[Span, ...] = ()

    def tables(self, proved: bool = True) -> list[tuple[str, list[str], list[list[str]]]]:
        """The proof and the evidence, where there are any, as (title, header, rows)."""
        extras = [
            key for key in ("working", "sentence") if any(getattr(s, key) for s in self.steps)
        ]
        steps = [
            [
                str(n),
                s.before or "(nothing)",
                worded(s.relation),
                s.after or "(nothing)",
                s.polarity or "",
                s.source,
                *(getattr(s, key) or "" for key in extras),
            ]
            for n, s in enumerate(self.steps, 1)
        ]
        header = ["step", "from", "relation", "to", "polarity", "source", *extras]
        said = [] if proved else [[opinion.source, str(opinion)] for opinion in self.sources]
        words = [[f"{word.weight:+.2f}", word.text, word.side] for word in self.influences]
        weights = [[f"{entry.weight:+.2f}", entry.name] for entry in self.evidence]
        tables = [
            ("What each source said", ["source", "finding"], said),
            ("Proof" if proved else "Steps, which fall short of a proof", header, steps),
            ("Words that mattered to the encoder", ["log-odds", "word", "in the"], words),
            ("Evidence, against the runner-up", ["log-odds", "feature or rule"], weights),
        ]
        return [table for table in tables if table[2]]

    def to_dict(self) -> dict[str, Any]:
        parts = ["premise", "hypothesis", "premise_sentences", "hypothesis_sentences", "links"]
        parts += ["steps", "evidence", "sources", "influences"]
        plain: dict[str, Any] = {part: list(map(asdict, getattr(self, part))) for part in parts}
        return plain | {"trees": [str(tree) for tree in self.trees or ()]}


def _step_line(step: Step) -> str:
    change = f"{step.before or '(nothing)'} → {step.after or '(nothing)'}"
    return f"{change} ({step.working or step.source})"


@dataclass(frozen=True)
class Verdict:
    """`source` names what decided, and `unknown` the words that nothing knew.

    `kind` is the prover's outcome, where it looked at a pair of sentences. `uncertain` is true
    below the `min_confidence` that was asked for.
    """

    probabilities: dict[str, float]
    level: Level
    basis: Basis
    source: str
    unknown: tuple[str, ...] = ()
    explanation: Explanation | None = field(default=None, repr=False)
    kind: str | None = None
    uncertain: bool = False
    warnings: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        """The most probable label."""
        return max(self.probabilities, key=self.probabilities.__getitem__)

    @property
    def reason(self) -> str:
        """The explanation in one line, or "" if none was asked for."""
        if (why := self.explanation) is None:
            return ""
        said = [f"{opinion.source}: {opinion}" for opinion in why.sources]
        steps = list(map(_step_line, why.steps))
        if self.basis == "proof":
            return "; ".join(steps or said) or f"proof from {self.source}"
        weights = [f"{entry.name} {entry.weight:+.2f}" for entry in why.evidence[:2]]
        return "; ".join([*said, *steps, *weights]) or f"no proof from {self.source}"

    def to_dict(self) -> dict[str, Any]:
        plain = {
            "label": self.label,
            "probabilities": self.probabilities,
            "level": self.level,
            "basis": self.basis,
            "source": self.source,
            "unknown": list(self.unknown),
            "kind": self.kind,
            "uncertain": self.uncertain,
            "warnings": list(self.warnings),
        }
        return plain | ({"explanation": self.explanation.to_dict()} if self.explanation else {})

    def __str__(self) -> str:
        return self.label

    def _repr_html_(self) -> str:
        from entailkit.recognizers.markup import verdict_html

        return verdict_html(self)
