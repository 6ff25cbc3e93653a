"""The small rules of the rule kernel's feature space, written out so that they can be read."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping
from typing import NamedTuple

from entailkit.syntax.tokens import Text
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

    def named(self, order: tuple[int, ...]) -> str:
        names = {
            _FIRST_MARK + variable: name for variable, name in zip(order, _NAMES, strict=False)
        }
        return self.text.translate(names)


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
        rooted = [
            Fragment(f.text + ")", f.size, tuple(dict.fromkeys(f.variables))) for f in growing
        ]
        found.extend(rooted)
        return [Fragment(label, 0, own), *rooted]

    visit(text.tree)
    return found


def small_rules(
    premise: list[Fragment],
    hypothesis: list[Fragment],
    keep: Callable[[Fragment], bool] = lambda _: True,
) -> Counter[tuple[str, int]]:
    """Count, by (text, productions), the rules whose two sides have the same variables."""
    by_variables: dict[frozenset[int], list[Fragment]] = {}
    for fragment in filter(keep, hypothesis):
        by_variables.setdefault(frozenset(fragment.variables), []).append(fragment)
    rules: Counter[tuple[str, int]] = Counter()
    for left in filter(keep, premise):
        start = left.named(left.variables) + " → "
        for right in by_variables.get(frozenset(left.variables), ()):
            rules[start + right.named(left.variables), left.size + right.size] += 1
    return rules
