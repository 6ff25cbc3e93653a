"""Vectors for phrases that the corpus lacks, learned from those that it has.

With unit vectors m (the adjective or quantifier) and n (the noun), and weights fitted by least
squares (Mitchell and Lapata 2010):

- `additive`: α·m + β·n
- `multiplicative`: m ⊙ n
- `dilation`: β·n + γ·(m·n)·m, which stretches n along m
- `matrix`: W·n + b, with W and b for each modifier (Baroni and Zamparelli 2010). It is fitted
  by ridge regression, pulled toward the additive model where the modifier has few phrases.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

import numpy as np

from entailkit.errors import InputError, excerpt
from entailkit.space.lookup import typed_words
from entailkit.space.names import split_phrase
from entailkit.space.space import Space

Method: TypeAlias = Literal["additive", "multiplicative", "dilation", "matrix"]
PHRASE_KINDS = ("adjective-noun", "quantifier-noun")

_PENALTIES = (0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0)
_HELD_OUT_SHARE, _MAX_HELD_OUT = 0.1, 2000
_FEWEST_PHRASES = 10


def _unit(vectors: np.ndarray) -> np.ndarray:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors / np.where(lengths > 0, lengths, 1)


def _observed(space: Space, kind: str) -> dict[str, tuple[str, str]]:
    """The phrases of a kind whose two words are rows too."""
    return {
        name: parts
        for name in space.rows
        if space.kind(name) == kind
        and (parts := split_phrase(name))
        and all(part in space for part in parts)
    }


def _ridge(inputs: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """Ridge weights, with the penalty that has the least leave-one-out error."""
    left, values, right = np.linalg.svd(inputs.astype(np.float64), full_matrices=False)
    rotated = left.T @ targets

    def error(penalty: float) -> float:
        kept = values**2 / (values**2 + penalty)
        residuals = targets - left @ (kept[:, None] * rotated)
        return float(((residuals / (1 - left**2 @ kept)[:, None]) ** 2).sum())

    penalty = min(_PENALTIES, key=error)
    return right.T @ ((values / (values**2 + penalty))[:, None] * rotated)


class Composer:
    """Composes one kind of phrase, having learned from the space's rows of that kind."""

    def __init__(self, space: Space, kind: str, held_out: Iterable[str] = ()) -> None:
        self._space = space
        hidden = set(held_out)
        phrases = {n: parts for n, parts in _observed(space, kind).items() if n not in hidden}
        self._by_modifier: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for name, (modifier, noun) in phrases.items():
            self._by_modifier[modifier].append((name, noun))
        # With nothing to learn from: the plain sum, and a stretch by a factor of two.
        self._additive = self._dilation = np.ones(2)
        if phrases:
            modifiers, nouns = map(self._vectors, zip(*phrases.values(), strict=True))
            targets = self._vectors(phrases)
            self._additive = self._weights(modifiers, nouns, targets)
            self._dilation = self._weights(self._along(modifiers, nouns), nouns, targets)

    def _vectors(self, names: Iterable[str]) -> np.ndarray:
        return _unit(self._space.vectors(names))

    @staticmethod
    def _along(modifiers: np.ndarray, nouns: np.ndarray) -> np.ndarray:
        return (modifiers * nouns).sum(axis=-1, keepdims=True) * modifiers

    @staticmethod
    def _weights(first: np.ndarray, second: np.ndarray, targets: np.ndarray) -> np.ndarray:
        terms = (first, second)
        products = [[(a * b).sum(dtype=float) for b in (*terms, targets)] for a in terms]
        return np.linalg.lstsq(np.array(products)[:, :2], np.array(products)[:, 2])[0]

    def compose(self, modifier: str, nouns: Sequence[str], method: Method) -> np.ndarray:
        """A unit vector for the modifier with each noun. All are given as row names."""
        if method not in get_args(Method):
            raise InputError(f"unknown method {method!r}. Use {', '.join(get_args(Method))}.")
        own, heads = self._vectors([modifier]), self._vectors(nouns)
        if method == "multiplicative":
            return _unit(own * heads)
        if method == "dilation":
            return _unit(self._dilation[0] * self._along(own, heads) + self._dilation[1] * heads)

        def add(nouns: np.ndarray) -> np.ndarray:
            return self._additive[0] * own + self._additive[1] * nouns

        def with_intercept(nouns: np.ndarray) -> np.ndarray:
            return np.pad(nouns, ((0, 0), (0, 1)), constant_values=1)

        composed = add(heads)
        if method == "matrix" and (examples := self._by_modifier.get(modifier)):
            targets, inputs = map(self._vectors, zip(*examples, strict=True))
            composed += with_intercept(heads) @ _ridge(
                with_intercept(inputs), targets - add(inputs)
            )
        return _unit(composed)


