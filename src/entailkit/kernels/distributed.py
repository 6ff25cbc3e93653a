"""Distributed trees: vectors and matrices whose products approximate the exact kernels."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Self

import numpy as np
from scipy import fft, sparse
from sklearn.base import BaseEstimator, TransformerMixin

from entailkit._runtime.compiled import ANY_ORDER, compiled, on_every_core
from entailkit.errors import InputError
from entailkit.kernels.base import BlockKernel, Encoded, as_list, check_decay
from entailkit.kernels.forest import Forest, Nodes, TreeLike, as_tree, plant, spans, tree_size
from entailkit.kernels.subset import plant_blocks
from entailkit.lexicon.vectors import WordVectors, random_signs, spacy_vectors, unit_vectors

MAX_DIMENSION = 2**16
_BLOCK_TREES, _BLOCK_WORDS = 16, 200
_label_vector = lru_cache(512)(random_signs)


@lru_cache(8)
def _permutation(name: str, dimension: int) -> np.ndarray:
    noise = np.frombuffer(hashlib.shake_128(name.encode()).digest(8 * dimension), "<u8")
    return np.argsort(noise, kind="stable").astype(np.uint16)


@compiled(fastmath=ANY_ORDER)
def _by_product(
    nodes: Nodes,
    order: np.ndarray,
    label_of: np.ndarray,
    labels: np.ndarray,
    first: np.ndarray,
    second: np.ndarray,
    decay: float,
) -> np.ndarray:
    """s(n) of each node. Its label is at child_start[n] + n of `label_of`, then its children's."""
    dimension = labels.shape[1]
    vectors = np.empty((len(order), dimension), np.float32)
    term, rest, spare = np.empty((3, dimension), np.float32)
    for node in order:
        start = nodes.child_start[node]
        arity = nodes.child_start[node + 1] - start
        for place in range(arity, -1, -1):
            x = labels[label_of[start + node + place]]
            if place and nodes.child[start + place - 1] >= 0:
                below = vectors[nodes.child[start + place - 1]]
                for i in range(dimension):
                    term[i] = x[i] + below[i]
                x = term
            if place == arity:
                for i in range(dimension):
                    rest[i] = x[i]
                continue
            out = spare if place else vectors[node]
            scale = np.float32(np.sqrt(dimension * (1.0 if place else decay)))
            for i in range(dimension):
                out[i] = scale * x[first[i]] * rest[second[i]]
            rest, spare = spare, rest
    return vectors


def _tree_counts(forest: Forest) -> sparse.csr_array:
    """How often each tree (row) uses each distinct node (column)."""
    nodes = forest.nodes
    ones = np.ones(len(nodes.tree_node), np.float32)
    shape = (len(forest), len(nodes.production))
    return sparse.csr_array((ones, nodes.tree_node.copy(), nodes.tree_start.copy()), shape)


