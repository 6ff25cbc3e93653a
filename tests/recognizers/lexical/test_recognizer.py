import pickle
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from entailkit.logic import Knowledge
from entailkit.recognizers.lexical import LexicalRecognizer, find_level

LEVELS = {
    "word": "dog; ice cream; hot dog; give up; all; blork; dog-n; St. Louis; covid-19; “Dog.”",
    "phrase": "all dogs; big cat; a few old houses; at least three big dogs; dog owners; the man; "
    "some water; all blorks; all_dog-n; big-j_cat-n; 3 dogs; red rose; type 2 diabetes; "
    "all old used cars; many big ground squirrels",
    "sentence": "dogs bark; some dogs bark; it rains; john left; the dog barks; john loves mary; "
    "men work; kids playing; all agree; prices rose; nobody came; a man is playing a guitar; "
    "no native ate pork; Every native used coins.; "
    "smoking kills; Bob passed; Frank left; Profits rose; Tests: ✅; status: ok; dog ✅; "
    "<b>dog</b>; a=b; dog, cat; big\ndog; 5; 5mg; .5 mg; 10 GB; $5; 50%; two days; 5 March",
}
VERDICTS = """
    dog, animal, entailment, wordnet
    animal, dog, neutral, wordnet
    Dogs., dog, entailment, wordnet
    hot, cold, contradiction, wordnet
    dryer, appliance, entailment, wordnet
    run, move, entailment, wordnet
    ice cream, food, entailment, wordnet
    big dog, animal, entailment, wordnet
    big cat, cat, entailment, wordnet
    cat, big cat, neutral, wordnet
    hot dog, dog, neutral, wordnet
    fake gun, gun, neutral, wordnet
    very big dog, big dog, entailment, wordnet
    big dog, very big dog, neutral, wordnet
    big dog, small dog, contradiction, wordnet
    small elephant, small animal, neutral, wordnet
    not an animal, not a dog, entailment, quantifiers
    not a dog, not an animal, neutral, quantifiers
    happy, not happy, contradiction, quantifiers
    five dollars, three dollars, contradiction, quantifiers
    all, some, entailment, quantifiers
    all dogs, some dogs, entailment, quantifiers
    some dogs, all dogs, neutral, quantifiers
    all animals, all dogs, entailment, quantifiers
    all dogs, all animals, neutral, quantifiers
    all dogs, all big dogs, entailment, quantifiers
    all dogs, some animals, entailment, quantifiers
    no animals, no dogs, entailment, quantifiers
    no dogs, no animals, neutral, quantifiers
    most dogs, most animals, neutral, quantifiers
    all dogs, all cats, neutral, quantifiers
    all dogs, no dogs, contradiction, quantifiers
    some dogs, no animals, contradiction, quantifiers
    some animals, no dogs, neutral, quantifiers
    three dogs, two animals, entailment, quantifiers
    smartphone, device, entailment, vectors
    all devices, all smartphones, entailment, vectors
    car, animal, neutral, vectors
"""


@pytest.fixture(scope="module")
def recognizer():
    return LexicalRecognizer()


@pytest.mark.parametrize(
    ("text", "level"), [(text, level) for level in LEVELS for text in LEVELS[level].split("; ")]
)
def test_level(text, level):
    assert find_level(text, "cat") == find_level("cat", text) == level


@pytest.mark.parametrize("line", [line.strip() for line in VERDICTS.strip().splitlines()])
def test_verdict(recognizer, line):
    premise, hypothesis, label, source = line.lower().replace(".", "").split(", ")
    (verdict,) = recognizer.decide([(premise, hypothesis)], explain=True)
    assert (verdict.label, verdict.source, verdict.unknown) == (label, source, ())
    assert sum(verdict.probabilities.values()) == pytest.approx(1)


