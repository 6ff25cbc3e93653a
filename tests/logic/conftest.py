import pytest

from entailkit.logic import Prover
from entailkit.syntax.parser import shared_parser


@pytest.fixture(scope="session")
def parse():
    return shared_parser().parse


@pytest.fixture(scope="session")
def attempt(parse):
    plain = Prover()

    def attempt(premise, hypothesis, knowledge=None):
        prover = Prover(knowledge) if knowledge else plain
        texts = parse(premise), parse(hypothesis)
        found = prover.attempt(*texts)
        assert prover.attempt(*texts, explain=False) == found
        return found

    return attempt
