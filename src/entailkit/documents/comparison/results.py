"""What `conflicts` and `diff` return."""

from __future__ import annotations

from collections import Counter
from dataclasses import asdict, dataclass
from typing import Any, TypeAlias

from entailkit.documents.comparison.statements import Statement
from entailkit.logic import Step

KINDS = ("conflicting", "weaker", "stronger", "changed", "removed", "added", "same")
PROOF, WORDING = "proof", "statistics"
Marks: TypeAlias = tuple[tuple[int, int], ...]


def _side(statement: Statement | None, marks: Marks) -> dict[str, Any] | None:
    return statement.to_dict() | {"marks": list(map(list, marks))} if statement else None


@dataclass(frozen=True)
class Finding:
    """Two statements that conflict, or of which the `first` makes the `second` redundant.

    `marks` holds, for each, the spans of its `reading` that are responsible.
    """

    first: Statement
    second: Statement
    basis: str
    probability: float
    explanation: str
    marks: tuple[Marks, Marks] = ((), ())
    steps: tuple[Step, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return {
            "first": _side(self.first, self.marks[0]),
            "second": _side(self.second, self.marks[1]),
            "basis": self.basis,
            "probability": self.probability,
            "explanation": self.explanation,
            "steps": list(map(asdict, self.steps)),
        }


@dataclass(frozen=True)
class Conflicts:
    """Each list has its surest first. `compared` pairs were chosen among the `statements`."""

    conflicts: tuple[Finding, ...]
    redundant: tuple[Finding, ...]
    statements: int
    compared: int
    notices: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return {
            "conflicts": [finding.to_dict() for finding in self.conflicts],
            "redundant": [finding.to_dict() for finding in self.redundant],
            "statements": self.statements,
            "compared": self.compared,
            "notices": list(self.notices),
        }


@dataclass(frozen=True)
class Change:
    """`kind` is one of `KINDS`. `basis` is None for a statement that was added or removed."""

    kind: str
    old: Statement | None
    new: Statement | None
    basis: str | None = None
    explanation: str = ""
    marks: tuple[Marks, Marks] = ((), ())
    steps: tuple[Step, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "old": _side(self.old, self.marks[0]),
            "new": _side(self.new, self.marks[1]),
            "basis": self.basis,
            "explanation": self.explanation,
            "steps": list(map(asdict, self.steps)),
        }


@dataclass(frozen=True)
class Diff:
    """Every statement of both versions is in one of the `changes`, in the new version's order."""

    changes: tuple[Change, ...]
    notices: tuple[str, ...] = ()

    @property
    def counts(self) -> dict[str, int]:
        found = Counter(change.kind for change in self.changes)
        return {kind: found[kind] for kind in KINDS}

    def to_dict(self) -> dict[str, Any]:
        changes = [change.to_dict() for change in self.changes]
        return {"changes": changes, "counts": self.counts, "notices": list(self.notices)}
