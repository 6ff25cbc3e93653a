import csv
import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from entailkit.cli.app import app
from entailkit.documents import batch
from entailkit.errors import InputError

CARDS, DOGS = "Gift cards cannot be returned.", "The dog is sleeping."
FALSE, UNKNOWN = "The dog is not sleeping.", "Zebras paint violins in Lisbon."


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("docs").mkdir()
    Path("docs/cards.md").write_bytes(f"# 🎁 Cards\r\n\r\n{CARDS}\r\n".encode())
    Path("docs/dogs.txt").write_text(DOGS)
    Path("answer.txt").write_text(f"{CARDS} {DOGS}")


def run(line, *more, input=None):
    arguments = [*line.split(), *more, "--model", "light"]
    return CliRunner().invoke(app, arguments, input, catch_exceptions=False)


def write_rows(rows):
    Path("rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))


def read_rows(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize(
    "arguments",
    [
        "answer.txt --source docs/cards.md docs/dogs.txt",
        "answer.txt --source=docs/cards.md -s docs/dogs.txt",
        "--source docs -",
    ],
)
def test_sources_are_listed_repeated_or_in_a_folder(arguments):
    result = json.loads(run(f"verify {arguments} --json", input=f"{CARDS} {DOGS}").stdout)
    assert (result["label"], result["score"]) == ("entailment", 1)
    first = [claim["passages"][0] for claim in result["claims"]]
    assert [Path(passage["source"]).name for passage in first] == ["cards.md", "dogs.txt"]
    for passage in first:
        text = Path(passage["source"]).read_bytes().decode()
        assert text[passage["start"] : passage["end"]] == passage["text"] in (CARDS, DOGS)


def test_an_answer_and_its_old_report_are_not_among_its_sources():
    Path("answer.txt").write_text(UNKNOWN)
    for _ in range(2):
        assert "1 unsupported" in run("verify answer.txt --source . --html report.html").stdout
    assert UNKNOWN in Path("report.html").read_text("utf-8")
    with pytest.raises(InputError, match="would replace this input"):
        run("verify answer.txt --source docs/dogs.txt --html docs/dogs.txt")


@pytest.mark.parametrize(
    ("answer", "statuses"),
    [(DOGS, [0, 0, 0]), (UNKNOWN, [0, 0, 4]), (FALSE, [0, 4, 4]), ("I don't know.", [0, 0, 0])],
)
def test_a_finding_fails_a_build_only_if_asked(answer, statuses):
    flags = ["", "--fail-on contradicted", "--fail-on unsupported"]
    assert [run(f"verify -s docs {f} --text", answer).exit_code for f in flags] == statuses


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        ("--source docs answer.txt", "ANSWER goes before --source"),
        ("answer.txt", "with --source"),
        ("- --source -", "not both"),
        ("answer.txt -s docs -o out.csv", "--output goes with --batch"),
        ("--batch rows.jsonl --html a.html", "not for --batch"),
    ],
)
def test_a_wrong_call_says_how_to_mend_it(arguments, hint):
    result = run(f"verify {arguments}")
    assert result.exit_code == 2 and hint in result.stderr


@pytest.mark.parametrize(
    "names",
    [
        ("answer", "source"),
        ("response", "retrieved_contexts"),
        ("actual_output", "retrieval_context"),
    ],
)
def test_a_batch_keeps_its_order_and_indexes_each_text_once(names, monkeypatch):
    indexed, read = [], batch.source_from_text
    monkeypatch.setattr(batch, "source_from_text", lambda *a: indexed.append(a[0]) or read(*a))
    spaced = f"\n {DOGS}"
    cells = [(DOGS, [CARDS, spaced]), (f"  {FALSE}", spaced), ("", CARDS), (DOGS, [])]
    write_rows(dict(zip(names, row, strict=True)) for row in [*cells, (CARDS, [spaced, CARDS])])
    result = run("verify --batch rows.jsonl --format jsonl --fail-on contradicted")
    rows = read_rows(result)
    labels = ["entailment", "contradiction", None, None, "entailment"]
    assert result.exit_code == 3 and [row["label"] for row in rows] == labels
    assert "line 3: the answer is empty" in rows[2]["error"] and "no text" in rows[3]["error"]
    claims = [rows[n]["claims"][0] for n in (0, 1, 4)]
    places = [(c["start"], c["passages"][0]["source"], c["passages"][0]["start"]) for c in claims]
    assert places == [(0, "source 2", 2), (2, "source", 2), (0, "source 2", 0)]
    assert sorted(indexed) == [spaced, CARDS]


def test_a_cell_names_a_file_only_among_those_given():
    write_rows([{"claim": DOGS, "source": name} for name in ("dogs.txt", "cards.md", "answer.txt")])
    rows = read_rows(run("verify --batch rows.jsonl --json --source docs"))
    assert [row["label"] for row in rows] == ["entailment", "neutral", None]
    assert "is a name, not a text" in rows[2]["error"]


def test_a_batch_of_answers_shares_its_sources_and_is_written_as_a_table():
    Path("rows.csv").write_text(f"Reply,label\n{DOGS} {FALSE},bad\n")
    arguments = "--answer-column reply -s docs -o out.csv --fail-on contradicted"
    assert run(f"verify --batch rows.csv {arguments}").exit_code == 4
    [row] = csv.DictReader(Path("out.csv").read_text("utf-8-sig").splitlines())
    assert (row["label"], row["score"], row["gold_label"]) == ("contradiction", "0.5", "bad")
    assert FALSE in row["findings"] and f'dogs.txt:1 "{DOGS}"' in row["findings"]


def test_a_cluster_gives_the_same_rows():
    distributed = pytest.importorskip("distributed")
    write_rows({"answer": answer, "source": DOGS} for answer in [DOGS, FALSE, ""] * 4)
    line = "verify --batch rows.jsonl --json"
    options = {"n_workers": 1, "processes": False, "dashboard_address": None}
    with distributed.LocalCluster(protocol="inproc", **options) as cluster:
        remote = run(f"{line} --scheduler {cluster.scheduler_address}")
    assert read_rows(remote) == read_rows(run(line)) and len(read_rows(remote)) == 12


def test_documents_are_scored_by_balanced_accuracy():
    rows = [(DOGS, "entailment")] * 3 + [(UNKNOWN, "supported"), (FALSE, "not_entailment")]
    rows += [(DOGS, "unsupported"), (DOGS, "")]
    write_rows(
        {"premise": DOGS, "hypothesis": answer, "label": label, "group": n < 4}
        for n, (answer, label) in enumerate(rows)
    )
    scores = json.loads(run("evaluate rows.jsonl --documents --json --by group").stdout)
    assert (scores["n"], scores["skipped"]) == (6, {"no label": 1})
    assert (scores["balanced_accuracy"], scores["false_accepted"]) == (0.625, 0.5)
    assert [group["n"] for group in scores["by"]["group"].values()] == [2, 4]
    failed = run("evaluate rows.jsonl --documents --by group --fail-under 0.65")
    assert failed.exit_code == 4 and "Balanced accuracy 62.5% on 6 answers" in failed.stdout
