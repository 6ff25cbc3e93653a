import pytest

from entailkit.errors import InputError
from entailkit.logic import Fact, Knowledge, Prover, Relation

RULES = Knowledge(
    [
        ("X bought Y", "X owns Y"),
        ("X owns Y", "X controls Y"),
        ("X is the mother of Y", "Y is the child of X"),
        Fact("X employs Y", "Y works for X", Relation.EQUIVALENT),
        Fact("X beat Y", "Y beat X", Relation.EXCLUSION),
    ]
)


@pytest.mark.parametrize(
    ("premise", "hypothesis", "kind"),
    [
        ("Halvik bought Borel.", "Halvik owns Borel.", "entailment"),
        ("Halvik bought Borel in 2014.", "Halvik controls Borel.", "entailment"),
        ("Halvik bought Borel.", "Halvik does not own Borel.", "contradiction"),
        ("Ann is the mother of Omar.", "Omar is the child of Ann.", "entailment"),
        ("Omar works for Halvik.", "Halvik employs Omar.", "entailment"),
        ("Ann bought a bicycle.", "Ann owns a bicycle.", "probable entailment"),
    ],
)
def test_a_rule_applies(attempt, premise, hypothesis, kind):
    found = attempt(premise, hypothesis, RULES)
    assert found.kind == kind, found.doubts
    assert "facts" in [step.source for step in found.steps]


@pytest.mark.parametrize(
    "premise",
    [
        "Borel bought Halvik.",
        "Halvik did not buy Borel.",
        "Halvik may buy Borel.",
        "Halvik allegedly bought Borel.",
        "If Halvik bought Borel, prices will rise.",
    ],
)
def test_a_rule_needs_its_condition_asserted(attempt, premise):
    assert attempt(premise, "Halvik owns Borel.", RULES).label in (None, "neutral")


def test_the_step_shows_the_rule_filled_in(attempt):
    found = attempt("Ann is the mother of Omar.", "Omar is not the child of Ann.", RULES)
    assert found.steps[0].after == "Omar is the child of Ann"


def test_a_rule_that_cannot_be_read_is_an_error():
    with pytest.raises(InputError, match="cannot read"):
        Prover(Knowledge([("X bought Y", "X owns Y and Y owes X")]))