def phrase_parts(space: Space, phrase: str) -> tuple[str, str]:
    """The rows of a typed phrase's adjective or quantifier, and of its noun."""
    *first, last = typed_words(phrase) or [""]
    if not first:
        raise InputError(
            f"{excerpt(phrase)} is not a phrase. Give a modifier and a noun: 'big cat'."
        )
    return space.resolve(" ".join(first), word_class="j"), space.resolve(last, word_class="n")


def compose(space: Space, phrase: str, *, method: Method = "matrix") -> np.ndarray:
    """A unit vector for an adjective or quantifier with a noun, as typed.

    >>> space = Space(["big-j", "cat-n"], [[0, 2], [5, 0]])
    >>> compose(space, "big cats", method="additive").round(2)
    array([0.71, 0.71], dtype=float32)
    """
    modifier, noun = phrase_parts(space, phrase)
    composer = Composer(space, PHRASE_KINDS[modifier in space.quantifiers])
    return composer.compose(modifier, [noun], method)[0].astype(np.float32)


@dataclass(frozen=True)
class CompositionScore:
    """How near a method comes to `n` held-out phrases: the mean cosine with the observed vector,
    and that vector's median rank among the `candidates` phrases of its kind (1 is best)."""

    kind: str
    method: str
    n: int
    candidates: int
    cosine: float
    median_rank: float


def _score_kind(space: Space, kind: str, random: np.random.Generator) -> list[CompositionScore]:
    observed = _observed(space, kind)
    if len(observed) < _FEWEST_PHRASES:
        return []
    names = list(observed)
    size = min(_MAX_HELD_OUT, round(_HELD_OUT_SHARE * len(names)))
    held_out = random.choice(len(names), size, replace=False)
    composer = Composer(space, kind, (names[number] for number in held_out))
    groups: dict[str, list[int]] = defaultdict(list)
    for number in held_out:
        groups[observed[names[number]][0]].append(number)
    answers = np.concatenate(list(groups.values()))
    nouns = {m: [observed[names[n]][1] for n in numbers] for m, numbers in groups.items()}
    guesses = {"noun alone": _unit(space.vectors(n for group in nouns.values() for n in group))}
    for method in get_args(Method):
        guesses[method] = np.vstack([composer.compose(m, nouns[m], method) for m in groups])
    candidates = _unit(space.vectors(names))
    results = []
    for method, vectors in guesses.items():
        cosines, ranks = [], []
        for part in np.array_split(np.arange(size), size // 200 + 1):
            table = vectors[part].astype(np.float32) @ candidates.T
            right = table[np.arange(len(part)), answers[part]]
            cosines += right.tolist()
            ranks += (table >= right[:, None]).sum(axis=1).tolist()
        mean, median = float(np.mean(cosines)), float(np.median(ranks))
        results.append(CompositionScore(kind, method, size, len(names), mean, median))
    return results


def evaluate_composition(space: Space, *, seed: int = 0) -> list[CompositionScore]:
    """Hold out a tenth of each kind's phrases (2,000 at most), and score every method on them."""
    random = np.random.default_rng(seed)
    results = [score for kind in PHRASE_KINDS for score in _score_kind(space, kind, random)]
    if not results:
        raise InputError(
            f"the space has fewer than {_FEWEST_PHRASES} phrases of either kind. Build it from "
            "more text, or lower --min-phrase-count."
        )
    return results
