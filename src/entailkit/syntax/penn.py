"""Penn Treebank brackets."""

from __future__ import annotations

import re

from entailkit.errors import InputError, LimitError, excerpt
from entailkit.syntax.heads import head_child
from entailkit.syntax.trees import MAX_TREE_DEPTH, Tree

MAX_TREE_CHARACTERS = 500_000
_PIECE = re.compile(r"[()]|[^\s()]+")
_PHRASES = (
    "ROOT TOP S S1 SBAR SBARQ SINV SQ ADJP ADVP CONJP FRAG INTJ LST NAC NML NP NX PP PRN PRT QP "
    "RRC UCP VP WHADJP WHADVP WHNP WHPP X"
).replace(" ", "|")
_TAGS = r"CC|CD|DT|EX|FW|IN|JJ[RS]?|MD|NNP?S?|PDT|PRP\$?|RB[RS]?|RP|TO|UH|VB[DGNPZ]?|W(?:DT|P|RB)"
_PENN_OPENING = re.compile(
    rf"\s*+(?:\(\s*+)++(?:(?:{_PHRASES})(?:[-=][\w=-]++)?\s*\("
    rf"|(?:{_PHRASES}|{_TAGS})\s++[^\s()]++\s*+\)\s*+(?:[()]|$))"
)
_NESTED_OPENING = re.compile(r"\s*+\(\s*+[^\s()]*+\s*+\(")
# In a tree no word follows a closing bracket, and no three stand together.
_RUNNING_WORDS = re.compile(r"\)\s*+[^\s()]|\(\s*+(?:[^\s()]++\s++){2}[^\s()]")
_TRACE = "-NONE-"


def looks_like_brackets(text: str) -> bool:
    """Whether a text is meant as a tree, sound or broken. Prose may open with brackets too.

    >>> looks_like_brackets("(S (NP dogs"), looks_like_brackets("(Reuters (UK) reported)")
    (True, False)
    """
    if _PENN_OPENING.match(text):
        return True
    nested = _NESTED_OPENING.match(text) is not None
    return nested and text.count("(") > 2 and not _RUNNING_WORDS.search(text)


def _error(reason: str, brackets: str, offset: int) -> InputError:
    near = excerpt(brackets[max(0, offset - 20) : offset + 20])
    return InputError(f"{reason} at character {offset + 1} of the tree, near {near}.")


def parse_brackets(brackets: str) -> Tree:
    """Read one tree, or several in a row, which then share a ROOT. `(b)` is the leaf `b`."""
    return read_tree(brackets, keep_traces=True)[0]


def read_tree(brackets: str, *, keep_traces: bool = False) -> tuple[Tree, list[int]]:
    """The tree without its traces and the phrases that they leave empty, and its words' offsets."""
    if len(brackets) > MAX_TREE_CHARACTERS:
        raise LimitError(f"the tree is over {MAX_TREE_CHARACTERS:,} characters. Split the text.")
    # Each open bracket: its offset, its label (None until read) and its children so far.
    offsets: list[int] = []
    labels: list[str | None] = []
    levels: list[list[Tree]] = [[]]
    starts: list[int] = []
    label_start, emptied = 0, set()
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
            if not keep_traces and (label == _TRACE or (offset in emptied and not children)):
                del starts[len(starts) - sum(len(child.leaves()) for child in children) :]
                emptied.update(offsets[-1:])
            elif children:
                label = label or "ROOT"
                head = head_child(label, [child.label for child in children])
                levels[-1].append(Tree(label, children, head))
            elif label is None:
                raise _error("remove the empty brackets", brackets, offset)
            else:
                levels[-1].append(Tree(label, position=len(starts)))
                starts.append(label_start)
        elif labels[-1] is None and not levels[-1]:
            labels[-1], label_start = piece, match.start()
        else:
            levels[-1].append(Tree(piece, position=len(starts)))
            starts.append(match.start())
    if offsets:
        raise _error("unbalanced brackets: close the '('", brackets, offsets[-1])
    if not levels[0]:
        raise InputError("the tree is empty. Write it as (S (NP (NNS dogs)) (VP (VBP bark))).")
    return levels[0][0] if len(levels[0]) == 1 else Tree("ROOT", tuple(levels[0])), starts
