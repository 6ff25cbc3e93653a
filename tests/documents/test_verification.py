import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from entailkit import load_model, verify
from entailkit._build.claim_sets import read_rows, split_rows
from entailkit._build.verify_weights import Example, fit
from entailkit.documents import ClaimStream, index_sources, verification
from entailkit.documents.combiner import probabilities_of
from entailkit.errors import InputError, LimitError

POLICY = """# Returns\r
\r
Tents 😀 have a **two-year** warranty. Return shipping costs $6. Every dog is welcome.\r
\r
The following items cannot be returned:\r
\r
- Gift cards\r
- Climbing ropes\r
"""
STORED = Path(__file__).parents[1] / "fixtures" / "models-v1"


def claim(answer, sources, **options):
    (only,) = verify(answer, sources, **options).claims
    return only


def test_each_claim_gets_its_label_and_an_exact_passage():
    answer = "Hi! Tents are guaranteed for two years. You can return ropes. We ship to Peru."
    result = json.loads(json.dumps(verify(answer, {"policy.md": POLICY}).to_dict()))
    claims = result["claims"]
    assert [each["label"] for each in claims] == ["entailment", "contradiction", "neutral"]
    assert (result["label"], result["score"]) == ("contradiction", pytest.approx(1 / 3))
    assert [each["text"] for each in result["skipped"]] == ["Hi!"]
    assert claims[0]["passages"][0]["text"] == "Tents 😀 have a **two-year** warranty."
    assert claims[0]["passages"][0]["line"] == 3
    for each in claims:
        assert each["text"] == answer[each["start"] : each["end"]]
        assert sum(each["probabilities"].values()) == pytest.approx(1)
        assert all(p["text"] == POLICY[p["start"] : p["end"]] for p in each["passages"])


@pytest.mark.parametrize("answer", ["", "I don't know."])
def test_an_answer_with_no_claim_has_no_label(answer):
    result = verify(answer, POLICY, model="light")
    assert (result.label, result.score, result.claims) == (None, None, ())


def test_a_claim_needs_all_of_its_parts():
    found = claim("Return shipping costs $6, and the shop sells kayaks.", POLICY)
    assert found.label == "neutral"
    assert [part.label for part in found.parts] == ["entailment", "neutral"]


def test_a_name_or_number_that_no_passage_has_counts_against_a_claim():
    source = "The council approved a new bridge over the river after a long and bitter dispute."
    plain = "The council approved a new bridge over the river after a long and bitter dispute"
    assert claim(f"{plain}.", source).label == "entailment"
    for addition, missing in ((" in 2019", "2019"), (" in Tarnwick", "Tarnwick")):
        found = claim(f"{plain}{addition}.", source)
        assert (found.label, found.missing) == ("neutral", (missing,))
    assert claim("The lease lasts three years.", "The lease lasts 36 months.").missing == ()


def test_a_proof_has_its_steps_and_its_one_sentence():
    found = claim("Every poodle is welcome.", "Cats sleep. Every dog is welcome.")
    assert (found.label, found.basis) == ("entailment", "proof")
    assert [passage.text for passage in found.passages] == ["Every dog is welcome."]
    assert "poodle" in [step.after for step in found.steps]


@pytest.mark.parametrize(
    "source",
    ["# Myths\n\nBats are blind.", "Bats are blind. That is false.", "Myth: Bats are blind."],
)
def test_what_a_source_calls_false_is_not_supported(source):
    found = claim("Bats are blind.", {"a.md": source})
    assert (found.label, found.basis) == ("contradiction", "statistics")


def test_sources_that_disagree_are_both_shown():
    sources = {"a.txt": "The fee is $5. Boxes are free.", "b.txt": "We are shut. The fee is $9."}
    found = claim("The fee is $5.", sources)
    assert (found.label, found.basis) == ("neutral", "statistics")
    roles = [(passage.source, passage.role) for passage in found.passages]
    assert roles == [("a.txt", "supports"), ("b.txt", "contradicts")]


@pytest.mark.parametrize(
    ("fact", "other"),
    [
        ("Tents have a two-year warranty.", "Stoves have a one-year warranty."),
        ("The warranty on tents is two years.", "The warranty on stoves is five years."),
        ("Sales rose by 4% in 2020.", "Sales rose by 9% in 2021."),
        ("SSO is part of the Team plan.", "SSO is not part of the Free plan."),
        ("The P40 moves 4,000 litres.", "The P20 moves 1,800 litres and is no longer sold."),
    ],
)
def test_a_look_alike_about_something_else_is_no_disagreement(fact, other):
    assert claim(fact, [fact, other]).label == "entailment"


