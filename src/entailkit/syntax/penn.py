"""Penn Treebank brackets."""

from __future__ import annotations

import re

from entailkit.errors import InputError, LimitError, excerpt
from entailkit.syntax.heads import head_child
from entailkit.syntax.trees import MAX_TREE_DEPTH, Tree

MAX_TREE_CHARACTERS = 500_000
_PIECE = re.compile(r"[()]|[^\s()]+")
# Prose may open with a bracket too, as in "(AP) Prices rose" or "(a) Dogs bark (loudly)".
_OPENING = re.compile(r"\s*\(\s*(\(|[^\s()]+\s*\(|[A-Z$]{2,4}\s+[^\s()]+\s*\)\s*$)")


def looks_like_brackets(text: str) -> bool:
    return _OPENING.match(text) is not None


def _error(reason: str, brackets: str, offset: int) -> InputError:
    near = excerpt(brackets[max(0, offset - 20) : offset + 20])
    return InputError(f"{reason} at character {offset + 1} of the tree, near {near}.")


def parse_brackets(brackets: str) -> Tree:
    """Read one tree, or several in a row, which then share a ROOT. `(b)` is the leaf `b`."""
    if len(brackets) > MAX_TREE_CHARACTERS:
        raise LimitError(f"the tree is over {MAX_TREE_CHARACTERS:,} characters. Split the text.")
    # Each open bracket: its offset, its label (None until read) and its children so far.
    offsets: list[int] = []
    labels: list[str | None] = []
    levels: list[list[Tree]] = [[]]
    words = 0
    for match in _PIECE.finditer(brackets):
        piece = match[0]
        if piece == "(":
            if len(offsets) >= MAX_TREE_DEPTH:
                raise LimitError(f"the tree is over {MAX_TREE_DEPTH} levels deep. Flatten it.")
            offsets.append(match.start())
            labels.append(None)
            levels.append([])
        elif not offsets:
            reason = (
                "unbalanced brackets: remove the ')'"
                if piece == ")"
                else "put in brackets the text"
            )
            raise _error(reason, brackets, match.start())
        elif piece == ")":
            offset, label, children = offsets.pop(), labels.pop(), tuple(levels.pop())
            if children:
                label = label or "ROOT"
                head = head_child(label, [child.label for child in children])
                levels[-1].append(Tree(label, children, head))
            elif label is None:
                raise _error("remove the empty brackets", brackets, offset)
            else:
                levels[-1].append(Tree(label, position=words))
                words += 1
        elif labels[-1] is None and not levels[-1]:
            labels[-1] = piece
        else:
            levels[-1].append(Tree(piece, position=words))
            words += 1
    if offsets:
        raise _error("unbalanced brackets: close the '('", brackets, offsets[-1])
    if not levels[0]:
        raise InputError("the tree is empty. Write it as (S (NP (NNS dogs)) (VP (VBP bark))).")
    return levels[0][0] if len(levels[0]) == 1 else Tree("ROOT", tuple(levels[0]))
