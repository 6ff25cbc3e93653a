"""AN ⊨ N: adjective-noun phrases with their own noun or another (Gutierrez Vasques 2012, 3.1)."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice
from random import Random

from entailkit._runtime.progress import log
from entailkit.datasets.nouns import common_nouns, is_a, labelled, shuffled_pairs
from entailkit.datasets.pairs import Pair
from entailkit.errors import InputError, excerpt
from entailkit.lexicon.wordnet import WordNet
from entailkit.logic.english.vocabulary import NON_INTERSECTIVE, RANKING
from entailkit.space import Space, split_phrase
from entailkit.space.names import lemma_of

THESIS_POSITIVES, THESIS_ADJECTIVES = 1246, 256
# WordNet's animals, artifacts, food, natural objects and plants.
_CONCRETE_FILES = {5, 6, 13, 17, 20}
_CONCRETE_SHARE = 0.6
# These do not name a kind of the noun, or are nearly determiners.
_NOT_RESTRICTIVE = (
    NON_INTERSECTIVE
    | RANKING
    | frozenset(
        """
    additional certain different due enough entire few following further half latter least less
    little many mere more most much multiple numerous other own particular past previous same
    several similar single so-called sole such various very whole would-be
    """.split()  # noqa: SIM905
    )
)


def concrete_nouns(space: Space) -> list[str]:
    """The space's nouns that mostly name an animal, plant, food or thing, by WordNet's counts."""
    wordnet = WordNet.load()

    def is_concrete(noun: str) -> bool:
        kinds = [
            wordnet.lexicographer_file(s) in _CONCRETE_FILES for s in wordnet.senses(noun, "n")
        ]
        weights = [count + 0.1 for count in wordnet.tag_counts(noun, "n")]
        share = sum(w for w, concrete in zip(weights, kinds, strict=True) if concrete) / sum(
            weights
        )
        return kinds[0] and share >= _CONCRETE_SHARE

    return [noun for noun in common_nouns(space) if is_concrete(noun)]


def _listed_rows(space: Space, words: Sequence[str], word_class: str) -> set[str]:
    rows = {w: space.find(w, word_class="n" if word_class == "n" else "j") for w in words}
    if missing := [word for word, row in rows.items() if row is None]:
        log.warning(
            "%d of %d listed words are not in the space, such as %s",
            *(len(missing), len(rows), excerpt(missing[0])),
        )
    return {row for row in rows.values() if row}


def _frequent_adjectives(space: Space) -> set[str]:
    rows = [
        row
        for row in space.rows
        if space.kind(row) == "adjective" and lemma_of(row) not in _NOT_RESTRICTIVE
    ]
    if space.frequencies is not None:
        rows.sort(key=lambda row: -space.frequency(row))
    return set(rows[:THESIS_ADJECTIVES])


def build_adjective_pairs(
    space: Space,
    *,
    nouns: Sequence[str] | None = None,
    adjectives: Sequence[str] | None = None,
    positives: int = THESIS_POSITIVES,
    seed: int = 0,
) -> list[Pair]:
    """Up to `positives` phrases with their noun, and the same phrases with the nouns permuted.

    Without lists, it takes WordNet's concrete nouns and the most frequent restrictive adjectives.
    """
    phrases = [row for row in space.rows if space.kind(row) == "adjective-noun"]
    if not phrases:
        raise InputError(
            "this space has no adjective-noun phrases. "
            "Give --space one from `entailkit space build`."
        )
    heads = _listed_rows(space, concrete_nouns(space) if nouns is None else nouns, "n")
    modifiers = (
        _frequent_adjectives(space) if adjectives is None else _listed_rows(space, adjectives, "j")
    )
    found = sorted(
        (f"{lemma_of(parts[0])} {lemma_of(parts[1])}", lemma_of(parts[1]))
        for parts in map(split_phrase, phrases)
        if parts and parts[0] in modifiers and parts[1] in heads
    )
    random = Random(seed)
    chosen = random.sample(found, min(positives, len(found)))
    permuted = shuffled_pairs(chosen, lambda phrase, noun: is_a(phrase.split()[-1], noun), random)
    if not (pairs := labelled(chosen, list(islice(permuted, len(chosen))), random)):
        raise InputError(
            f"the space has {len(found)} phrases of these words, too few to permute. "
            "List more with --nouns and --adjectives, or use a larger space."
        )
    return pairs
