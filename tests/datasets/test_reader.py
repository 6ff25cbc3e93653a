import json

import pandas as pd
import pytest

from entailkit import read_labelled, read_pairs
from entailkit.datasets.labels import parse_label_names
from entailkit.errors import InputError


def labelled(pair_file, written, **options):
    path = pair_file([("A dog runs", "It moves", label) for label in written])
    return [pair.label for pair in read_labelled(path, **options).pairs]


@pytest.mark.parametrize(
    ("name", "rows", "labels", "skipped"),
    [
        ("sick/SICK_test_annotated.txt", 4927, 3, {}),
        ("snli/snli_1.0_dev.jsonl.gz", 9842, 3, {"no agreement": 158}),
        ("formats/glue_rte_sample.tsv", 60, 2, {}),
        ("rte/rte1_dev.xml", 567, 2, {}),
        ("rte/rte2_test.xml", 800, 2, {}),
        ("rte/rte3_dev.xml", 800, 2, {}),
        ("med/med_dev.tsv", 2630, 2, {}),
        ("words/leds.tsv", 2770, 2, {}),
    ],
)
def test_reads_the_public_sets(public_data, name, rows, labels, skipped):
    data = read_labelled(public_data / name)
    found = {pair.label for pair in data.pairs}
    assert (len(data.pairs), len(found), data.skipped) == (rows, labels, skipped)
    assert "entailment" in found


@pytest.mark.parametrize(
    ("written", "option", "expected"),
    [
        ("ENTAILMENT,Neutral,non-entailment", None, "entailment,neutral,not_entailment"),
        ("YES,NO", None, "entailment,not_entailment"),
        ("YES,NO,UNKNOWN", None, "entailment,contradiction,neutral"),
        ("1,0,1.0", "entailment,neutral", "neutral,entailment,neutral"),
        ("1,-1", "1=entailment,-1=not_entailment", "entailment,not_entailment"),
        ("Backs,denies,backs", None, "Backs,denies,Backs"),
        ("yes,no,maybe", None, "yes,no,maybe"),
        ("entailment,partial", "entailment,partial", "entailment,partial"),
    ],
)
def test_labels_as_people_spell_them(pair_file, written, option, expected):
    found = labelled(pair_file, written.split(","), labels=parse_label_names(option))
    assert found == expected.split(",")


@pytest.mark.parametrize(
    ("written", "known", "message"),
    [
        (["entailment", "nuetral"], None, "line 3: unknown label 'nuetral'"),
        (["0", "1"], None, "line 2: the label 0 is a number.*--labels"),
        (["backs"], ["entailment", "neutral"], "unknown label 'backs'.*--labels"),
        (["", "-"], None, "no row has a label"),
    ],
)
def test_bad_labels_name_the_line_and_the_fix(pair_file, written, known, message):
    with pytest.raises(InputError, match=message):
        labelled(pair_file, written, known=known)


def test_rows_without_a_label_are_counted(pair_file):
    data = read_labelled(pair_file([("a", "b", label) for label in ("yes", "-", "", "-")]))
    assert data.skipped == {"no agreement": 2, "no label": 1}


def test_an_empty_sentence_stops_training_but_not_a_stream(pair_file):
    path = pair_file([("A dog runs", " ", "neutral"), ("A dog runs", "It moves", "neutral")])
    with pytest.raises(InputError, match=r"pairs.tsv, line 2: the hypothesis is empty"):
        read_labelled(path)
    assert [bool(pair.problem) for pair in read_pairs(path)] == [True, False]


def test_columns_by_synonym_or_by_name(pair_file):
    path = pair_file([("c", "e", "n")], header=("Claim", "Evidence", "My note"))
    assert [(p.id, p.premise, p.hypothesis) for p in read_pairs(path)] == [("1", "e", "c")]
    assert [p.premise for p in read_pairs(path, columns={"premise": "my note"})] == ["n"]
    with pytest.raises(InputError, match=r"no label column.*--label-column"):
        read_labelled(path)


