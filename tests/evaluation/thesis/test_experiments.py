import json
import runpy
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from entailkit.datasets.pairs import Pair
from entailkit.datasets.quantifiers import QUANTIFIER_PAIRS, build_quantifier_pairs
from entailkit.datasets.reader import read_pairs
from entailkit.errors import InputError
from entailkit.evaluation.thesis import folding, recover_weights, run_experiment
from entailkit.evaluation.thesis.published import published_fold, published_result
from entailkit.evaluation.thesis.scoring import binomial_interval, bootstrap_interval
from entailkit.recognizers.lexical import search
from entailkit.space import Space

TOY = runpy.run_path(Path(__file__).parents[2] / "fixtures" / "toy_space.py")
NOUNS = [Pair(*pair) for pair in TOY["noun_pairs"]()]
QUICK = {"methods": ["linear"], "regimes": ["quantifier-out"], "costs": [0.01, 1]}


@pytest.fixture(scope="module")
def space():
    return TOY["toy_space"]()


@pytest.fixture(autouse=True)
def one_core(monkeypatch):
    monkeypatch.setenv("ENTAILKIT_JOBS", "1")


def by_name(report):
    return {(result["method"], result["regime"]): result for result in report["results"]}


def test_nouns(space):
    data = {"nouns": [*NOUNS, Pair("blork", "dog", "entailment")]}
    report = run_experiment("nouns", space=space, data=data)
    results = by_name(json.loads(json.dumps(report, allow_nan=False)))
    assert report["coverage"]["nouns"]["uncovered"] == 1
    assert {result["n"] for result in results.values()} == {96}
    assert results["default", "10-fold"]["accuracy"] > 0.95
    assert results["default", "an-to-nouns"]["accuracy"] > 0.8
    assert results["frequency", "upper"]["accuracy"] == pytest.approx(2 / 3)
    assert results["balapinc", "upper"]["f1"] >= results["balapinc", "an-to-nouns"]["f1"]
    assert results["cubic", "10-fold"]["published"]["accuracy"] == 0.886


def test_quantifier_out_tests_each_instance_twice(space):
    (result,) = run_experiment("quantifiers", space=space, **QUICK)["results"]
    assert result["n"] == 2 * result["instances"] == 2 * len(build_quantifier_pairs(space))
    for part in ("folds", "by_pair", "by_quantifier"):
        assert sum(item["correct"] for item in result[part]) == result["correct"]
    assert [trial["C"] for trial in result["search"]] == [0.01, 1]


@pytest.mark.parametrize("method", ["default", "quadratic", "balapinc"])
def test_held_out_labels_change_nothing_in_their_fold(space, tmp_path, method):
    pairs = [p for p in build_quantifier_pairs(space, per_pair=6) if "most" not in str(p)]
    flipped = [
        replace(p, label="not_entailment") if p.premise.startswith("every") else p for p in pairs
    ]
    scores = []
    for given in (pairs, flipped):
        file = tmp_path / "predictions.tsv"
        options = {"methods": [method], "regimes": ["quantifier-out"], "predictions": file}
        run_experiment("quantifiers", space=space, data={"quantifiers": given}, **options)
        scores.append([p.cells["score"] for p in read_pairs(file) if p.cells["fold"] == "every"])
    assert pairs != flipped
    assert scores[0] == scores[1] != []


def test_bare_regimes_ignore_the_noun(space):
    report = run_experiment(
        "quantifiers", space=space, methods=["cubic"], regimes=["bare-pair-out"]
    )
    assert {pair["accuracy"] for pair in report["results"][0]["by_pair"]} <= {0, 1}


def test_transfer_in_four_directions(space):
    report = run_experiment("transfer", space=space, methods=["default"])
    covered = {name: counts["covered"] for name, counts in report["coverage"].items()}
    assert {result["regime"]: result["n"] for result in report["results"]} == {
        "an-to-nouns": covered["nouns"],
        "an-to-quantifiers": covered["quantifiers"],
        "quantifiers-to-nouns": covered["nouns"],
        "quantifiers-to-an": covered["an"],
    }


def test_one_gram_matrix_serves_every_fold(space, monkeypatch):
    made, gram = [], search.Gram
    monkeypatch.setattr(search, "Gram", lambda *given: made.append(1) or gram(*given))
    run_experiment("quantifiers", space=space, **QUICK)
    assert len(made) == 1


