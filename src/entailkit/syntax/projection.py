"""Phrase structure projected from dependencies: each word heads the phrase of its dependents."""

from __future__ import annotations

import itertools

from entailkit.syntax.document import Document, Token
from entailkit.syntax.trees import MAX_TREE_DEPTH, Tree

_PHRASES = {
    "NOUN": "NP",
    "PROPN": "NP",
    "PRON": "NP",
    "NUM": "NP",
    "DET": "NP",
    "VERB": "VP",
    "AUX": "VP",
    "ADP": "PP",
    "SCONJ": "PP",
    "ADJ": "ADJP",
    "ADV": "ADVP",
}
_SUBJECTS = {"nsubj", "nsubjpass", "csubj", "csubjpass", "expl", "mark"}
# Without dependents of their own, these stay bare preterminals, as in the Penn Treebank.
_BARE = {"det", "predet", "amod", "compound", "nummod", "poss", "aux", "auxpass", "neg", "cc"}
_BARE |= {"mark", "prt", "case", "quantmod", "preconj", "punct"}


def _dependents(text: Document, token: Token) -> list[Token]:
    """The word's dependents, with a chain of conjuncts laid flat under its first."""
    found = [
        d
        for d in text.dependents[token.position]
        if d.pos != "PUNCT" or text.dependents[d.position]
    ]
    if token.dep == "conj":
        return [d for d in found if d.dep not in ("conj", "cc")]
    for dependent in found:  # Grows while it is read.
        if dependent.dep == "conj":
            found += [d for d in text.dependents[dependent.position] if d.dep in ("conj", "cc")]
    return sorted(found)


def _word(token: Token) -> Tree:
    label = token.word if token.word.lower() == token.norm else token.norm
    return Tree(token.tag, (Tree(label, position=token.position),))


def _flat_phrase(text: Document, token: Token) -> Tree:
    below = [token, *_dependents(text, token)]
    for word in itertools.islice(below, 1, None):  # Grows while it is read.
        below += _dependents(text, word)
    below.sort()
    return Tree(_PHRASES.get(token.pos, "X"), tuple(map(_word, below)), below.index(token))


def _phrase(text: Document, token: Token, depth: int) -> Tree:
    if depth >= MAX_TREE_DEPTH - 2:
        return _flat_phrase(text, token)
    word = _word(token)
    dependents = _dependents(text, token)
    if not dependents and token.dep in _BARE:
        return word
    left = [d for d in dependents if d.position < token.position]
    before = tuple([_phrase(text, d, depth + 2) for d in left])
    after = tuple([_phrase(text, d, depth + 2) for d in dependents[len(left) :]])
    label = _PHRASES.get(token.pos, "X")
    subject_end = max((place + 1 for place, d in enumerate(left) if d.dep in _SUBJECTS), default=0)
    if subject_end:
        inside = before[subject_end:]
        predicate = Tree(label, (*inside, word, *after), len(inside))
        return Tree("S", (*before[:subject_end], predicate), subject_end)
    if label == "NP" and after:
        return Tree("NP", (Tree("NP", (*before, word), len(before)), *after))
    return Tree(label, (*before, word, *after), len(before))


def project(text: Document) -> Tree:
    """The text's tree, without punctuation. Several sentences share a ROOT.

    What would lie deeper than a tree may is laid flat.
    """
    sentences = tuple([_phrase(text, root, 2) for root in text.roots])
    return sentences[0] if len(sentences) == 1 else Tree("ROOT", sentences)
