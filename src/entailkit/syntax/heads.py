"""Head children by the rules of Collins (1999, appendix A)."""

from __future__ import annotations

import re
from collections.abc import Sequence

# For each parent: the end to search from, then the child labels in order of priority.
_PRIORITIES = {
    "ADJP": "left NNS QP NN $ ADVP JJ VBN VBG ADJP JJR NP JJS DT FW RBR RBS SBAR RB",
    "ADVP": "right RB RBR RBS FW ADVP TO CD JJR JJ IN NP JJS NN",
    "CONJP": "right CC RB IN",
    "FRAG": "right",
    "INTJ": "left",
    "LST": "right LS :",
    "NAC": "left NN NNS NNP NNPS NP NAC EX $ CD QP PRP VBG JJ JJS JJR ADJP FW",
    "PP": "right IN TO VBG VBN RP FW",
    "PRN": "left",
    "PRT": "right RP",
    "QP": "left $ IN NNS NN JJ RB DT CD NCD QP JJR JJS",
    "RRC": "right VP NP ADVP ADJP PP",
    "S": "left TO IN VP S SBAR ADJP UCP NP",
    "SBAR": "left WHNP WHPP WHADVP WHADJP IN DT S SQ SINV SBAR FRAG",
    "SBARQ": "left SQ S SINV SBARQ FRAG",
    "SINV": "left VBZ VBD VBP VB MD VP S SINV ADJP NP",
    "SQ": "left VBZ VBD VBP VB MD VP SQ",
    "UCP": "right",
    "VP": "left TO VBD VBN MD VBZ VB VBG VBP VP ADJP NN NNS NP",
    "WHADJP": "left CC WRB JJ ADJP",
    "WHADVP": "right CC WRB",
    "WHNP": "left WDT WP WP$ WHADJP WHPP WHNP",
    "WHPP": "right IN TO FW",
}
# In a noun phrase, the labels of one step have equal priority.
_NOUN_PHRASE_STEPS = (
    "right NN NNP NNPS NNS NX POS JJR",
    "left NP",
    "right $ ADJP PRN",
    "right CD",
    "right JJ JJS RB QP",
)


def _category(label: str) -> str:
    """A label without its function tags: NP-SBJ-1 is NP."""
    return re.split(r"(?<=.)[-=]", label, maxsplit=1)[0].upper()


def _from_end(end: str, count: int) -> range:
    return range(count) if end == "left" else range(count - 1, -1, -1)


def _search(parent: str, children: list[str]) -> int:
    count = len(children)
    if parent in ("NP", "NX", "NML"):
        for end, *labels in map(str.split, _NOUN_PHRASE_STEPS):
            for place in _from_end(end, count):
                if children[place] in labels:
                    return place
        return count - 1
    end, *labels = _PRIORITIES.get(parent, "left").split()
    for label in labels:
        for place in _from_end(end, count):
            if children[place] == label:
                return place
    return _from_end(end, count)[0]


def head_child(parent: str, children: Sequence[str]) -> int:
    """The place of the head among a node's child labels.

    >>> head_child("S", ["NP", "VP", "."]), head_child("NP", ["NN", "CC", "NN"])
    (1, 0)
    """
    if len(children) == 1:
        return 0
    categories = [_category(label) for label in children]
    place = _search(_category(parent), categories)
    # A coordination is headed by the conjunct before the conjunction.
    return place - 2 if place >= 2 and categories[place - 1] == "CC" else place
