"""Text to word pieces, and a pair of texts to one input."""

from __future__ import annotations

from typing import Any, TypeAlias

import numpy as np

# The pieces' ids, and where each stands in the text.
Split: TypeAlias = tuple[tuple[int, ...], list[tuple[int, int]]]


class Pieces:
    """Takes over a `tokenizers.Tokenizer`."""

    def __init__(self, tokenizer: Any) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.encode_special_tokens = True
        self._tokenizer = tokenizer
        sample = tokenizer.encode("a", "a")
        premise, hypothesis = (
            [place for place, text in enumerate(sample.sequence_ids) if text == side]
            for side in (0, 1)
        )
        self._before = sample.ids[: premise[0]]
        self._between = sample.ids[premise[-1] + 1 : hypothesis[0]]
        self._after = sample.ids[hypothesis[-1] + 1 :]
        self._second_segment = sample.type_ids[hypothesis[0]]
        self.marks = len(self._before + self._between + self._after)

    def split(self, text: str) -> Split:
        # A lone surrogate, which JSON can spell, becomes one question mark.
        return self._encode(text.encode(errors="replace").decode())

    def _encode(self, text: str) -> Split:
        encoded = self._tokenizer.encode(text, add_special_tokens=False)
        return tuple(encoded.ids), encoded.offsets

    def batch(self, rows: list[tuple[tuple[int, ...], ...]]) -> tuple[np.ndarray, np.ndarray]:
        """Pieces and segment numbers for (premise, hypothesis) rows of one total length."""
        pieces, segments = [], []
        for premise, hypothesis in rows:
            first, second = [*self._before, *premise, *self._between], [*hypothesis, *self._after]
            pieces.append(first + second)
            segments.append([0] * len(first) + [self._second_segment] * len(second))
        return np.array(pieces, np.int64), np.array(segments, np.int64)
