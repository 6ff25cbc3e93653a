import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from entailkit._build.tagger_training import agreement, annotate, learn_lemmas, train_model
from entailkit.syntax.pipeline import load_pipeline
from entailkit.syntax.tagger import tagging
from entailkit.syntax.tagger.model import SHIPPED, TaggerModel
from entailkit.syntax.tagger.splitting import split_tokens
from entailkit.syntax.tagger.tagging import CorpusTagger

PARAGRAPHS = [
    "The children were feeding geese by the old mill when a sudden storm drove them indoors.",
    "Most engineers don't trust a bridge until they have tested its cables twice.",
    "Dr. Okafor, who runs the clinic, said that fewer patients had come in 2019.",
    "She can fish for hours, but she rarely eats the fish that she catches.",
    "Several larger towns along the river built walls, and many of those still stand.",
]


@pytest.fixture(scope="module")
def tagger():
    return CorpusTagger()


@pytest.fixture(scope="module")
def lessons():
    return list(annotate(PARAGRAPHS, load_pipeline()))


@pytest.mark.parametrize(
    "tokens",
    [
        "ca n't",
        "can not",
        "( dog ’s )",
        "O'Brien 's",
        "3,000.5 %",
        "e.g. ,",
        "well - known",
        "so ...",
    ],
)
def test_tokens(tokens):
    assert split_tokens(tokens.replace(" ", "")) == tokens.split()


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Lee met J. K. Smith.", "It rained!", "so it goes."],
        ['"Why?" she asked.', '"Because."', "He left."],
        ["They joined the U.S. Army in the U.S.", "The war went on."],
        ["A heading\n", "Text follows"],
    ],
)
def test_sentences(sentences, tagger):
    found = ["".join(word.form for word in s) for s in tagger.tag(" ".join(sentences)).sentences()]
    assert found == ["".join(sentence.split()) for sentence in sentences]


@given(st.text("aZn't’s.,-1_@/é \n", max_size=60))
def test_no_character_is_lost(tagger, text):
    sentences = list(tagger.tag(text).sentences())
    assert all(sentences)
    assert "".join(word.form for s in sentences for word in s) == "".join(text.split())


def test_what_was_seen_before_changes_nothing(tagger, monkeypatch):
    tagger.tag(PARAGRAPHS[1])
    expected = list(tagger.tag(PARAGRAPHS[0]).sentences())
    monkeypatch.setattr(tagging, "_MAX_CHUNKS", 0)
    assert list(tagger.tag(PARAGRAPHS[0]).sentences()) == expected


def test_the_shipped_model_is_small_and_agrees_with_spacy(tagger, lessons):
    assert sum(file.stat().st_size for file in SHIPPED.iterdir()) < 3_000_000
    assert agreement(tagger, lessons)["class_and_lemma"] >= 0.96


def test_agreement_counts_each_kind_of_difference(tagger, lessons):
    text, (one, two, three, *rest) = lessons[0]
    changed = [one._replace(form="Th"), two._replace(pos="X"), three._replace(lemma="x"), *rest]
    before, after = agreement(tagger, lessons[:1]), agreement(tagger, [(text, changed)])
    lost = [(before[k] - after[k]) * len(changed) for k in ("split", "class", "class_and_lemma")]
    assert lost == pytest.approx([1, 2, 3])


def test_a_trained_model_learns_its_lessons_and_survives_saving(lessons, tmp_path):
    model = train_model(lessons * 5)
    learn_lemmas(model, lessons, PARAGRAPHS * 2, load_pipeline())
    model.save(tmp_path / "tagger")
    loaded = TaggerModel.load(tmp_path / "tagger")
    assert np.array_equal(loaded.weights, model.weights)
    assert agreement(CorpusTagger(loaded), lessons)["class_and_lemma"] > 0.98
