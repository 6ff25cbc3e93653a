import pytest


def test_each_step_shows_the_sentence_after_it(attempt):
    found = attempt("A tall man is playing a guitar.", "A person is playing an instrument.")
    assert [step.sentence for step in found.steps] == [
        "A tall person is playing a guitar.",
        "A person is playing a guitar.",
        "A person is playing an instrument.",
    ]


def test_a_step_shows_its_arithmetic(attempt):
    found = attempt("It must load within 2 seconds.", "It must load within 3,000 ms.")
    assert [step.working for step in found.steps] == ["2 seconds = 2,000 ms"]


@pytest.mark.parametrize(
    ("premise", "hypothesis"),
    [
        ("  The Supplier   shall pay within 30 days.", "The Supplier must pay within 60 days."),
        ("No <b>animal</b> is sleeping", "No brown dog is sleeping"),
        ("A tall nurse opened the door.", "A nurse opened the door."),
        ("The fee is €500.", "The fee is €750."),
    ],
)
def test_steps_slice_back_to_their_words(attempt, premise, hypothesis):
    steps = attempt(premise, hypothesis).steps
    assert steps
    for step in steps:
        assert step.start >= 0 <= step.hypothesis_start
        assert premise[step.start : step.end] == step.before
        assert hypothesis[step.hypothesis_start : step.hypothesis_end] == step.after


def test_a_match_that_is_not_sure_says_why(attempt):
    found = attempt("The clerk signed the form (twice).", "The clerk signed the form.")
    assert (found.label, found.sure) == ("entailment", False)
    assert "a word or sign that no rule reads stands on one side only" in found.doubts
