"""Lexicalised phrase-structure trees."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

MAX_TREE_DEPTH = 200
_BRACKETS = str.maketrans({"(": "-LRB-", ")": "-RRB-", " ": "_"})


@dataclass(frozen=True, slots=True, repr=False)
class Tree:
    """A node with its subtree. A leaf has no children, and its label is a word.

    `head` is the place of the head child among `children`. `position` is the place of a leaf's
    word in its text.

    >>> tree = Tree.parse("(S (NP (NNS dogs)) (VP (VBP bark)))")
    >>> tree.head_leaf.label, [leaf.label for leaf in tree.leaves()]
    ('bark', ['dogs', 'bark'])
    """

    label: str
    children: tuple[Tree, ...] = ()
    head: int = 0
    position: int = field(default=-1, compare=False)

    @staticmethod
    def parse(brackets: str) -> Tree:
        """Read Penn brackets, with any spacing, and find heads by Collins's rules."""
        from entailkit.syntax.penn import parse_brackets

        return parse_brackets(brackets)

    @property
    def is_preterminal(self) -> bool:
        return len(self.children) == 1 and not self.children[0].children

    @property
    def head_leaf(self) -> Tree:
        node = self
        while node.children:
            node = node.children[node.head]
        return node

    def nodes(self) -> Iterator[Tree]:
        """Every node, parents first, from left to right."""
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            stack.extend(reversed(node.children))

    def leaves(self) -> list[Tree]:
        return [node for node in self.nodes() if not node.children]

    def __deepcopy__(self, memo: object) -> Tree:
        return self

    def __str__(self) -> str:
        label = self.label.translate(_BRACKETS)
        if not self.children:
            return label
        return f"({label} {' '.join(map(Tree.__str__, self.children))})"

    def __repr__(self) -> str:
        return f"Tree.parse({str(self)!r})" if self.children else f"Tree({self.label!r})"

    def _repr_svg_(self) -> str:
        from entailkit.syntax.drawing import draw_tree

        return draw_tree(self)
