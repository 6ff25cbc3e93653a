"""N1 ⊨ N2: pairs of nouns from WordNet's hypernym chains (Gutierrez Vasques 2012, 3.1)."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from random import Random

from entailkit.datasets.pairs import ENTAILMENT, NOT_ENTAILMENT, Pair
from entailkit.errors import InputError
from entailkit.lexicon.senses import ancestors, entry
from entailkit.lexicon.wordnet import WordNet
from entailkit.space import Space
from entailkit.syntax.usage import english_usage

WordPair = tuple[str, str]

THESIS_POSITIVES, THESIS_NOUNS = 1385, 9800
# Senses nearer the root than this ("entity", "object", "abstraction") are above almost any noun.
_MIN_DEPTH = 4
# "Person" and "artifact" would otherwise be the hypernym in most pairs.
_MAX_HYPONYMS = 300
_INVERTED_SHARE = 1 / 3
_SHUFFLES = 50


def common_nouns(space: Space, limit: int | None = None) -> list[str]:
    """Those of the space's `limit` most frequent nouns that WordNet has, less names, in order."""
    wordnet, names = WordNet.load(), english_usage().cased
    rows = [row for row in space.rows if space.kind(row) == "noun"]
    if space.frequencies is not None:
        rows.sort(key=lambda row: -space.frequency(row))
    # Imported vectors have no word classes, and come sorted by frequency.
    nouns = [row.removesuffix("-n") for row in rows]
    nouns = nouns or [row for row in space.rows if wordnet.knows(row, "n")]
    return sorted(
        noun
        for noun in nouns[:limit]
        if len(noun) > 2 and noun not in names and wordnet.knows(noun, "n")
        if space.find(noun, word_class="n") in (noun, f"{noun}-n")
    )


def is_a(first: str, second: str) -> bool:
    """Whether any sense of the first noun is, or is below, any sense of the second."""
    below, above = entry(first, "n"), entry(second, "n")
    return first == second or bool(below and above and ancestors(below.every) & above.every)


def hypernym_pairs(nouns: Sequence[str]) -> list[WordPair]:
    """Each noun with each noun above it, both in their commonest senses."""
    wordnet = WordNet.load()
    by_sense: dict[int, list[str]] = {}
    for noun in nouns:
        by_sense.setdefault(wordnet.senses(noun, "n")[0], []).append(noun)
    return [
        (noun, hypernym)
        for sense, synonyms in by_sense.items()
        for above in wordnet.ancestors(sense)
        if above != sense and above in by_sense
        if max(wordnet.ancestors(above).values()) >= _MIN_DEPTH
        for noun in synonyms
        for hypernym in by_sense[above]
        if not is_a(hypernym, noun)
    ]


def shuffled_pairs(
    pairs: Sequence[WordPair], rejected: Callable[[str, str], bool], random: Random
) -> Iterator[WordPair]:
    """Distinct pairs made by permuting the second column, which keeps each word's share."""
    seen: set[WordPair] = set()
    firsts, seconds = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    left_firsts, left_seconds = firsts, seconds
    for attempt in range(_SHUFFLES):
        if not left_firsts or attempt >= _SHUFFLES // 2:  # The last few may not fit each other.
            left_firsts, left_seconds = firsts, seconds
        refused = []
        for pair in zip(left_firsts, random.sample(left_seconds, len(left_seconds)), strict=True):
            if pair in seen or rejected(*pair):
                refused.append(pair)
            else:
                seen.add(pair)
                yield pair
        left_firsts, left_seconds = [pair[0] for pair in refused], [pair[1] for pair in refused]


def labelled(
    positives: Sequence[WordPair], negatives: Sequence[WordPair], random: Random
) -> list[Pair]:
    """As many of one label as of the other, in random order."""
    size = min(len(positives), len(negatives))
    pairs = [Pair(*pair, ENTAILMENT) for pair in positives[:size]]
    pairs += [Pair(*pair, NOT_ENTAILMENT) for pair in negatives[:size]]
    random.shuffle(pairs)
    return pairs


def build_noun_pairs(
    space: Space, *, positives: int = THESIS_POSITIVES, seed: int = 0
) -> list[Pair]:
    """Up to `positives` hyponyms with a hypernym, and as many pairs that WordNet does not hold.

    A third of the negatives are inverted positives, and the rest shuffled ones.
    """
    random = Random(seed)
    found = hypernym_pairs(common_nouns(space, THESIS_NOUNS))
    hyponyms = Counter(hypernym for _, hypernym in found)
    found = [pair for pair in found if hyponyms[pair[1]] <= _MAX_HYPONYMS]
    if not found:
        raise InputError(
            "no two nouns of this space are on one hypernym chain in WordNet. "
            "Use a larger space, or bring your own pairs."
        )
    chosen = random.sample(found, min(positives, len(found)))
    wanted = len(chosen) - round(len(chosen) * _INVERTED_SHARE)
    related = shuffled_pairs(chosen, lambda a, b: is_a(a, b) or is_a(b, a), random)
    negatives = list(islice(related, wanted))
    negatives += [(b, a) for a, b in random.sample(chosen, len(chosen) - len(negatives))]
    return labelled(chosen, negatives, random)
