import math
from dataclasses import replace
from typing import ClassVar

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

import entailkit
from entailkit.datasets.pairs import LABELS
from entailkit.errors import InputError
from entailkit.recognizers import registry
from entailkit.recognizers.evidence import EvidenceSource, Finding
from entailkit.recognizers.evidence.encoder import EncoderEvidence
from entailkit.recognizers.sentences.gate_fit import fit_gate
from entailkit.recognizers.sentences.gated import CLASSES

GUESSED = ("The firm sacked its chief after heavy losses", "The firm lost money")


@pytest.fixture
def with_source(monkeypatch):
    """The general model, with one more source that finds the same in every pair."""

    def with_source(finding, proves=True):
        class Constant(EvidenceSource):
            name = "constant"
            kinds: ClassVar = {"doubt": "neutral", "denial": "contradiction"}

            def examine(self, pairs, explain):
                return [finding] * len(pairs)

        Constant.proves, general = proves, registry.SYSTEMS["general"]
        row = replace(general, name="tried", sources=(*general.sources, Constant))
        monkeypatch.setitem(registry._systems, "tried", row)
        return entailkit.load_model("tried")

    return with_source


def test_the_fit_is_logistic_regression_where_the_prior_is_zero():
    random = np.random.default_rng(0)
    x = random.normal(size=(200, 4))
    y = (x + random.normal(size=x.shape)).argmax(axis=1)
    rows = [dict(zip("abcd", row, strict=True)) for row in x]
    fitted = fit_gate([*rows, None], [CLASSES[n] for n in [*y, 0]], {}, 2.0)
    expected = LogisticRegression(C=2.0, fit_intercept=False, tol=1e-8).fit(x, y).coef_.T
    assert np.allclose([fitted[name] for name in "abcd"], expected, atol=2e-3)


def test_not_entailed_says_nothing_between_the_two_other_labels():
    entailment, contradiction, neutral, _ = fit_gate([{"a": 1}] * 9, ["not_entailment"] * 9, {})[
        "a"
    ]
    assert entailment < 0 < contradiction == neutral


def test_a_topical_feature_weighs_only_on_unrelated():
    fitted = fit_gate([{"a": 1}] * 9, ["entailment"] * 9, {}, topical=["a"])["a"]
    assert fitted[:3] == [0, 0, 0] and fitted[3] < 0


def test_a_spread_scales_the_cost_of_one_feature():
    rows, gold = [{"a": 1}] * 9 + [{"b": 1}] * 9, ["entailment"] * 18
    fitted = fit_gate(rows, gold, {}, 0.5, spreads={"a": 4})
    assert np.allclose(fitted["a"], fit_gate(rows, gold, {}, 2.0)["a"], atol=2e-3)
    assert np.allclose(fitted["b"], fit_gate(rows, gold, {}, 0.5)["b"], atol=2e-3)


def test_a_rare_kind_stays_near_its_prior_and_a_common_one_follows_the_data():
    prior = dict.fromkeys(["rare", "common"], (0, 0, 6, 0))
    fitted = fit_gate([{"rare": 1}] + [{"common": 1}] * 200, ["entailment"] * 201, prior)
    assert (np.argmax(fitted["rare"]), np.argmax(fitted["common"])) == (2, 0)


def test_a_kind_that_training_never_saw_beats_a_confident_encoder(with_source):
    assert entailkit.check(*GUESSED).probabilities["entailment"] > 0.5
    verdict = with_source(Finding(kind="doubt")).check(*GUESSED)
    assert (verdict.label, verdict.basis, verdict.kind) == ("neutral", "statistics", "doubt")


def test_a_proof_is_never_outvoted_and_the_encoder_is_not_asked(with_source, monkeypatch):
    monkeypatch.setattr(EncoderEvidence, "examine", None)
    verdict = with_source(Finding(kind="denial", sure=True)).check(*GUESSED)
    assert (verdict.label, verdict.basis, verdict.source) == ("contradiction", "proof", "constant")


def test_neutral_claims_disputed_proofs_and_other_sources_prove_nothing(with_source):
    assert with_source(Finding(kind="doubt", sure=True)).check(*GUESSED).basis == "statistics"
    denial = Finding(kind="denial", sure=True)
    assert with_source(denial, proves=False).check(*GUESSED).basis == "statistics"
    assert with_source(denial).check(GUESSED[0], GUESSED[0]).basis == "statistics"


def test_the_explanation_adds_up_and_names_the_sources_and_the_words():
    pair = ("The council approved the plan for a new bridge", "The council rejected the plan")
    verdict = entailkit.check(*GUESSED, explain=True)
    second, first = sorted(verdict.probabilities.values())[-2:]
    why = verdict.explanation
    assert sum(entry.weight for entry in why.evidence) == pytest.approx(math.log(first / second))
    assert {"logic", "overlap", "encoder"} <= {opinion.source for opinion in why.sources}
    assert why.influences[0].text in ("losses", "lost")
    assert entailkit.check(*pair).label == "contradiction"


@pytest.mark.parametrize(
    "pair",
    [
        ("A man is slicing a tomato", "A woman is riding a horse"),
        ("Two dogs are running in a field", "A cat is sleeping on a sofa"),
        ("The invoice was paid in March.", "Nobody has ever climbed that mountain."),
    ],
)
def test_unrelated_texts_stay_neutral(pair):
    assert entailkit.check(*pair).label == "neutral"


def test_a_verdict_does_not_depend_on_the_other_rows(toy_pairs):
    pairs = [pair[:2] for pair in toy_pairs[:20]] + [GUESSED] * 2
    together = entailkit.load_model().check_all(pairs)
    alone = entailkit.load_model()
    assert [alone.check(*pair) for pair in reversed(pairs)] == together[::-1]


def test_training_adjusts_the_shipped_gate(toy_pairs, tmp_path):
    denied = [(a, b, "contradiction" if y == "neutral" else y) for a, b, y in toy_pairs[:60]]
    other = next(pair[:2] for pair in toy_pairs[60:] if pair[2] == "neutral")
    entailkit.train(denied, "general").save(tmp_path / "model")
    model = entailkit.load_model(tmp_path / "model")
    assert (entailkit.check(*other).label, model.check(*other).label) == (
        "neutral",
        "contradiction",
    )
    assert {rule.label for rule in model.rules(2)} == set(LABELS)
    with pytest.raises(InputError, match="--labels"):
        entailkit.train([(*GUESSED, "ok"), (*other, "bad")], "general")
