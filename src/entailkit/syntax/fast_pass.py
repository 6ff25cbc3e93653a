"""The default pipeline's tagger and parser, without the repeats in spaCy's own pass.

No row of a product depends on another (`fast_ops.py`), so neither does a text on its batch.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any, TypeAlias

import numpy as np

_COMPONENTS = ("tok2vec", "tagger", "parser")
# The hashes of a word's spelling and norm, and whether a space follows. Its other features follow.
_Word: TypeAlias = tuple[int, ...]
_REMEMBERED_WORDS = 10_000  # Each takes about 700 bytes.


class FastPass:
    """For one thread at a time."""

    def __init__(self, nlp: Any) -> None:
        self._vocab = nlp.vocab
        self._encoder, self._tagger, self._parser = map(nlp.get_pipe, _COMPONENTS)
        self._embedder, self._mixers = self._encoder.model.layers
        self._embeddings: dict[_Word, np.ndarray] = {}

    def annotate(self, docs: Sequence[Any]) -> None:
        """Tag and parse spaCy's `Doc`s, of which one at least has a word."""
        self._encoder.set_annotations(docs, self._in_context(docs))
        self._tagger.set_annotations(docs, self._tagger.predict(docs))
        self._parser.set_annotations(docs, _final_states(self._parser, docs))

    def _in_context(self, docs: Sequence[Any]) -> list[np.ndarray]:
        """The words' vectors, with each distinct context computed once.

        A hypothesis repeats whole phrases of its premise. The model embeds words, and then mixes
        each with its two neighbours in residual layers.
        """
        from spacy.attrs import NORM, ORTH, SPACY

        numbers: dict[_Word, int] = {}
        gap, spans = [0] * self._mixers.attrs["pad"], []  # Row 0 fills the gaps between texts.
        line = gap[:]
        for doc in docs:
            words = map(tuple, doc.to_array([ORTH, NORM, SPACY]).tolist())
            spans.append(slice(len(line), len(line) + len(doc)))
            line += [numbers.setdefault(word, len(numbers) + 1) for word in words] + gap
        embedded = self._embedded(numbers)
        vectors, rows = np.array([np.zeros_like(embedded[0]), *embedded]), np.array(line)
        is_word, residuals = rows > 0, self._mixers.layers[0].layers
        for done, residual in enumerate(residuals, 1):
            around = np.concatenate([rows[-1:], rows, rows[:1]])
            windows = np.stack([around[:-2], rows, around[2:]], axis=1)
            # A gap matters only as near to a word as there are layers to come.
            windows[np.convolve(is_word, [1] * (2 * (len(residuals) - done) + 1), "same") == 0] = 0
            keys = np.ravel_multi_index(tuple(windows.T), (len(vectors),) * 3)
            _, first, rows = np.unique(keys, return_index=True, return_inverse=True)
            distinct, (_, mixer) = windows[first], residual.layers[0].layers
            mixed = mixer.predict(vectors[distinct].reshape(len(distinct), -1))
            vectors = vectors[distinct[:, 1]] + mixed
        return [vectors[rows[span]] for span in spans]

    def _embedded(self, words: Collection[_Word]) -> list[np.ndarray]:
        from spacy.tokens import Doc

        if len(self._embeddings) > _REMEMBERED_WORDS:
            self._embeddings.clear()
        if new := [word for word in words if word not in self._embeddings]:
            spellings, norms, spaces = zip(*new, strict=True)
            strings = [self._vocab.strings[each] for each in spellings]
            doc = Doc(self._vocab, strings, list(map(bool, spaces)))
            doc.from_array(["NORM"], np.array(norms, np.uint64))
            self._embeddings.update(zip(new, self._embedder.predict([doc])[0], strict=True))
        return [self._embeddings[word] for word in words]


def _final_states(parser: Any, docs: Sequence[Any]) -> list[Any]:
    """The greedy parse. spaCy's own loop is compiled against thinc's slow product."""
    states = parser.moves.init_batch(docs)
    features = parser.model.predict(docs)
    scorer = features.vec2scores
    weights, bias = np.ascontiguousarray(scorer.get_param("W").T), scorer.get_param("b")
    unfinished = [state for state in states if not state.is_final()]
    while unfinished:
        hidden = features.state2vec.predict(features.get_token_ids(unfinished))
        scores = (hidden[:, None] @ weights)[:, 0] + bias  # Row by row, so that each rounds alike.
        unfinished = parser.transition_states(unfinished, scores)
    features.clear_memory()
    return states
