import contextlib
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import entailkit
from entailkit.errors import InputError, LimitError
from entailkit.syntax import Tree
from entailkit.syntax.parser import source_of
from entailkit.syntax.trees import MAX_TREE_DEPTH

labels = st.text("ABNPVabc$.,<&", min_size=1, max_size=3)
phrases = st.recursive(
    st.builds("({} {})".format, labels, labels),
    lambda below: st.builds("({} {})".format, labels, st.lists(below, min_size=1).map(" ".join)),
)


@given(phrases, st.sampled_from(["", "  ", "\n\t"]))
def test_any_spacing_reads_as_the_same_tree(brackets, gap):
    spaced = brackets.replace(" (", "(").replace("(", f"{gap}({gap}").replace(")", f"{gap}){gap}")
    assert str(Tree.parse(spaced)) == brackets


@given(st.text("() aN\n", max_size=25))
def test_junk_is_a_tree_or_an_input_error(text):
    with contextlib.suppress(InputError):
        tree = Tree.parse(text)
        assert text.count("(") == text.count(")")
        assert [leaf.position for leaf in tree.leaves()] == list(range(len(tree.leaves())))


@given(phrases)
def test_a_drawing_is_well_formed_and_shows_every_label(brackets):
    tree = Tree.parse(brackets)
    shown = [e.text for e in ElementTree.fromstring(tree._repr_svg_()) if e.tag.endswith("text")]
    assert sorted(shown) == sorted(node.label for node in tree.nodes())


@pytest.mark.parametrize(
    ("brackets", "head"),
    [
        ("( (S (NP-SBJ (NNP GM)) (VP (VBD bought) (NP (NNP Opel))) (. .)))", "bought"),
        ("(NP (DT the) (NN dog) (NN owner))", "owner"),
        ("(NP (NP (NN dog)) (PP (IN in) (NP (NN town))))", "dog"),
        ("(PP (IN in) (NP (NN town)))", "in"),
        ("(NP (NNS cats) (CC and) (NNS dogs))", "cats"),
        ("(VP (MD will) (VP (VB go)))", "will"),
    ],
)
def test_heads_follow_collins(brackets, head):
    assert Tree.parse(brackets).head_leaf.label == head


@pytest.mark.parametrize(
    "brackets",
    [
        "(S (NP (NN dog))",
        "(S (NP (NN dog))))",
        "( (S (NP dogs) bark",
        "(Top (Noun dogs) (Verb bark)",
    ],
)
def test_unbalanced_brackets_name_the_place(brackets):
    with pytest.raises(InputError, match=r"unbalanced brackets.*at character \d+"):
        source_of(brackets)


@pytest.mark.parametrize(
    "prose",
    [
        "(AP) Prices rose",
        "(a) Dogs bark (loudly)",
        "(Reuters) - Hi",
        "(Reuters (UK) reported)",
        "((a) b)",
        "(AP Photo)",
        "(NASA (US agency) said) It flew (twice)",
    ],
)
def test_prose_that_opens_with_a_bracket_is_prose(prose):
    assert source_of(prose) == prose.lower()


def test_traces_are_not_words(parse):
    brackets = (
        "(S (NP-SBJ (-NONE- *-1)) (VP (VB Go) (-LRB- -LRB-) (SBAR (-NONE- 0) (S (-NONE- *)))))"
    )
    document = parse(brackets)
    assert str(document.tree) == "(S (VP (VB Go) (-LRB- -LRB-)))"
    found = [(brackets[token.start : token.end], token.norm) for token in document.tokens]
    assert found == [("Go", "go"), ("-LRB-", "(")]


def test_a_tree_at_the_depth_limit_works_and_a_deeper_one_is_refused():
    deepest = "(S " * MAX_TREE_DEPTH + "dogs" + ")" * MAX_TREE_DEPTH
    verdict = entailkit.check(deepest, deepest, explain=True)
    assert verdict.to_dict()["explanation"]["trees"][0] == deepest
    assert "dogs" in verdict._repr_html_()
    with pytest.raises(LimitError, match="levels deep"):
        source_of("(S " * 10_000 + "dogs" + ")" * 10_000)


def test_snli_trees_are_read_whole(public_data):
    pairs = entailkit.read_pairs(public_data / "snli" / "snli_1.0_dev.jsonl.gz", trees=True)
    for pair, _ in zip(pairs, range(500), strict=False):
        assert str(Tree.parse(pair.premise)) == pair.premise
