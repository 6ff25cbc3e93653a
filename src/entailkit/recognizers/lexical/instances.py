"""Which rows of a space stand for the two sides of each pair, and which pairs it lacks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeAlias

import numpy as np

from entailkit.datasets.pairs import ENTAILMENT, LABELS, NOT_ENTAILMENT, Pair
from entailkit.errors import InputError, excerpt
from entailkit.space import Space, split_phrase
from entailkit.space.lookup import typed_words

# One row, or the rows of a phrase's words where the space has none for the whole phrase.
Term: TypeAlias = tuple[str, ...]
TermPair: TypeAlias = tuple[Term, Term]
SpaceClass: TypeAlias = Literal["n", "j", "v"]
SetKind: TypeAlias = Literal["nouns", "an", "quantifiers"]

ARTICLES = ("a", "an", "the")
_CLASSES: tuple[SpaceClass, ...] = ("n", "v", "j")
_MAX_COMPOSED_WORDS = 6


def _composed(text: str, space: Space) -> tuple[Term, list[str]]:
    """The rows of a phrase's words, and the words that have none."""
    words = typed_words(text)
    if not 1 < len(words) <= _MAX_COMPOSED_WORDS:
        return (), [text]
    starts = ("_".join(words[:size]) for size in range(len(words) - 1, 0, -1))
    quantifier = next((start for start in starts if start in space.quantifiers), "")
    words = words[quantifier.count("_") + 1 if quantifier else words[0] in ARTICLES :]
    rows = [space.find(word, word_class="j") or space.find(word) for word in words[:-1]]
    rows.append(space.find(words[-1], word_class="n") or space.find(words[-1]))
    missing = [word for word, row in zip(words, rows, strict=True) if row is None]
    return tuple(filter(None, [quantifier if quantifier in space else None, *rows])), missing


def find_terms(
    first: str, second: str, space: Space, *, compose: bool = False
) -> tuple[TermPair | None, list[str]]:
    """The terms of a pair, in one word class if they can be, or else the words that have no row."""
    for word_class in _CLASSES:
        left, right = (space.find(text, word_class=word_class) for text in (first, second))
        if left and right:
            return ((left,), (right,)), []
    terms: list[Term] = []
    unknown: list[str] = []
    for text in (first, second):
        if row := space.find(text, word_class="n") or space.find(text):
            terms.append((row,))
        else:
            term, missing = _composed(text, space) if compose else ((), [text])
            terms.append(term)
            unknown += missing
    return (None, list(dict.fromkeys(unknown))) if unknown else ((terms[0], terms[1]), [])


def quantifier_of(term: Term, space: Space) -> str | None:
    """The quantifier that a term is or starts with."""
    if term[0] in space.quantifiers:
        return term[0]
    parts = split_phrase(term[0])
    return parts[0] if parts and parts[0] in space.quantifiers else None


def head_of(term: Term) -> str:
    return (split_phrase(term[-1]) or term)[-1]


def keys_of(terms: Sequence[TermPair], space: Space) -> list[tuple[str, str]]:
    """What folds may keep apart: the quantifiers of quantifier phrases, and else the head words."""
    quantified = kind_of(terms, space) == "quantifiers"

    def key(term: Term) -> str:
        return str(quantifier_of(term, space)).replace("_", " ") if quantified else head_of(term)

    return [(key(first), key(second)) for first, second in terms]


def kind_of(terms: Sequence[TermPair], space: Space) -> SetKind:
    """Which of the thesis's three sets these pairs are like."""

    def noun(term: Term) -> str:
        return "" if head_of(term) in space.quantifiers else head_of(term)

    if all(
        quantifier_of(a, space) and quantifier_of(b, space) and noun(a) == noun(b) for a, b in terms
    ):
        return "quantifiers"
    phrases = sum(head_of(a) != a[0] and not quantifier_of(a, space) for a, _ in terms)
    return "an" if phrases > len(terms) / 2 else "nouns"


@dataclass(frozen=True)
class Instances:
    """The labelled pairs that a space covers, and a count of those that it does not."""

    space: Space
    pairs: list[Pair]
    terms: list[TermPair]
    total: int
    unusable: int
    unknown: tuple[str, ...]

    def __len__(self) -> int:
        return len(self.pairs)

    @property
    def kind(self) -> SetKind:
        return kind_of(self.terms, self.space)

    def entails(self) -> np.ndarray:
        """1 for each pair that is labelled as an entailment, and 0 for any other."""
        labels = [pair.label for pair in self.pairs]
        if ENTAILMENT not in labels and not {*labels} <= {*LABELS, NOT_ENTAILMENT}:
            raise InputError(
                f"no pair is labelled as an entailment: the first has {excerpt(str(labels[0]))}. "
                "Label them entailment or not_entailment, or else True or False."
            )
        return np.array([label == ENTAILMENT for label in labels], int)

    def coverage(self) -> dict[str, Any]:
        return {
            "pairs": self.total,
            "covered": len(self),
            "uncovered": self.total - self.unusable - len(self),
            "unusable": self.unusable,
            "unknown": list(self.unknown[:20]),
        }

    def shortfall(self) -> str | None:
        """A sentence on the pairs that were left out, if any were."""
        if len(self) == self.total:
            return None
        reasons = [f"{self.unusable:,} have no label or cannot be read"] if self.unusable else []
        if self.unknown:
            examples = ", ".join(excerpt(word, 30) for word in self.unknown[:3])
            reasons.append(f"{self.coverage()['uncovered']:,} are not in the space ({examples})")
        return f"{len(self):,} of {self.total:,} pairs can be used: {' and '.join(reasons)}."

    def bare(self) -> Instances:
        """The same quantifier phrases without their nouns."""
        terms: list[TermPair] = [
            ((quantifier_of(a, self.space) or a[0],), (quantifier_of(b, self.space) or b[0],))
            for a, b in self.terms
        ]
        return replace(self, terms=terms)


def cover(pairs: Iterable[Pair], space: Space, *, compose: bool = False) -> Instances:
    """Look each labelled pair up. With `compose`, a phrase without a row stands as its words."""
    kept, terms, total, unusable = [], [], 0, 0
    unknown: Counter[str] = Counter()
    for pair in pairs:
        total += 1
        if pair.problem or pair.label is None:
            unusable += 1
            continue
        found, missing = find_terms(pair.premise, pair.hypothesis, space, compose=compose)
        unknown.update(missing)
        if found:
            kept.append(pair)
            terms.append(found)
    commonest = tuple(word for word, _ in unknown.most_common())
    instances = Instances(space, kept, terms, total, unusable, commonest)
    if not kept:
        raise InputError(
            f"{instances.shortfall() or 'there are no pairs.'} "
            "Give labelled pairs of words or short phrases, and a space that has them."
        )
    return instances
