"""Choosing a model, and what holds of every verdict."""

import json
import pickle
import subprocess
import sys
from typing import get_args, get_type_hints

import pytest

import entailkit
from entailkit.cli import learning, options
from entailkit.errors import InputError, SetupError, StoreError
from entailkit.logic import Prover
from entailkit.recognizers.registry import SYSTEMS, is_shipped

PROVED = ("No animal is sleeping", "No dog is sleeping")
GUESSED = ("The firm sacked its chief after heavy losses", "The firm lost money")
FRENCH = ("Le chat noir dort sur le lit de la chambre", "Le chat dort sur le lit de la chambre")


@pytest.fixture
def no_encoder(monkeypatch):
    asked = []

    def refuse(name):
        asked.append(name)
        raise SetupError("the hub cannot be reached.")

    monkeypatch.setattr("entailkit.encoder.load_encoder", refuse)
    return asked


def test_the_commands_offer_the_registrys_systems():
    shipped = get_args(get_args(get_args(options.ShippedSystem)[0])[0])
    # The manual's example registers "plant".
    built_in = {name for name in SYSTEMS if name != "plant"}
    assert set(shipped) == set(filter(is_shipped, built_in))
    assert set(get_args(get_type_hints(learning.train)["system"])) == built_in


def test_the_environment_chooses_only_where_nothing_else_does(monkeypatch):
    assert entailkit.load_model().system == "general"
    monkeypatch.setenv("ENTAILKIT_MODEL", "light")
    assert entailkit.check(*GUESSED).source == "light"
    assert entailkit.check(*GUESSED, model="default").source == "general"
    monkeypatch.setenv("ENTAILKIT_MODEL", "lihgt")
    with pytest.raises(StoreError, match=r"ENTAILKIT_MODEL is .*lihgt.*general, accurate, light"):
        entailkit.check(*GUESSED)


@pytest.mark.parametrize("name", [None, "default"])
def test_light_stands_in_for_the_default_with_one_notice(no_encoder, caplog, name):
    model = entailkit.load_model(name, facts=[("zorbix", "drug")])
    assert [model.check(*GUESSED).source for _ in range(2)] == ["light", "light"]
    assert model.check("She bought a zorbix", "She bought a drug").basis == "proof"
    assert caplog.text.count("Using the model light") == len(no_encoder) == 1


@pytest.mark.parametrize("asked", [{"model": "general"}, {"model": "hybrid"}, {"encoder": "large"}])
def test_nothing_stands_in_for_what_was_asked_for(no_encoder, asked):
    with pytest.raises(SetupError, match="cannot be reached"):
        list(entailkit.predict([GUESSED], model=entailkit.load_model(**asked)))


def test_words_and_phrases_never_load_the_encoder(no_encoder):
    pairs = [("dog", "animal"), ("all dogs", "no dogs")]
    found = entailkit.predict(pairs, model=entailkit.load_model("accurate"))
    assert [row.verdict.label for row in found] == ["entailment", "contradiction"]
    assert not no_encoder


def test_a_saved_model_keeps_its_gate_facts_and_encoder(tmp_path):
    model = entailkit.load_model(facts=[("zorbix", "drug")], encoder="large")
    model.save(tmp_path / "model")
    for copy in entailkit.load_model(tmp_path / "model"), pickle.loads(pickle.dumps(model)):
        assert copy.check(*GUESSED) == model.check(*GUESSED) != entailkit.check(*GUESSED)
        assert copy.check("zorbix", "drug").source == "facts"
    with pytest.raises(InputError, match="no encoder"):
        entailkit.load_model("light", encoder="small")


@pytest.mark.parametrize("name", ["general", "light", "logic"])
def test_a_failure_of_the_prover_leaves_the_pair_to_statistics(monkeypatch, name):
    monkeypatch.setattr(Prover, "attempt", lambda *_: [][0])
    verdict = entailkit.check("A tall man is running", "A man is running", model=name, explain=True)
    assert (verdict.basis, verdict.kind) == ("statistics", "failed")
    assert name == "light" or verdict.label == ("neutral" if name == "logic" else "entailment")


