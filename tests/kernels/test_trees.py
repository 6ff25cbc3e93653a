import pickle
from random import Random

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC, LinearSVC
from sklearn.utils import estimator_checks

from entailkit import kernels
from entailkit.errors import InputError, LimitError
from entailkit.kernels import (
    DistributedSmoothedKernel,
    DistributedTrees,
    SmoothedTreeKernel,
    SubsetTreeKernel,
    subset,
)
from entailkit.lexicon.vectors import TableVectors

WORDS = {"x": np.array([1.0, 0.0]), "y": np.array([0.6, 0.8])}
VECTORS = TableVectors(list(WORDS), np.array(list(WORDS.values())))


def delta(n, m, decay):
    if not n.children or [n.label, *(c.label for c in n.children)] != [
        m.label,
        *(c.label for c in m.children),
    ]:
        return 0
    return decay * np.prod(
        [1 + delta(a, b, decay) for a, b in zip(n.children, m.children, strict=True)]
    )


def slow_gram(trees, decay, smoothed=False):
    def weight(n, m):
        return WORDS[n.head_leaf.label] @ WORDS[m.head_leaf.label] if smoothed else 1

    return np.array(
        [
            [
                sum(delta(n, m, decay) * weight(n, m) for n in s.nodes() for m in t.nodes())
                for t in trees
            ]
            for s in trees
        ]
    )


def normalised(gram):
    return gram / np.sqrt(np.outer(gram.diagonal(), gram.diagonal()))


@pytest.fixture(scope="module")
def trees(random_tree):
    return [random_tree(Random(seed)) for seed in range(24)]


@pytest.mark.parametrize("smoothed", [False, True])
def test_exact_kernels_equal_their_definition_across_blocks(trees, smoothed, monkeypatch):
    monkeypatch.setattr(subset, "_BLOCK_TREES", 7)
    kernel = SmoothedTreeKernel(0.6, vectors=VECTORS) if smoothed else SubsetTreeKernel(0.6)
    expected = slow_gram(trees, 0.6, smoothed)
    assert np.allclose(kernel(trees), normalised(expected))
    assert np.allclose(kernel(trees[:9], trees[5:]), normalised(expected)[:9, 5:])
    assert np.allclose(kernel.set_params(normalize=False)(trees), expected)


def test_meets_the_reference_values_of_kelp(public_data):
    trees = (public_data / "kernels" / "trees.txt").read_text().splitlines()
    expected = np.loadtxt(public_data / "kernels" / "subset_tree_scores.txt")
    assert len(expected) == 499
    assert np.abs(np.diag(SubsetTreeKernel(leaves=True)(trees), 1) - expected).max() < 1e-6


@pytest.mark.parametrize("operator", ["product", "convolution"])
@pytest.mark.parametrize("smoothed", [False, True])
def test_distributed_error_falls_as_one_over_root_d(trees, operator, smoothed):
    exact = normalised(slow_gram(trees, 0.4, smoothed))

    def gram(dimension, seed):
        if smoothed:
            return DistributedSmoothedKernel(
                dimension, operator=operator, vectors=VECTORS, seed=seed
            )(trees)
        vectors = DistributedTrees(dimension, operator=operator, seed=seed).transform(trees)
        return normalised(vectors @ vectors.T)

    small, large = (
        np.sqrt(np.mean([(gram(d, s) - exact) ** 2 for s in range(6)])) for d in (256, 4096)
    )
    assert large < 0.025
    assert small / large == pytest.approx(4, rel=0.3)


def test_the_factored_kernel_is_the_frobenius_product_of_the_matrices(trees):
    matrices = np.array([DistributedTrees(128).smoothed(tree, VECTORS) for tree in trees])
    assert matrices.shape[1:] == (128, 2)
    kernel = DistributedSmoothedKernel(128, vectors=VECTORS, normalize=False)
    assert np.allclose(kernel(trees), np.einsum("aij,bij->ab", matrices, matrices), atol=1e-3)


def test_kernels_combine_by_sum_and_product(trees):
    a, b = SubsetTreeKernel(0.2), SubsetTreeKernel(0.9)
    assert np.allclose((a + a * b)(trees), a(trees) + a(trees) * b(trees))


@pytest.mark.parametrize(
    ("estimator", "parameter"),
    [
        (SVC(kernel=SubsetTreeKernel()), "kernel__decay"),
        (make_pipeline(SubsetTreeKernel(), SVC(kernel="precomputed")), "subsettreekernel__decay"),
        (make_pipeline(DistributedTrees(512), LinearSVC()), "distributedtrees__decay"),
    ],
)
@pytest.mark.parametrize("container", [list, pd.Series])
def test_works_inside_grid_search(estimator, parameter, container):
    shapes = ["(S (NP (N {0})) (VP (V go)))", "(S (VP (V go) (NP (N {0}))))"]
    trees = container([shape.format(word) for word in "abcdef" for shape in shapes])
    search = GridSearchCV(estimator, {parameter: [0.2, 0.8]}, cv=3, error_score="raise")
    assert search.fit(trees, [0, 1] * 6).best_score_ == 1
    assert list(pickle.loads(pickle.dumps(search)).predict([shapes[1].format("z")])) == [1]


@pytest.mark.parametrize("name", sorted(set(kernels.__all__) - {"Kernel", "BothSidesKernel"}))
def test_passes_the_checks_of_scikit_learn_that_need_no_numeric_input(name):
    for check in (
        "no_attributes_set_in_init",
        "parameters_default_constructible",
        "get_params_invariance",
        "set_params",
        "estimator_cloneable",
        "estimator_repr",
    ):
        getattr(estimator_checks, f"check_{check}")(name, getattr(kernels, name)())


def test_bad_settings_and_overflow_are_refused():
    with pytest.raises(InputError, match="λ"):
        SubsetTreeKernel(0)(["(a b)"])
    with pytest.raises(LimitError, match="overflows"):
        SubsetTreeKernel(1)(["(S " + "(N x)" * 1100 + ")"])