@pytest.mark.parametrize(
    ("premise", "hypothesis", "proved"),
    [
        ("black dog", "animal", True),
        ("police dog", "dog", True),
        ("dog", "animal", True),
        ("hot", "cold", True),
        ("happy", "not happy", True),
        ("not an animal", "not a dog", True),
        ("all dogs", "some dogs", True),
        ("all dogs", "no dogs", True),
        ("all animals", "all black dogs", True),
        ("at least three dogs", "at least two animals", True),
        ("all dogs", "some black dogs", False),
        ("a dog", "some dogs", False),
        ("my old car", "my car", False),
        ("so-called expert", "expert", False),
        ("attempted murder", "murder", False),
        ("deputy mayor", "mayor", False),
        ("stone lion", "animal", False),
        ("stone lion", "dog", False),
        ("second largest", "largest", False),
        ("second largest city", "largest city", False),
        ("tallest dog", "tallest animal", False),
        ("taller man", "tall man", False),
        ("big dog", "big animal", False),
        ("big dog", "small animal", False),
        (".5 mg", "5 mg", False),
        ("more than 2 kg", "at least 2.5 kg", False),
        ("three dogs", "two dogs", False),
        ("my dog", "your dog", False),
        ("smartphone", "device", False),
    ],
)
def test_only_what_is_sure_is_a_proof(recognizer, premise, hypothesis, proved):
    (verdict,) = recognizer.decide([(premise, hypothesis)], level="phrase")
    assert (verdict.basis == "proof") == proved


words = st.sampled_from(["all", "no", "of", "the", "big", "very", "dog", "2", "_", "'", "é", "x-n"])
texts = st.lists(words, min_size=1, max_size=5).map(" ".join)


@given(texts, texts, st.sampled_from([None, "word", "phrase"]))
def test_any_text_gets_a_verdict(recognizer, premise, hypothesis, level):
    verdict, same = recognizer.decide([(premise, hypothesis), (premise, premise)], level=level)
    assert sum(verdict.probabilities.values()) == pytest.approx(1)
    assert same.label == "entailment"


@given(texts, texts, st.sampled_from(["{}", " “{}” ", "{}\u00a0.", "<b>{}</b>"]))
def test_words_slice_back_to_the_text_as_written(recognizer, premise, hypothesis, frame):
    pair = frame.format(premise.title()), hypothesis.replace(" ", "  ")
    (verdict,) = recognizer.decide([pair], explain=True)
    reasons = verdict.explanation
    for text, words in zip(pair, (reasons.premise, reasons.hypothesis), strict=True):
        assert [text[word.start : word.end] for word in words] == [word.text for word in words]
    for step in reasons.steps:
        assert pair[0][step.start : step.end] == step.before or step.start < 0


def test_steps_have_places_in_both_texts(recognizer):
    (verdict,) = recognizer.decide([(" Some  Black Dogs.", "some animals")], explain=True)
    assert [
        (s.before, s.start, s.end, s.after, s.hypothesis_start, s.hypothesis_end)
        for s in verdict.explanation.steps
    ] == [("Dogs", 13, 17, "animals", 5, 12), ("Black", 7, 12, "", 4, 4)]


def test_unknown_word_is_named(recognizer):
    (verdict,) = recognizer.decide([("big blork", "animal")])
    assert (verdict.label, verdict.unknown) == ("neutral", ("blork",))
    assert verdict.probabilities["neutral"] < 0.4


def test_facts_come_first_and_join_wordnet():
    told = LexicalRecognizer(Knowledge([("blork", "dog")]))
    (verdict,) = told.decide([("no animals", "no blorks")], explain=True)
    assert (verdict.label, verdict.source, verdict.unknown) == ("entailment", "facts", ())
    assert verdict.explanation.steps[-1].polarity == "down"


def test_guess(recognizer):
    guess = pickle.loads(pickle.dumps(recognizer.guess))
    assert guess("salmon", "fish", "n") > 0.5 > guess("fish", "salmon", "n")
    assert guess("blork", "fish", "n") is None
    assert guess("run", "move", "v") is None


def test_own_space_gets_its_own_classifier(space, tmp_path, monkeypatch):
    monkeypatch.setenv("ENTAILKIT_CACHE", str(tmp_path / "cache"))
    space.save(tmp_path / "space")
    first = LexicalRecognizer(space=tmp_path / "space").guess("dog", "animal", "n")
    monkeypatch.delattr("entailkit.recognizers.lexical.train_classifier.fit_recipe")
    assert LexicalRecognizer(space=tmp_path / "space").guess("dog", "animal", "n") == first > 0.5


def test_deciding_imports_nothing_heavy():
    script = (
        "import sys, entailkit\n"
        "print(entailkit.check('smartphone', 'device', explain=True).source, "
        "*{'sklearn', 'scipy', 'numba', 'spacy', 'onnxruntime', 'tokenizers'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "vectors\n"
