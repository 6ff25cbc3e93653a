"""What class a word is likely to have, by WordNet's counts and with no tagger."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from entailkit.lexicon.wordnet import WORD_CLASSES, WordNet

DEGREE_WORDS = frozenset(("very", "really", "extremely", "quite"))
_LIKELY_CLASS = 0.05


@lru_cache(50_000)
def class_shares(word: str) -> dict[str, float]:
    """How a word's uses divide among its classes, by WordNet's counts. Empty if it is not there."""
    wordnet = WordNet.load()
    counts = {
        word_class: sum(sum(wordnet.tag_counts(form, word_class)) + 1 for form in forms)
        for word_class in WORD_CLASSES
        if (forms := wordnet.base_forms(word, word_class))
    }
    return {word_class: count / sum(counts.values()) for word_class, count in counts.items()}


def is_inflected(word: str, word_class: str) -> bool:
    return any(form != word for form in WordNet.load().base_forms(word, word_class))


def is_adjective(word: str) -> bool:
    shares = class_shares(word)
    participle = is_inflected(word, "v") and not word.endswith("s")
    return word in DEGREE_WORDS or participle or shares.get("a", 0) > shares.get("n", 0) / 2


def shared_classes(first: str, second: str) -> list[str]:
    """The word classes in which both words are likely meant, the likeliest first."""
    left, right = (
        class_shares(word) or dict.fromkeys(WORD_CLASSES, 1.0) for word in (first, second)
    )
    odds = {name: left[name] * right[name] for name in left if name in right}
    least = _LIKELY_CLASS * max(odds.values(), default=0)
    return sorted((name for name in odds if odds[name] >= least), key=lambda name: -odds[name])


def is_compound(words: Sequence[str]) -> bool:
    """Whether WordNet lists the words as one, with a meaning that is more than their sum."""
    wordnet, joined = WordNet.load(), " ".join(words)
    if not class_shares(joined):
        return False
    whole, head = (wordnet.base_forms(text, "n") for text in (joined, words[-1]))
    if not (whole and head and all(map(is_adjective, words[:-1]))):
        return True
    # A big cat is an animal, as a cat is. A hot dog is not.
    kinds = {wordnet.lexicographer_file(wordnet.senses(f[0], "n")[0]) for f in (whole, head)}
    return len(kinds) == 2
