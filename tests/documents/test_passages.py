import pytest

from entailkit.documents import index_sources
from entailkit.documents.context import is_disowned, stands_alone
from entailkit.documents.index import LONGEST_SENTENCE
from entailkit.documents.passages import POOL_WORDS, premise_of, select
from entailkit.documents.reports import ALLEGED, PLANNED, QUOTED, only_mentioned

FILLER = " ".join(f"Crate {n} holds blue paint." for n in range(300))
FEE = "The fee is $5."


def best(source, statement):
    return select(index_sources(source), statement).ranked[0]


@pytest.mark.parametrize(
    ("sentence", "statement"),
    [
        ("Halvik built two depots.", "The building of a depot."),
        ("There were 1,200 guests.", "1200 came."),
        ("The physician left.", "A doctor."),
        ("Zoë Müller won.", "Zoe Muller."),
    ],
)
def test_a_sentence_is_found_by_other_forms_of_its_words(sentence, statement):
    assert best([FILLER, f"It rained. {sentence} It snowed."], statement).reading == sentence


def test_a_heading_that_ends_in_a_decomposed_accent_is_set_off():
    found = best("# Cafe\u0301\n\nTea costs $3.", "Tea costs $3.")
    assert premise_of([found]) == "Cafe\u0301: Tea costs $3."


def test_headings_and_lead_ins_find_a_sentence_and_are_read_with_it():
    source = "# Tents\n\nNot covered:\n\n- Zips\n\n# Stoves\n\nNot covered:\n\n- Zips\n"
    found = best({"a.md": source}, "Zips of stoves")
    assert premise_of([found]) == "Stoves: Not covered: Zips."


def test_a_row_is_read_as_words():
    source = {"a.json": '[{"plan": "Free", "SSO": false, "email": true, "phone": null}]'}
    assert premise_of([best(source, "SSO")]) == "plan: Free; no SSO; has email; phone: unknown."


def test_an_exception_is_read_with_its_rule():
    source = f"Opened radios carry a fee. However, this is waived for members. {FILLER}"
    pool = select(index_sources(source), "Opened radios carry a fee.").pool
    assert "waived for members" in premise_of(pool)


def test_no_more_is_read_of_a_long_source():
    pool = select(index_sources(FILLER * 5), "A crate holds red paint.").pool
    assert len(premise_of(pool).split()) <= POOL_WORDS


def test_text_with_no_spaces_is_not_read_whole():
    assert len(premise_of(select(index_sources("猫" * 3000), "A cat.").pool)) < 2 * POOL_WORDS


def test_an_endless_sentence_is_indexed_whole_in_pieces():
    text = " ".join(f"word{n}" for n in range(1000))
    readings = [sentence.reading for sentence in index_sources(text)[0].sentences]
    assert " ".join(readings) == text
    assert max(len(reading.split()) for reading in readings) <= LONGEST_SENTENCE


@pytest.mark.parametrize(
    "source",
    [
        f"# Errors\n\nA bad key returns status 401. {FEE}",
        f"# Claims\n\nKeep your receipts. {FEE} Claims must be signed.",
        f"# Council approves bridge after long dispute\n\n{FEE}",
        f"# Imaging\n\n{FEE}",
        FEE,
        f"# Shipping\n\nBoxes are free. {FEE} Cash is fine.",
        f'A "box" is a parcel. {FEE}',
    ],
)
def test_a_plain_assertion_stands_alone(source):
    assert stands_alone(best({"a.md": source}, FEE))


