import csv
import io
import json
from datetime import datetime, time

import openpyxl
import pytest

import entailkit
from entailkit.errors import InputError

PAIR = ("No animal is sleeping", "No dog is sleeping")


def test_check_prints_the_label_first_and_json_agrees(cli):
    assert cli("check", *PAIR).splitlines()[0] == "entailment"
    verdict = json.loads(cli("check", *PAIR, "--json", "--explain"))
    assert verdict["label"] == max(verdict["probabilities"], key=verdict["probabilities"].get)
    assert set(verdict["probabilities"]) == {"entailment", "contradiction", "neutral"}
    assert verdict["explanation"]["steps"][0]["after"] == "dog"
    assert "animal↓" in cli("check", *PAIR, "--explain")


def test_train_evaluate_and_rules(cli, pair_file, toy_pairs, tmp_path):
    files, model = (
        [pair_file(toy_pairs[:70], "a.tsv"), pair_file(toy_pairs[70:130], "b.tsv")],
        tmp_path / "m",
    )
    arguments = ["--system", "rules", "--lambda", "0.5", "-C", "2", "-o", model, "--json"]
    trained = json.loads(cli("train", *files, *arguments))
    assert (trained["options"]["decay"], trained["options"]["C"]) == (0.5, 2)
    assert trained["provenance"]["files"] == {"a.tsv": 70, "b.tsv": 60}
    result = json.loads(cli("evaluate", pair_file(toy_pairs[130:]), "--model", model, "--json"))
    assert result["n"] == 38 and result["interval"][0] < result["accuracy"] <= result["interval"][1]
    assert sum(sum(row.values()) for row in result["confusion"].values()) == 38
    assert any(":X" in rule["rule"] for rule in json.loads(cli("rules", model, "--json"))["rules"])


@pytest.mark.parametrize("format", ["tsv", "csv", "jsonl"])
def test_predict_writes_a_row_for_each_row(cli, pair_file, toy_pairs, format):
    output = cli("predict", pair_file(toy_pairs[:6]), "--format", format)
    if format == "jsonl":
        rows = [row | row["probabilities"] for row in map(json.loads, output.splitlines())]
    else:
        rows = list(csv.DictReader(io.StringIO(output), delimiter="," if format == "csv" else "\t"))
    assert [row["id"] for row in rows] == list("123456")
    assert [(r["premise"], r["hypothesis"], r["gold_label"]) for r in rows] == toy_pairs[:6]
    assert all(float(row[row["label"]]) > 1 / 3 for row in rows)


def test_a_workbook_keeps_its_columns(cli, tmp_path):
    book = openpyxl.Workbook()
    for row in [["Claims to check"], ["Claim", "Evidence", "Year"], [PAIR[1], PAIR[0], 2020]]:
        book.active.append(row)
    book.save(tmp_path / "in.xlsx")
    cli("predict", tmp_path / "in.xlsx", "-o", tmp_path / "out.xlsx")
    row = dict(zip(*openpyxl.load_workbook(tmp_path / "out.xlsx").active.values, strict=True))
    assert (row["label"], row["Claim"], row["Year"]) == ("entailment", PAIR[1], 2020)


def test_a_bad_row_on_standard_input_is_an_error_row_and_a_count(run):
    lines = '{"premise": "dog", "hypothesis": "animal"}\n{oops\n'
    lines += '{"premise": "cat", "hypothesis": "animal"}\n'
    result = run("predict", "-", "--format", "jsonl", input=lines)
    rows = [json.loads(line) for line in result.stdout.splitlines()]
    assert [row["label"] for row in rows] == ["entailment", None, "entailment"]
    assert (
        "line 2" in rows[1]["error"] and "1 of 3 rows" in result.stderr and result.returncode == 3
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["check", " ", "dog"], "the premise is empty"),
        (["check", "(S (NP dog)", "dog"], "unbalanced brackets"),
        (["check", "dog", "cat", "--model", "absent"], "no such model"),
        (["evaluate", "absent.tsv"], "absent.tsv: no such file"),
        (["check", "dog", "animal", "--space", "absent"], "no such space"),
    ],
)
def test_bad_input_gets_one_line_and_a_failing_status(run, arguments, message):
    result = run(*arguments)
    assert (result.returncode, result.stdout) == (1, "")
    assert message in result.stderr and len(result.stderr.splitlines()) == 1


def test_version_and_completion(cli, run):
    assert cli("--version") == f"entailkit {entailkit.__version__}\n"
    asking = {
        "_ENTAILKIT_COMPLETE": "complete_bash",
        "COMP_WORDS": "entailkit pre",
        "COMP_CWORD": "1",
    }
    assert run(env=asking).stdout.split() == ["predict"]


def test_a_workbooks_cells_keep_their_types(cli, tmp_path):
    kept = [datetime(2024, 1, 2), datetime(2024, 1, 2, 8, 5), time(9, 30), 1 / 3, True, "12345"]
    book = openpyxl.Workbook()
    book.active.append(["premise", "hypothesis", *"abcdef"])
    book.active.append(["dog", "animal", *kept])
    book.save(tmp_path / "in.xlsx")
    cli("predict", tmp_path / "in.xlsx", "-o", tmp_path / "out.xlsx")
    assert list(list(openpyxl.load_workbook(tmp_path / "out.xlsx").active.values)[1][-6:]) == kept
    assert "\t2024-01-02\t2024-01-02 08:05:00\t" in cli("predict", tmp_path / "in.xlsx")


@pytest.mark.parametrize(("command", "option"), [("predict", "-o"), ("evaluate", "--html")])
def test_an_output_never_replaces_its_input(cli, pair_file, command, option):
    file = pair_file([("dog", "animal", "entailment")])
    before = file.read_bytes()
    with pytest.raises(InputError, match="would replace this input"):
        cli(command, file, option, file.parent / ".." / file.parent.name / file.name)
    assert file.read_bytes() == before


def test_predict_counts_the_guesses_at_unknown_words(run):
    result = run("predict", "-", input="premise,hypothesis\ndog,animal\nqzxv,animal\n")
    assert "1 of 2 pairs have a word or phrase that nothing knew" in result.stderr
