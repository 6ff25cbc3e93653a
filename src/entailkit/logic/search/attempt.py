"""What the prover returns."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from entailkit.logic.search.steps import Edit, Step, steps_of
from entailkit.syntax.document import Document

ENTAILMENT, CONTRADICTION, NEUTRAL = "entailment", "contradiction", "neutral"
# Each kind of outcome with its label, the surer ones of a label first.
KINDS: dict[str, str | None] = {
    "same text": ENTAILMENT,
    "entailment": ENTAILMENT,
    "probable entailment": ENTAILMENT,
    "loose entailment": ENTAILMENT,
    "entailment by edits": ENTAILMENT,
    "contradiction": CONTRADICTION,
    "probable contradiction": CONTRADICTION,
    "same-scene contradiction": CONTRADICTION,
    "opposites": CONTRADICTION,
    "loose contradiction": CONTRADICTION,
    "ruled out": CONTRADICTION,
    "stronger hypothesis": NEUTRAL,
    "against polarity": NEUTRAL,
    "not asserted": NEUTRAL,
    "swapped roles": NEUTRAL,
    "condition dropped": NEUTRAL,
    "stronger modal": NEUTRAL,
    "modifier needed": NEUTRAL,
    "only reported": NEUTRAL,
    "another tense": NEUTRAL,
    "step refused": NEUTRAL,
    "finer description": None,
    "negation of perhaps another": None,
    "opposites of perhaps two": None,
    "mixed edits": None,
    "same words": None,
    "unknown narrowing": None,
    "unproved": None,
    "out of bounds": None,
}
SURE_KINDS = frozenset(["same text", "entailment", "contradiction"])


@dataclass(frozen=True)
class Attempt:
    """`kind` is a key of `KINDS`, and `features` has the keys of `FEATURES`, proof or no proof."""

    kind: str
    features: dict[str, float]
    edits: Sequence[Edit] = field(default=(), repr=False, compare=False)
    texts: Sequence[Document] = field(default=(), repr=False, compare=False)

    @property
    def label(self) -> str | None:
        """None if nothing was found. "neutral" if something shows that nothing follows."""
        return KINDS[self.kind]

    @property
    def sure(self) -> bool:
        """Whether it is a proof: a rule licenses each step, and nothing was left unread."""
        return self.kind in SURE_KINDS

    @property
    def doubts(self) -> tuple[str, ...]:
        """Why an entailment or a contradiction that was found is no sure proof."""
        if self.label not in (ENTAILMENT, CONTRADICTION):
            return ()
        return tuple(
            dict.fromkeys(
                edit.source if edit.is_doubt else f"no rule vouches for the step by {edit.source}"
                for edit in self.edits
                if not edit.sure
            )
        )

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        return steps_of(self.edits, self.texts, self.label == ENTAILMENT)
