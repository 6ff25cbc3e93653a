import gzip
import pickle

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from entailkit.errors import InputError
from entailkit.logic import Fact, Knowledge, Relation, read_facts

FORWARD, REVERSE, EXCLUSION = Relation.FORWARD, Relation.REVERSE, Relation.EXCLUSION
FACTS = [Fact("metformin", "drug"), Fact("beta blocker", "heart drug")]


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


@pytest.mark.parametrize(
    "text",
    [
        "metformin ⊨ drug\nbeta blocker ⊨ heart drug",
        "# mine\n\nMetformin|=drug  # why\r\nbeta_blocker -> heart drug\r\n",
        "\ufeffMetformin is a drug.\nA beta-blocker is a kind of heart drug.",
        'metformin,drug\n"beta blocker", heart drug\n,\n',
        "metformin\tentails\tdrug\nbeta blocker\theart drug\tis a",
        "My facts\nHypernym;Hyponym;Note\ndrug;metformin;x\nheart drug;beta blocker;",
        "first|second\nmetformin|drug\nbeta blocker|heart drug",
    ],
)
def test_ways_to_write_facts(tmp_path, text):
    (tmp_path / "facts").write_bytes(text.encode())
    (tmp_path / "facts.gz").write_bytes(gzip.compress(text.encode()))
    assert read_facts(tmp_path / "facts") == read_facts(tmp_path / "facts.gz") == FACTS


@pytest.mark.parametrize("top", [[], [["Drugs"], ["term", "category"]]])
def test_a_workbook(tmp_path, top):
    book = openpyxl.Workbook()
    for row in [*top, *(fact[:2] for fact in FACTS)]:
        book.active.append(row)
    book.save(tmp_path / "facts.xlsx")
    assert read_facts(tmp_path / "facts.xlsx") == FACTS


def test_other_relations(tmp_path):
    path = tmp_path / "facts"
    path.write_text("tea excludes coffee\nale = beer\n1,3-butadiene -> gas\nfish <- cod")
    assert read_facts(path) == [
        Fact("tea", "coffee", EXCLUSION),
        Fact("ale", "beer", Relation.EQUIVALENT),
        Fact("1,3 butadiene", "gas"),
        Fact("fish", "cod", REVERSE),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("cod -> fish\nmetformin drug", "line 2: 'metformin drug'"),
        ("cod -> fish -> animal", "line 1"),
        ("cod,fish,perhaps", "line 1"),
        ("cod ->", "line 1"),
        ("# nothing", "no facts"),
    ],
)
def test_bad_lines_are_named(tmp_path, text, message):
    (tmp_path / "facts").write_text(text)
    with pytest.raises(InputError, match=message):
        read_facts(tmp_path / "facts")
