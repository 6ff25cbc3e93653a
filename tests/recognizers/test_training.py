import math
import pickle
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import psutil
import pytest
from sklearn.svm import SVC

import entailkit
from entailkit import TrainingOptions
from entailkit.errors import InputError, LimitError, StoreError
from entailkit.recognizers.sentences import examples, kernel_machines

FIXTURES = Path(__file__).parents[1] / "fixtures"
PAIR = ("A tall baker is riding a horse", "The baker is not riding a horse")


RECIPES = [
    ("default", {}),
    ("aligned", {"tune": True}),
    ("aligned", {"solver": "linear", "landmarks": 40}),
    ("rules", {"tune": True}),
    ("rules", {"solver": "linear", "landmarks": 40, "normalize": False}),
    ("dst", {}),
    ("dst", {"solver": "linear", "landmarks": 100}),
    ("dst", {"distributed": True, "dimension": 512, "operator": "convolution"}),
]


@pytest.mark.parametrize(("system", "options"), RECIPES)
def test_workers_train_the_model_that_one_process_does(toy_pairs, monkeypatch, system, options):
    monkeypatch.setattr(examples, "_BATCH", 25)
    models = []
    for jobs in ("1", "2"):
        monkeypatch.setenv("ENTAILKIT_JOBS", jobs)
        models.append(entailkit.train(toy_pairs[:80], system, options=TrainingOptions(**options)))
    models.append(pickle.loads(pickle.dumps(models[1])))  # As `predict` sends it to a worker.
    alone, *others = (model.check(*PAIR).probabilities for model in models)
    assert others == [pytest.approx(alone, abs=1e-3)] * 2


@pytest.mark.parametrize(("system", "options"), RECIPES)
def test_each_system_learns_and_survives_saving(toy_pairs, tmp_path, system, options):
    model = entailkit.train(toy_pairs[:130], system, options=TrainingOptions(**options))
    assert entailkit.evaluate(toy_pairs[130:], model=model).accuracy > 0.85
    model.save(tmp_path / "model")
    assert {file.suffix for file in (tmp_path / "model").iterdir()} == {".json", ".npy"}
    loaded = entailkit.load_model(tmp_path / "model")
    assert loaded.check(*PAIR).probabilities == pytest.approx(model.check(*PAIR).probabilities)


@pytest.mark.parametrize("system", ["aligned", "rules", "dst"])
def test_evidence_adds_up_to_the_real_decision(toy_pairs, system):
    verdict = entailkit.train(toy_pairs, system).check(*PAIR, explain=True)
    second, first = sorted(verdict.probabilities.values())[-2:]
    evidence = verdict.explanation.evidence
    assert sum(entry.weight for entry in evidence) == pytest.approx(math.log(first / second))
    assert system == "dst" or any("not" in entry.name and entry.weight > 0 for entry in evidence)


def test_the_parts_of_the_aligned_decision_leave_no_remainder(toy_pairs, monkeypatch):
    monkeypatch.setattr("entailkit.recognizers.odds._SHOWN_EVIDENCE", 1000)
    evidence = entailkit.train(toy_pairs, "aligned").check(*PAIR, explain=True).explanation.evidence
    assert abs(evidence[-1].weight) < 1e-4 < abs(evidence[0].weight)


@pytest.mark.parametrize("system", ["aligned", "rules"])
def test_the_strongest_rules_are_the_ones_in_the_data(toy_pairs, system):
    rules = entailkit.train(toy_pairs, system).rules(top=4)
    assert any("not" in r.rule or "RB" in r.rule for r in rules if r.label == "contradiction")


@pytest.mark.parametrize("classes", [2, 4])
def test_margins_are_libsvms_own(classes):
    random = np.random.default_rng(0)
    points, y = random.normal(size=(60, 3)), np.arange(60) % classes
    gram = points @ points.T
    fit = kernel_machines._svm(gram, y, 1.0)
    expected = (
        SVC(kernel="precomputed", decision_function_shape="ovo")
        .fit(gram, y)
        .decision_function(gram)
    )
    margins = gram[:, fit.support] @ fit.weights + fit.intercept
    assert np.allclose(margins, expected if classes > 2 else -expected[:, None])


