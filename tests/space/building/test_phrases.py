import pytest

from entailkit.space import QUANTIFIERS

TAGS = {"NOUN": "dog dogs cats owners poets time times star", "ADJ": "famous old big few many"}
CLASSES = {word: pos for pos, words in TAGS.items() for word in words.split()}


@pytest.fixture
def rows(count):
    """The quantifier and phrase rows of a sentence, in which word/POS overrides a class."""

    def rows(text, *quantifiers):
        lines = []
        for token in f"{text} . time".split():
            word, _, pos = token.partition("/")
            pos = pos or CLASSES.get(word.lower(), "DET")
            lemma = word.removesuffix("s") if pos == "NOUN" else word
            lines.append(f"{word}\t{lemma}\t{'SENT' if word == '.' else pos}\n")
        found, _ = count("".join(lines), quantifiers=[*QUANTIFIERS, *quantifiers])
        return {name for name in found if "_" in name or "-" not in name}

    return rows


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("All dogs and every dog", {"all", "all_dog-n", "every", "every_dog-n"}),
        ("most/ADV famous poets", {"famous-j_poet-n"}),
        ("most/ADJ famous poets", {"most", "famous-j_poet-n"}),
        ("all dog owners", {"all"}),
        ("big dog owners", set()),
        ("many dog - owners", {"many"}),
        ("ten - year - old dog", set()),
        ("all - star", set()),
        ("many dogs", {"many", "many_dog-n"}),
        ("a few dogs", set()),
        ("at most dogs", set()),
        ("the most dogs", set()),
        ("no longer", set()),
        ("how many dogs", set()),
        ("not at all", set()),
        ("at all times", {"all", "all_time-n"}),
        ("both/CCONJ dogs and cats", set()),
        ("all . dogs", {"all"}),
        ("a . few dogs", {"few", "few_dog-n"}),
    ],
)
def test_uses(text, expected, rows):
    assert rows(text) == expected


def test_the_longest_of_the_users_quantifiers_wins(rows):
    assert rows("A few dogs", "a few") == {"a_few", "a_few_dog-n"}
    assert rows("few dogs", "a few") == {"few", "few_dog-n"}
    assert rows("a lot/NOUN of dogs", "A lot of") == {"a_lot_of", "a_lot_of_dog-n"}
    assert rows("at most two dogs", "at most two", "two") == {"at_most_two", "at_most_two_dog-n"}


def test_raw_text(count):
    found, _ = count(
        "The most famous poets wrote well. Most famous poets are dead. All dog owners know this. "
        "We fed a few dogs. Many cats sleep, and every cat has fur.",
        quantifiers=[*QUANTIFIERS, "a few"],
    )
    assert {name: n for name, n in found.items() if "_" in name} == {
        "famous-j_poet-n": 2, "a_few": 1, "a_few_dog-n": 1, "many_cat-n": 1, "every_cat-n": 1,
    }  # fmt: skip


def test_names_are_nouns_only_on_request(count):
    assert "london-n" not in count("The dog left London.")[0]
    assert "london-n" in count("The dog left London.", proper_nouns=True)[0]
