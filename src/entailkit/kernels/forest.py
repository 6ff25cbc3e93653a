"""Trees as flat arrays, in which equal subtrees are one node and equal productions lie together."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import NamedTuple, TypeAlias

import numpy as np

from entailkit.errors import InputError
from entailkit.lexicon.wordnet import WORD_CLASS_OF_POS
from entailkit.syntax.document import Text
from entailkit.syntax.trees import Tree

TreeLike: TypeAlias = Tree | Text | str
NO_VARIABLE = -1
_WORD_CLASS_OF_TAG = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}


class Nodes(NamedTuple):
    """What the compiled loops read. `x[x_start[i]:x_start[i + 1]]` is the list of item i."""

    production: np.ndarray  # A hash for each distinct node, ascending.
    variable: np.ndarray
    head: np.ndarray  # The place of its head word in `Forest.words`.
    child_start: np.ndarray
    child: np.ndarray  # -1 for a leaf.
    tree_start: np.ndarray
    tree_node: np.ndarray  # Each tree's nodes, children first.
    use_start: np.ndarray  # Each node's uses, as (use_node, use_tree).
    use_node: np.ndarray
    use_tree: np.ndarray


@dataclass(frozen=True)
class Forest:
    nodes: Nodes
    labels: list[tuple[str, ...]]  # For each node: its label, then its children's.
    head_child: np.ndarray  # For each node: its head child, or -1 for a leaf.
    words: list[tuple[str, str]]

    def __len__(self) -> int:
        return len(self.nodes.tree_start) - 1

    def matches(self, other: Forest) -> tuple[np.ndarray, np.ndarray]:
        """For each node here, the range of nodes there with the same production."""
        mine, theirs = self.nodes.production, other.nodes.production
        return theirs.searchsorted(mine, "left"), theirs.searchsorted(mine, "right")


def as_tree(item: TreeLike) -> Tree | Text:
    if isinstance(item, np.ndarray) and item.size == 1:
        item = item.item()  # One column of a table.
    if isinstance(item, str):
        return Tree.parse(item)
    if not isinstance(item, Tree | Text):
        raise InputError(
            f"a tree kernel takes a Tree, a Text or brackets, not {type(item).__name__}."
        )
    return item


def tree_size(item: Tree | Text) -> int:
    if isinstance(item, Text):
        return len(item)
    return sum(map(tree_size, item.children)) or 1


@lru_cache(100_000)
def _production_hash(labels: tuple[str, ...], marked: tuple[bool, ...]) -> int:
    digest = hashlib.blake2b(repr((labels, marked)).encode(), digest_size=8).digest()
    return int.from_bytes(digest, "little", signed=True)


def _starts(lengths: Sequence[int] | np.ndarray) -> np.ndarray:
    return np.concatenate([[0], np.cumsum(lengths)]).astype(np.int32)


class _Node(NamedTuple):
    labels: tuple[str, ...]
    marked: tuple[bool, ...]
    children: tuple[int, ...]
    head_child: int
    word: int
    variable: int


class _Planter:
    def __init__(self, leaves: bool) -> None:
        self.leaves = leaves
        self.numbers: dict[tuple, int] = {}
        self.words: dict[tuple[str, str], int] = {}
        self.trees: list[list[int]] = []

    def add(self, item: Tree | Text, variables: Mapping[int, int]) -> None:
        tokens = item.tokens if isinstance(item, Text) else None
        numbers, used = self.numbers, list[int]()

        def visit(node: Tree, parent: str) -> tuple[int, str, bool, int, int]:
            """The node's number, label, whether it shows a variable, its head word and variable."""
            if not node.children:
                if tokens is None:
                    label = node.label
                    word = (label.lower(), _WORD_CLASS_OF_TAG.get(parent[:2], ""))
                else:
                    token = tokens[node.position]
                    label = token.lemma
                    word = (label, WORD_CLASS_OF_POS.get(token.pos, ""))
                head = self.words.setdefault(word, len(self.words))
                if self.leaves:
                    key = ((label,), (), (), -1, head, NO_VARIABLE)
                    used.append(numbers.setdefault(key, len(numbers)))
                return -1, label, False, head, variables.get(node.position, NO_VARIABLE)
            below = [visit(child, node.label) for child in node.children]
            children, labels, marked, _, _ = zip(*below, strict=True)
            head_child, _, _, head, variable = below[node.head]
            shows = variable != NO_VARIABLE
            entry = ((node.label, *labels), (shows, *marked), children, head_child, head, variable)
            used.append(numbers.setdefault(entry, len(numbers)))
            return used[-1], node.label, shows, head, variable

        visit(item.tree if isinstance(item, Text) else item, "")
        self.trees.append(used)

    def forest(self) -> Forest:
        found = [_Node(*entry) for entry in self.numbers]
        hashes = np.array([_production_hash(n.labels, n.marked) for n in found], np.int64)
        order = np.argsort(hashes, kind="stable")
        found = [found[number] for number in order]
        # The last place maps the leaves' -1 to itself.
        renumber = np.append(np.argsort(order), -1).astype(np.int32)
        tree_node = renumber[np.fromiter(chain.from_iterable(self.trees), np.int64)]
        sizes = [len(tree) for tree in self.trees]
        by_node = np.argsort(tree_node, kind="stable")
        nodes = Nodes(
            hashes[order],
            np.array([node.variable for node in found], np.int8),
            np.array([node.word for node in found], np.uint32),
            _starts([len(node.children) for node in found]),
            renumber[np.fromiter(chain.from_iterable(n.children for n in found), np.int64)],
            _starts(sizes),
            tree_node,
            _starts(np.bincount(tree_node, minlength=len(found))),
            # Unsigned, so that the compiled loops need not check for negative indices.
            tree_node[by_node].astype(np.uint32),
            np.repeat(np.arange(len(sizes), dtype=np.uint32), sizes)[by_node],
        )
        head_child = renumber[np.array([node.head_child for node in found], np.int64)]
        return Forest(nodes, [node.labels for node in found], head_child, list(self.words))


def plant(
    trees: Sequence[Tree | Text],
    *,
    variables: Sequence[Mapping[int, int]] | None = None,
    leaves: bool = False,
) -> Forest:
    """Encode trees. A Text's leaves are its lemmas.

    `variables` maps, for each tree, word positions to variables, which climb through head
    children. With `leaves`, each leaf is also a node, whose production is its word.
    """
    planter = _Planter(leaves)
    for number, tree in enumerate(trees):
        planter.add(tree, variables[number] if variables else {})
    return planter.forest()


def spans(sizes: Sequence[int], most_items: int, most_size: int) -> Iterator[slice]:
    """Cut a list into runs that are bounded in both number and total size."""
    start = total = 0
    for end, size in enumerate(sizes):
        if end > start and (end - start >= most_items or total + size > most_size):
            yield slice(start, end)
            start, total = end, 0
        total += size
    if sizes:
        yield slice(start, len(sizes))
