import runpy
from pathlib import Path

import pytest

from entailkit.datasets.pairs import Pair


@pytest.fixture(scope="session")
def toy():
    return runpy.run_path(Path(__file__).parents[2] / "fixtures" / "toy_space.py")


@pytest.fixture(scope="session")
def space(toy):
    return toy["toy_space"]()


@pytest.fixture(scope="session")
def pairs(toy):
    return [Pair(*pair) for pair in toy["noun_pairs"]()]
