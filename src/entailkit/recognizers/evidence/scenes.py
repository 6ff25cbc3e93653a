"""Captions. "A man is sitting" does not contradict "A man is standing": there may be two men."""

from __future__ import annotations

from entailkit.lexicon.alignment import NEGATIONS, content_words
from entailkit.recognizers.evidence.base import TextPair
from entailkit.syntax import Document, Token

_PRESENT = ("VBZ", "VBP")


def _subject(text: Document) -> Token | None:
    """Of "A dog is running", "There is no dog", "A dog is on a lawn" or "Dogs on a lawn"."""
    roots = text.roots
    if len(roots) != 1 or any(token.tag in ("MD", "VBD") for token in text.tokens):
        return None
    root, dependents = roots[0], text.dependents[roots[0].position]
    below = {token.dep: token for token in reversed(dependents)}
    if root.pos == "NOUN":
        return root
    if "expl" in below:
        return below.get("attr")
    ongoing = any(token.tag == "VBG" and token.dep != "csubj" for token in (root, *dependents))
    placed = root.lemma == "be" and root.tag in _PRESENT and "prep" in below and "attr" not in below
    return below.get("nsubj") or below.get("nsubjpass") if ongoing or placed else None


def _is_caption(text: Document) -> bool:
    subject = _subject(text)
    return subject is not None and subject.pos != "PROPN" and subject.tag != "PRP"


def _introduces(text: Document) -> bool:
    """Whether the subject is new to the reader, as "a dog" is and "the dog" is not."""
    subject = _subject(text)
    marks = text.dependents[subject.position] if subject else []
    return not any(t.dep == "poss" or t.lemma in ("the", "this", "that", "all") for t in marks)


def may_be_two_scenes(pair: TextPair) -> bool:
    """Two captions, unless they are much alike and one denies the other or both are definite."""
    if not all(map(_is_caption, pair)):
        return False
    first, second = ({token.lemma for token in content_words(text)} for text in pair)
    if min(len(first - second), len(second - first)) > 1:
        return True
    denied = [any(token.lemma in NEGATIONS for token in text.tokens) for text in pair]
    return denied[0] == denied[1] and any(map(_introduces, pair))
