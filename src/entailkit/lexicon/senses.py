"""Which of a word's WordNet senses may be meant, and where WordNet's links lead from them."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, cached_property, lru_cache

from entailkit.lexicon.wordnet import Pointer, WordNet

_USUAL_SHARE, _POSSIBLE_SHARE, _FEW_SIGHTINGS = 0.2, 0.04, 3
_LEADING_FORMS, _LEADING_SENSES = 2, 3
# Links from a noun to a broader one that everyday usage has, and WordNet's definitions miss.
_MISSING_LINKS = {
    **dict.fromkeys(["boy", "girl", "baby"], "child"),
    **dict.fromkeys(["clothing", "garment"], "clothes"),
    **dict.fromkeys(["rose", "tulip", "lily"], "flower"),
    "woman": "lady",
    "man": "guy",
}


def linked(senses: Iterable[int], pointer: Pointer) -> frozenset[int]:
    """The senses one pointer away from any of these."""
    related = WordNet.load().related
    return frozenset([other for sense in senses for other in related(sense, pointer)])


def ancestors(senses: Iterable[int]) -> frozenset[int]:
    """These senses and all their hypernyms."""
    return frozenset[int]().union(*map(WordNet.load().ancestors, senses))


def _implied(senses: frozenset[int], word_class: str) -> frozenset[int]:
    if word_class == "a":
        # A satellite such as "huge" has one link, to the head of its cluster: "large".
        heads = (linked([sense], "similar") for sense in senses)
        return senses.union(*(head for head in heads if len(head) == 1))
    if word_class == "v":
        senses |= linked(senses, "entails")  # Who snores sleeps.
    above = ancestors(senses)
    return above.union(broader for sense, broader in _missing_links() if sense in above)


@cache
def _missing_links() -> list[tuple[int, int]]:
    senses = WordNet.load().senses
    return [
        (senses(below, "n")[0], senses(above, "n")[0]) for below, above in _MISSING_LINKS.items()
    ]


class Entry:
    """A word's senses: the `main` one, the `usual` ones, the `possible` ones and `every` one.

    Those go by WordNet's counts. The `leading` ones are just the first few that it lists.
    """

    def __init__(self, forms: list[str], word_class: str) -> None:
        wordnet = WordNet.load()
        self.lemma, self.word_class = forms[0], word_class
        by_form = [wordnet.senses(form, word_class) for form in forms]
        senses = by_form[0]
        self.main = senses[0]
        self.leading = [s for listed in by_form[:_LEADING_FORMS] for s in listed[:_LEADING_SENSES]]
        self.usual = self.possible = frozenset(senses)
        self.every = self.usual.union(*by_form[1:])
        if len(senses) > 1:
            counts = wordnet.tag_counts(self.lemma, word_class)
            total = sum(counts) + 1
            counted = list(zip(senses, counts, strict=True))
            self.usual = frozenset(
                [self.main, *(s for s, n in counted if n >= _USUAL_SHARE * total)]
            )
            if total > _FEW_SIGHTINGS:
                self.possible = self.usual.union(
                    s for s, n in counted if n >= _POSSIBLE_SHARE * total
                )
            if total == 1 and word_class == "n":  # Unseen senses come in no telling order.
                self.usual = frozenset(senses[:2])

    @cached_property
    def above_usual(self) -> frozenset[int]:
        return _implied(self.usual, self.word_class)

    @cached_property
    def above_every(self) -> frozenset[int]:
        return self.above_usual | _implied(self.every - self.usual, self.word_class)

    @cached_property
    def opposites(self) -> frozenset[int]:
        return linked(self.usual, "antonym")


@lru_cache(8_000)  # An entry takes about 2 kB.
def entry(word: str, word_class: str) -> Entry | None:
    """None if WordNet has no form of the word in this class.

    >>> entry("animal", "n").main in entry("dogs", "n").above_usual
    True
    """
    wordnet = WordNet.load()
    forms = wordnet.base_forms(word, word_class) or wordnet.base_forms(
        word.replace(" ", "-"), word_class
    )
    return Entry(forms, word_class) if forms else None
