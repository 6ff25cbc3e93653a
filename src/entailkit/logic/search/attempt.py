"""What the prover returns."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeAlias

from entailkit.logic.calculus.relations import POLARITY_NAMES, Relation
from entailkit.logic.frontend.phrases import (
    Clause,
    Phrase,
    is_denied,
)
from entailkit.logic.frontend.words import NO, NOT, Lexeme

ENTAILMENT, CONTRADICTION, NEUTRAL = "entailment", "contradiction", "neutral"
# Each kind of outcome with its label, the surer ones of a label first.
KINDS: dict[str, str | None] = {
    "same text": ENTAILMENT,
    "entailment": ENTAILMENT,
    "loose entailment": ENTAILMENT,
    "entailment by edits": ENTAILMENT,
    "contradiction": CONTRADICTION,
    "same-scene contradiction": CONTRADICTION,
    "opposites": CONTRADICTION,
    "loose contradiction": CONTRADICTION,
    "stronger hypothesis": NEUTRAL,
    "against polarity": NEUTRAL,
    "not asserted": NEUTRAL,
    "swapped roles": NEUTRAL,
    "finer description": None,
    "negation of perhaps another": None,
    "opposites of perhaps two": None,
    "mixed edits": None,
    "same words": None,
    "unknown narrowing": None,
    "unproved": None,
    "out of bounds": None,
}
Span: TypeAlias = Phrase | Lexeme | Sequence[Lexeme] | None


class Edit(NamedTuple):
    """A step as the search records it, before it is put into words."""

    before: Span
    after: Span
    relation: Relation | None
    source: str
    polarity: int | None


@dataclass(frozen=True)
class Step:
    """`before` is empty for an insertion, and `after` for a deletion."""

    before: str
    after: str
    relation: str
    source: str
    polarity: str | None = None
    start: int = -1
    end: int = -1
    hypothesis_start: int = -1
    hypothesis_end: int = -1
    sentence: str = ""
    working: str = ""


def _spell(span: Span) -> str:
    if span is None:
        return ""
    words = (
        span.words() if isinstance(span, Phrase) else [span] if isinstance(span, Lexeme) else span
    )
    spoken = sorted({word.start: word.text for word in words if word.start >= 0}.items())
    text = " ".join(text for _, text in spoken) or " ".join(word.text for word in words)
    text = text.replace(" n't", "n't").replace(" nt ", "nt ").replace(" '", "'").strip()
    # The negation may come from words outside the span, as in "it is false that".
    if isinstance(span, Phrase) and not any(w.kind == NOT or w.quantifier is NO for w in words):
        if isinstance(span, Clause) and is_denied(span.inner):
            return f"not ({text})"
        if is_denied(span):
            return f"not {text}"
    return text


@dataclass(frozen=True)
class Attempt:
    """`kind` is a key of `KINDS`, and `features` has the keys of `FEATURES`, proof or no proof."""

    kind: str
    features: dict[str, float]
    edits: Sequence[Edit] = field(default=(), repr=False, compare=False)

    @property
    def label(self) -> str | None:
        """None if nothing was proved. "neutral" if something shows that nothing follows."""
        return KINDS[self.kind]

    @property
    def sure(self) -> bool:
        return self.kind in ("same text", "entailment", "contradiction")

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        steps = (
            Step(
                _spell(edit.before),
                _spell(edit.after),
                edit.relation.value if edit.relation else "unrelated",
                edit.source,
                None if edit.polarity is None else POLARITY_NAMES[edit.polarity],
            )
            for edit in self.edits
        )
        return tuple(dict.fromkeys(s for s in steps if s.before != s.after or len(self.edits) == 1))
