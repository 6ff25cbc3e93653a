"""The options of check, predict and evaluate that serve a build or a cautious reader."""

import csv
import io
import json

import pytest
from typer.testing import CliRunner

from entailkit.cli.app import app

PROVED = ("No animal is sleeping", "No dog is sleeping")
GUESSED = ("The firm sacked its chief after heavy losses", "The firm lost money")
ROWS = [(*PROVED, "entailment"), (*GUESSED, "entailment"), ("dog", "animal", "neutral")]


def invoke(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.mark.parametrize(
    ("pair", "label", "status"),
    [
        (("all dogs", "no dogs"), "contradiction", 4),
        (("all dogs", "no dogs"), "Neutral", 0),
        (("animal", "dog"), "not_entailment", 4),
        (("dog", "animal"), "not_entailment", 0),
        (("dog", "animal"), "wrong", 2),
    ],
)
def test_fail_on_sets_the_status(pair_file, pair, label, status):
    assert invoke("check", *pair, "--fail-on", label).exit_code == status
    file = pair_file([("cat", "animal"), pair], header=("premise", "hypothesis"))
    result = invoke("predict", file, "--fail-on", label)
    assert result.exit_code == status
    assert len(result.stdout.splitlines()) == (0 if status == 2 else 3)


def test_a_file_with_no_rows_gets_a_notice(pair_file, caplog):
    assert invoke("predict", pair_file([]), "-m", "logic").exit_code == 0
    assert "a header and no rows" in caplog.text


@pytest.mark.parametrize(("floor", "status"), [(0.6, 0), (0.7, 4), (60, 0), (70, 4), ("nan", 2)])
def test_fail_under_takes_a_share_or_a_percentage(pair_file, floor, status):
    assert invoke("evaluate", pair_file(ROWS), "--fail-under", floor).exit_code == status


def test_evaluate_gives_accuracy_against_coverage(cli, pair_file):
    arguments = ["evaluate", pair_file(ROWS), "--strict", "--min-confidence", "0.85"]
    result = json.loads(cli(*arguments, "--json"))
    rows = {row["min_confidence"]: (row["n"], row["accuracy"]) for row in result["coverage"]}
    assert (rows[0], rows[0.85], result["uncertain"]) == ((3, 1 / 3), (2, 1 / 2), 1)
    assert "at least 0.85: 66.7% of the pairs, and 50.0% of those" in cli(*arguments)


def test_predict_adds_only_the_columns_that_are_asked_for(cli, pair_file):
    file = pair_file(ROWS, header=("premise", "hypothesis", "kind"))
    plain = "id label entailment contradiction neutral basis error premise hypothesis kind"
    assert cli("predict", file).splitlines()[0].split() == plain.split()
    output = cli("predict", file, "--explain", "--strict", "--min-confidence", "0.85")
    rows = list(csv.DictReader(io.StringIO(output), delimiter="\t"))
    assert [row["uncertain"] for row in rows] == ["false", "true", "false"]
    assert [row["kind"] for row in rows] == [row[2] for row in ROWS]
    assert rows[0]["verdict_kind"] == "entailment" and "animal → dog" in rows[0]["reason"]
    assert "encoder: entailment" in rows[1]["reason"] and "no proof" in rows[1]["warnings"]


def test_explain_shows_each_source_and_the_words(cli):
    output = cli("check", *GUESSED, "--explain")
    assert all(part in output for part in ("each source said", "Words that mattered", "losses"))


def test_two_files_get_a_pointer_to_verify(cli, tmp_path, monkeypatch, caplog):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "answer").touch()
    cli("check", "answer", "source")
    assert "verify" not in caplog.text
    (tmp_path / "source").touch()
    cli("check", "answer", "source")
    assert "entailkit verify" in caplog.text


@pytest.mark.parametrize("text", ["-5 is negative", "-5", "- the pump must stop", "-my share fell"])
def test_a_text_that_starts_with_a_dash_gets_a_hint(text):
    result = invoke("check", text, "It is a number")
    assert result.exit_code == 2 and "Put -- before" in result.output
    assert invoke("check", "-m", "logic", "--", text, "It is a number").exit_code == 0
