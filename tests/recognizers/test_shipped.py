import json
import subprocess
import sys

import pytest

import entailkit
from entailkit._build.gates import GATE_FILES, OWN
from entailkit._build.own_pairs import own_pairs
from entailkit._build.sentence_models import TRAINING_FILES
from entailkit._io.files import DATA_FOLDER
from entailkit.errors import InputError, LimitError

MUST_HOLD = [
    ("A man is playing a guitar", "A person is playing an instrument", "entailment"),
    ("No animal is sleeping", "No dog is sleeping", "entailment"),
    ("No dog is sleeping", "No animal is sleeping", "neutral"),
    ("All animals eat", "Some dogs eat", "entailment"),
    ("Some dogs bark", "All dogs bark", "neutral"),
    ("Every student passed", "Some students did not pass", "contradiction"),
    ("The dog chased the cat", "The cat chased the dog", "neutral"),
    ("The cat was chased by the dog", "The dog chased the cat", "entailment"),
    ("If it rains, the match stops", "The match stops", "neutral"),
    ("At least five people came", "At least three people came", "entailment"),
    ("Ann has only visited Spain", "Bob did not visit Spain", "neutral"),
    ("I like pizza.", "I dont like pizza.", "contradiction"),
    ("Colourless green ideas never sleep, or do they?",) * 2 + ("entailment",),
    ("dog", "animal", "entailment"),
    ("animal", "dog", "neutral"),
    ("all dogs", "some dogs", "entailment"),
]
UNPROVED = ("The firm sacked its chief after heavy losses", "The company lost money")


@pytest.mark.parametrize("model", ["general", "accurate", "light", "logic", "hybrid"])
def test_the_cases_that_must_hold(model):
    verdicts = entailkit.load_model(model).check_all(case[:2] for case in MUST_HOLD)
    assert [(*case[:2], v.label) for case, v in zip(MUST_HOLD, verdicts, strict=True)] == MUST_HOLD
    assert all(sum(v.probabilities.values()) == pytest.approx(1) for v in verdicts)


def test_spelling_does_not_change_a_verdict():
    messy = [f"  {text.upper().replace(' ', '  ')} ." for text in UNPROVED]
    assert entailkit.check(*messy) == entailkit.check(*UNPROVED)


def test_a_proof_shows_its_steps_and_statistics_its_evidence():
    proof = entailkit.check("No animal is sleeping", "No dog is sleeping", explain=True)
    step = proof.explanation.steps[0]
    assert (proof.basis, step.before, step.after, step.polarity) == (
        "proof",
        "animal",
        "dog",
        "down",
    )
    assert step.source == "WordNet"
    assert step.relation == proof.explanation.links[0].relation == "broader"
    guess = entailkit.check(*UNPROVED, explain=True)
    assert (
        guess.basis == "statistics" and guess.explanation.evidence and not guess.explanation.steps
    )


def test_the_level_is_found_or_given():
    pairs = [
        ("dog", "animal"),
        ("all dogs", "some dogs"),
        ("Dogs are barking", "Animals are barking"),
    ]
    assert [entailkit.check(*pair).level for pair in pairs] == ["word", "phrase", "sentence"]
    assert entailkit.check("dog", "animal", level="sentence").level == "sentence"
    assert entailkit.check("blorfle", "animal").unknown == ("blorfle",)
    with pytest.raises(InputError, match="level"):
        entailkit.check("dog", "animal", level="clause")


def test_facts_reach_words_and_sentences(tmp_path):
    (tmp_path / "facts.txt").write_text("zorbix ⊨ drug\n", encoding="utf-8")
    model = entailkit.load_model(facts=tmp_path / "facts.txt")
    for pair in [("zorbix", "drug"), ("He took no drugs", "He took no zorbix")]:
        assert (model.check(*pair).label, model.check(*pair).basis) == ("entailment", "proof")


def test_texts_at_the_limit_are_decided():
    long = " ".join(f"The farmer sold {n} sheep to a dealer in town." for n in range(1000))[:50_000]
    assert entailkit.check(long, "A farmer sold sheep", model="light").label == "entailment"
    assert entailkit.check("A farmer sold sheep", long, model="light").label != "entailment"


