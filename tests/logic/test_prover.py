import pickle
from pathlib import Path

import pytest

from entailkit.logic import FEATURES, Fact, Knowledge, Prover, Relation, polarities


def lines_of(name):
    lines = (Path(__file__).parent / name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if not line.startswith("#")]


CASES = [
    (*line.split(" ", 2)[:2], *line.split(" ", 2)[2].replace("\\n", "\n").split(" | "))
    for name in ("inferences.txt", "rules_and_reports.txt")
    for line in lines_of(name)
]
ALLOWED = {
    "E": {"entailment"},
    "C": {"contradiction"},
    "N": {"neutral"},
    "-": {"contradiction", "neutral"},
}


@pytest.mark.parametrize(("label", "outcome", "premise", "hypothesis"), CASES)
def test_inference(attempt, label, outcome, premise, hypothesis):
    found = attempt(premise, hypothesis)
    assert found.label in ({None} if outcome == "nothing" else ALLOWED[label]), found.kind
    assert found.sure == (outcome == "proof"), found.doubts
    assert bool(found.steps) == (outcome != "nothing")
    assert tuple(found.features) == FEATURES


@pytest.mark.parametrize("line", lines_of("unsafe.txt"))
def test_a_likely_step_is_no_proof(attempt, line):
    assert not attempt(*line.split(" | ")).sure


def test_text_in_one_case_gets_the_same_label(attempt):
    for *_, premise, hypothesis in CASES[:40]:
        assert (
            attempt(premise.upper(), hypothesis.lower()).label == attempt(premise, hypothesis).label
        )


@pytest.mark.parametrize(
    ("premise", "hypothesis", "kind"),
    [
        ("No dog is sleeping", "No animal is sleeping", "stronger hypothesis"),
        ("If it rains, the match stops", "The match stops", "not asserted"),
        ("The dog chased the cat", "The cat chased the dog", "swapped roles"),
        ("A cook is singing", "A cook is not singing", "same-scene contradiction"),
        ("A cook is sitting", "A cook is standing", "opposites of perhaps two"),
        ("Five sailors came", "Three sailors came", "loose entailment"),
        ("She tried to escape", "She escaped", "not asserted"),
        ("The drug may cause nausea", "The drug causes nausea", "not asserted"),
        ("He is a suspected thief", "He is a thief", "not asserted"),
        ("Analysts expect profits to rise", "Profits rose", "not asserted"),
        ("The cook near the pilot danced", "The pilot danced", "swapped roles"),
        ("Tom is a nurse. Ann is a pilot.", "Tom is a pilot", "swapped roles"),
        ("The train goes from Oslo to Rome", "The train goes from Rome to Oslo", "swapped roles"),
        ("She ate before she swam", "She swam before she ate", "opposites"),
        ("Patients who smoked had a cough", "All patients had a cough", "against polarity"),
        ("A cook is singing", "Prices fell in March", "unproved"),
    ],
)
def test_kinds(attempt, premise, hypothesis, kind):
    assert attempt(premise, hypothesis).kind == kind


def test_a_date_that_both_texts_give_changes_no_outcome(attempt):
    pair = "A child turning a crank with benches behind him", "The person is sleeping"
    assert attempt(*(f"{text} on Friday" for text in pair)).kind == attempt(*pair).kind
    dated = (f"The lease is expiring on {day}" for day in ("5 May", "6 June"))
    assert attempt(*dated).kind == "contradiction"


def test_steps_name_their_source_and_polarity(attempt):
    assert attempt("All animals eat", "Some dogs eat").steps == (
        ("All", "Some", "narrower", "quantifiers", "up"),
        ("animals", "dogs", "broader", "WordNet", "down"),
    )
    (step,) = attempt("He left without a coat", "He left without a warm coat").steps
    assert (step.before, step.after, step.polarity) == ("", "warm", "down")


def test_steps_show_a_negation_that_comes_from_outside(attempt):
    (step,) = attempt("It is not true that the bank failed", "The bank did not fail").steps
    assert step.after == "not (the bank failed)"


def test_features_are_filled_without_a_proof(attempt):
    found = attempt("Seven ships sank near Malta", "Nine ships did not reach Oslo")
    assert found.label is None
    assert found.features["negation differs"] == found.features["conflicting numbers"] == 1
    assert found.features["unsupported names"] == 1
    assert 0 < found.features["share of hypothesis supported"] < 1


@pytest.mark.parametrize(
    ("premise", "hypothesis", "label"),
    [
        ("The patient takes dapagliflozin", "The patient takes a drug", "entailment"),
        ("Dapagliflozin lowers glucose", "A drug lowers glucose", "entailment"),
        ("She takes no drugs", "She does not take dapagliflozin", "entailment"),
        ("She takes no drugs", "She takes dapagliflozin", "contradiction"),
        ("He takes bisoprolol daily", "He takes a beta blocker", "entailment"),
        ("He takes no beta blockers", "He takes bisoprolol", "contradiction"),
        ("He has type 2 diabetes", "He has a metabolic illness", "entailment"),
        ("This wine is a rioja", "This wine is a barolo", "contradiction"),
    ],
)
def test_facts_license_steps(attempt, premise, hypothesis, label):
    facts = [("dapagliflozin", "drug"), ("bisoprolol", "beta blocker")]
    facts += [("type 2 diabetes", "metabolic illness"), Fact("rioja", "barolo", Relation.EXCLUSION)]
    found = attempt(premise, hypothesis, Knowledge(facts))
    assert found.label == label
    assert any("facts" in step.source for step in found.steps)


def test_a_guess_gives_only_a_loose_proof(attempt):
    knowledge = Knowledge(guess=lambda first, second, _: 0.9 if second == "dog" else 0.1)
    assert attempt("A labradoodle barked", "A dog barked").label is None
    assert attempt("A labradoodle barked", "A dog barked", knowledge).kind == "loose entailment"


def test_a_prover_crosses_processes(parse):
    prover = pickle.loads(pickle.dumps(Prover(Knowledge([("zorb", "ball")]))))
    assert prover.attempt(parse("A zorb rolled"), parse("A ball rolled")).label == "entailment"


@pytest.mark.parametrize(
    "marked",
    [
        "every↑ dog↓ barks↑",
        "no↑ dog↓ chased↓ a↓ cat↓",
        "most↑ dogs= bark↑",
        "few↑ dogs↓ bark↓",
        "exactly↑ two↑ dogs= barked=",
        "at↑ most↑ two↑ dogs↓ barked↓",
        "every↑ cook↓ who↓ owns↑ no↓ knife↑ left↑",
        "she↑ left↑ without↑ a↓ coat↓",
        "she↑ refused↑ to↑ eat↓ meat↓",
        "if↑ it↓ rains↓ we↑ stay↑",
        "she↑ did↑ not↑ eat↓ meat↓",
        "nobody↓ left↓ without↓ a↑ coat↑",
    ],
)
def test_polarities(parse, marked):
    names = {"↑": "up", "↓": "down", "=": "flat"}
    words = marked.split()
    found = polarities(parse(" ".join(word[:-1] for word in words)))
    assert found == [names[word[-1]] for word in words] + ["up"]
