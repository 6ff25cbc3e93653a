import gc
import weakref
from pathlib import Path

import pytest

from entailkit.logic import Prover
from entailkit.logic.search.arithmetic import reckon
from entailkit.logic.search.reckoning.mentions import statements_of
from entailkit.syntax import Document

LINES = (Path(__file__).parent / "measures" / "reckonings.txt").read_text("utf-8").splitlines()


@pytest.fixture
def no_collector():
    gc.disable()
    yield
    gc.enable()


def test_a_text_and_all_that_was_read_in_it_go_without_the_collector(parse, no_collector):
    prover, kept = Prover(), []
    for line in LINES[1:]:
        pair = [Document.from_json(parse(text).to_json()) for text in line.split(" | ")[:2]]
        prover.attempt(*pair)
        reckon(*pair)
        statements = [each for text in pair for each in statements_of(text)]
        kept += map(weakref.ref, [*pair, *statements])
    del pair, statements
    assert {reference() for reference in kept} == {None}
