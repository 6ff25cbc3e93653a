"""What the sentence systems share: parsing, verdicts from logits, and explanations."""

from __future__ import annotations

import gc
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np

from entailkit.lexicon.alignment import align
from entailkit.recognizers.verdict import Evidence, Explanation, Link, Step, Verdict, Word
from entailkit.syntax.parser import shared_parser
from entailkit.syntax.tokens import Text

TextPair: TypeAlias = tuple[Text, Text]
_SHOWN_EVIDENCE = 10
# An alignment says what the second word is to the first, and a proof the reverse.
_CONVERSE = {"broader": "narrower", "narrower": "broader"}


@contextmanager
def collector_paused() -> Iterator[None]:
    """A batch makes many small objects, and each full collection walks all of spaCy's too."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


def parse_pairs(pairs: Sequence[tuple[str, str]], pipeline: str | None) -> list[TextPair]:
    texts = shared_parser(pipeline).parse_all(text for pair in pairs for text in pair)
    return list(zip(texts[::2], texts[1::2], strict=True))


def softmax(logits: np.ndarray) -> np.ndarray:
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


def lead(logits: np.ndarray) -> np.ndarray:
    """+1 for the best class and −1 for the runner-up: the contrast that evidence is weighed on."""
    second, first = np.argsort(logits, kind="stable")[-2:]
    contrast = np.zeros(len(logits))
    contrast[[first, second]] = 1, -1
    return contrast


def weightiest(parts: Iterable[tuple[str, float]], total: float, rest: str) -> tuple[Evidence, ...]:
    """The largest parts, and one more entry for what they leave of the total."""
    top = sorted(parts, key=lambda part: -abs(part[1]))[:_SHOWN_EVIDENCE]
    shown = [Evidence(name, float(weight)) for name, weight in top if weight]
    return (*shown, Evidence(rest, float(total - sum(entry.weight for entry in shown))))


def explanation(
    pair: TextPair, *, steps: tuple[Step, ...] = (), evidence: tuple[Evidence, ...] = ()
) -> Explanation:
    from entailkit.logic import polarities

    premise, hypothesis = (
        tuple(Word(t.word, mark) for t, mark in zip(text.tokens, polarities(text), strict=True))
        for text in pair
    )
    links = tuple(
        Link(a.position, b.position, _CONVERSE.get(how, how))
        for a, b, how in sorted(align(*pair).links)
    )
    return Explanation(premise, hypothesis, links, steps, evidence, (pair[0].tree, pair[1].tree))


@dataclass
class Stored:
    """A model as `store.write_folder` takes it."""

    info: dict[str, Any] = field(default_factory=dict)
    arrays: dict[str, np.ndarray] = field(default_factory=dict)
    documents: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Rule:
    """A learned rule, with how far it moves the log-odds toward `label` when it applies."""

    label: str
    rule: str
    weight: float


def strongest(
    names: Sequence[str], weights: np.ndarray, labels: Sequence[str], top: int
) -> list[Rule]:
    others = (weights.sum(axis=1, keepdims=True) - weights) / (len(labels) - 1)
    margins = weights - others
    return [
        Rule(label, names[row], float(margins[row, column]))
        for column, label in enumerate(labels)
        for row in np.argsort(-margins[:, column], kind="stable")[:top]
        if margins[row, column] > 0
    ]


class SentenceRecognizer:
    system: str
    labels: tuple[str, ...]
    pipeline: str | None

    def decide(self, pairs: Sequence[tuple[str, str]], *, explain: bool = False) -> list[Verdict]:
        with collector_paused():
            return self.decide_parsed(parse_pairs(pairs, self.pipeline), explain) if pairs else []

    def decide_parsed(self, pairs: Sequence[TextPair], explain: bool) -> list[Verdict]:
        raise NotImplementedError

    def rules(self, top: int) -> list[Rule]:
        raise NotImplementedError

    def stored(self) -> Stored:
        raise NotImplementedError

    def _statistical(self, logits: np.ndarray, why: Explanation | None) -> Verdict:
        probabilities = dict(zip(self.labels, softmax(logits).tolist(), strict=True))
        return Verdict(probabilities, "sentence", "statistics", self.system, explanation=why)
