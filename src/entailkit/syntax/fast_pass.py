"""The default pipeline's tagger and parser, run over a batch in half of spaCy's own time.

No row of a product depends on another (`fast_ops.py`), so neither does a text on its batch.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np


def tag_and_parse(nlp: Any, docs: Sequence[Any]) -> None:
    """Annotate spaCy's `Doc`s, of which one at least has a word."""
    encoder, tagger, parser = map(nlp.get_pipe, ("tok2vec", "tagger", "parser"))
    encoder.set_annotations(docs, _in_context(encoder.model, docs))
    tagger.set_annotations(docs, tagger.predict(docs))
    parser.set_annotations(docs, _final_states(parser, docs))


def _in_context(model: Any, docs: Sequence[Any]) -> list[np.ndarray]:
    """The words' vectors, with each distinct word and each distinct context computed once.

    A batch repeats its common words, and a hypothesis repeats whole phrases of its premise. The
    model embeds words, and then mixes each with its two neighbours in residual layers.
    """
    from spacy.attrs import NORM, ORTH, SPACY

    embedder, padded = model.layers
    numbers: dict[tuple[int, ...], int] = {}
    gap, spans = [0] * padded.attrs["pad"], []  # Row 0 fills the gaps between texts.
    line = gap[:]
    for doc in docs:
        # All other features of a word follow from these.
        words = map(tuple, doc.to_array([ORTH, NORM, SPACY]).tolist())
        spans.append(slice(len(line), len(line) + len(doc)))
        line += [numbers.setdefault(word, len(numbers) + 1) for word in words] + gap
    vectors = np.pad(_embedded(embedder, docs[0].vocab, list(numbers)), ((1, 0), (0, 0)))
    rows = np.array(line)
    for residual in padded.layers[0].layers:
        windows = np.stack([np.roll(rows, 1), rows, np.roll(rows, -1)], axis=1)
        keys = np.ravel_multi_index(tuple(windows.T), (len(vectors),) * 3)
        _, first, rows = np.unique(keys, return_index=True, return_inverse=True)
        distinct, (_, mixer) = windows[first], residual.layers[0].layers
        mixed = mixer.predict(vectors[distinct].reshape(len(distinct), -1))
        vectors = vectors[distinct[:, 1]] + mixed
    return [vectors[rows[span]] for span in spans]


def _embedded(embedder: Any, vocab: Any, words: list[tuple[int, ...]]) -> np.ndarray:
    from spacy.tokens import Doc

    spellings, norms, spaces = zip(*words, strict=True)
    doc = Doc(vocab, [vocab.strings[each] for each in spellings], list(map(bool, spaces)))
    return embedder.predict([doc.from_array(["NORM"], np.array(norms, np.uint64))])[0]


def _final_states(parser: Any, docs: Sequence[Any]) -> list[Any]:
    """The greedy parse. spaCy's own loop is compiled against thinc's slow product."""
    states = parser.moves.init_batch(docs)
    features = parser.model.predict(docs)
    scorer = features.vec2scores
    product, weights, bias = scorer.ops.gemm, scorer.get_param("W"), scorer.get_param("b")
    unfinished = [state for state in states if not state.is_final()]
    while unfinished:
        hidden = features.state2vec.predict(features.get_token_ids(unfinished))
        scores = product(hidden, weights, trans2=True) + bias
        unfinished = parser.transition_states(unfinished, scores)
    features.clear_memory()
    return states
