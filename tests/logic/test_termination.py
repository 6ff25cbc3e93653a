"""The prover ends, and raises nothing, whatever the words and however they are tagged."""

from random import Random

import pytest

from entailkit.logic import Prover, polarities
from entailkit.logic.frontend.cursor import Cursor, UnreadableError
from entailkit.logic.frontend.lexing import read_words
from entailkit.syntax import Text, Token

WORDS_BY_TAG = {
    "DT": "a the every no all some both either neither that this any half most another",
    "NN": "dog cook queue fact lack percent dollar stage someone nobody everything meeting zorb",
    "NNS": "dogs people years samples",
    "NNP": "Ann Omar Oslo March",
    "PRP": "I she it they you",
    "PRP$": "her their",
    "CD": "1 2 three 1990 0.5 million",
    "JJ": "big fake free sure able false tall second",
    "JJR": "taller more less",
    "VB": "be have do see refuse get make",
    "VBZ": "is has does knows prevents",
    "VBD": "was had did said forced managed",
    "VBG": "being ending seeing providing",
    "VBN": "been seen made born provided",
    "MD": "may must should",
    "RB": "not n't never only too very as then there hardly sometimes so",
    "IN": "of with without by in at than as except between if unless because whether that",
    "TO": "to",
    "CC": "and or but nor",
    "WP": "who which what whoever",
    "WRB": "when how",
    "EX": "there",
    "POS": "'s",
    ",": ", , ( ) : - & $ % <",
    ".": ". ? ;",
}
TAGS = list(WORDS_BY_TAG)
DEPENDENCIES = ["nsubj", "dobj", "amod", "acl", "relcl", "conj", "mark", "prep", "advcl", "prt"]


def random_words(random, count):
    """Pairs of word and tag, of which one in six is mistagged."""
    return [
        (random.choice(WORDS_BY_TAG[tag].split()), random.choice([tag] * 5 + [random.choice(TAGS)]))
        for tag in random.choices(TAGS, k=count)
    ]


def text_of(random, words):
    heads = random.choices(range(len(words)), k=len(words))
    return Text(
        [
            Token(at, word, word.lower(), "X", tag, random.choice(DEPENDENCIES), heads[at])
            for at, (word, tag) in enumerate(words)
        ]
    )


@pytest.mark.parametrize("seed", range(4))
def test_any_string_of_words_gets_an_answer(seed):
    random, prover = Random(seed), Prover()
    for _ in range(400):
        words = random_words(random, random.choice([1, 3, 5, 8, 12, 30]))
        # A near copy, since texts that differ much are spared the search.
        edited, at = list(words), random.randrange(len(words))
        edited[at : at + random.randrange(3)] = random_words(random, random.randrange(2))
        premise, hypothesis = text_of(random, words), text_of(random, edited or words)
        for first, second in ((premise, hypothesis), (hypothesis, premise)):
            found = prover.attempt(first, second)
            assert found.steps or found.label is None, (first, second)
        assert len(polarities(premise)) == len(premise)
        assert prover.attempt(premise, Text(premise.tokens)).label == "entailment"


@pytest.mark.parametrize(
    "sentence",
    [
        "We have a never ending queue.",
        "I am sure that what I am seeing in the old samples are in many cases chemical in origin.",
    ],
)
def test_sentences_that_defeat_the_grammar(attempt, sentence):
    assert attempt(sentence, sentence).kind == "same text"
    assert attempt(sentence, "We have a dog.").label is None


def test_an_unread_sentence_gives_no_proof_by_edits(attempt):
    found = attempt("We have a not going queue of big dogs.", "We have a not going queue of dogs.")
    assert found.label is None


@pytest.mark.parametrize("stride", [0, 1])
def test_a_rule_that_stands_still_or_rereads_for_ever_is_stopped(stride):
    random = Random(0)
    cursor = Cursor(read_words(text_of(random, random_words(random, 5))))
    with pytest.raises(UnreadableError):
        for _ in cursor.rounds():
            cursor.at += stride
