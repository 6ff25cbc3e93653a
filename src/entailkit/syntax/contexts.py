"""The default pipeline's word encoder, with each distinct word and context computed once.

A batch repeats its common words, and a hypothesis repeats whole phrases of its premise. The numbers
are exactly those of spaCy's own pass, as no row of a product depends on another (`fast_ops.py`).
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np


class ContextEncoder:
    """Stands in for the `predict` of a model that embeds words, then mixes each with its two
    neighbours in residual layers.
    """

    def __init__(self, model: Any) -> None:
        self._embed, padded = model.layers
        self._gap: int = padded.attrs["pad"]
        self._mixers = [residual.layers[0].layers[1] for residual in padded.layers[0].layers]

    def __call__(self, docs: Sequence[Any]) -> list[np.ndarray]:
        # Row 0 is for the gaps between texts, and the other features follow from these three.
        numbers: dict[tuple[int, ...], int] = {}
        gap, spans = [0] * self._gap, []
        line = gap[:]
        for doc in docs:
            words = map(tuple, doc.to_array(["ORTH", "NORM", "SPACY"]).tolist())
            spans.append(slice(len(line), len(line) + len(doc)))
            line += [numbers.setdefault(word, len(numbers) + 1) for word in words] + gap
        vectors = np.zeros((len(numbers) + 1, self._embed.get_dim("nO")), np.float32)
        if numbers:
            vectors[1:] = self._embedded(docs[0].vocab, list(numbers))
        rows = np.array(line)
        for mixer in self._mixers:
            windows = np.stack([np.roll(rows, 1), rows, np.roll(rows, -1)], axis=1)
            keys = np.ravel_multi_index(tuple(windows.T), (len(vectors),) * 3)
            _, first, rows = np.unique(keys, return_index=True, return_inverse=True)
            distinct = windows[first]
            mixed = mixer.predict(vectors[distinct].reshape(len(distinct), -1))
            vectors = vectors[distinct[:, 1]] + mixed
        return [vectors[rows[span]] for span in spans]

    def _embedded(self, vocab: Any, words: list[tuple[int, ...]]) -> np.ndarray:
        from spacy.tokens import Doc

        spellings, norms, spaces = zip(*words, strict=True)
        doc = Doc(vocab, [vocab.strings[each] for each in spellings], list(map(bool, spaces)))
        return self._embed.predict([doc.from_array(["NORM"], np.array(norms, np.uint64))])[0]
