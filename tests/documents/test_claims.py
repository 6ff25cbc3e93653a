import pytest
from hypothesis import given
from hypothesis import strategies as st

from entailkit import load_model
from entailkit.documents.claims import split_answer
from entailkit.documents.formats import source_from_text
from entailkit.documents.judge import Judge


@pytest.fixture(scope="module")
def split():
    parse = Judge(load_model("logic")).parse
    return lambda text, question=None: split_answer(source_from_text(text), parse, question)


def statements(split, text, question=None):
    return [claim.statement for claim in split(text, question)[0]]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Would you like to know more?", "a question"),
        ("Hello there!", "a courtesy"),
        ("Thanks for asking.", "a courtesy"),
        ("Great question!", "a courtesy"),
        ("I hope this helps!", "a courtesy"),
        ("If you have other questions, please let me know.", "a courtesy"),
        ("Here is a summary:", "it announces what follows"),
        ("Sure! Here’s the article in 50 words:", "it announces what follows"),
        ("Based on the given passages, the answer is:", "it announces what follows"),
        ("I don't know.", "it declines to answer"),
        ("I’m sorry, but I can’t find that.", "it declines to answer"),
        ("The provided documents do not mention a fee.", "it declines to answer"),
        ("Unfortunately, I am not sure.", "it declines to answer"),
        ("```sh\nrm old.txt\n```", "code"),
        ("Yes.", "it answers a question that was not given"),
    ],
)
def test_what_claims_nothing_is_skipped_with_its_reason(split, text, reason):
    claims, skipped = split(text)
    assert claims == []
    assert skipped[-1].reason == reason


@pytest.mark.parametrize(
    ("text", "statement"),
    [
        ("Here is a summary: the fee is $9.", "The fee is $9."),
        ("I don't know the date, but the fee is $9.", "The fee is $9."),
        ("I'm not sure, the fee is probably waived.", "The fee is probably waived."),
        ("Sorry for the wait, the fee is waived.", "The fee is waived."),
        ("Hello, the fee is $9.", "The fee is $9."),
        ("However, according to the passage, the fee is $9 [2].", "The fee is $9."),
        ("Thanks to a grant, the fee is waived.", "Thanks to a grant, the fee is waived."),
        ("According to Renk, the fee is $9.", "According to Renk, the fee is $9."),
        ("No refunds are given.", "No refunds are given."),
        ("The warranty does not include labour.", "The warranty does not include labour."),
        ("The fee is $9, isn't it odd? It is due today.", "It is due today."),
    ],
)
def test_padding_does_not_hide_a_claim(split, text, statement):
    assert statements(split, text) == [statement]


@pytest.mark.parametrize(
    ("text", "statement"),
    [
        ("Ilse Brandvold won in 2020. She resigned.", "Ilse Brandvold resigned."),
        ("The tents are light. They cost $90.", "The tents cost $90."),
        ("The pump is small. Its motor is quiet.", "The pump's motor is quiet."),
        ("The bridge opened. It is long. It is red.", "The bridge is red."),
        ("Renk accused Brandvold. He resigned.", "He resigned."),
        ("The council approved a bridge. It costs $4.", "It costs $4."),
        ("The pump is small. It is wise to wait.", "It is wise to wait."),
        ("No tents are left. They sold fast.", "They sold fast."),
        ("The pump is small. They cost $90.", "They cost $90."),
    ],
)
def test_a_pronoun_is_resolved_only_where_one_thing_can_be_meant(split, text, statement):
    assert statements(split, text)[-1] == statement


def test_a_lead_in_goes_with_each_item(split):
    text = "The following items cannot be returned:\n\n- Gift cards\n- Ropes"
    claims, skipped = split(text)
    assert [c.statement for c in claims] == [
        "Gift cards cannot be returned.",
        "Ropes cannot be returned.",
    ]
    assert [c.text for c in claims] == ["Gift cards", "Ropes"]
    assert len(skipped) == 1
    assert statements(split, "Here are the facts:\n- The fee is $9.") == ["The fee is $9."]
    assert statements(split, "If it rains:\n- The game ends.") == ["If it rains: The game ends."]


def test_a_lead_in_that_claims_something_is_checked(split):
    text = "The bridge costs $84 million:\n\n- The state pays half.\n- The city pays half."
    assert "$84 million" in statements(split, text)[0]


@pytest.mark.parametrize(
    ("question", "answer", "statement"),
    [
        ("Can I return gift cards?", "No.", "I can not return gift cards."),
        ("Is the plan free?", "Yes", "The plan is free."),
        ("Is the plan free?", "No, it isn't.", "The plan is not free."),
        ("Is the plan free?", "It costs $9.", "The plan costs $9."),
        ("Who built the bridge?", "Halvik.", "Halvik built the bridge."),
        ("What is the fee?", "$9.", "The fee is $9."),
    ],
)
def test_a_short_answer_takes_its_meaning_from_the_question(split, question, answer, statement):
    assert statements(split, answer, question) == [statement]


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("The fee is low, but the queue is long.", ["The fee is low.", "The queue is long."]),
        ("Renk resigned and moved to Oslo.", ["Renk resigned.", "Renk moved to Oslo."]),
        ("The hotel has a pool and a gym.", ["The hotel has a pool.", "The hotel has a gym."]),
        ("Halvik, a Norwegian firm, won.", ["Halvik was a Norwegian firm.", "Halvik won."]),
        ("Renk, who lost, resigned.", ["Renk lost.", "Renk resigned."]),
        ("You pay the fee or you return the item.", []),
        ("If it rains, the game ends and we leave.", []),
        ("Nobody sang and danced.", []),
        ("He did not sing and dance.", []),
        ("The fee is between $5 and $9.", []),
    ],
)
def test_a_part_never_says_more_than_the_whole(split, text, parts):
    assert list(split(text)[0][0].parts) == parts


def test_a_run_on_sentence_is_checked_whole_in_pieces(split):
    text = ", ".join(f"the box {n} is red" for n in range(60))
    (claim,), _ = split(text)
    assert claim.in_pieces
    assert " ".join(claim.parts) == text


PIECES = (
    "It|She|is|and|, |. |? |:|\n|\n- |\n\n# |(|)|Yes|I don't know|Here is|$5|[1]|Renk|😀|'|&nbsp;"
)


@given(st.lists(st.sampled_from(PIECES.split("|")), max_size=14).map(" ".join))
def test_every_sentence_is_a_claim_or_is_skipped(split, text):
    claims, skipped = split(text, "Is it so?")
    spans = sorted((each.start, each.end) for each in [*claims, *skipped])
    assert spans == [(block.start, block.end) for block in source_from_text(text).sentences()]
    assert all(each.text == text[each.start : each.end] for each in [*claims, *skipped])
