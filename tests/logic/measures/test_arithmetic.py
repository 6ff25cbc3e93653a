from pathlib import Path

import pytest

import entailkit
from entailkit.logic.search.arithmetic import check_quantities, reckon

LINES = Path(__file__).with_name("reckonings.txt").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("line", LINES[1:])
def test_what_the_numbers_suggest(parse, line):
    premise, hypothesis, label, *working = line.split(" | ")
    found = reckon(parse(premise), parse(hypothesis))
    assert ((found and found.label) or "-") == label, found
    if working:
        assert [step.working for step in found.steps] == working


def test_each_number_of_a_claim_is_checked(parse):
    passage = "The clinic opened in 2019. It employs 40 nurses."
    claim = "The clinic, opened in 2019, employs 55 nurses and cost $3 million."
    checks = check_quantities(parse(passage), parse(claim))
    assert [
        (
            c.status,
            claim[c.claimed.start : c.claimed.end],
            [passage[s.start : s.end] for s in c.given],
        )
        for c in checks
    ] == [
        ("supported", "in 2019", ["in 2019"]),
        ("contradicted", "55", ["40"]),
        ("lacking", "$3 million", []),
    ]


def test_a_claim_without_numbers_gets_no_finding(parse):
    assert reckon(parse("The clinic employs 40 nurses."), parse("The clinic is open.")) is None


def test_a_sum_is_evidence_and_no_proof():
    verdict = entailkit.load_model("logic").check(
        "The hotel has 6 floors, and each floor has 20 rooms.", "The hotel has 120 rooms."
    )
    assert (verdict.label, verdict.basis, verdict.kind) == (
        "entailment",
        "statistics",
        "sum follows",
    )


def test_too_many_numbers_get_no_finding(parse):
    table = parse(" ".join(f"Van {n} carries {n} kg." for n in range(1, 41)))
    assert reckon(table, table) is None