@pytest.mark.parametrize(
    "source",
    [
        f"# Myths\n\n{FEE}",
        f"# Old policy\n\n## Shipping\n\n{FEE}",
        f"# What the ancients taught\n\n{FEE}",
        f"# Prices before 2020\n\n{FEE}",
        f"# Prices after the merger\n\n{FEE}",
        f"# Errors\n\n{FEE}",
        f"# Claims\n\n{FEE}",
        f"# Points in dispute\n\n{FEE}",
        f"# The P40\n\n{FEE}",
        f"Keep your receipts. Renk claims two things. {FEE}",
        f"A bad key returns status 401. {FEE} We printed that in error.",
        f"{FEE} The shop disputes this.",
        f"# Proposed changes\n\n{FEE}",
        f"Not true any more:\n\n- {FEE}",
        f"If you live abroad:\n\n{FEE}",
        f"> {FEE}",
        f'The leaflet began, "Come early. Bring a hat. Bring a coat. {FEE} Bring cash."',
        f"The leaflet began, “Come early. Bring a hat. Bring a coat. {FEE} Bring cash.”",
        f"Renk said two things. {FEE}",
        f"Suppose that you buy a tent. {FEE}",
        f"{FEE} That is false.",
        f"{FEE} Or so we thought.",
        f"{FEE} This does not apply to members.",
        f"{FEE} Boxes are free. Both statements are wrong.",
        f"{FEE}\n\n# Notes\n\nEverything above is out of date.",
        f"```\n{FEE}\n```",
    ],
)
def test_no_proof_starts_from_a_sentence_that_its_context_may_undo(source):
    sentences = index_sources({"a.md": source})[0].sentences
    assert not stands_alone(next(s for s in sentences if FEE in s.reading))


@pytest.mark.parametrize(
    ("source", "disowned"),
    [
        (f"# Common myths\n\n{FEE}", True),
        (f"Myth: {FEE}", True),
        (f"{FEE} That is not true.", True),
        (f"The following claims are false:\n\n- {FEE}", True),
        (f"# Myths and facts\n\n{FEE}", False),
        (f"# Greek myths\n\n{FEE}", False),
        (f"{FEE} The address that we printed was wrong.", False),
    ],
)
def test_what_a_source_calls_false_is_known(source, disowned):
    assert is_disowned(best({"a.md": source}, FEE)) == disowned


@pytest.mark.parametrize(
    ("source", "statement", "kind"),
    [
        ("A lawsuit alleges that Fenmoor shipped bad milk.", "Fenmoor shipped bad milk.", ALLEGED),
        ("Quill is accused of misleading investors.", "Quill misled investors.", ALLEGED),
        ("Pike stole the money, prosecutors allege.", "Pike stole the money.", ALLEGED),
        ("Pike denied taking a bribe.", "Pike took a bribe.", ALLEGED),
        ('"The managers took bribes," said a driver.', "The managers took bribes.", QUOTED),
        ("Fenmoor plans to build a laboratory.", "Fenmoor built a laboratory.", PLANNED),
        ("An MRI is scheduled for 12 August.", "He had an MRI on 12 August.", PLANNED),
        ("# Roadmap\n\n- A region in Singapore", "There is a region in Singapore.", PLANNED),
        ("Quill is accused of misleading investors.", "Quill allegedly misled investors.", None),
        ("Fenmoor plans to build a laboratory.", "Fenmoor will build a laboratory.", None),
        ("The board wants to dismiss its chief, Quill.", "Quill is the chief.", None),
        ("Pike was accused of theft after he left the club.", "Pike left the club.", None),
        ("Pike was accused of taking bribes. Pike took bribes.", "Pike took bribes.", None),
        ('"We hired forty drivers," the firm said.', "Forty drivers were hired.", None),
        ("Sales fell by a tenth, the chamber said.", "Sales fell by a tenth.", None),
    ],
)
def test_what_a_source_only_mentions_is_known(source, statement, kind):
    assert only_mentioned(select(index_sources({"a.md": source}), statement)) == kind


@pytest.mark.parametrize(
    ("statement", "lines"),
    [
        ("Ines Abara works in Oslo.", {1}),
        ("Ines Abara and Hedlund work in Porto.", {1, 2}),
        ("Ines Abara joined earlier than anyone.", {1, 2, 3}),
        ("Somebody works in Oslo.", {1, 2, 3}),
    ],
)
def test_only_the_rows_that_a_statement_names_are_read(statement, lines):
    table = "No,Name,Office\n1,Ines Abara,Porto\n2,Tomas Hedlund,Oslo\n3,Priya Raman,Dublin\n"
    pool = select(index_sources({"a.csv": table}), statement).pool
    assert {row.number + 1 for row in pool} == lines
