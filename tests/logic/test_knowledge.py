import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from entailkit.logic import Fact, Knowledge, Relation

FORWARD, REVERSE, EXCLUSION = Relation.FORWARD, Relation.REVERSE, Relation.EXCLUSION


@pytest.mark.parametrize(
    ("first", "second", "word_class", "relation"),
    [
        ("dog", "animal", "n", FORWARD),
        ("animal", "dog", "n", REVERSE),
        ("dog", "person", "n", None),
        ("guitar", "instrument", "n", FORWARD),
        ("car", "automobile", "n", Relation.EQUIVALENT),
        ("dog", "cat", "n", EXCLUSION),
        ("pet", "dog", "n", None),
        ("doctor", "mother", "n", None),
        ("hot", "cold", "a", EXCLUSION),
        ("scarlet", "red", "a", FORWARD),
        ("snore", "sleep", "v", FORWARD),
    ],
)
def test_wordnet(first, second, word_class, relation):
    assert Knowledge().relation(first, second, word_class) == (relation and (relation, "WordNet"))


def test_facts_chain_with_wordnet_and_survive_pickling():
    facts = [("labradoodle", "dog"), ("mammal", "Milk-Drinkers"), Fact("animal", "zorb", EXCLUSION)]
    knowledge = pickle.loads(pickle.dumps(Knowledge(facts)))
    assert knowledge.relation("labradoodle", "animal", "n") == (FORWARD, "facts")
    assert knowledge.relation("milk drinker", "labradoodle", "n") == (REVERSE, "facts")
    assert knowledge.relation("zorb", "labradoodle", "n") == (EXCLUSION, "facts")
    assert knowledge.relation("labradoodle", "piano", "n") is None


@given(st.lists(st.tuples(st.integers(0, 6), st.integers(0, 6)), max_size=10))
def test_facts_are_transitive_even_in_circles(edges):
    closure = set(edges)
    for _ in edges:
        closure |= {(a, d) for a, b in closure for c, d in closure if b == c}
    knowledge = Knowledge((f"zq{a}", f"zq{b}") for a, b in edges)
    for goal in range(1, 7):
        found = knowledge.relation("zq0", f"zq{goal}", "n")
        assert bool(found and found[0].entails) == ((0, goal) in closure)


def test_the_guess_is_for_words_that_wordnet_lacks():
    knowledge = Knowledge(guess=lambda first, second, _: 0.95 if second == "piano" else None)
    assert knowledge.relation("zorb", "piano", "n") == (FORWARD, "vectors")
    assert knowledge.relation("dog", "piano", "n") is None
