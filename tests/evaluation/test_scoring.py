import pytest
from scipy.stats import binomtest
from sklearn.metrics import precision_recall_fscore_support

import entailkit
from entailkit.errors import InputError
from entailkit.evaluation import metrics

ENTAILED, OPPOSED, UNRELATED = ("dog", "animal"), ("all dogs", "no dogs"), ("animal", "dog")


@pytest.mark.parametrize(("correct", "n"), [(0, 5), (7, 10), (870, 1000), (3, 3)])
def test_the_interval_is_wilsons(correct, n):
    expected = binomtest(correct, n).proportion_ci(method="wilson")
    assert metrics.wilson_interval(correct, n) == pytest.approx(tuple(expected), abs=1e-6)


def test_class_scores_equal_scikit_learns():
    gold, predicted = list("aaabbcc"), list("aababaa")
    scores = metrics.class_scores(metrics.confusion_matrix(gold, predicted, "abc"))
    expected = zip(*precision_recall_fscore_support(gold, predicted, zero_division=0), strict=True)
    for found, row in zip(scores.values(), expected, strict=True):
        assert (found.precision, found.recall, found.f1, found.support) == pytest.approx(row)


def test_calibration_error_weighs_bins_by_size():
    bins = metrics.calibration_bins([1.0, 0.9, 0.95, 0.6], [True, True, False, True])
    assert metrics.calibration_error(bins) == pytest.approx((3 * (0.95 - 2 / 3) + 0.4) / 4)


@pytest.mark.parametrize("negative", ["not_entailment", "neutral", "NO"])
def test_a_two_label_set_merges_contradiction_and_neutral(negative):
    data = [(*ENTAILED, "entailment"), (*OPPOSED, negative), (*UNRELATED, negative)]
    result = entailkit.evaluate(data)
    assert (result.two_way, result.accuracy) == (True, 1)
    assert list(result.confusion) == ["entailment", "not_entailment"]


def test_a_three_label_set_is_merged_only_on_request():
    data = [(*ENTAILED, "entailment"), (*OPPOSED, "neutral"), (*UNRELATED, "contradiction")]
    result = entailkit.evaluate(data)
    assert result.accuracy == pytest.approx(1 / 3)
    assert result.confusion["neutral"]["contradiction"] == 1
    assert {row.pair.id for row in result.mistakes()} == {"2", "3"}
    assert entailkit.evaluate(data, two_way=True).accuracy == 1


@pytest.fixture
def predictions(pair_file):
    def write(name, labels, gold="entailment " * 9 + "neutral contradiction"):
        rows = [
            (str(n), *row) for n, row in enumerate(zip(labels.split(), gold.split(), strict=True))
        ]
        return pair_file(rows[::-1] if name == "b" else rows, name, ("id", "label", "gold_label"))

    return write


def test_mcnemar_counts_the_disagreements_by_id(predictions):
    first = predictions("a", "entailment " * 9 + "neutral neutral")
    second = predictions("b", "neutral " * 8 + "entailment neutral contradiction")
    result = entailkit.compare(first, second)
    assert (result.n, result.only_first, result.only_second) == (11, 8, 1)
    assert result.p_value == pytest.approx(2 * (1 + 9) / 2**9)


def test_own_label_names_must_be_explained_to_compare(predictions):
    own = predictions("a", "ok bad ok", "ok bad bad")
    standard = predictions("b", "entailment neutral contradiction", "ok bad bad")
    with pytest.raises(InputError, match="--labels"):
        entailkit.compare(own, standard)
    result = entailkit.compare(own, standard, labels={"ok": "entailment", "bad": "not_entailment"})
    assert (result.only_first, result.only_second) == (0, 1)


def test_files_for_different_pairs_are_refused(predictions):
    with pytest.raises(InputError, match="only one of"):
        entailkit.compare(predictions("a", "yes", "yes"), predictions("b", "yes no", "yes no"))


def test_three_way_scoring_of_a_two_way_set_is_refused(predictions):
    with pytest.raises(InputError, match="--two-way"):
        entailkit.evaluate([(*ENTAILED, "yes"), (*UNRELATED, "no")], two_way=False)
    file = predictions("a", "entailment neutral", "yes no")
    with pytest.raises(InputError, match="--two-way"):
        entailkit.compare(file, file, two_way=False)


def test_compare_reads_gold_labels_as_evaluate_does(predictions):
    file = predictions("a", "entailment neutral neutral neutral", "YES NO UNKNOWN '-")
    result = entailkit.compare(file, file)
    assert (result.two_way, result.n, result.skipped) == (False, 3, 1)
    assert result.first.accuracy == pytest.approx(2 / 3)
    file = predictions("a", "entailment neutral", "1 -1")
    assert entailkit.compare(file, file, labels={"1": "yes", "-1": "no"}).n == 2


def test_compare_refuses_names_that_never_match(predictions):
    file = predictions("a", "ok bad", "1 0")
    with pytest.raises(InputError, match="'0=LABEL'"):
        entailkit.compare(file, file)


@pytest.mark.parametrize(("header", "named"), [("Verdict", None), ("Answer", "answer")])
def test_compare_finds_gold_labels_beside_the_probabilities(pair_file, header, named):
    bare = pair_file([("1", "neutral", "0.1")], "bare.tsv", ("id", "label", "entailment"))
    kept = pair_file(
        [("1", "entailment", "0.9", "yes")], "kept.tsv", ("id", "label", "entailment", header)
    )
    assert entailkit.compare(bare, kept, label_column=named).only_second == 1


def test_compare_notices_other_pairs_under_the_same_row_numbers(pair_file):
    header = ("id", "label", "premise", "gold_label")
    files = [pair_file([("1", "yes", text, "yes")], text, header) for text in ("dog", "cat")]
    with pytest.raises(InputError, match="the id '1' has another premise"):
        entailkit.compare(*files)


def test_compare_needs_no_meanings_where_all_use_the_same_names(predictions):
    gold = "supports refutes unrelated"
    first, second = predictions("a", gold, gold), predictions("b", "supports refutes refutes", gold)
    assert entailkit.compare(first, second).only_first == 1
