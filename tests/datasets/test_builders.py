import runpy
from collections import Counter
from pathlib import Path

import pytest

from entailkit.datasets.adjectives import build_adjective_pairs
from entailkit.datasets.nouns import build_noun_pairs
from entailkit.datasets.pairs import Pair
from entailkit.datasets.quantifiers import (
    QUANTIFIER_PAIRS,
    build_quantifier_pairs,
    read_quantifier_table,
)
from entailkit.errors import InputError
from entailkit.lexicon.wordnet import WordNet
from entailkit.space import Space


@pytest.fixture(scope="module")
def space():
    return runpy.run_path(Path(__file__).parents[1] / "fixtures" / "toy_space.py")["toy_space"]()


def quantifiers(pairs):
    return Counter((p.premise.rpartition(" ")[0], p.hypothesis.rpartition(" ")[0]) for p in pairs)


@pytest.mark.parametrize("build", [build_noun_pairs, build_adjective_pairs])
def test_sets_are_seeded_balanced_and_distinct(space, build):
    pairs = build(space, positives=20, seed=1)
    assert pairs == build(space, positives=20, seed=1) != build(space, positives=20, seed=2)
    assert Counter(pair.label for pair in pairs) == {"entailment": 20, "not_entailment": 20}
    assert len({(pair.premise, pair.hypothesis) for pair in pairs}) == 40


def test_noun_labels_agree_with_wordnet():
    wordnet, pairs = WordNet.load(), build_noun_pairs(Space.load(), positives=300)
    for pair in pairs:
        above = {s for own in wordnet.senses(pair.premise, "n") for s in wordnet.ancestors(own)}
        holds = not above.isdisjoint(wordnet.senses(pair.hypothesis, "n"))
        assert holds == (pair.label == "entailment")
    listed = {(pair.premise, pair.hypothesis) for pair in pairs}
    assert sum(pair[::-1] in listed for pair in listed) == 2 * 100


def test_adjective_pairs(space):
    pairs = build_adjective_pairs(space, nouns=["Dogs", "car", "pear", "blork"])
    assert {pair.premise.split()[0] for pair in pairs} == {"big", "old", "red"}
    assert {pair.hypothesis for pair in pairs} == {"dog", "car", "pear"}
    for pair in pairs:
        assert pair.premise.endswith(pair.hypothesis) == (pair.label == "entailment")
    with pytest.raises(InputError, match="too few"):
        build_adjective_pairs(space, nouns=["dog"])


def test_the_thesis_table():
    assert Counter(p.label for p in QUANTIFIER_PAIRS) == {"entailment": 13, "not_entailment": 17}
    assert len({word for p in QUANTIFIER_PAIRS for word in (p.premise, p.hypothesis)}) == 12


def test_every_noun_with_both_phrases(space, caplog):
    nouns = [row for row in space.rows if space.kind(row) == "noun"]
    expected = sum(f"all_{noun}" in space and f"some_{noun}" in space for noun in nouns)
    assert quantifiers(build_quantifier_pairs(space))["all", "some"] == expected
    assert "Not in the space: both" in caplog.text
    assert "No pair has 'a_few'" in caplog.text
    assert quantifiers(build_quantifier_pairs(space, min_count=25))["all", "some"] < expected


def test_balanced(space):
    rarest = min(quantifiers(build_quantifier_pairs(space)).values())
    assert set(quantifiers(build_quantifier_pairs(space, balanced=True)).values()) == {rarest}
    repeated = build_quantifier_pairs(space, balanced=True, per_pair=50)
    assert set(quantifiers(repeated).values()) == {50}


def test_own_table(space):
    table = [Pair("A few", "some", "entailment")]
    assert set(quantifiers(build_quantifier_pairs(space, table=table))) == {("a few", "some")}
    with pytest.raises(InputError, match="two labels"):
        build_quantifier_pairs(space, table=[*table, Pair("a few", "some", "not_entailment")])
    with pytest.raises(InputError, match="no noun with both"):
        build_quantifier_pairs(space, table=[Pair("both", "either", "entailment")])


@pytest.mark.parametrize(
    "text",
    [
        "a few,some,entailment\nsome,all,not_entailment\n",
        "\ufeffMy pairs\r\n\r\nQ1;Q2;Entails\r\na few;some;YES\r\n\r\nsome;all;no\r\n",
    ],
)
def test_table_as_people_save_it(tmp_path, text):
    (tmp_path / "table").write_bytes(text.encode())
    expected = [Pair("a few", "some", "entailment"), Pair("some", "all", "not_entailment")]
    assert read_quantifier_table(tmp_path / "table") == expected
    (tmp_path / "table").write_text("all,some,yes\nsome,all,maybe\n")
    with pytest.raises(InputError, match=r"line 2.*maybe"):
        read_quantifier_table(tmp_path / "table")
