import pytest
import sentencepiece
from hypothesis import example, given
from hypothesis import strategies as st

from entailkit.encoder import prepare_encoder, vocabulary


@pytest.fixture(scope="module")
def small():
    folder = prepare_encoder("small")
    return vocabulary.load_pieces(folder), vocabulary.whole_pieces(folder)


@given(st.text(max_size=30) | st.text("the ingrs.,'\n\0é€1", max_size=40))
@example("Antidisestablishmentarianism, naïvely: ﬁve 犬 🙂🙂 \ud83d  costs $1,000.")
def test_pieces_on_demand_are_those_of_the_whole_vocabulary(small, text):
    on_demand, whole = small
    assert on_demand.split(text) == whole.split(text)
    assert "_whole" not in vars(on_demand)


def test_much_text_loads_the_whole_vocabulary(cache, tiny_model):
    folder, text = prepare_encoder(tiny_model()), "the dog barks. " * 1000
    pieces = vocabulary.load_pieces(folder)
    assert pieces.split(text) == vocabulary.whole_pieces(folder).split(text)
    assert "_whole" in vars(pieces)


def test_a_separator_in_a_text_is_text(small):
    for pieces in small:
        assert min(pieces.split("[CLS] a [SEP] b[SEP] [PAD]")[0]) > 3


def test_a_model_with_only_a_sentencepiece_file(cache, tiny_model, toy_texts):
    folder, texts = tiny_model(), [text for pair in toy_texts for text in pair]
    (folder / "tokenizer.json").unlink()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(texts),
        model_prefix=str(folder / "spm"),
        vocab_size=36,
        bos_piece="[CLS]",
        eos_piece="[SEP]",
        minloglevel=2,
    )
    reference = sentencepiece.SentencePieceProcessor(str(folder / "spm.model"))
    pieces = vocabulary.load_pieces(prepare_encoder(folder))
    for text in [*texts[:10], " the  ｄog eats ёж "]:
        assert list(pieces.split(text)[0]) == reference.encode(text)
