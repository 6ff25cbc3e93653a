import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from entailkit.logic import KINDS, Prover, polarities
from entailkit.syntax import Text

SOURCE = (
    "If every cook who owns no knife is taller than Ann's two dogs, then there are at most 5 "
    "well-fed cats, and nobody has only been seen by them without paying $3 or refusing to go. "
    "Neither Ann nor Omar said that it was not red but blue?"
)
POSITIONS = st.lists(st.integers(0, 1000), min_size=1, max_size=14)


def joined(tokens):
    """Tokens in a new order, each depending on the one before it."""
    return Text([t._replace(position=at, head=max(at - 1, 0)) for at, t in enumerate(tokens)])


@settings(max_examples=200)
@given(first=POSITIONS, second=POSITIONS)
def test_any_string_of_words_gets_an_answer(parse, first, second):
    tokens = parse(SOURCE).tokens
    premise, hypothesis = (joined([tokens[n % len(tokens)] for n in s]) for s in (first, second))
    found = Prover().attempt(premise, hypothesis)
    assert found.kind in KINDS
    assert all(isinstance(step.before + step.after, str) for step in found.steps)
    assert len(polarities(premise)) == len(premise)
    assert Prover().attempt(premise, joined(premise.tokens)).kind == "same text"


@pytest.mark.parametrize(
    "unit",
    [
        "the cook who saw",
        "she said that",
        "the cook's",
        "of the house",
        "if it rains",
        "wants to",
        "cats or dogs and",
        "not",
        "every cook is a person.",
    ],
)
@pytest.mark.parametrize("words", [390, 2000])
def test_deep_nesting_neither_overflows_nor_stalls(parse, unit, words):
    piece = parse(unit).tokens[: None if unit.endswith(".") else -1]
    body = [*parse("a cook saw").tokens[:-1], *piece * (words // len(piece))]
    premise = joined([*body, *parse("a dog").tokens])
    hypothesis = joined([*body, *parse("a piano").tokens])
    assert Prover().attempt(premise, hypothesis).label != "entailment"


def test_a_sentence_past_the_limit_proves_nothing(parse):
    tokens = parse("it is false that a big dog barked").tokens
    premise = joined([*tokens[:5], *[tokens[5]] * 500, *tokens[6:]])
    assert Prover().attempt(premise, parse("a dog barked")).kind == "out of bounds"


def test_the_last_of_many_sentences_is_used(parse):
    filler = parse("The cook peeled an onion in the kitchen").tokens
    premise = joined([*filler * 900, *parse("A poodle barked").tokens])
    assert Prover().attempt(premise, parse("A dog barked")).label == "entailment"