def test_own_labels_and_a_handful_of_pairs(toy_pairs):
    names = {"entailment": "Backs", "contradiction": "Denies", "neutral": "Other"}
    own = [(a, b, names[label]) for a, b, label in toy_pairs[:12]]
    model = entailkit.train(own)
    assert model.labels == ("Backs", "Denies", "Other")
    assert model.check(*PAIR).label == "Denies"


def test_the_same_seed_writes_the_same_bytes(toy_pairs, tmp_path):
    for name in "ab":
        entailkit.train(toy_pairs).save(tmp_path / name)
    assert (tmp_path / "a/manifest.json").read_bytes() == (
        tmp_path / "b/manifest.json"
    ).read_bytes()


def test_dst_keeps_the_vectors_of_a_space(toy_pairs, tmp_path):
    entailkit.train(toy_pairs, "dst", space=FIXTURES / "space-v1").save(tmp_path / "model")
    assert (tmp_path / "model" / "word_vectors.npy").exists()
    assert entailkit.check(*PAIR, model=tmp_path / "model").label == "contradiction"


def test_facts_stay_in_the_model(toy_pairs, tmp_path):
    entailkit.train(toy_pairs, facts=[("zorbix", "drug")]).save(tmp_path / "model")
    verdict = entailkit.check("She bought a zorbix", "She bought a drug", model=tmp_path / "model")
    assert (verdict.label, verdict.basis) == ("entailment", "proof")


def test_word_pairs_are_learned_from_vectors(tmp_path):
    kinds = {"animal": "dog cat horse cow sheep pig", "vehicle": "car truck bus van tractor taxi"}
    pairs = [(word, kind, "yes") for kind, words in kinds.items() for word in words.split()]
    entailkit.train(pairs + [(b, a, "no") for a, b, _ in pairs]).save(tmp_path / "model")
    model = entailkit.load_model(tmp_path / "model")
    assert model.system == "vectors"
    assert (
        entailkit.evaluate(
            [("goat", "animal", "yes"), ("animal", "goat", "no")], model=model
        ).accuracy
        == 1
    )


def test_one_class_is_refused(toy_pairs):
    with pytest.raises(InputError, match="only one class"):
        entailkit.train([pair for pair in toy_pairs if pair[2] == "neutral"])


def test_size_chooses_the_solver_and_memory_bounds_the_exact_one(monkeypatch, caplog):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=8e9))
    with caplog.at_level("INFO", "entailkit"):
        assert kernel_machines.choose_solver(5_000, TrainingOptions()) == "exact"
        assert kernel_machines.choose_solver(100_000, TrainingOptions()) == "linear"
    assert "linear solver" in caplog.text
    with pytest.raises(LimitError, match="--solver linear"):
        kernel_machines.choose_solver(100_000, TrainingOptions(solver="exact"))


def test_a_damaged_model_is_refused_on_loading(toy_pairs, tmp_path):
    entailkit.train(toy_pairs, "aligned").save(tmp_path / "model")
    (tmp_path / "model" / "weights.npy").unlink()
    with pytest.raises(StoreError, match="damaged"):
        entailkit.load_model(tmp_path / "model")


@pytest.mark.parametrize("system", ["default", "aligned", "rules", "dst", "logic"])
def test_models_of_format_version_1_still_load(system):
    model = entailkit.load_model(FIXTURES / "models-v1" / system)
    neutral = ("A tall baker is riding a horse", "A baker is painting a fence")
    opposed = ("The baker is riding a horse", "The baker is not riding a horse")
    assert [v.label for v in model.check_all([opposed, neutral])] == ["contradiction", "neutral"]
