import random
from pathlib import Path

import numpy as np
import pytest

from entailkit._build.wordnet import build_wordnet
from entailkit._io.files import DATA_FOLDER
from entailkit.errors import UnknownWordError
from entailkit.lexicon import WordNet, token_similarity
from entailkit.lexicon.alignment import align
from entailkit.lexicon.vectors import TableVectors, unit_vectors

wordnet = WordNet.load()


def slow_jiang_conrath(first, second, word_class):
    ic = wordnet.information_content
    distances = [
        ic(a)
        + ic(b)
        - 2 * max(map(ic, wordnet.ancestors(a).keys() & wordnet.ancestors(b)), default=0)
        for a in wordnet.senses(first, word_class)
        for b in wordnet.senses(second, word_class)
    ]
    return 1 / (1 + min(distances))


@pytest.mark.parametrize("word_class", "nv")
def test_jiang_conrath_equals_a_search_over_all_senses(word_class):
    words = [*random.Random(0).sample(wordnet.lemmas(word_class), 40), "run", "play", "cut"]
    left, right = words[::2], words[1::2]
    slow = np.array([[slow_jiang_conrath(a, b, word_class) for b in right] for a in left])
    fast = [[wordnet.jiang_conrath(a, b, word_class) for b in right] for a in left]
    assert np.allclose(fast, slow)
    assert np.allclose(wordnet.best_jiang_conrath(left, right, word_class), slow.max(axis=1))


def test_jiang_conrath_orders_words_and_names_an_unknown_one():
    assert 1 > wordnet.jiang_conrath("dogs", "cat") > wordnet.jiang_conrath("dog", "theorem") > 0
    with pytest.raises(UnknownWordError, match="blorf"):
        wordnet.jiang_conrath("dog", "blorf")


def test_the_shipped_index_is_what_the_builder_makes(tmp_path):
    if not Path("/usr/share/wordnet/data.noun").exists():
        pytest.skip("needs WordNet's dict folder (Debian: wordnet-base)")
    build_wordnet("/usr/share/wordnet", tmp_path / "index")
    for name in ("senses.npy", "hypernym.npy", "lemmas.json"):
        assert (tmp_path / "index" / name).read_bytes() == (
            DATA_FOLDER / "wordnet" / name
        ).read_bytes()


def test_token_similarity_follows_its_formula(parse):
    premise, hypothesis = parse("The big dog slept"), parse("The cat slept")
    idf = {"the": 1, "big": 2, "dog": 3, "cat": 4, "sleep": 5}.__getitem__
    near = wordnet.jiang_conrath("dog", "cat")
    forward, backward = (1 + 4 * near + 5) / 10, (1 + 3 * near + 5) / 11
    assert token_similarity(premise, hypothesis, idf=idf) == pytest.approx(forward)
    both = token_similarity(premise, hypothesis, idf=idf, symmetric=True)
    assert both == pytest.approx((forward + backward) / 2)


@pytest.mark.parametrize("padding", ["", " Rivers, planets and theorems exist." * 20])
def test_alignment_links_by_lemma_then_wordnet(parse, padding):
    links = align(
        parse("The dogs chased a big car." + padding), parse("An animal chases a small automobile")
    ).links
    assert {(a.lemma, b.lemma, how) for a, b, how in links} == {
        ("dog", "animal", "broader"),
        ("chase", "chase", "same"),
        ("big", "small", "antonym"),
        ("car", "automobile", "synonym"),
    }


def test_an_unknown_word_is_like_itself_alone():
    table = TableVectors(["dog-n"], np.full((1, 400), 2.0))
    rows = unit_vectors(table, [("dog", "n"), ("blorf", "n"), ("blorf", "v"), ("wug", "n")])
    assert np.allclose(np.linalg.norm(rows, axis=1), 1)
    assert np.array_equal(rows[1], rows[2]) and abs(rows[1] @ rows[3]) < 0.2
