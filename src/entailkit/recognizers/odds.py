"""From logits to probabilities, and to the parts of a lead."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from entailkit.recognizers.verdict import Evidence

_SHOWN_EVIDENCE = 10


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
