import pytest

from entailkit.errors import InputError, LimitError
from entailkit.syntax import Text
from entailkit.syntax.parser import shared_parser, source_of


def test_projects_a_lexicalised_tree(parse):
    tree = parse("A man is playing a guitar").tree
    assert (
        str(tree) == "(S (NP (DT A) (NN man)) (VP (VBZ is) (VBG playing) (NP (DT a) (NN guitar))))"
    )
    assert tree.head_leaf.label == "playing"


def test_several_sentences_share_a_root_and_keep_every_word(parse):
    text = parse("The dog barked. Cats, birds and mice ran away from it!")
    assert [child.label for child in text.tree.children] == ["S", "S"]
    words = [token.word for token in text.tokens if token.pos != "PUNCT"]
    assert [leaf.label for leaf in text.tree.leaves()] == words


def test_a_given_tree_and_its_tags_are_kept(parse):
    text = parse("(S(NP(NNS Dogs))(VP(VBP bark)))")
    assert str(text.tree) == "(S (NP (NNS Dogs)) (VP (VBP bark)))"
    assert [(t.lemma, t.tag) for t in text.tokens] == [("dog", "NNS"), ("bark", "VBP")]
    assert Text.from_json(text.to_json()).tree == text.tree


def test_remembered_analyses_equal_spacys_own(parse):
    raw = "The geese were flying over two older houses, and she has written about them."
    doc = shared_parser().nlp(raw)
    expected = [(t.text, t.lemma_.lower(), t.pos_, t.tag_, t.dep_, t.head.i) for t in doc]
    assert [token[1:] for token in parse(raw).tokens] == expected


def test_case_quotes_spaces_and_a_final_stop_make_no_difference(parse):
    odd = parse("  JOHN  DOESN’T\u00a0LIVE IN “PARIS” . ").tokens
    plain = parse('john doesn\'t live in "paris"').tokens
    assert [(t.norm, *t[2:]) for t in odd] == [(t.norm, *t[2:]) for t in plain]


@pytest.mark.parametrize("text", ["", "   ", "...", "\u200b"])
def test_a_text_without_words_is_refused(text):
    with pytest.raises(InputError, match=r"the premise (is empty|has no word)"):
        source_of(text, "premise")


def test_a_megabyte_sentence_is_refused():
    with pytest.raises(LimitError, match="limit is 50,000"):
        source_of("dog " * 250_000)
