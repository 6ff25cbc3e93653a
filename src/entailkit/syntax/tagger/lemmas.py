"""Regular English inflection, undone. The tagger's model lists the words that these rules miss."""

from __future__ import annotations

import re

INFLECTED_TAGS = ("NNS", "VBZ", "VBD", "VBN", "VBG", "JJR", "JJS")

_SIBILANT = ("sses", "shes", "ches", "xes", "zzes")
_DOUBLED = re.compile(r"([bdgmnprt])\1$")
_SILENT_E = re.compile(r"(?:[cuvz]|[^s]s|[^aeiou](?:at|in|ur|ut|id|ud)|[bcdfgkpt]l|[adr]g)$")


def _stem(stem: str) -> str:
    if _DOUBLED.search(stem):
        return stem[:-1]
    return stem + "e" if _SILENT_E.search(stem) else stem


def regular_lemma(word: str, tag: str) -> str:
    """The lemma of a lower-case word with a Penn Treebank tag, if it inflects regularly.

    >>> regular_lemma("ponies", "NNS"), regular_lemma("stopped", "VBD")
    ('pony', 'stop')
    """
    if tag not in INFLECTED_TAGS or len(word) < 3:
        return word
    if tag in ("NNS", "VBZ"):
        if word.endswith("ies") and len(word) > 4:
            return word[:-3] + "y"
        if word.endswith(_SIBILANT):
            return word[:-2]
        return word if word.endswith("ss") else word.removesuffix("s")
    suffix = {"VBG": "ing", "JJR": "er", "JJS": "est"}.get(tag, "ed")
    stem = word.removesuffix(suffix)
    if stem == word or len(stem) < 2:
        return word
    return stem[:-1] + "y" if stem.endswith("i") and suffix != "ing" else _stem(stem)
