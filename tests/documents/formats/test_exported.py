"""One text as LibreOffice 7.4 and Chromium export it. The PDFs have two hyphenated columns."""

from pathlib import Path

import pytest

from entailkit.documents.formats import read_source
from entailkit.documents.formats.sheets import read_delimited

FOLDER = Path(__file__).parents[2] / "fixtures" / "documents"
CLAUSES = [
    "In case {case} the Customer may terminate this agreement by giving thirty days of written "
    "notice to the Supplier, unless an extraordinary circumstance makes the continuation of the "
    "relationship unreasonable for a self-employed contractor.",
    "In case {case} the Supplier shall not disclose confidential information to any third-party "
    "subcontractor without the prior written authorization of the Customer.",
    "Reimbursement of international accommodation and transportation expenses requires "
    "documentation that is submitted within {days} days.",
    "Non-refundable deposits are never reimbursed, and representatives must acknowledge their "
    "responsibilities in writing before travelling internationally.",
    "Administrators must investigate unauthorized modifications of the infrastructure immediately, "
    "and must communicate their recommendations to the telecommunications department within "
    "{hours} hours of the first notification.",
]


@pytest.fixture(scope="module", params=["libreoffice.pdf", "chromium.pdf", "libreoffice.docx"])
def source(request):
    return read_source(FOLDER / request.param)


def readings(source, kind):
    return [block.reading for block in source.sentences() if block.kind == kind]


def test_sentences_run_on_across_columns_pages_and_notes(source):
    expected = [
        clause.format(case=n, days=14 + n, hours=72 + n) for n in (1, 2, 3) for clause in CLAUSES
    ]
    found = readings(source, "paragraph")
    first = found.index(expected[0])
    assert found[first : first + len(expected)] == expected


def test_the_call_of_a_note_is_no_digit_and_a_power_keeps_its_sign(source):
    found = readings(source, "paragraph")
    assert found[1:4] == [
        "The late fee is $25 for each invoice.",
        "Refunds take 10 days.",
        "Each office has 20 m^2 of space.",
    ]
    assert "The fee does not apply to charities." in found


def test_items_keep_their_headings_and_lead_ins(source):
    above = ("Service terms", "Duties of the tenant", "The Tenant must not:")
    assert [(b.reading, b.context) for b in source.blocks if b.kind == "item"][:5] == [
        ("keep pets", above),
        ("sublet the flat to", above),
        ("students", (*above, "sublet the flat to")),
        ("companies", (*above, "sublet the flat to")),
        ("smoke indoors", above),
    ]


def test_wrapped_and_empty_cells_stay_under_their_headers(source):
    assert readings(source, "row") == [
        "Plan: Basic; Monthly price: $9; Support: Email only",
        "Plan: Team; Monthly price: $49; Support: Phone and email on all working days of the year",
        "Plan: Enterprise; Support: 24 hours",
    ]


def test_offsets_point_into_the_text(source):
    for block in source.sentences():
        if block.kind != "row":
            assert source.text[block.start : block.end][:3] == block.reading[:3]
            assert source.text[block.end - 1] == block.reading[-1]


@pytest.mark.parametrize("name", ["libreoffice.pdf", "libreoffice.docx"])
def test_a_struck_word_is_left_out(name):
    assert "Visitors are welcome." in readings(read_source(FOLDER / name), "paragraph")


def test_a_code_fence_around_a_table_is_no_row():
    blocks = read_delimited("```csv\nPlan,Price\nBasic,$5\n```\n")
    assert [(block.reading, block.context) for block in blocks] == [("Plan: Basic; Price: $5", ())]