def test_a_data_frame_with_missing_values():
    frame = pd.DataFrame(
        {"premise": ["null", None], "hypothesis": ["NA", "b"], "label": [True, None]}
    )
    first, second = read_pairs(frame)
    assert (first.premise, first.hypothesis, first.label) == ("null", "NA", "entailment")
    assert "the premise is empty" in second.problem


@pytest.mark.parametrize(
    ("written", "option", "known", "expected"),
    [
        ("true,false,unknown", None, None, "entailment,contradiction,neutral"),
        ("yes,no,maybe", "maybe=neutral", None, "entailment,contradiction,neutral"),
        ("yes,no,maybe", "maybe=neutral", "maybe,no,yes", "yes,no,maybe"),
        ("entailment,contradiction,neutral", "maybe=neutral", "maybe,no,yes", "yes,no,maybe"),
        ("ok,bad", "ok=entailment,bad=neutral", "bad,ok", "ok,bad"),
        ("0,1", "ok,bad", "bad,ok", "ok,bad"),
        ("supports,other", "other=neutral", "other,refutes,supports", "supports,other"),
    ],
)
def test_labels_are_matched_by_meaning(pair_file, written, option, known, expected):
    options = {"labels": parse_label_names(option), "known": known and known.split(",")}
    assert labelled(pair_file, written.split(","), **options) == expected.split(",")


def test_a_label_that_the_model_may_call_otherwise_is_refused(pair_file):
    with pytest.raises(InputError, match="'neutral=LABEL', where LABEL is one of: other, supports"):
        labelled(pair_file, ["entailment", "neutral"], known=["other", "supports"])


def test_no_is_read_for_each_file(pair_file):
    two = pair_file([("a", "b", "YES"), ("a", "b", "NO")], "two.tsv")
    three = pair_file([("a", "b", "NO"), ("a", "b", "UNKNOWN")], "three.tsv")
    found = [pair.label for pair in read_labelled(two, three).pairs]
    assert found == ["entailment", "not_entailment", "contradiction", "neutral"]


def test_a_failed_formula_is_not_a_text(pair_file):
    (pair,) = read_pairs(pair_file([("#N/A", "It moves", "")]))
    assert "line 2: the premise is the error #N/A" in pair.problem


@pytest.mark.parametrize("evidence", [[[[92206, 104971, "Dog", 7]]], [[[1, None]]], {"42": [{}]}])
def test_a_file_whose_evidence_is_ids_is_refused(tmp_path, evidence):
    frame = pd.DataFrame([{"claim": "The dog barks", "evidence": evidence}])
    frame.to_json(tmp_path / "fever.jsonl", orient="records", lines=True)
    with pytest.raises(InputError, match="line 1: the column 'evidence' holds ids, not text"):
        list(read_pairs(tmp_path / "fever.jsonl"))


def test_a_list_of_texts_is_one_premise_and_a_list_of_numbers_a_bad_row(tmp_path):
    frame = pd.DataFrame({"premise": [["A b", "C d"], [1, 2], "[sic]"], "hypothesis": "e"})
    frame.to_csv(tmp_path / "pairs.csv")
    for file in (frame, tmp_path / "pairs.csv"):
        texts, numbers, brackets = read_pairs(file)
        assert (texts.premise, brackets.premise, brackets.problem) == ("A b\nC d", "[sic]", None)
        assert "holds ids" in numbers.problem


def test_hugging_face_parquet_names_its_labels(tmp_path):
    import pyarrow.parquet

    label = {"_type": "ClassLabel", "names": ["entailment", "neutral", "contradiction"]}
    table = pyarrow.table(
        {"premise": ["a"] * 3, "hypothesis": ["b"] * 3, "label": [2, -1, 0]},
        metadata={"huggingface": json.dumps({"info": {"features": {"label": label}}})},
    )
    pyarrow.parquet.write_table(table, tmp_path / "pairs")
    assert [p.label for p in read_pairs(tmp_path / "pairs")] == [
        "contradiction",
        None,
        "entailment",
    ]
