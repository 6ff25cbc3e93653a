"""The small rules of the rule kernel's feature space, written out so that they can be read."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from entailkit.syntax.document import Text
from entailkit.syntax.trees import Tree

MAX_PRODUCTIONS = 3
_MAX_CHILDREN = 8
_NAMES = "XYZWVUTS"
# Private-use characters stand for variables until a rule gives them their names.
_FIRST_MARK = 0xE000


class Fragment(NamedTuple):
    text: str
    size: int
    variables: tuple[int, ...]  # In order of first appearance.
    shape: str = ""  # The text with its variables named X, Y, Z… in that order.


@cache
def _names(order: tuple[int, ...]) -> dict[int, str]:
    return {_FIRST_MARK + variable: name for variable, name in zip(order, _NAMES, strict=False)}


def _closed(open_fragment: Fragment) -> Fragment:
    text, order = open_fragment.text + ")", tuple(dict.fromkeys(open_fragment.variables))
    return Fragment(text, open_fragment.size, order, text.translate(_names(order)))


def small_fragments(text: Text, variables: Mapping[int, int]) -> list[Fragment]:
    """Every fragment of at most MAX_PRODUCTIONS productions, once for each place it occurs."""
    found: list[Fragment] = []

    def visit(node: Tree) -> list[Fragment]:
        """The bare node, then the fragments rooted at it."""
        if not node.children:
            return [Fragment(text.tokens[node.position].lemma, 0, ())]
        variable = variables.get(node.head_leaf.position)
        own = () if variable is None else (variable,)
        label = node.label + "".join(f":{chr(_FIRST_MARK + v)}" for v in own)
        growing = [Fragment(f"({label}", 1, own)]
        choices = [visit(child) for child in node.children]
        if len(choices) > _MAX_CHILDREN:
            return [Fragment(label, 0, own)]
        for options in choices:
            growing = [
                Fragment(f"{a.text} {b.text}", a.size + b.size, a.variables + b.variables)
                for a in growing
                for b in options
                if a.size + b.size <= MAX_PRODUCTIONS
            ]
        rooted = [_closed(fragment) for fragment in growing]
        found.extend(rooted)
        return [Fragment(label, 0, own), *rooted]

    visit(text.tree)
    return found


def small_rules(premise: list[Fragment], hypothesis: list[Fragment]) -> Counter[tuple[str, int]]:
    """Count, by (text, productions), the rules whose two sides have the same variables."""
    by_variables: dict[frozenset[int], list[Fragment]] = {}
    for fragment in hypothesis:
        by_variables.setdefault(frozenset(fragment.variables), []).append(fragment)
    return Counter(
        (f"{left.shape} → {right.text.translate(_names(left.variables))}", left.size + right.size)
        for left in premise
        for right in by_variables.get(frozenset(left.variables), ())
    )
