"""What `verify` returns: each claim of an answer, with its label and the passages behind it."""

from __future__ import annotations

from collections import Counter
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from entailkit.datasets.pairs import CONTRADICTION, ENTAILMENT, LABELS, NEUTRAL

if TYPE_CHECKING:
    from entailkit.documents.formats import Source
    from entailkit.recognizers.verdict import Basis, Step

Role: TypeAlias = Literal["supports", "contradicts", "qualifies", "related"]
STATUS = {ENTAILMENT: "supported", CONTRADICTION: "contradicted", NEUTRAL: "unsupported"}


@dataclass(frozen=True)
class Passage:
    """A sentence or row of a source. `text` is exactly the source's text from `start` to `end`.

    `reading` is the same without markup, and `context` the headings and lead-ins above it.
    """

    source: str
    start: int
    end: int
    text: str
    line: int
    page: int | None
    role: Role
    reading: str
    context: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"context": list(self.context)}


@dataclass(frozen=True)
class Part:
    """One of the things that a claim says, all of which must hold."""

    statement: str
    label: str


@dataclass(frozen=True)
class Claim:
    """`text` is the answer's text from `start` to `end`, and `statement` is what was checked.

    `passages` are the weightiest first. A proof's `steps` lead from the first one's `reading` to
    `statement`. `missing` holds the claim's names and numbers that its passages lack.
    """

    text: str
    start: int
    end: int
    statement: str
    probabilities: dict[str, float]
    basis: Basis
    passages: tuple[Passage, ...] = ()
    parts: tuple[Part, ...] = ()
    steps: tuple[Step, ...] = ()
    missing: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    uncertain: bool = False

    @property
    def label(self) -> str:
        """The most probable of entailment, contradiction and neutral."""
        return max(self.probabilities, key=self.probabilities.__getitem__)

    @property
    def status(self) -> str:
        """The label as supported, contradicted or unsupported."""
        return STATUS[self.label]

    def to_dict(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "start": self.start,
            "end": self.end,
            "statement": self.statement,
            "label": self.label,
            "probabilities": self.probabilities,
            "basis": self.basis,
            "uncertain": self.uncertain,
            "passages": [passage.to_dict() for passage in self.passages],
            "parts": [asdict(part) for part in self.parts],
            "steps": [asdict(step) for step in self.steps],
            "missing": list(self.missing),
            "notes": list(self.notes),
        }


@dataclass(frozen=True)
class Skipped:
    """A stretch of the answer that claims nothing, such as a question or a greeting."""

    text: str
    start: int
    end: int
    reason: str

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True)
class Verification:
    """An answer's claims, in order. The sources are kept for reports, and are not in the JSON."""

    answer: str = field(repr=False)
    claims: tuple[Claim, ...]
    skipped: tuple[Skipped, ...] = ()
    sources: tuple[Source, ...] = field(default=(), repr=False, compare=False)
    notices: tuple[str, ...] = ()

    @property
    def counts(self) -> dict[str, int]:
        """How many claims have each label."""
        found = Counter(claim.label for claim in self.claims)
        return {label: found[label] for label in LABELS}

    @property
    def label(self) -> str | None:
        """The worst label of any claim, and None if there are no claims."""
        counts = self.counts
        return next((name for name in (CONTRADICTION, NEUTRAL, ENTAILMENT) if counts[name]), None)

    @property
    def score(self) -> float | None:
        """The share of the claims that are supported, and None if there are no claims."""
        return self.counts[ENTAILMENT] / len(self.claims) if self.claims else None

    def to_dict(self) -> dict[str, Any]:
        return {
            "label": self.label,
            "score": self.score,
            "claims": [claim.to_dict() for claim in self.claims],
            "skipped": [skipped.to_dict() for skipped in self.skipped],
            "notices": list(self.notices),
        }