@pytest.mark.parametrize("name", ["general", "light", "logic"])
def test_only_a_sure_attempt_is_a_proof(toy_pairs, parse, name):
    pairs = [PROVED, PROVED[::-1], GUESSED, *(pair[:2] for pair in toy_pairs[:12])]
    attempts = [Prover().attempt(parse(a), parse(b)) for a, b in pairs]
    verdicts = entailkit.load_model(name).check_all(pairs)
    assert [(v.basis == "proof", v.kind) for v in verdicts] == [(a.sure, a.kind) for a in attempts]
    assert {v.basis for v in verdicts} == {"proof", "statistics"}


def test_strict_gives_a_claim_only_by_proof():
    proved, guessed = entailkit.load_model().check_all([PROVED, GUESSED], strict=True)
    assert (proved.label, proved.warnings) == ("entailment", ())
    assert guessed.label == "neutral" and "suggests entailment" in guessed.warnings[0]
    assert sum(guessed.probabilities.values()) == pytest.approx(1)


def test_strict_needs_a_prover(toy_pairs):
    with pytest.raises(InputError, match="proves nothing"):
        entailkit.train(toy_pairs[:12], "aligned").check(*PROVED, strict=True)


def test_a_weak_verdict_is_uncertain_and_keeps_its_label():
    probability = entailkit.check(*GUESSED).probabilities["entailment"]
    found = [entailkit.check(*GUESSED, min_confidence=probability + gap) for gap in (0, 1e-6)]
    assert [(v.label, v.uncertain) for v in found] == [("entailment", False), ("entailment", True)]
    with pytest.raises(InputError, match="from 0 to 1"):
        entailkit.check(*GUESSED, min_confidence=float("nan"))


@pytest.mark.parametrize("name", ["general", "light", "logic"])
def test_another_language_gets_warnings_one_notice_and_no_proof_but_identity(caplog, name):
    model = entailkit.load_model(name)
    shortened, same = model.check(*FRENCH), model.check(FRENCH[0], FRENCH[0])
    assert (shortened.basis, shortened.kind, same.basis) == ("statistics", "not English", "proof")
    assert all("English" in verdict.warnings[0] for verdict in (shortened, same))
    assert not model.check(*PROVED).warnings
    assert caplog.text.count("does not look like English") == 1


@pytest.mark.parametrize("pair", [PROVED, GUESSED])
def test_every_span_of_an_explanation_slices_back_to_its_text(pair):
    premise, hypothesis = (f"  {text.replace(' ', '  ')} " for text in pair)
    why = entailkit.check(premise, hypothesis, explain=True).to_dict()["explanation"]
    texts = {"premise": premise, "hypothesis": hypothesis}
    for side, text in texts.items():
        assert why[side] and all(text[w["start"] : w["end"]] == w["text"] for w in why[side])
        assert [text[s["start"] : s["end"]] for s in why[f"{side}_sentences"]] == [text.strip()]
    for word in why["influences"]:
        assert texts[word["side"]][word["start"] : word["end"]] == word["text"]
    for link in why["links"]:
        second = hypothesis[link["hypothesis_start"] : link["hypothesis_end"]]
        assert premise[link["start"] : link["end"]] == why["premise"][link["premise"]]["text"]
        assert second == why["hypothesis"][link["hypothesis"]]["text"]


def test_the_links_of_a_proof_are_marked():
    why = entailkit.check(*PROVED, explain=True).explanation
    assert {why.premise[k.premise].text: k.used for k in why.links} == {
        "animal": True,
        "sleeping": False,
    }


SHARING = """
import json, resource, sys, entailkit
from concurrent.futures import ThreadPoolExecutor
pairs, model = json.load(sys.stdin), entailkit.load_model("general")
with ThreadPoolExecutor(int(sys.argv[1])) as threads:
    verdicts = list(threads.map(lambda pair: model.check(*pair).to_dict(), pairs))
print(json.dumps([verdicts, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss]))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="reads the peak memory through resource")
def test_eight_threads_share_a_cold_model(toy_pairs):
    pairs = [pair[:2] for pair in toy_pairs[:24]] + [GUESSED, ("dog", "animal")] * 4
    # A process inherits its parent's peak, so a small one stands between.
    between = [sys.executable, "-c", "import subprocess, sys; subprocess.run(sys.argv[1:])"]
    (alone, memory), (shared, shared_memory) = (
        json.loads(
            subprocess.check_output(
                [*between, sys.executable, "-c", SHARING, threads],
                input=json.dumps(pairs).encode(),
            )
        )
        for threads in ("1", "8")
    )
    assert shared == alone
    assert shared_memory <= 1.3 * memory