def test_what_is_not_in_force_gives_way():
    source = {"a.md": "# Old policy\n\nThe fee is $5. Dogs are welcome.\n\n# Now\n\nThe fee is $8."}
    found = verify("The fee is $5. The fee is $8. Dogs are welcome.", source).claims
    assert [each.label for each in found] == ["contradiction", "entailment", "neutral"]


def test_a_correction_far_away_prevails():
    filler = " ".join(f"Crate {n} holds paint." for n in range(40))
    source = f"The bridge will cost $48 million. {filler}\n\n"
    source += "Correction: the bridge will cost $52 million."
    old, new = verify(
        "The bridge will cost $48 million. The bridge will cost $52 million.", source
    ).claims
    assert (old.label, new.label) == ("contradiction", "entailment")
    assert [passage.role for passage in old.passages] == ["contradicts", "supports"]


@pytest.mark.parametrize(
    ("rule", "exception"),
    [
        ("All items can be returned.", "Exception: ropes cannot be returned."),
        ("Every employee gets a bonus.", "Interns get no bonus."),
    ],
)
def test_an_exception_elsewhere_undoes_a_rule(rule, exception):
    found = claim(rule, f"{rule} We open at nine. Lunch is at noon.\n\n{exception}")
    assert found.label == "contradiction" or found.passages[-1].role == "qualifies"
    assert found.basis == "statistics"
    assert exception in [passage.text for passage in found.passages]


def test_a_figure_from_another_row_is_no_support():
    table = {"a.csv": "Role,Laptop,Refresh\nEngineer,16-inch,3 years\nSales,13-inch,4 years\n"}
    wrong = claim("Engineers' laptops are refreshed every 4 years.", table)
    assert (wrong.label, wrong.passages[0].line) == ("contradiction", 2)
    assert claim("Sales laptops are refreshed every 4 years.", table).label != "contradiction"


def test_a_word_from_another_row_is_no_support():
    table = {"a.csv": "Endpoint,Method,Role\n/messages,POST,writer\n/queues,GET,reader\n"}
    assert claim("The /queues endpoint uses the POST method.", table).label == "contradiction"
    assert claim("The /queues endpoint uses the GET method.", table).label == "entailment"


def test_with_no_encoder_a_row_contradicts_only_for_a_reason():
    rows = ["Plan | Note", "--|--", "A | Gift cards cannot be returned.", "B | Shipping costs $6."]
    table = "\n".join(f"| {row} |" for row in rows)
    assert claim("Gift cards cannot be returned.", table, model="logic").label != "contradiction"
    assert claim("Shipping costs $9.", table, model="logic").label == "contradiction"


def test_decomposed_accents_leave_a_name_whole():
    answer, source = "Jürgen Müller signed it.", "The lease came on Monday. Jürgen Müller read it."
    assert claim(answer, normalize("NFD", source), model="logic").missing == ()


def test_an_allegation_is_no_support():
    found = claim("Mr Quill misled investors.", "Mr Quill is accused of misleading investors.")
    assert (found.label, found.notes) == ("neutral", ("the source only alleges this",))


def test_a_looser_limit_is_not_the_rule():
    rule = "Forms must be submitted within 45 days."
    assert claim(rule.replace("45", "90"), rule).label == "contradiction"
    assert claim(rule, rule).basis == "proof"


@pytest.mark.parametrize(
    ("sentence", "basis"),
    [
        ("The Tenant shall insure its contents.", "proof"),
        ("This lease ends in March.", "proof"),
        ("It ends in March.", "statistics"),
        ("The Tenant shall insure her contents.", "statistics"),
    ],
)
def test_a_repeated_sentence_is_proved_unless_it_may_mean_another_thing(sentence, basis):
    assert claim(sentence, sentence, model="logic").basis == basis


def test_padding_a_source_adds_no_support():
    padding = " ".join(f"Shop {n} sells boots. Lake {n} has kayaks." for n in range(200))
    assert claim("Larkspur sells kayaks.", "Larkspur sells tents. " + padding).label != "entailment"


def test_strict_min_confidence_and_facts():
    source, answer = "The shop refunds your money in a week.", "You get your cash back."
    assert claim(answer, source, min_confidence=0.9999).uncertain
    assert claim(answer, source).label == "entailment"
    assert claim(answer, source, strict=True).label == "neutral"
    told = load_model("logic", facts=[("wug", "bird")])
    assert claim("A bird sings.", "A wug sings.", model=told, strict=True).basis == "proof"
    assert claim("A bird sings.", "A wug sings.", model="logic", strict=True).label == "neutral"


