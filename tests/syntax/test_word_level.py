import random

import pytest
import spacy
from spacy.tokens import Doc

from entailkit.syntax.pipeline import cached_pipeline, load_pipeline
from entailkit.syntax.word_level import WordLevel

WORDS = """
    geese Was has does did I me it that This but not 's 're gets got nuthin' better leaves Paris
    running 5 % zzyqxes word
""".split()  # noqa: SIM905
DEPENDENCIES = ["ROOT", "aux", "det", "dobj", "mark", "advmod", "nsubj", "expl"]


def alone(nlp, word, tag, dep):
    doc = Doc(nlp.vocab, [word], tags=[tag], deps=[dep], heads=[0])
    token = nlp.get_pipe("lemmatizer")(nlp.get_pipe("attribute_ruler")(doc))[0]
    return token.lemma_.lower(), token.pos_, tag, dep


def test_each_word_gets_what_spacy_gives_it_alone():
    nlp, chance = load_pipeline(str(cached_pipeline())), random.Random(0)
    words, tags = WordLevel(nlp), nlp.get_pipe("tagger").labels
    cases = [(word, tag, chance.choice(DEPENDENCIES)) for word in WORDS for tag in tags]
    chance.shuffle(cases)
    for batch in (cases[:400], cases[300:]):
        keys = {tuple(map(nlp.vocab.strings.add, case)): case for case in batch}
        found = words.look_up(set(keys))
        assert [found[key] for key in keys] == [alone(nlp, *case) for case in keys.values()]


@pytest.mark.parametrize(
    "pattern",
    [
        {"ORTH": "Frisco"},
        {"LOWER": "frisco"},
        {"LOWER": {"REGEX": "^fri"}},
        {"LOWER": {"REGEX": {"IN": ["^fri"]}}},
        {"LOWER": {"NOT_IN": ["reno"]}},
        {"LOWER": {"IN": ["word", "frisco"]}},
    ],
)
def test_a_rule_of_the_users_own_is_kept(pattern):
    nlp = spacy.blank("en")
    nlp.add_pipe("attribute_ruler").add([[pattern]], {"LEMMA": "san francisco"})
    keys = [tuple(map(nlp.vocab.strings.add, (w, "NNP", "dobj"))) for w in ("Frisco", "Reno")]
    found = WordLevel(nlp).look_up(set(keys))
    assert [found[key][0] for key in keys] == ["san francisco", "reno"]


def test_a_pipeline_with_neither_component_gives_the_word():
    nlp = spacy.blank("en")
    key = tuple(map(nlp.vocab.strings.add, ("Geese", "NNS", "nsubj")))
    assert WordLevel(nlp).look_up({key})[key] == ("geese", "", "NNS", "nsubj")
