import json

import pytest

from entailkit.errors import InputError
from entailkit.space import Space


@pytest.fixture
def ask(cli):
    return lambda *arguments: json.loads(cli("space", *arguments, "--json"))


def test_build_passes_its_options_on(ask, corpus, tmp_path):
    (tmp_path / "quantifiers").write_text("All\n")
    facts = ask(
        *("build", corpus, "-o", tmp_path / "s", "--dimensions", 3, "--window", 2),
        *("--quantifiers", tmp_path / "quantifiers", "--quantifier", "the", "--weighting", "LMI"),
        *("--column-limits", 5, 0, 2, "--exponent", 1),
    )
    assert facts == ask("info", tmp_path / "s") == ask("info", "--space", tmp_path / "s")
    assert (facts["quantifiers"], facts["columns"], facts["exponent"]) == (["all", "the"], 7, 1)
    settings = facts["provenance"]["settings"]
    assert (settings["context"], settings["window"], settings["weighting"]) == ("window", 2, "lmi")


def test_options_that_would_be_ignored_are_refused(ask, corpus, tmp_path):
    with pytest.raises(InputError, match="--window"):
        ask("build", corpus, "-o", tmp_path / "s", "--window", 2, "--context", "sentence")


def test_queries(ask, cli, space_folder, tmp_path):
    space = ("--space", space_folder)
    nearest = ask("neighbours", "Dogs", "-n", 1, "--kind", "noun", *space)["neighbours"]
    assert ask("similarity", "dog", nearest[0]["row"], *space)["score"] == pytest.approx(
        nearest[0]["score"]
    )
    (tmp_path / "ratings").write_text("dog cat 9\ndog car 1\ncar truck 8\ndog yak 5\n")
    assert ask("evaluate", tmp_path / "ratings", *space)["coverage"] == 0.75
    assert "Unknown: yak" in cli("space", "evaluate", tmp_path / "ratings", *space)
    assert ask("compose", "rusty dogs", *space)["phrase"] == "rusty-j_dog-n"
    assert len(ask("evaluate-composition", *space)["results"]) == 10
    assert "quantifier-noun" in cli("space", "info", *space)


def test_derived_spaces(ask, corpus, space, space_folder, tmp_path):
    ask("export", space_folder, "--format", "word2vec", "-o", tmp_path / "v.txt")
    assert ask("import", tmp_path / "v.txt", "-o", tmp_path / "back")["rows"] == len(space)
    assert ask("compact", space_folder, "-o", tmp_path / "small")["nonzero_weights"] is None
    (tmp_path / "rows").write_text("the dogs\n")
    ask(
        *("extend", corpus, "--space", space_folder, "--rows", tmp_path / "rows"),
        *("--quantifier", "the", "-o", tmp_path / "more"),
    )
    assert "the_dog-n" in Space.load(tmp_path / "more")


def test_an_unknown_word_in_the_shipped_space(run):
    result = run("space", "neighbours", "elefant")
    assert (result.returncode, result.stdout) == (1, "")
    assert "elephant-n" in result.stderr
    assert "Traceback" not in result.stderr
