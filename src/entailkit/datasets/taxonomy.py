"""Noun pairs to train a classifier for everyday use, with harder negatives than the thesis's."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

from entailkit.datasets.nouns import WordPair, common_nouns, hypernym_pairs, is_a, shuffled_pairs
from entailkit.datasets.pairs import ENTAILMENT, NOT_ENTAILMENT, Pair
from entailkit.errors import InputError
from entailkit.lexicon.wordnet import WordNet
from entailkit.space import Space

_MIN_POSITIVES = 20


def _neighbours(nouns: Sequence[str], random: Random) -> Iterator[WordPair]:
    """Close nouns of which neither entails the other: sisters, and parts with their wholes."""
    wordnet = WordNet.load()
    by_sense = {wordnet.senses(noun, "n")[0]: noun for noun in nouns}
    last_below: dict[int, str] = {}
    for sense in random.sample(list(by_sense), len(by_sense)):
        noun = by_sense[sense]
        others = [
            by_sense[whole] for whole in wordnet.related(sense, "part_of") if whole in by_sense
        ]
        for parent in wordnet.related(sense, "hypernym"):
            others += [last_below[parent]] if parent in last_below else []
            last_below[parent] = noun
        for other in others:
            if not is_a(noun, other) and not is_a(other, noun):
                yield (noun, other) if random.random() < 0.5 else (other, noun)


def build_taxonomy_pairs(space: Space, *, positives: int = 3000, seed: int = 0) -> list[Pair]:
    """Hypernym pairs, and twice as many that are shuffled, inverted, neighbours or random."""
    random, nouns = Random(seed), common_nouns(space)
    if len(found := hypernym_pairs(nouns)) < _MIN_POSITIVES:
        raise InputError(
            f"the space has {len(found)} of WordNet's hypernym pairs. Use a larger one."
        )
    chosen = random.sample(found, min(positives, len(found)))
    size = len(chosen)
    unrelated = [(random.choice(nouns), random.choice(nouns)) for _ in range(size // 4)]
    negatives = [
        *islice(shuffled_pairs(chosen, is_a, random), size),
        *((second, first) for first, second in chosen[: size // 4]),
        *islice(_neighbours(nouns, random), size // 2),
        *(pair for pair in unrelated if not is_a(*pair)),
    ]
    pairs = [Pair(*pair, ENTAILMENT) for pair in chosen]
    return pairs + [Pair(*pair, NOT_ENTAILMENT) for pair in dict.fromkeys(negatives)]
