import pickle
import unicodedata

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from entailkit.syntax import Document, Text, Token
from entailkit.syntax.penn import looks_like_brackets

WORDS = "Dogs NOT don't isn&#39;t Mr. U.S. İ ß é e\u0301 &nbsp; &amp; &nvlt; &#0; -LRB- 5 .5 -5"
MARKUP = "<b> </b> <del> </del> <p> <li> <td> <tr> <br> ** _ ~~ <!-- (a) 1. - • # |"
MARKS = "✔️ ≥ % — . , : ' “ ( ) ... \u200b \ufffc \ud800 \x00"
BITS = [*f"{WORDS} {MARKUP} {MARKS}".split(" "), *"    \n\t\u00a0", "\r\n", "\n\n"]


def analysis(document):
    return [(token.norm, *token[2:]) for token in document.tokens]


def norms(document):
    return " ".join(token.norm for token in document.tokens if token.word)


@settings(max_examples=150)
@given(st.lists(st.sampled_from(BITS), max_size=14), st.integers(0, 14))
def test_every_span_slices_back_to_its_text(parse, bits, place):
    text = "".join([*bits[:place], " cat ", *bits[place:]])
    assume(not looks_like_brackets(text))
    document = parse(text)
    assert document.text == text
    assert "cat" in [token.norm for token in document.tokens]
    reached = 0
    for position, token in enumerate(document.tokens):
        assert text[token.start : token.end] == token.word
        assert (token.position, token.start >= reached) == (position, True)
        assert token.word or token is document.tokens[-1]
        reached = token.end
    assert [token for s in document.sentences for token in s.tokens] == list(document.tokens)
    for place, sentence in enumerate(document.sentences):
        first, last = sentence.tokens[0], sentence.tokens[-1]
        assert (sentence.start, sentence.end) == (first.start, last.end)
        assert sentence.start < sentence.end
        assert all(first.position <= token.head <= last.position for token in sentence.tokens)
        assert sentence.lead_in is None or sentence.lead_in < place
    assert document.tree.leaves()


def test_a_token_is_still_its_seven_fields(parse):
    token = parse("It isn’t").tokens[2]
    assert tuple(token) == (2, "n’t", "not", "PART", "RB", "neg", 1)
    assert (Token(*token), Token(*token).start, Token(*token).norm) == (token, -1, "n't")
    assert token._replace(head=0).start == 5
    assert Text is Document


def test_storing_keeps_spans_and_layout(parse):
    document = parse("Bring:\n- dogs\n- cats")
    for copy in Document.from_json(document.to_json()), pickle.loads(pickle.dumps(document)):
        assert (copy.text, copy.sentences) == (document.text, document.sentences)
        assert list(map(vars, copy.tokens)) == list(map(vars, document.tokens))


def test_case_is_evidence(parse):
    assert [token.pos for token in parse("Bush visited Turkey").tokens[::2]] == ["PROPN", "PROPN"]
    assert parse("We ate turkey").tokens[2].pos == "NOUN"
    assert parse("They left the US").tokens[3].pos == "PROPN"


@pytest.mark.parametrize(
    "vary",
    [
        str.lower,
        str.upper,
        lambda text: text.removesuffix("."),
        lambda text: text.replace("'", "’"),
        lambda text: text.replace("'", "&#39;").replace(" ", "&nbsp;"),
        lambda text: " " + text.replace(" ", " \u00a0").replace(",", " ,") + "\n",
        lambda text: text.replace("a", "ａ").replace("T", "Ｔ"),
        lambda text: "\ufeff" + text.replace("o", "o\u200b"),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace("shall not", "SHALL NOT").replace("can't", "CAN'T"),
        lambda text: text.replace("shall not", '<a href="x_y*">shall</a> **not**'),
        lambda text: text.replace("not ", "not\n").replace(" unless", "\r\nunless"),
        lambda text: text.replace("not ", "not\t"),
    ],
)
def test_how_a_text_was_typed_does_not_change_its_parse(parse, vary):
    text = "John can't cook. In London, he shall not open a café unless it rains in the U.S."
    assert analysis(parse(vary(text))) == analysis(parse(text))


def test_a_missing_stop_is_implied(parse):
    stop = parse("Take vitamin C").tokens[-1]
    assert (stop.word, stop.norm, stop.start, stop.end) == ("", ".", 14, 14)
    assert [token.word for token in parse("Take vitamin C.").tokens[-2:]] == ["C", "."]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("p<0.05, x≥.5 or ±2", "p < 0.05 , x ≥ .5 or ± 2"),
        ("-5, −6 or +5% by 03/04/2025 10:30", "-5 , -6 or +5 % by 03/04/2025 10:30"),
        ("✅ok ❌no", "✅ ok ❌ no"),
        ("x <b and y> z, 2*3, a_b", "x < b and y > z , 2 * 3 , a_b"),
        ("-LRB- AT&amp;T -RRB- &nosuch; x", "( at&t ) & nosuch ; x"),
    ],
)
def test_symbols_stay(parse, text, expected):
    assert norms(parse(text)) == expected


@pytest.mark.parametrize(
    "marks",
    [("<s>", "</s>"), ("<sup>", "</sup>"), ("~~", "~~"), ("<!--", "-->"), ("<new a=1>", "</new>")],
)
def test_markup_that_may_matter_is_left_as_tokens(parse, marks):
    tokens = parse(f"It is {marks[0]}not{marks[1]} safe").tokens
    assert [(t.word, t.pos) for t in tokens if t.dep == "markup"] == [(m, "X") for m in marks]


def test_a_style_may_strike_text_out(parse):
    assert parse('<span style="text-decoration: line-through">Safe</span>').tokens[0].pos == "X"
