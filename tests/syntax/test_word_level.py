import random

import pytest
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


@pytest.mark.parametrize("plain_rules", [True, False])
def test_each_word_gets_what_spacy_gives_it_alone(plain_rules):
    nlp, chance = load_pipeline(str(cached_pipeline())), random.Random(0)
    words, tags = WordLevel(nlp, plain_rules), nlp.get_pipe("tagger").labels
    cases = [(word, tag, chance.choice(DEPENDENCIES)) for word in WORDS for tag in tags]
    chance.shuffle(cases)
    for batch in (cases[:400], cases[300:]):
        keys = {tuple(map(nlp.vocab.strings.add, case)): case for case in batch}
        found = words.look_up(set(keys))
        assert [found[key] for key in keys] == [alone(nlp, *case) for case in keys.values()]
