"""What WordNet says about two words, in the senses that people usually mean."""

from __future__ import annotations

from functools import cache, lru_cache
from typing import NamedTuple

from entailkit.lexicon.wordnet import Pointer, WordNet
from entailkit.logic.relations import Relation, inclusion

_USUAL_SHARE, _POSSIBLE_SHARE = 0.2, 0.04
_ANIMALS, _PERSONS, _PLANTS = 5, 18, 20  # WordNet's lexicographer files.
_MEASURES, _PLACES = (23, 24, 28), (15, 17)
# The kinds right below these exclude each other. Below "person" they would not.
_PARTITIONS = "vehicle;furniture;musical instrument;edible fruit;vegetable;chromatic color;metal"
_PARTITIONS += ";day of the week;gregorian calendar month"


class Entry(NamedTuple):
    """A word's senses, from the usual ones to all, and what lies above them."""

    usual: frozenset[int]
    possible: frozenset[int]
    every: frozenset[int]
    above_usual: frozenset[int]
    above_every: frozenset[int]
    opposites: frozenset[int]
    main: int


def _linked(senses: frozenset[int], pointer: Pointer) -> frozenset[int]:
    wordnet = WordNet.load()
    return frozenset(other for sense in senses for other in wordnet.related(sense, pointer))


def _above(senses: frozenset[int], word_class: str) -> frozenset[int]:
    if word_class == "a":
        # A satellite such as "huge" has one link, to the head of its cluster: "large".
        heads = (WordNet.load().related(sense, "similar") for sense in senses)
        return senses.union(*(head for head in heads if len(head) == 1))
    return senses.union(*map(WordNet.load().ancestors, senses))


@lru_cache(50_000)
def entry(lemma: str, word_class: str) -> Entry | None:
    wordnet = WordNet.load()
    forms = wordnet.base_forms(lemma, word_class) or wordnet.base_forms(
        lemma.replace(" ", "-"), word_class
    )
    if not forms:
        return None
    senses, counts = wordnet.senses(forms[0], word_class), wordnet.tag_counts(forms[0], word_class)
    total = sum(counts) + len(counts) / 2
    shares = [(count + 0.5) / total for count in counts]
    usual, possible = (
        frozenset(
            [senses[0], *(s for s, share in zip(senses, shares, strict=True) if share >= least)]
        )
        for least in (_USUAL_SHARE, _POSSIBLE_SHARE)
    )
    every = frozenset(sense for form in forms for sense in wordnet.senses(form, word_class))
    above = _above(usual, word_class), _above(every, word_class)
    return Entry(usual, possible, every, *above, _linked(usual, "antonym"), senses[0])


@cache
def _partitions() -> frozenset[int]:
    return frozenset(WordNet.load().senses(name, "n")[0] for name in _PARTITIONS.split(";"))


def _exclusive_kinds(first: Entry, second: Entry) -> bool:
    if first.above_every & second.every or second.above_every & first.every:
        return False
    wordnet = WordNet.load()
    files = {wordnet.lexicographer_file(first.main), wordnet.lexicographer_file(second.main)}
    above = wordnet.ancestors(first.main), wordnet.ancestors(second.main)
    if files <= {_ANIMALS, _PLANTS}:
        # "Pet" and "predator" are roles near the top. Species lie deeper.
        return len(files) == 2 or min(map(len, above)) >= 10
    return _PERSONS not in files and any(s in above[0] and s in above[1] for s in _partitions())


def usual_relation(first: Entry, second: Entry, word_class: str) -> Relation | None:
    """The narrower word must be meant in a usual sense, and the broader in a possible one."""
    if first.opposites & second.usual or second.opposites & first.usual:
        return Relation.EXCLUSION
    if first.main == second.main:
        return Relation.EQUIVALENT
    if (second.main in first.above_usual) != (first.main in second.above_usual) and not (
        first.usual & second.usual
    ):
        return Relation.FORWARD if second.main in first.above_usual else Relation.REVERSE
    forward = not first.above_usual.isdisjoint(second.possible)
    if found := inclusion(forward, not second.above_usual.isdisjoint(first.possible)):
        return found
    return Relation.EXCLUSION if word_class == "n" and _exclusive_kinds(first, second) else None


def rare_relation(first: Entry, second: Entry) -> Relation | None:
    """Inclusion between any senses of the two words."""
    forward = not first.above_every.isdisjoint(second.every)
    return inclusion(forward, not second.above_every.isdisjoint(first.every))


@lru_cache(50_000)
def is_unit(noun: str) -> bool:
    """Whether a number before the noun measures, as with dollars and years, or counts."""
    found = entry(noun, "n")
    return found is not None and WordNet.load().lexicographer_file(found.main) in _MEASURES


@lru_cache(50_000)
def is_place(name: str) -> bool:
    found = entry(name, "n")
    return found is not None and WordNet.load().lexicographer_file(found.main) in _PLACES


@lru_cache(50_000)
def lies_in(first: str, second: str) -> bool:
    """Whether the first place is part of the second, as Berlin is of Germany."""
    inner, outer = entry(first, "n"), entry(second, "n")
    if inner is None or outer is None or not is_place(first):
        return False
    wholes = frozenset([inner.main])
    for _ in range(4):
        wholes |= _linked(wholes, "part_of")
    return not wholes.isdisjoint(outer.every)


@lru_cache(50_000)
def is_idiom(compound: str, head: str) -> bool:
    """Whether WordNet lists the compound as something other than its head, like "hot dog"."""
    if not WordNet.load().knows(compound, "n"):
        return False
    whole, last = entry(compound, "n"), entry(head, "n")
    if whole is None or last is None or whole.above_every & last.usual:
        return False
    file_of = WordNet.load().lexicographer_file
    return file_of(last.main) == _ANIMALS or file_of(whole.main) == _ANIMALS
