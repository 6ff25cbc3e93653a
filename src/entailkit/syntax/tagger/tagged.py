"""A stretch of tagged corpus as flat arrays, whoever tagged it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np


class TaggedWord(NamedTuple):
    form: str
    lemma: str
    pos: str  # A Universal Dependencies tag: NOUN, PROPN, ADJ, VERB, ...


@dataclass
class TaggedText:
    """Token i is `words[tokens[i]]`, and sentence s runs from `bounds[s]` to `bounds[s + 1]`.

    A parsed text also has each token's head (a position, or -1) and the relation to it.
    """

    words: Sequence[TaggedWord]
    tokens: np.ndarray
    bounds: np.ndarray
    heads: np.ndarray | None = None
    relations: np.ndarray | None = None
    relation_names: Sequence[str] = ()

    def sentences(self) -> Iterator[list[TaggedWord]]:
        for start, stop in zip(self.bounds[:-1], self.bounds[1:], strict=True):
            yield [self.words[token] for token in self.tokens[start:stop]]


@dataclass
class TextBuilder:
    """Gathers sentences into a TaggedText."""

    words: dict[TaggedWord, int] = field(default_factory=dict)
    tokens: list[int] = field(default_factory=list)
    bounds: list[int] = field(default_factory=lambda: [0])
    heads: list[int] = field(default_factory=list)
    relations: list[int] = field(default_factory=list)
    relation_names: dict[str, int] = field(default_factory=dict)

    def add(self, words: Sequence[TaggedWord], arcs: Sequence[tuple[int, str]] = ()) -> None:
        """Add a sentence. An arc is a head's position in it (or -1) and a relation."""
        if not words:
            return
        start, known, names = len(self.tokens), self.words, self.relation_names
        self.tokens += [known.setdefault(word, len(known)) for word in words]
        self.bounds.append(len(self.tokens))
        self.heads += [start + head if head >= 0 else -1 for head, _ in arcs]
        self.relations += [names.setdefault(name, len(names)) for _, name in arcs]

    def finish(self) -> TaggedText:
        text = TaggedText(list(self.words), np.array(self.tokens, np.int32), np.array(self.bounds))
        if len(self.heads) == len(self.tokens):
            text.heads = np.array(self.heads, np.int32)
            text.relations = np.array(self.relations, np.int32)
            text.relation_names = list(self.relation_names)
        return text
