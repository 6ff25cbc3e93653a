import pytest

from entailkit.syntax.layout import segments_of


def parts(text):
    return [text[s.start : s.end].strip() for s in segments_of(text)]


@pytest.mark.parametrize(
    "text",
    [
        "Staff must not\nsmoke here.",
        "Staff may smoke\nunless a guest objects.",
        "STAFF MAY SMOKE\nUNLESS A GUEST OBJECTS.",
        "It is not true that\nSmith left.",
        "No current\nAcme employee may trade.",
        "Nobody saw Mr.\nSmith leave.",
        "The fee is never more than\n500 dollars.",
        "Staff must not\n\nsmoke here.",
        "Staff must not<br>smoke here.",
        "Nothing applies under paragraph\n(a) of this section.",
        "The auditors found no sign in any of the accounts showing\nSmith took the money.",
        "Staff must not\tsmoke.",
        "- 5 degrees is cold",
        "A. Smith left.",
        "P(A|B) is small.",
    ],
)
def test_one_sentence_is_not_cut(text):
    assert parts(text) == [text]


@pytest.mark.parametrize(
    "text",
    [
        "No pets allowed\nSmoking is permitted",
        "Refund policy\nCustomers may return goods.",
        "dogs bark.\ncats meow.",
        "status: not active\nowner: smith",
        "Nobody came\n\nThe hall was empty",
        "Wifi: no\nParking: yes",
    ],
)
def test_lines_are_boundaries(text):
    assert parts(text) == [line for line in text.split("\n") if line]
    assert all(segment.sure for segment in segments_of(text))


@pytest.mark.parametrize(
    "text",
    [
        "Staff may smoke\nUnless it rains.",
        "The police suspect\nSmith stole it.",
        "no pets allowed\nsmoking is permitted",
    ],
)
def test_a_break_that_reads_both_ways_is_marked(text):
    assert not any(segment.sure for segment in segments_of(text))


@pytest.mark.parametrize(
    "text",
    [
        "Do not bring:\n- dogs\n  - big\n- cats\n\nThanks.",
        "Do not bring\n1. dogs\n(a) big\n2. cats\nThanks.",
        "Do not bring\nA. dogs\n• big\nB. cats\nThanks.",
        "<p>Do not bring<ul><li>dogs<ol><li>big</ol><li><p>cats</p></li></ul>Thanks.",
    ],
)
def test_items_know_their_lead_in(text):
    assert parts(text)[1:] == ["dogs", "big", "cats", "Thanks."]
    found = [(s.layout, s.lead_in) for s in segments_of(text)]
    assert found == [("line", None), ("item", 0), ("item", 1), ("item", 0), ("prose", None)]


@pytest.mark.parametrize(
    "text",
    [
        "| plan | fee |\n|---|--:|\n| basic | no |",
        "plan|fee\nbasic|no",
        "plan\tfee\r\nbasic\tno",
        "<table><tr><th>plan<th>fee</tr>\n<tr><td>basic</td><td>no</td></table>",
    ],
)
def test_cells_know_their_row(parse, text):
    found = [(text[s.start : s.end], s.layout, s.row, s.column) for s in parse(text).sentences]
    cells = ["plan", "fee", "basic", "no"]
    assert found == [(cell, "cell", *divmod(at, 2)) for at, cell in enumerate(cells)]
