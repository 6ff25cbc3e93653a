"""Choosing the sentences that bear on a statement, and writing them out as one premise."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from unicodedata import normalize

import numpy as np

from entailkit.documents.context import is_correction, is_disowned, marks_a_change, qualifier_of
from entailkit.documents.index import WORDLIKE, Sentence, SourceIndex, rank
from entailkit.documents.rows import other_rows
from entailkit.documents.terms import Term, terms_of

# However long the sources are, no more than this is read, so length does not buy support.
_RANKED, _MOST_POOLED = 16, 10
POOL_WORDS = 170
_CONTEXT_WORDS = 50
_SHARED = 0.3
_YES = re.compile(r"(^|; )([^:;]+): (?:true|yes|✓|✔)(?=;|$)", re.IGNORECASE)
_NO = re.compile(r"(^|; )([^:;]+): (?:false|no|✗|✘)(?=;|$)", re.IGNORECASE)
_NULL = re.compile(r": null(?=;|$)")


@dataclass(frozen=True)
class Selection:
    """`ranked` holds the sentences that bear on a statement, and `pool` those read together."""

    statement: str
    terms: list[Term]
    ranked: list[Sentence]
    pool: list[Sentence]
    matches: dict[Sentence, np.ndarray]

    def window(self, sentence: Sentence) -> list[Sentence]:
        """A sentence with the one that its pronoun needs, and the one that takes it back."""
        before = sentence.neighbour(-1) if sentence.refers_back else None
        lacking = {term.key for term in self.terms} - sentence.keys_in_context
        needed = before if before and before.keys & lacking else None
        return [each for each in (needed, sentence, qualifier_of(sentence)) if each]

    def lacking(self, sentences: Iterable[Sentence]) -> list[Term]:
        present = set[str]().union(*(sentence.keys_in_context for sentence in sentences))
        return [term for term in self.terms if term.key not in present]

    def coverage(self, sentences: Iterable[Sentence]) -> float:
        """The share of the statement's words, weighed by rarity, that the sentences have."""
        total = sum(term.weight for term in self.terms)
        return 1 - sum(term.weight for term in self.lacking(sentences)) / total if total else 0.0

    def unmatched(self) -> float:
        """The weight of the terms that the pool lacks, less what its like words make up for."""
        likeness = np.max([self.matches[s] for s in self.pool if s in self.matches], axis=0)
        lacking = self.lacking(self.pool)
        pairs = zip(self.terms, likeness.tolist(), strict=True)
        return sum(term.weight * (1 - like) for term, like in pairs if term in lacking)

    def shares_words(self, sentence: Sentence) -> bool:
        return self.coverage([sentence]) >= _SHARED

    def speaks_to(self, sentence: Sentence) -> bool:
        """Whether the sentence is about the statement's subject, whatever figures it gives."""
        words = [term for term in self.terms if term.kind in ("word", "name")]
        lacking = [term for term in self.lacking(self.window(sentence)) if term in words]
        if not words or (words[0] in lacking and not is_correction(sentence)):
            return False
        return sum(term.weight for term in lacking) <= sum(term.weight for term in words) / 2


def select(indexes: Sequence[SourceIndex], statement: str, words: int = POOL_WORDS) -> Selection:
    terms = terms_of(statement)
    matches = rank(indexes, terms, _RANKED)
    for row in other_rows(list(matches), statement):
        del matches[row]
    selection = Selection(statement, terms, list(matches), [], matches)
    first, *others = selection.ranked
    others = [sentence for sentence in others if not is_disowned(sentence)]
    changes = [s for s in others if marks_a_change(s) and selection.coverage([s]) >= 0.5]
    pool = selection.pool
    for sentence in [first, *changes[:1], *others]:
        window = selection.window(sentence) if len(pool) < 3 else [sentence]
        for wanted in (window, [sentence]):
            new = [each for each in wanted if each not in pool]
            if not pool or len(WORDLIKE.findall(premise_of(pool + new))) <= words:
                pool += sorted(new, key=lambda each: each is not sentence)
                break
        if len(pool) >= _MOST_POOLED:
            break
    return selection


def _closed(text: str, mark: str) -> str:
    """With the mark, if it ends in a word. Its last accent may be a character of its own."""
    return text + mark if normalize("NFC", text)[-1:].isalnum() else text


def _as_prose(sentence: Sentence) -> str:
    text = sentence.reading
    if sentence.block.kind in ("row", "value"):
        text = _NULL.sub(": unknown", _NO.sub(r"\1no \2", _YES.sub(r"\1has \2", text)))
    return _closed(text, ".")


def premise_of(sentences: Sequence[Sentence]) -> str:
    """The sentences in the order of their sources, under their headings and lead-ins."""
    sources = list(dict.fromkeys(sentence.index for sentence in sentences))
    pieces: list[str] = []
    shown: tuple[str, ...] = ()
    for sentence in sorted(sentences, key=lambda s: (sources.index(s.index), s.number)):
        for line in sentence.context[-3:]:
            if line not in shown:
                line = " ".join(line.split()[-_CONTEXT_WORDS:])
                pieces.append(_closed(line, ":"))
        pieces.append(_as_prose(sentence))
        shown = (*sentence.context, sentence.reading)
    return " ".join(pieces)