@pytest.mark.parametrize("model", ["general", "light", "logic", STORED / "default"], ids=str)
def test_any_model_verifies(model):
    answer = "Return shipping costs $6. Return shipping costs $9. Penguins eat krill."
    labels = [each.label for each in verify(answer, POLICY, model=model).claims]
    assert labels[0] == "entailment"
    assert "entailment" not in labels[1:]


def test_a_str_is_text_and_a_path_is_a_file(tmp_path, monkeypatch, caplog):
    monkeypatch.chdir(tmp_path)  # Its own name may hold a 5.
    (path := Path("terms.txt")).write_text("The fee is $5.")
    assert claim("The fee is $5.", path, model="light").label == "entailment"
    assert claim("The fee is $5.", str(path), model="light").label != "entailment"
    assert "give a Path" in caplog.text


def test_a_stream_decides_only_what_is_asked_for(monkeypatch):
    decided, decide = [], verification.decide
    monkeypatch.setattr(verification, "decide", lambda *a: decided.append(1) or decide(*a))
    answer = "Return shipping costs $6. Tents are red. Dogs bark."
    stream = ClaimStream(answer, POLICY, model="light")
    assert (len(stream), decided) == (3, [])
    first = next(iter(stream))
    assert decided == [1]
    assert stream.result().claims[0] is first
    assert len(decided) == 3


def test_threads_share_an_index():
    indexes = index_sources(POLICY)
    answers = [f"Return shipping costs ${n}." for n in range(4, 8)]
    with ThreadPoolExecutor(4) as threads:
        together = list(threads.map(lambda a: verify(a, indexes, model="light"), answers))
    assert together == [verify(answer, POLICY, model="light") for answer in answers]


def test_another_language_gets_a_notice():
    result = verify("Le chat dort sur le lit.", "The cat sleeps.", model="light")
    assert "answer does not look like English" in result.notices[0]


@pytest.mark.parametrize(
    ("answer", "sources", "error", "message"),
    [
        ("A.", [], InputError, "no text"),
        ("A.", " \n", InputError, "no text"),
        ("A.", [b"bytes"], InputError, "source 1 is of type bytes"),
        (None, "A.", InputError, "answer is of type NoneType"),
        ("A.", ["Fee. ", "x" * 5_000_000], LimitError, "5,000,000"),
        ("x" * 200_001, "A.", LimitError, "200,000"),
        ("It rains. " * 2001, "A.", LimitError, "2,000 sentences"),
    ],
    ids=range(7),
)
def test_bad_input_is_refused_with_its_cause(answer, sources, error, message):
    with pytest.raises(error, match=message):
        verify(answer, sources, model="light")


@given(st.floats(0, 1), st.floats(0, 1))
def test_a_claim_is_supported_exactly_when_that_is_likelier_than_not(support, contradiction):
    found = probabilities_of(support, contradiction)
    assert sum(found.values()) == pytest.approx(1)
    assert min(found.values()) >= 0
    assert (max(found, key=found.get) == "entailment") == (support >= 0.5)


def test_the_fit_blames_the_weakest_part_and_keeps_unseen_priors():
    true = Example([{"x": 1.0}, {"x": 1.0}], "entailment")
    false = Example([{"x": 1.0}, {"x": -1.0}], "neutral")
    weights = fit([true, false] * 50, "entailment", ["x"], {"proved": 8.0})
    assert weights["x"] > 2 > abs(weights["bias"])
    assert weights["proved"] == 8


def test_the_cases_are_right_and_outside_the_fit(public_data):
    rows = read_rows(public_data / "cases" / "claims.jsonl")[::3]
    labels = [verify(row.claim, {row.name: row.source}).label for row in rows]
    assert sum(label == row.label for label, row in zip(labels, rows, strict=True)) >= 0.8 * len(
        rows
    )
    scored, fitted = split_rows(public_data / "documents" / "fm2_dev.jsonl.xz")
    assert (len(scored), sum(row.supported for row in scored)) == (400, 200)
    assert not {row[:2] for row in scored} & {row[:2] for row in fitted[:120]}


@pytest.mark.parametrize("answer", ["It is so.", "(a (b c))", "猫" * 300], ids=range(3))
def test_odd_text_is_decided_and_not_refused(answer):
    assert claim(answer, ["", "(S (NP it))"], model="general").basis == "statistics"
