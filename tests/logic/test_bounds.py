import pytest

from entailkit.logic import Prover
from entailkit.syntax import Text


def joined(tokens):
    """Tokens in a new order, each depending on the one before it."""
    return Text([t._replace(position=at, head=max(at - 1, 0)) for at, t in enumerate(tokens)])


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
