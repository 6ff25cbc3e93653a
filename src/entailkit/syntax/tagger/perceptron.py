"""A greedy, left-to-right averaged perceptron (Collins 2002) over hashed features."""

from __future__ import annotations

import re
from zlib import crc32

import numpy as np

from entailkit._runtime.compiled import compiled

HASH_BITS = 22
# A feature's weights fill one cache line.
MAX_LABELS = 64
# Tokens that a feature may look past either end of the text.
PADDING = 2

WORD, SHAPE, PREFIX, END1, END2, END3, END4, END5, LABEL, NOTHING = range(10)
TRAITS = LABEL

# Each feature joins two (offset, trait) values. LABEL is the label just given to an earlier token.
_SINGLE = [
    *((0, trait) for trait in (NOTHING, WORD, PREFIX, END1, END2, END3, END4, END5)),
    *((offset, WORD) for offset in (-2, -1, 1, 2)),
    *((-1, END3), (1, END3), (1, END2)),
]
_JOINED = [
    (-1, LABEL, -2, LABEL), (-1, LABEL, 0, WORD), (-1, LABEL, 0, SHAPE), (-1, LABEL, 0, END2),
    (-1, LABEL, 1, WORD), (0, SHAPE, 1, SHAPE), (0, SHAPE, -1, SHAPE), (0, SHAPE, 0, WORD),
    (0, WORD, 1, WORD), (0, WORD, -1, WORD), (0, WORD, 1, SHAPE), (0, END2, 1, WORD),
    (0, WORD, 1, END2), (1, SHAPE, 2, SHAPE),
]  # fmt: skip
TEMPLATES = np.array([(*single, 0, NOTHING) for single in _SINGLE] + _JOINED)

_RUN = re.compile(r"(.)\1+")


def _shape(form: str) -> bytes:
    if form.isalpha() and (form.islower() or (form.istitle() and len(form) > 1)):
        return b"x" if form.islower() else b"Xx"
    kinds = (
        "X" if c.isupper() else "x" if c.isalpha() else "d" if c.isdigit() else c for c in form
    )
    return _RUN.sub(r"\1\1", "".join(kinds))[:8].encode()


def traits(form: str) -> tuple[int, ...]:
    """Stable hashes of a token's spelling, in the order WORD to END5."""
    word = form.lower().replace("’", "'").encode()
    parts = (word, _shape(form), word[:3], word[-1:], word[-2:], word[-3:], word[-4:], word[-5:])
    return tuple(map(crc32, parts))


@compiled(inline="always")
def _value(
    spellings: np.ndarray, tokens: np.ndarray, labels: np.ndarray, position: int, trait: int
) -> np.uint64:
    if trait == NOTHING:
        return np.uint64(0)
    if trait == LABEL:
        return np.uint64(labels[position])
    return np.uint64(spellings[tokens[position], trait])


@compiled(inline="always")
def _hash_features(
    spellings: np.ndarray, tokens: np.ndarray, labels: np.ndarray, position: int, keys: np.ndarray
) -> None:
    for number in range(len(TEMPLATES)):
        first = _value(
            spellings, tokens, labels, position + TEMPLATES[number, 0], TEMPLATES[number, 1]
        )
        second = _value(
            spellings, tokens, labels, position + TEMPLATES[number, 2], TEMPLATES[number, 3]
        )
        mixed = (first + (np.uint64(number + 1) << np.uint64(32))) * np.uint64(0x9E3779B97F4A7C15)
        mixed = (mixed ^ (mixed >> np.uint64(29)) ^ second) * np.uint64(0xBF58476D1CE4E5B9)
        keys[number] = mixed >> np.uint64(64 - HASH_BITS)


@compiled()
def predict(
    spellings: np.ndarray,
    fixed: np.ndarray,
    tokens: np.ndarray,
    slots: np.ndarray,
    weights: np.ndarray,
    label_count: int,
) -> np.ndarray:
    """A label for each token. `slots` leads from a feature to its row of weights, or to row 0."""
    labels = np.zeros(len(tokens), np.uint8)
    keys = np.empty(len(TEMPLATES), np.uint32)
    scores = np.empty(MAX_LABELS, np.int16)
    for position in range(PADDING, len(tokens) - PADDING):
        if fixed[tokens[position]] >= 0:
            labels[position] = fixed[tokens[position]]
            continue
        _hash_features(spellings, tokens, labels, position, keys)
        # A loop of its own, so that the cache misses overlap.
        for number in range(len(keys)):
            keys[number] = slots[keys[number]]
        scores[:] = 0
        for row in keys:
            for label in range(MAX_LABELS):
                scores[label] += weights[row, label]
        best = 0
        for label in range(1, label_count):
            if scores[label] > scores[best]:
                best = label
        labels[position] = best
    return labels


@compiled()
def train_pass(
    spellings: np.ndarray,
    fixed: np.ndarray,
    tokens: np.ndarray,
    gold: np.ndarray,
    slots: np.ndarray,
    weights: np.ndarray,
    averages: np.ndarray,
    remaining: tuple[float, float],
    margin: float,
    dropout: float,
    random: np.random.Generator,
) -> None:
    """One pass. An update adds to `averages` in proportion to the training that `remaining`
    says is left, at this pass's start and end. Features get rows until `weights` is full."""
    labels = np.zeros(len(tokens), np.uint8)
    keys = np.empty(len(TEMPLATES), np.uint32)
    kept = np.empty(len(TEMPLATES), np.bool_)
    scores = np.empty(weights.shape[1], np.float32)
    used = np.int64(slots.max())
    for position in range(PADDING, len(tokens) - PADDING):
        if fixed[tokens[position]] >= 0:
            labels[position] = fixed[tokens[position]]
            continue
        _hash_features(spellings, tokens, labels, position, keys)
        scores[:] = 0
        for number in range(len(keys)):
            kept[number] = random.random() >= dropout
            if kept[number]:
                row = slots[keys[number]]
                for label in range(len(scores)):
                    scores[label] += weights[row, label]
        labels[position], right = scores.argmax(), gold[position]
        scores[right] -= margin
        rival = scores.argmax()
        if rival == right:
            continue
        share = remaining[0] + (remaining[1] - remaining[0]) * position / len(tokens)
        for key in keys[kept]:
            if slots[key] == 0 and used + 1 < len(weights):
                used += 1
                slots[key] = used
            row = slots[key]
            if row > 0:
                weights[row, right] += 1
                weights[row, rival] -= 1
                averages[row, right] += share
                averages[row, rival] -= share
