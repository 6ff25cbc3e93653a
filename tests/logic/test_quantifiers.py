from itertools import product
from operator import eq, ge, gt, le, lt

import pytest

from entailkit.logic.calculus.quantifiers import quantifier_relation
from entailkit.logic.calculus.relations import DOWN, UP, Relation
from entailkit.logic.english.numerals import read_number
from entailkit.logic.english.quantifiers import QUANTIFIERS, read_quantifier

ENTAILING = """all some, all several, each some, all many, much some, every many, many some,
all most, several some, both some, many several, most many, both either"""
NOT_ENTAILING = """some every, several all, several every, some all, many every, some each, few all,
many all, both most, several few, both many, many most, either both, many no, some many, few many,
both several"""

# Truth when `k` of `n` things qualify.
MEANINGS = {
    "all": lambda k, n: k == n,
    "some": lambda k, n: k > 0,
    "no": lambda k, n: k == 0,
    "not all": lambda k, n: k < n,
    "some but not all": lambda k, n: 0 < k < n,
    "most": lambda k, n: 2 * k > n,
    "less than half": lambda k, n: 2 * k < n,
    "at least half": lambda k, n: 2 * k >= n,
} | {
    f"{bound} {number}": lambda k, n, test=test, number=number: test(k, number)
    for bound, test in [
        ("at least", ge),
        ("at most", le),
        ("more than", gt),
        ("fewer than", lt),
        ("exactly", eq),
    ]
    for number in (1, 2, 3, 5)
}
WORLDS = [(k, n) for n in range(1, 13) for k in range(n + 1)]


def read(text):
    return read_quantifier(text.split())[0]


def test_the_pairs_of_the_thesis():
    for pairs, expected, count in ((ENTAILING, True, 13), (NOT_ENTAILING, False, 17)):
        answers = [read(a).entails(read(b)) for a, b in map(str.split, pairs.split(","))]
        assert answers == [expected] * count


def test_relations_hold_in_every_small_world():
    for first, second in product(MEANINGS, repeat=2):
        both = [MEANINGS[second](*world) for world in WORLDS if MEANINGS[first](*world)]
        relation = quantifier_relation(read(first), read(second))
        if relation is Relation.EXCLUSION:
            assert not any(both), (first, second)
        elif relation and relation.entails:
            assert all(both), (first, second)
        elif first[-1].isdigit() and second[-1].isdigit():
            assert any(both) and not all(both), (first, second)


@pytest.mark.parametrize("name", MEANINGS)
def test_monotonicity_holds_in_every_small_world(name):
    quantifier, true = read(name), MEANINGS[name]
    for k, n in WORLDS:
        grown_scope = [(k + 1, n)] if k < n else []
        for direction, larger in (
            (quantifier.scope, grown_scope),
            (quantifier.restrictor, [(k, n + 1), (k + 1, n + 1)]),
        ):
            for world in larger:
                assert direction != UP or true(k, n) <= true(*world)
                assert direction != DOWN or true(k, n) >= true(*world)


@pytest.mark.parametrize(
    ("text", "name", "length"),
    [
        ("A few dogs", "several", 2),
        ("few dogs", "few", 1),
        ("not all of the dogs", "not all", 4),
        ("no more than twenty one dogs", "at most 21", 5),
        ("three or more dogs", "at least 3", 3),
        ("between 2 and 4 dogs", "between 2 and 4", 4),
        ("all three dogs", "all 3", 2),
        ("a dozen eggs", "12", 2),
    ],
)
def test_reading(text, name, length):
    quantifier, found = read_quantifier(text.split())
    assert (quantifier.name, found) == (name, length)


@pytest.mark.parametrize("text", ["", "dogs", "at home", "between us", "more dogs"])
def test_no_quantifier(text):
    assert read_quantifier(text.split()) is None


@pytest.mark.parametrize(
    ("text", "value", "end"),
    [
        ("forty-two", 42, 1),
        ("1,200.5", 1200.5, 1),
        ("2.5 million", 2_500_000, 2),
        ("one thousand two hundred and six", 1206, 6),
        ("two three", 2, 1),
        ("a hundred and dogs", 100, 2),
    ],
)
def test_numbers(text, value, end):
    assert read_number(text.split()) == (value, end)


def test_vague_quantifiers_exclude_each_other():
    assert quantifier_relation(QUANTIFIERS["few"], QUANTIFIERS["many"]) is Relation.EXCLUSION
