import random

import numpy as np
import pytest

from entailkit.syntax.pipeline import cached_pipeline, load_pipeline

WORDS = ["the", "The", "dog", "can't", "ca", "won't", "sleep", "5", "%", ",", ".", "zzyqx", " "]


@pytest.mark.parametrize("seed", range(20))
def test_shared_contexts_give_exactly_spacys_vectors(seed):
    nlp, chance = load_pipeline(str(cached_pipeline())), random.Random(seed)
    stem = chance.choices(WORDS, k=12)
    texts = [
        " ".join(stem[: chance.randrange(13)] + chance.choices(WORDS, k=chance.randrange(4)))
        for _ in range(chance.randrange(9))
    ]
    docs = [nlp.make_doc(text) for text in [*texts, "Dogs bark"]]
    encoder = nlp.get_pipe("tok2vec")
    found, expected = encoder.predict(docs), encoder.model.predict(docs)
    assert len(found) == len(docs)
    for doc, ours, theirs in zip(docs, found, expected, strict=True):
        assert len(ours) == len(doc) and np.array_equal(ours.ravel(), theirs.ravel())
