"""The subset-tree kernel, plain and smoothed by the head words' vectors."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from entailkit._runtime.compiled import ANY_ORDER, compiled
from entailkit.kernels.base import BlockKernel, Encoded, as_list, check_decay
from entailkit.kernels.forest import Forest, Nodes, TreeLike, as_tree, plant, spans, tree_size
from entailkit.lexicon.vectors import WordVectors, spacy_vectors, unit_vectors

_BLOCK_TREES, _BLOCK_WORDS = 512, 16_000
_UNSMOOTHED = np.empty((0, 0), np.float32)


@compiled(fastmath=ANY_ORDER)
def _shared_fragments(
    a: Nodes, b: Nodes, low: np.ndarray, high: np.ndarray, decay: float, likeness: np.ndarray
) -> np.ndarray:
    """Each node of `a` meets, at once, all the distinct nodes low…high of `b` that match it."""
    gram = np.zeros((len(a.tree_start) - 1, len(b.tree_start) - 1))
    offset = np.zeros(len(a.production), np.int64)
    deltas = np.empty(0)
    weighted = np.empty(len(b.production))
    for tree in range(gram.shape[0]):
        nodes = a.tree_node[a.tree_start[tree] : a.tree_start[tree + 1]]
        needed = 0
        for node in nodes:
            needed += high[node] - low[node] + 1
        if needed > len(deltas):
            deltas = np.empty(2 * needed)
        row, used = gram[tree], 0
        for node in nodes:
            first, count = low[node], high[node] - low[node]
            offset[node] = used
            # One place more holds the 0 that stands for every child that does not match.
            delta = deltas[used : used + count + 1]
            used += count + 1
            delta[:] = decay
            delta[count] = 0.0
            if count == 0:
                continue
            arity = a.child_start[node + 1] - a.child_start[node]
            for place in range(arity):
                child = a.child[a.child_start[node] + place]
                if child < 0 or low[child] == high[child]:
                    continue
                below = deltas[offset[child] :]
                start, width = low[child], np.uint64(high[child] - low[child])
                theirs = b.child[b.child_start[first] + place :]
                for k in range(count):
                    rank = np.uint64(theirs[np.uint64(k * arity)] - start)
                    delta[np.uint64(k)] *= 1.0 + below[min(rank, width)]
            target = weighted[first : first + count]
            if likeness.size:
                cosines, heads = likeness[a.head[node]], b.head[first : first + count]
                for k in range(count):
                    target[k] = delta[k] * cosines[heads[k]]
            else:
                for k in range(count):
                    target[k] = delta[k]
            uses = slice(b.use_start[first], b.use_start[first + count])
            use_node, use_tree = b.use_node[uses], b.use_tree[uses]
            for k in range(len(use_node)):
                row[use_tree[k]] += weighted[use_node[k]]
    return gram


def plant_blocks(items: Iterable[TreeLike], leaves: bool = False, scale: int = 1) -> list[Forest]:
    trees = [as_tree(item) for item in as_list(items)]
    runs = spans([tree_size(tree) for tree in trees], scale * _BLOCK_TREES, _BLOCK_WORDS)
    return [plant(trees[run], leaves=leaves) for run in runs]


class SubsetTreeKernel(BlockKernel):
    """Counts the fragments that two trees share (Collins and Duffy 2002).

    K = Σ Δ(n, m) over pairs of non-leaf nodes. Δ is 0 if the productions differ, else
    λ·Π_j (1 + Δ(n_j, m_j)), and 0 on leaves. With `leaves`, each pair of equal leaves adds λ.

    >>> kernel = SubsetTreeKernel(decay=1, normalize=False)
    >>> kernel(["(a (b) (c (d)))"], ["(a (b) (c (d (e))))"])
    array([[3.]])
    """

    def __init__(self, decay: float = 0.4, *, normalize: bool = True, leaves: bool = False) -> None:
        self.decay, self.normalize, self.leaves = decay, normalize, leaves

    def encode(self, items: Iterable[TreeLike]) -> Encoded:
        forests = plant_blocks(items, self.leaves)
        return Encoded(forests, sum(map(len, forests)))

    def _block(self, left: Forest, right: Forest) -> np.ndarray:
        decay = check_decay(self.decay)
        return _shared_fragments(left.nodes, right.nodes, *left.matches(right), decay, _UNSMOOTHED)


class _WithVectors:
    def __init__(self, forest: Forest, vectors: WordVectors) -> None:
        self.forest, self.vectors = forest, unit_vectors(vectors, forest.words)

    def __len__(self) -> int:
        return len(self.forest)


class SmoothedTreeKernel(BlockKernel):
    """The exact kernel that distributed smoothed trees approximate (Ferrone and Zanzotto 2014).

    K = Σ Δ(n, m)·⟨w_head(n), w_head(m)⟩, with the Δ of the subset-tree kernel and unit-length
    word vectors, spaCy's by default.
    """

    def __init__(
        self, decay: float = 0.4, *, vectors: WordVectors | None = None, normalize: bool = True
    ) -> None:
        self.decay, self.vectors, self.normalize = decay, vectors, normalize

    def encode(self, items: Iterable[TreeLike]) -> Encoded:
        vectors = spacy_vectors() if self.vectors is None else self.vectors
        blocks = [_WithVectors(forest, vectors) for forest in plant_blocks(items)]
        return Encoded(blocks, sum(map(len, blocks)))

    def _block(self, left: _WithVectors, right: _WithVectors) -> np.ndarray:
        a, b, likeness = left.forest, right.forest, left.vectors @ right.vectors.T
        return _shared_fragments(a.nodes, b.nodes, *a.matches(b), check_decay(self.decay), likeness)