class DistributedTrees(TransformerMixin, BaseEstimator):
    """Vectors that approximate the subset-tree kernel (Zanzotto and Dell'Arciprete 2012).

    With x_j = v(c_j) + s(c_j): s(n) = √λ·v(n) ⊗ (x₁ ⊗ (x₂ ⊗ … x_m)), and DT(t) = Σ s(n).
    `operator` makes ⊗ the shuffled `"product"` or the shuffled circular `"convolution"`.
    The error falls as 1/√dimension.
    """

    def __init__(
        self, dimension: int = 8192, decay: float = 0.4, *, operator: str = "product", seed: int = 0
    ) -> None:
        self.dimension, self.decay, self.operator, self.seed = dimension, decay, operator, seed

    def fit(self, X: object = None, y: object = None) -> Self:
        return self

    def transform(self, X: Iterable[TreeLike]) -> np.ndarray:
        """DT(t) for each tree, one to a row."""
        self._check()
        trees = [as_tree(item) for item in as_list(X)]
        vectors = np.empty((len(trees), self.dimension), np.float32)

        def fill(run: slice) -> None:
            forest = plant(trees[run])
            vectors[run] = _tree_counts(forest) @ self._node_vectors(forest)

        runs = spans([tree_size(tree) for tree in trees], _BLOCK_TREES, _BLOCK_WORDS)
        on_every_core(fill, list(runs), "Distributed trees")
        return vectors

    def smoothed(self, tree: TreeLike, vectors: WordVectors | None = None) -> np.ndarray:
        """The distributed smoothed tree Σ s(n)·w_head(n)ᵀ, a matrix (Ferrone and Zanzotto 2014)."""
        forest = plant([as_tree(tree)])
        words = unit_vectors(spacy_vectors() if vectors is None else vectors, forest.words)
        used = forest.nodes.tree_node
        return self._node_vectors(forest)[used].T @ words[forest.nodes.head[used]]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        return tags

    def _check(self) -> None:
        check_decay(self.decay)
        if not 2 <= self.dimension <= MAX_DIMENSION:
            raise InputError(f"the dimension is {self.dimension}. Use 2 to {MAX_DIMENSION:,}.")
        if self.operator not in ("product", "convolution"):
            raise InputError(f"the operator is {self.operator!r}. Use 'product' or 'convolution'.")

    def _node_vectors(self, forest: Forest) -> np.ndarray:
        self._check()
        nodes, size = forest.nodes, self.dimension
        numbers: dict[str, int] = {}
        flat = [numbers.setdefault(label, len(numbers)) for row in forest.labels for label in row]
        labels = np.array([_label_vector(f"{self.seed} {label}", size) for label in numbers])
        labels = labels.reshape(len(numbers), size).astype(np.float32, copy=False)
        first, second = (_permutation(f"{self.seed} {side}", size) for side in ("first", "second"))
        # The first use of a node comes after the first uses of its children.
        order = nodes.tree_node[np.sort(np.unique(nodes.tree_node, return_index=True)[1])]
        if self.operator == "product":
            label_of = np.array(flat, np.int32)
            return _by_product(nodes, order, label_of, labels, first, second, float(self.decay))
        vectors = np.empty((len(order), size), np.float32)
        for node in order:
            terms = labels[[numbers[label] for label in forest.labels[node]]]
            children = nodes.child[nodes.child_start[node] : nodes.child_start[node + 1]]
            terms[1:][children >= 0] += vectors[children[children >= 0]]
            rest = terms[-1]
            for spectrum in fft.rfft(terms[-2::-1].take(first, axis=1)):
                rest = fft.irfft(spectrum * fft.rfft(rest.take(second)), size)
            vectors[node] = self.decay**0.5 * rest
        return vectors


@dataclass(frozen=True)
class _Factored:
    """A block's matrices, each a sum of rank-one terms that the block's trees share."""

    counts: sparse.csr_array
    structures: np.ndarray
    words: np.ndarray

    def __len__(self) -> int:
        return self.counts.shape[0]


def _head_chains(forest: Forest) -> tuple[sparse.csr_array, sparse.csr_array, np.ndarray]:
    """Group nodes into chains of head children, which have one word vector between them.

    Returns each tree's count of each chain, each chain's nodes, and each chain's top node.
    """
    size = len(forest.head_child)
    heads = np.flatnonzero(forest.head_child >= 0)
    ones = np.ones(len(heads), np.float32)
    step = sparse.csr_array((ones, (heads, forest.head_child[heads])), (size, size))
    uses = _tree_counts(forest)
    as_top = uses - uses @ step
    tops = np.unique(as_top.nonzero()[1])
    members = level = sparse.eye_array(size, dtype=np.float32, format="csr")[tops]
    while (level := level @ step).nnz:
        members = members + level
    return as_top[:, tops], members, tops


class DistributedSmoothedKernel(BlockKernel):
    """⟨DST(a), DST(b)⟩, the Frobenius product of the matrices of `DistributedTrees.smoothed`.

    The matrices stay factored, as ⟨s·wᵀ, s'·w'ᵀ⟩ = ⟨s, s'⟩·⟨w, w'⟩, and are never formed.
    """

    def __init__(
        self,
        dimension: int = 4096,
        decay: float = 0.4,
        *,
        operator: str = "product",
        vectors: WordVectors | None = None,
        normalize: bool = True,
        seed: int = 0,
    ) -> None:
        self.dimension, self.decay, self.operator = dimension, decay, operator
        self.vectors, self.normalize, self.seed = vectors, normalize, seed

    def encode(self, items: Iterable[TreeLike]) -> Encoded:
        trees = DistributedTrees(self.dimension, self.decay, operator=self.operator, seed=self.seed)
        vectors = spacy_vectors() if self.vectors is None else self.vectors

        def factor(forest: Forest) -> _Factored:
            counts, members, tops = _head_chains(forest)
            words = unit_vectors(vectors, forest.words)[forest.nodes.head[tops]]
            return _Factored(counts, members @ trees._node_vectors(forest), words)

        # Larger blocks share more subtrees, and here each one costs a long dot product.
        blocks = on_every_core(factor, plant_blocks(items, scale=2), "Distributed trees")
        return Encoded(blocks, sum(map(len, blocks)))

    def _block(self, left: _Factored, right: _Factored) -> np.ndarray:
        products = left.structures @ right.structures.T
        products *= left.words @ right.words.T
        return (right.counts @ (left.counts @ products).T).T.astype(np.float64)
