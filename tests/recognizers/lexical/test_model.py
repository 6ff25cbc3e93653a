import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from entailkit.datasets.pairs import Pair
from entailkit.datasets.quantifiers import build_quantifier_pairs
from entailkit.errors import InputError, StoreError
from entailkit.recognizers.lexical import LexicalModel, train_lexical
from entailkit.space import Space

ASKED = [("dog", "animal"), ("animal", "dog"), ("dog", "fruit")]


def labels(model, pairs=ASKED):
    return [verdict.label for verdict in model.decide(pairs)]


def test_own_labels_and_coverage(space, pairs, caplog):
    names = ["is a", "unrelated", "has kind"]
    own = [replace(pair, label=names[number % 3]) for number, pair in enumerate(pairs)]
    model = train_lexical([*own, Pair("blork", "dog", "is a"), Pair("dog", "cat")], space=space)
    assert labels(model) == ["is a", "has kind", "unrelated"]
    counts = {"pairs": 98, "covered": 96, "uncovered": 1, "unusable": 1, "unknown": ["blork"]}
    assert model.info["coverage"] == counts
    assert "96 of 98" in caplog.text


@pytest.mark.parametrize("method", ["default", "quadratic"])
def test_saved_model_decides_alike(space, pairs, tmp_path, method):
    model = train_lexical(pairs, space=space, method=method)
    model.save(tmp_path / "model")
    loaded = LexicalModel.from_folder(tmp_path / "model")
    assert loaded.decide(ASKED, explain=True) == model.decide(ASKED, explain=True)


def test_model_finds_and_checks_its_space(toy, space, pairs, tmp_path):
    space.save(tmp_path / "a" / "space")
    train_lexical(pairs, space=tmp_path / "a" / "space").save(tmp_path / "a" / "model")
    (tmp_path / "a").rename(tmp_path / "b")
    model = tmp_path / "b" / "model"
    assert labels(LexicalModel.from_folder(model))[0] == "entailment"
    shutil.rmtree(tmp_path / "b" / "space")
    with pytest.raises(StoreError, match="--space"):
        LexicalModel.from_folder(model)
    assert labels(LexicalModel.from_folder(model, space))[0] == "entailment"
    with pytest.raises(StoreError, match="another space"):
        LexicalModel.from_folder(model, toy["toy_space"](seed=1))


def test_unseen_phrases_are_composed_and_unknown_words_named(space, pairs):
    model = train_lexical(pairs, space=space)
    composed, unknown = model.decide([("a big old dog", "animal"), ("big blork", "animal")])
    assert (composed.label, composed.level, composed.unknown) == ("entailment", "phrase", ())
    assert (unknown.label, unknown.unknown) == ("not_entailment", ("blork",))


def test_quantifier_model_carries_over_to_new_nouns(space):
    model = train_lexical(build_quantifier_pairs(space), space=space)
    asked = [("all animals", "some animals"), ("some animals", "all animals")]
    assert labels(model, asked) == ["entailment", "not_entailment"]
    (other_noun,) = model.decide([("all dogs", "some cars")])
    assert 0.5 < other_noun.probabilities["not_entailment"] < 0.55


def test_vectors_without_word_classes_or_frequencies(space, pairs):
    rows = [row for row in space.rows if space.kind(row) == "noun"]
    plain = Space([row[:-2] for row in rows], space.vectors(rows))
    assert labels(train_lexical(pairs, space=plain)) == ["entailment", *["not_entailment"] * 2]


def test_bad_training_sets(space, pairs):
    with pytest.raises(InputError, match="2 to 50 labels"):
        train_lexical(pairs[::3], space=space)
    with pytest.raises(InputError, match="0 of 1 pairs"):
        train_lexical([Pair("blork", "dog", "yes")], space=space)
    with pytest.raises(InputError, match="Choose from"):
        train_lexical(pairs, space=space, method="cosine")
    assert labels(train_lexical(pairs[:2], space=space), ASKED[:1]) == ["entailment"]


def test_format_version_1_always_loads():
    model = LexicalModel.from_folder(Path(__file__).parents[2] / "fixtures" / "word-model-v1")
    chances = [verdict.probabilities["entailment"] for verdict in model.decide(ASKED)]
    assert chances == pytest.approx([0.9959, 0.0069, 0.0069], abs=1e-3)
