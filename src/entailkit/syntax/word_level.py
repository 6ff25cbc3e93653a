"""Lemmas and Universal tags, from the spaCy components that look at one tagged word at a time."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable
from sys import intern
from typing import Any, TypeAlias

COMPONENTS = ("attribute_ruler", "lemmatizer")
# The hashes of a word, its Penn tag and its dependency.
Key: TypeAlias = tuple[int, int, int]
_Case: TypeAlias = tuple[str, str, str]

_REMEMBERED_WORDS = 50_000
_ANY_OTHER_WORD = "word"
# The lemmatiser leaves some contractions as they were typed.
_CONTRACTIONS = {"nt": "not", "n't": "not", "ca": "can", "wo": "will", "sha": "shall"}


def _singled_out(ruler: Any) -> Callable[[str], bool]:
    """Whether an attribute ruler may treat a word unlike others with its tag and dependency."""
    rules = ruler.patterns if ruler else ()
    words: set[str] = set()
    shapes: list[re.Pattern[str]] = []
    for token in (token for rule in rules for pattern in rule["patterns"] for token in pattern):
        wanted = token.get("LOWER", {})
        tests: dict[str, Any] = {"IN": [wanted]} if isinstance(wanted, str) else wanted
        unknown = token.keys() - {"LOWER", "TAG", "DEP", "IS_SPACE"}, tests.keys() - {"IN", "REGEX"}
        if any(unknown) or not isinstance(tests.get("REGEX", ""), str):
            return lambda word: True
        words.update(tests.get("IN", ()))
        shapes += [re.compile(tests["REGEX"])] if "REGEX" in tests else []

    def is_named(word: str) -> bool:
        lower = word.lower()
        return lower in words or lower.isspace() or any(shape.search(lower) for shape in shapes)

    return (lambda word: True) if is_named(_ANY_OTHER_WORD) else is_named


class WordLevel:
    """Asks about each word with its tag and dependency once.

    The attribute ruler is slow, so one word stands in for all that it does not name.
    """

    def __init__(self, nlp: Any) -> None:
        self._vocab = nlp.vocab
        self._ruler, self._lemmatiser = map(dict(nlp.pipeline).get, COMPONENTS)
        self._is_named = _singled_out(self._ruler)
        self._ruled: dict[_Case, tuple[str, str, str]] = {}
        self._analyses: dict[Key, tuple[str, str, str, str]] = {}

    def look_up(self, keys: set[Key]) -> dict[Key, tuple[str, str, str, str]]:
        """A table of lemma, Universal tag, Penn tag and dependency that holds at least these."""
        if len(self._analyses) > _REMEMBERED_WORDS:
            self._analyses.clear()
            self._ruled.clear()
            getattr(self._lemmatiser, "cache", {}).clear()
        if new := [key for key in keys if key not in self._analyses]:
            self._analyse(new)
        return self._analyses

    def _analyse(self, keys: Collection[Key]) -> None:
        from spacy.tokens import Doc

        strings = self._vocab.strings
        words, tags, deps = ([strings[each] for each in side] for side in zip(*keys, strict=True))
        stand_ins = (word if self._is_named(word) else _ANY_OTHER_WORD for word in words)
        cases = list(zip(stand_ins, tags, deps, strict=True))
        self._rule(case for case in dict.fromkeys(cases) if case not in self._ruled)
        pos, morphs, lemmas = map(list, zip(*map(self._ruled.__getitem__, cases), strict=True))
        doc = Doc(self._vocab, words, tags=tags, pos=pos, morphs=morphs, lemmas=lemmas)
        doc = self._lemmatiser(doc) if self._lemmatiser else doc
        for key, token, word, tag, dep in zip(keys, doc, words, tags, deps, strict=True):
            lemma = (token.lemma_ or word).lower()
            if tag in ("RB", "MD"):
                lemma = _CONTRACTIONS.get(lemma, lemma)
            self._analyses[key] = (intern(lemma), intern(token.pos_), intern(tag), intern(dep))

    def _rule(self, new: Iterable[_Case]) -> None:
        from spacy.tokens import Doc

        # A full stop after each word keeps its neighbours from mattering.
        if not (rows := [row for case in new for row in (case, (".", ".", "punct"))]):
            return
        words, tags, deps = map(list, zip(*rows, strict=True))
        doc = Doc(self._vocab, words, tags=tags, deps=deps, heads=list(range(len(rows))))
        doc = self._ruler(doc) if self._ruler else doc
        for case, token in zip(rows[::2], list(doc)[::2], strict=True):
            self._ruled[case] = token.pos_, str(token.morph), token.lemma_
