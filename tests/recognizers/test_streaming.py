from itertools import count, islice

import pytest

import entailkit
from entailkit.recognizers import streaming
from entailkit.recognizers.evidence.relatedness import RelatednessEvidence


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(streaming, "_BATCH_PAIRS", 16)
    monkeypatch.setattr(streaming, "_FEW_BATCHES", 2)


def outcomes(pairs, model, **options):
    found = entailkit.predict([pair[:2] for pair in pairs], model=model, **options)
    return [
        (p.pair.id, {k: round(v, 6) for k, v in p.verdict.probabilities.items()}) for p in found
    ]


@pytest.mark.parametrize("model", ["light", "default"])
def test_workers_and_a_cluster_give_the_same_output(toy_pairs, monkeypatch, model):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setenv("ENTAILKIT_JOBS", "1")
    alone = outcomes(toy_pairs, model)
    assert [name for name, _ in alone] == [str(n + 1) for n in range(len(toy_pairs))]
    monkeypatch.setenv("ENTAILKIT_JOBS", "2")
    assert outcomes(toy_pairs, model) == alone
    options = {
        "n_workers": 1,
        "processes": model == "light",
        "threads_per_worker": 2,
        "protocol": "tcp",
        "host": "127.0.0.1",
        "dashboard_address": None,
    }
    with distributed.LocalCluster(**options) as cluster:
        assert outcomes(toy_pairs, model, scheduler=cluster.scheduler_address) == alone


def test_an_endless_input_streams():
    numbers = count()
    predictions = entailkit.predict((f"{n} dogs are running", "Dogs are running") for n in numbers)
    assert len(list(islice(predictions, 40))) == 40
    predictions.close()
    assert next(numbers) < 2000


def test_one_bad_pair_does_not_stop_its_batch():
    found = list(
        entailkit.predict([("dog", "animal"), ("(S (NP", "x"), ("", "x"), ("cat", "animal")])
    )
    assert [p.verdict and p.verdict.label for p in found] == [
        "entailment",
        None,
        None,
        "entailment",
    ]
    assert "unbalanced" in found[1].error and "empty" in found[2].error


def test_a_small_call_starts_no_pool(toy_pairs, monkeypatch):
    monkeypatch.setenv("ENTAILKIT_JOBS", "2")
    monkeypatch.setattr(streaming, "open_executor", None)
    assert len(outcomes(toy_pairs[:40], "light")) == 40


def test_an_unexpected_failure_makes_one_error_row(monkeypatch):
    examine = RelatednessEvidence.examine

    def failing(self, pairs, explain):
        if any("llama" in premise.text for premise, _ in pairs):
            raise ZeroDivisionError("no llamas")
        return examine(self, pairs, explain)

    monkeypatch.setattr(RelatednessEvidence, "examine", failing)
    pairs = [(f"We fed the {name}", "It rained all day") for name in ("goat", "llama", "hen")]
    found = list(entailkit.predict(pairs))
    assert [p.verdict and p.verdict.label for p in found] == ["neutral", None, "neutral"]
    assert "pair 2" in found[1].error and "ZeroDivisionError: no llamas" in found[1].error
