import numpy as np
import pytest
from scipy.spatial import distance

from entailkit.errors import InputError
from entailkit.space import (
    Space,
    compose,
    evaluate_composition,
    evaluate_ratings,
    neighbours,
    similarity,
)


def reference(space, first, second, measure):
    if measure == "lin":
        u, v = space.weighted[[space.index(first), space.index(second)]].toarray()
        return (u + v)[(u > 0) & (v > 0)].sum() / (u + v).sum()
    u, v = space.vectors([first, second])
    if measure == "cosine":
        return 1 - distance.cosine(u, v)
    return distance.euclidean(u, v) if measure == "euclidean" else distance.cityblock(u, v)


@pytest.mark.parametrize("measure", ["cosine", "euclidean", "manhattan", "lin"])
def test_measures_and_neighbours_equal_a_reference(space, measure):
    scores = {row: reference(space, "all_dog-n", row, measure) for row in space.rows}
    assert similarity(space, "all dogs", "cat", measure=measure) == pytest.approx(
        scores["cat-n"], abs=1e-5
    )
    del scores["all_dog-n"]
    best = sorted(scores, key=scores.get, reverse=measure in ("cosine", "lin"))
    found = neighbours(space, "all dogs", count=60, measure=measure)
    assert [n.score for n in found] == pytest.approx([scores[row] for row in best[:60]], abs=1e-5)
    assert [n.score for n in found] == pytest.approx([scores[n.row] for n in found], abs=1e-5)


def test_lin_by_hand():
    space = Space(["a", "b"], np.eye(2), columns=list("xyz"), weighted=[[1, 2, 0], [0, 3, 4]])
    assert similarity(space, "a", "b", measure="lin") == (2 + 3) / 10


def test_kinds_of_neighbour(space):
    assert not any("_" in n.row for n in neighbours(space, "dog", count=999))
    assert {n.row[-2:] for n in neighbours(space, "dog", kinds=["verb"])} == {"-v"}
    with pytest.raises(InputError, match="unknown kind"):
        neighbours(space, "dog", kinds=["verbs"])


def test_undefined_scores_are_errors():
    space = Space(["a", "b", "c"], [[0, 0], [1, 0], [1, 1]])
    assert [n.row for n in neighbours(space, "b")] == ["c"]
    with pytest.raises(InputError, match="vector of a is all zeros"):
        similarity(space, "b", "a")
    with pytest.raises(InputError, match="sparse matrix"):
        similarity(space, "b", "c", measure="lin")


FAN = Space(["dog-n", "cat-n", "cow-n", "car-n"], [[1, 0], [0.9, 0.4], [0.6, 0.8], [0, 1]])
RATINGS = "dog cat 9.5\ndog cow 2\ndog car 3\ndog yak 1\n"


@pytest.mark.parametrize(
    "text",
    [
        RATINGS,
        "Word 1\tWord 2\tHuman (mean)\r\n" + RATINGS.replace(" ", "\t").upper(),
        "My ratings\nword1;word2;score\n" + RATINGS.replace(" ", ";").replace(".", ","),
    ],
)
@pytest.mark.parametrize("measure", ["cosine", "euclidean"])
def test_ratings(text, measure, tmp_path):
    (tmp_path / "ratings").write_text(text)
    result = evaluate_ratings(FAN, tmp_path / "ratings", measure=measure)
    assert (result.spearman, result.coverage) == pytest.approx((0.5, 0.75))
    assert [word.lower() for word in result.unknown] == ["yak"]


@pytest.mark.parametrize(
    ("text", "message"),
    [(RATINGS + "dog cat high\n", "line 5"), ("dog cat 1\nyak ox 2\n", "covers 1 of the 2")],
)
def test_bad_ratings(text, message, tmp_path):
    (tmp_path / "ratings").write_text(text)
    with pytest.raises(InputError, match=message):
        evaluate_ratings(FAN, tmp_path / "ratings")


def test_the_shipped_space_on_men(public_data):
    result = evaluate_ratings(Space.load(), public_data / "similarity" / "men_dev.txt")
    assert result.spearman >= 0.78
    assert result.coverage >= 0.9


def generated_by(method):
    """A space whose phrases follow one method exactly, less the phrase `big-j_w0-n`."""
    random = np.random.default_rng(0)
    names = ["big-j", "red-j", *(f"w{number}-n" for number in range(150))]
    vectors = {n: (v := random.normal(size=6)) / np.linalg.norm(v) for n in names}
    for modifier in names[:2]:
        m, rotation = vectors[modifier], np.linalg.qr(random.normal(size=(6, 6)))[0]
        for noun in names[2:]:
            n = vectors[noun]
            vectors[f"{modifier}_{noun}"] = {
                "additive": m + 2 * n,
                "multiplicative": m * n,
                "dilation": n + 2 * (m @ n) * m,
                "matrix": rotation @ n,
            }[method]
    missing = vectors.pop("big-j_w0-n")
    return Space(list(vectors), list(vectors.values())), missing / np.linalg.norm(missing)


@pytest.mark.parametrize("method", ["additive", "multiplicative", "dilation", "matrix"])
def test_each_method_recovers_its_own_phrases(method):
    space, missing = generated_by(method)
    assert compose(space, "big w0", method=method) @ missing > 0.98
    scores = {score.method: score for score in evaluate_composition(space)}
    assert scores[method].cosine > 0.98 > scores["noun alone"].cosine
    assert (scores[method].median_rank, scores[method].n) == (1, 30)


def test_held_out_phrases_are_not_learned_from():
    names = ["big-j", *(f"{first}w{n}-n" for first in ("", "big-j_") for n in range(100))]
    noise = Space(names, np.random.default_rng(0).normal(size=(201, 300)))
    assert all(score.median_rank > 15 for score in evaluate_composition(noise))


def test_composition_needs_phrases():
    with pytest.raises(InputError, match="not a phrase"):
        compose(FAN, "dog")
    with pytest.raises(InputError, match="fewer than 10 phrases"):
        evaluate_composition(FAN)
