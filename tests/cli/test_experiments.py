import json
import runpy
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from sklearn.datasets import load_svmlight_file

from entailkit.datasets.reader import read_pairs
from entailkit.errors import InputError
from entailkit.recognizers.lexical import PairClassifier
from entailkit.space import Space


@pytest.fixture(scope="module")
def space(tmp_path_factory):
    folder = tmp_path_factory.mktemp("toy") / "space"
    toy = runpy.run_path(Path(__file__).parents[1] / "fixtures" / "toy_space.py")
    toy["toy_space"]().save(folder)
    return folder


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ENTAILKIT_JOBS", "1")
    monkeypatch.setenv("ENTAILKIT_CACHE", str(tmp_path / "cache"))


def test_written_sets_are_the_built_ones(cli, space):
    for name in ("an", "nouns", "quantifiers"):
        cli("dataset", name, "--space", space, "-o", f"{name}.csv")
    command = ["experiment", "transfer", "--space", space, "--method", "cubic", "--json"]
    files = ["--data", "quantifiers.csv", "--data", "an.csv", "--data", "nouns.csv"]
    assert json.loads(cli(*command, *files)) == json.loads(cli(*command))
    assert not list(Path("cache/folds").iterdir())
    with pytest.raises(InputError, match="two files"):
        cli(*command, "--data", "an.csv", "--data", "an.csv")


def test_own_quantifier_in_every_table(cli, space):
    cli("dataset", "table", "-o", "pairs.csv")
    with Path("pairs.csv").open("a") as table:
        table.write("a few,some,True\nA few,all,no\n")
    options = ["--pairs", "pairs.csv", "--per-pair", 3, "--method", "cubic", "--method", "linear"]
    printed = cli("experiment", "quantifiers", "--space", space, *options, "-C", 0.1, "-C", 1)
    for expected in ("3.2", "3.3", "3.4", "4.1", "4.2", "4.3", "4.4"):
        assert f"Table {expected}" in printed
    for expected in ("a few ⊨ some", "a few ⊭ all", "(78.1)", "95% over pairs", "Coverage"):
        assert expected in printed


def test_weights(cli, space):
    printed = cli("experiment", "weights", "nouns", "--space", space, "--top", 2)
    assert "context" in printed
    assert printed.count("×") == 2


def test_libsvm_export(cli, space):
    cli("dataset", "quantifiers", "--space", space, "-o", "pairs.tsv")
    cli("dataset", "libsvm", "pairs.tsv", "--space", space, "-o", "pairs.svm")
    x, y = load_svmlight_file("pairs.svm")
    pairs, opened = list(read_pairs("pairs.tsv")), Space.load(space)
    assert list(y) == [1 if pair.label == "entailment" else -1 for pair in pairs]
    rows = opened.vectors(map(opened.resolve, (pairs[0].premise, pairs[0].hypothesis)))
    assert x[0].toarray()[0] == pytest.approx((rows * opened.singular_values**0.5).ravel(), 1e-5)
    if not shutil.which("svm-train"):
        pytest.skip("needs LIBSVM's svm-train")
    subprocess.run(["svm-train", "-q", "-t", "1", "-e", "1.6", "pairs.svm", "model"], check=True)
    subprocess.run(["svm-predict", "-q", "pairs.svm", "model", "predicted"], check=True)
    texts = [(pair.premise, pair.hypothesis) for pair in pairs]
    ours = PairClassifier("cubic", space=opened).fit(texts, y).predict(texts)
    assert np.mean(np.loadtxt("predicted") == ours) > 0.97
