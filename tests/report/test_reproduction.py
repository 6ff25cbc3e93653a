import json

import pytest

from entailkit.errors import InputError
from entailkit.evaluation.reproduction import reproduce, sentences
from entailkit.evaluation.thesis import recover_weights, run_experiment
from entailkit.report.reproduction import write_report


@pytest.fixture(scope="module")
def data(toy_pairs, tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    (folder / "sick").mkdir()
    for name, rows in {
        "train": toy_pairs[:90],
        "trial": toy_pairs[90:120],
        "test_annotated": toy_pairs[120:],
    }.items():
        lines = ["sentence_A\tsentence_B\tentailment_judgment", *map("\t".join, rows)]
        (folder / "sick" / f"SICK_{name}.txt").write_text("\n".join(lines))
    return folder


@pytest.fixture(autouse=True)
def fewer_dimensions(monkeypatch):
    monkeypatch.setattr(sentences, "_DIMENSIONS", (64, 1024))


def test_an_interrupted_run_resumes_and_names_what_is_missing(cli, data, tmp_path, monkeypatch):
    def stop(*arguments):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(sentences, "approximation_error", stop)
        reproduce(data, tmp_path)
    assert not (tmp_path / "results.json").exists()
    monkeypatch.setattr(sentences, "on_sick", stop)
    assert "75.66" in cli("reproduce", "--data", data, "-o", tmp_path)
    results = json.loads((tmp_path / "results.json").read_text())
    assert results["half"]["rules"]["accuracy"] > 0.85
    assert all(results[model] for model in ("logic", "light", "default"))
    assert "corpus" in [source["path"] for source in results["missing"]]
    assert "verypluming/MED" in (tmp_path / "report.html").read_text(encoding="utf-8")
    with pytest.raises(KeyboardInterrupt):  # Another seed is another run.
        reproduce(data, tmp_path, seed=1)


def test_an_empty_folder_is_refused(tmp_path):
    with pytest.raises(InputError, match="none of the data"):
        reproduce(tmp_path, tmp_path / "out")


@pytest.fixture(scope="module")
def report(data, tmp_path_factory):
    """A whole report, with small samples of the shipped space in place of a corpus."""
    output = tmp_path_factory.mktemp("out")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sentences, "_DIMENSIONS", (64, 1024))
        results = reproduce(data, output)
    small = {"sample": 200, "costs": [0.1, 1]}
    methods = ["quadratic", "default"]
    results["thesis"] = {
        "nouns": run_experiment("nouns", methods=methods, regimes=["10-fold"], **small),
        "quantifiers": run_experiment(
            "quantifiers", methods=methods, regimes=["pair-out"], **small
        ),
    }
    results["weights"] = {"quantifiers": recover_weights(**small)}
    runs = {name: found["results"][0] for name, found in results["thesis"].items()}
    results["spaces"] = {
        "whole": {"tokens": 9e6, "men": None},
        "1/2": {"tokens": 4e6, "men": None} | runs,
    }
    write_report(output / "report.html", results)
    return output / "report.html"


def test_the_report_in_a_browser(report, show, browser):
    text = show(report)
    for heading in (
        "Table 1 of haLF",
        "Table 3.1",
        "Table 4.4",
        "against C",
        "corpus size",
        "strongest rules",
    ):
        assert heading in text
    assert len(browser.find_elements("tag name", "img")) == 5
