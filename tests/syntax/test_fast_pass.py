import random

import numpy as np

from entailkit.syntax import fast_pass
from entailkit.syntax.pipeline import cached_pipeline, load_pipeline

WORDS = """the The a dog fees can't ca won't sleep paid if not and of 5 % , . zzyqx""".split()  # noqa: SIM905


def related_texts(chance):
    stem = chance.choices(WORDS, k=25)
    return [
        " ".join(stem[: chance.randrange(26)] + chance.choices(WORDS, k=chance.randrange(4)))
        for _ in range(chance.randrange(9))
    ]


def test_a_batch_gets_what_spacy_gives_each_text_alone(monkeypatch):
    monkeypatch.setattr(fast_pass, "_REMEMBERED_WORDS", 24)  # So that some batches start afresh.
    nlp, chance = load_pipeline(str(cached_pipeline())), random.Random(0)
    fast = fast_pass.FastPass(nlp)
    for _ in range(20):
        texts = [*related_texts(chance), "Dogs bark. It can't rain"]
        docs = list(map(nlp.make_doc, texts))
        fast.annotate(docs)
        for text, ours in zip(texts, docs, strict=True):
            theirs = nlp(text, disable=["attribute_ruler", "lemmatizer"])
            assert np.array_equal(ours.tensor.ravel(), theirs.tensor.ravel())
            fields = ["TAG", "DEP", "HEAD"]
            assert np.array_equal(ours.to_array(fields), theirs.to_array(fields))