def test_a_long_hypothesis_follows_no_better_than_its_weakest_sentence():
    premise, known = UNPROVED[0], "The firm fired its boss. " * 150
    assert entailkit.check(premise, known).label == "entailment"
    assert entailkit.check(premise, known + "The firm made no losses.").label == "contradiction"
    many = " ".join(f"The firm closed shop {n}." for n in range(300))
    with pytest.raises(LimitError, match="entailkit verify"):
        entailkit.check(many.replace("closed", "opened"), many.replace("firm", "owner"))


@pytest.mark.parametrize(
    ("pair", "unwanted"),
    [
        (("dog", "animal"), {"spacy", "sklearn", "scipy", "numba", "onnxruntime"}),
        (UNPROVED, {"sklearn", "numba", "transformers"}),
    ],
)
def test_check_imports_only_what_it_needs(pair, unwanted):
    code = f"import sys, entailkit; entailkit.check(*{pair!r}); print(*sys.modules)"
    assert not unwanted & set(
        subprocess.check_output([sys.executable, "-c", code], text=True).split()
    )


@pytest.mark.parametrize("model", ["general", "hybrid"])
def test_a_long_premise_is_read_to_its_end(model):
    filler = "The weather in the northern hills stayed mild through the spring. " * 60
    verdict = entailkit.check(filler + UNPROVED[0], "The company fired its boss", model=model)
    assert verdict.label == "entailment"


def test_hybrid_trains_on_users_pairs(toy_pairs, tmp_path):
    entailkit.train(toy_pairs[:45], "hybrid").save(tmp_path / "model")
    assert entailkit.evaluate(toy_pairs[45:75], model=tmp_path / "model").accuracy > 0.85


@pytest.mark.parametrize("name", ["light", "hybrid"])
def test_shipped_models_hold_no_sentences_and_name_their_files(name):
    info = json.loads((DATA_FOLDER / name / "manifest.json").read_text())["info"]
    assert set(info["provenance"]["files"]) == {*TRAINING_FILES, "generated"}
    edits = json.loads((DATA_FOLDER / name / "edits.json").read_text(encoding="utf-8"))
    assert max(len(edit.removesuffix(" (one side negated)").split()) for edit in edits) <= 5


@pytest.mark.parametrize("name", ["general", "accurate"])
def test_the_gates_owe_nothing_to_non_commercial_data(name):
    files = entailkit.load_model(name).info["provenance"]["files"]
    assert {file.split(",")[0] for file in files} == {*GATE_FILES, OWN, "generated"}
    assert not any(part in file for file in files for part in ("sick", "rte", "mnli", "wiki_dev"))


def test_shipped_data_has_cards_and_stays_small():
    folders = [path for path in DATA_FOLDER.iterdir() if path.is_dir()]
    assert all(list(DATA_FOLDER.glob(f"{folder.name}.md")) for folder in folders)
    assert sum(file.stat().st_size for file in DATA_FOLDER.rglob("*") if file.is_file()) < 30e6


@pytest.mark.parametrize(
    ("name", "floor"),
    [
        ("sick/SICK_test_annotated.txt", 0.87),
        ("med/med_dev.tsv", 0.85),
        ("rte/rte2_test.xml", 0.62),
    ],
)
def test_light_keeps_its_accuracy(public_data, name, floor):
    result = entailkit.evaluate(public_data / name, model="light")
    assert result.accuracy >= floor
    if name.startswith("sick"):
        assert result.by_basis["proof"].accuracy >= 0.95 and result.calibration_error <= 0.05


def test_the_gate_and_the_encoder_learn_from_different_premises():
    gate, encoder = (own_pairs(for_gate=side) for side in (True, False))
    assert not {pair.premise for pair in gate} & {pair.premise for pair in encoder}
    assert 4 * len(gate) < len(encoder) < 6 * len(gate)
    assert {pair.label for pair in gate} == {"entailment", "contradiction", "neutral"}