def test_interrupted_run_resumes(space, tmp_path, monkeypatch):
    whole = run_experiment("quantifiers", space=space, **QUICK)
    calls, run_fold = [], folding.run_fold

    def interrupted(task):
        calls.append(task.fold.name)
        if len(calls) == 3:
            raise KeyboardInterrupt
        return run_fold(task)

    monkeypatch.setattr(folding, "run_fold", interrupted)
    with pytest.raises(KeyboardInterrupt):
        run_experiment("quantifiers", space=space, checkpoint=tmp_path, **QUICK)
    assert run_experiment("quantifiers", space=space, checkpoint=tmp_path, **QUICK) == whole
    assert len(calls) == len(whole["results"][0]["folds"]) + 1
    calls.clear()
    monkeypatch.setattr(folding, "run_fold", lambda task: calls.append(1) or run_fold(task))
    run_experiment("quantifiers", space=space, checkpoint=tmp_path, seed=1, **QUICK)
    assert len(calls) == len(whole["results"][0]["folds"])


def test_workers_and_a_cluster_give_the_same(space, monkeypatch):
    alone = run_experiment("quantifiers", space=space, **QUICK)
    monkeypatch.setenv("ENTAILKIT_JOBS", "2")
    assert run_experiment("quantifiers", space=space, **QUICK) == alone
    distributed = pytest.importorskip("distributed")
    local = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=1, processes=False, **local) as cluster:
        address = cluster.scheduler_address
        assert run_experiment("quantifiers", space=space, scheduler=address, **QUICK) == alone


def test_what_a_space_cannot_do_is_skipped_or_refused(space):
    dense = Space(space.rows, space.vectors())
    options = {"space": dense, "data": {"nouns": NOUNS}, "regimes": ["upper"]}
    report = run_experiment("nouns", **options)
    assert list(by_name(report)) == [("cosine", "upper")]
    assert len(report["skipped"]) == 5
    with pytest.raises(InputError, match="sparse matrix"):
        run_experiment("nouns", methods=["balapinc"], **options)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"methods": ["magic"]}, "Choose from frequency"),
        ({"regimes": ["word-disjoint"]}, "Choose from pair-out"),
        ({"methods": ["cubic"], "regimes": ["upper"]}, "fits a threshold"),
        ({"data": {"quantifiers": NOUNS}}, "two of the space's quantifiers"),
        ({"data": {"nouns": NOUNS[::3]}}, "one label"),
        ({"costs": [-1]}, "positive"),
    ],
)
def test_refusals(space, options, message):
    with pytest.raises(InputError, match=message):
        run_experiment("quantifiers", space=space, **options)


def test_intervals():
    assert binomial_interval(0.7110, 31984) == pytest.approx([0.706, 0.716], abs=1e-4)
    low, high = bootstrap_interval([100] * 15 + [0] * 15, [100] * 30, 0)
    assert [low, high] == pytest.approx(binomial_interval(0.5, 30), abs=0.03)


@pytest.mark.parametrize("method", ["linear", "quadratic", "quadratic-inhomogeneous", "cubic"])
def test_published_folds_add_up_to_the_published_totals(method):
    held_out = {
        "pair-out": [f"{p.premise} / {p.hypothesis}" for p in QUANTIFIER_PAIRS],
        "quantifier-out": {word for p in QUANTIFIER_PAIRS for word in (p.premise, p.hypothesis)},
    }
    for regime, names in held_out.items():
        folds = [published_fold(method, regime, name) for name in names]
        total = np.average([f["accuracy"] for f in folds], weights=[f["n"] for f in folds])
        expected = published_result("quantifiers", method, regime)["accuracy"]
        assert total == pytest.approx(expected, abs=0.002)


def test_weights_name_the_contexts_that_tell_quantifiers_apart(space):
    report = recover_weights(space=space, method="linear", costs=[0.01])
    assert report["error"] < 1e-9
    assert report["interactions"] == []
    named = report["dimensions"][0]["high"] + report["dimensions"][0]["low"]
    assert all(int(word[len("context") : -2]) >= 160 for word in named)
    products = recover_weights(space=space, costs=[1], top=3)
    assert products["error"] < 1e-9
    assert len(products["interactions"]) == 3
