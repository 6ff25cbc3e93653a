"""What WordNet says about two words, in the senses that people usually mean."""

from __future__ import annotations

from functools import cache, lru_cache

from entailkit.lexicon.senses import Entry, ancestors, entry, linked
from entailkit.lexicon.wordnet import WordNet
from entailkit.logic.calculus.relations import Relation, inclusion
from entailkit.logic.english import kinds, vocabulary

_SPECIES_DEPTH = 10
_ANIMALS, _FOODS, _PLANTS = 5, 13, 20  # WordNet's lexicographer files.
_PERTAINYMS, _ARTIFACTS, _GROUPS, _PERSONS, _TIMES = 1, 6, 14, 18, 28
_SIGNS = 10
_CHANGES, _THOUGHTS, _SAYINGS, _CONTESTS, _STATES = 30, 31, 32, 33, 42
_CONCRETE = (_ANIMALS, _ARTIFACTS, _FOODS, _PERSONS, _PLANTS)
_LOCATIONS, _LANDFORMS, _MOTIONS, _MEASURES = 15, 17, 38, (23, 24, 28)


@cache
def _partitions() -> frozenset[int]:
    return frozenset(WordNet.load().senses(name, "n")[0] for name in kinds.PARTITIONS)


def _exclusive_kinds(first: Entry, second: Entry) -> bool:
    wordnet = WordNet.load()
    above = wordnet.ancestors(first.main), wordnet.ancestors(second.main)
    files = {wordnet.lexicographer_file(first.main), wordnet.lexicographer_file(second.main)}
    if files <= {_ANIMALS, _PLANTS}:
        # "Pet" and "predator" are roles near the top. Species lie deeper.
        apart = len(files) == 2 or min(map(len, above)) >= _SPECIES_DEPTH
    else:
        apart = not (_partitions() & above[0].keys()).isdisjoint(above[1])
    return apart and rare_relation(first, second) is None


def _opposed(first: Entry, second: Entry, word_class: str) -> bool:
    if not first.opposites.isdisjoint(second.every):
        return True
    if word_class == "v":
        if first.lemma in vocabulary.RISING and second.lemma in vocabulary.FALLING:
            return True
        return (
            first.lemma in kinds.ASLEEP
            and WordNet.load().lexicographer_file(second.main) == _MOTIONS
        )
    return first.lemma in kinds.COLOURS and second.lemma in kinds.COLOURS


def _below(first: Entry, second: Entry, word_class: str) -> bool:
    if not first.above_usual.isdisjoint(second.possible):
        return True
    # Beside "guitar", "instrument" is meant in its musical sense, however rare that is.
    if word_class != "n" or first.above_usual.isdisjoint(second.every):
        return False
    return any(WordNet.load().ancestors(first.main).get(sense) for sense in second.every)


def usual_relation(first: Entry, second: Entry, word_class: str) -> Relation | None:
    """The narrower word must be meant in a usual sense, and the broader in a possible one."""
    if _opposed(first, second, word_class) or _opposed(second, first, word_class):
        return Relation.EXCLUSION
    if word_class == "a" and (first.lemma in kinds.COLOURS or second.lemma in kinds.COLOURS):
        # Only among the nouns does WordNet put scarlet below red.
        left, right = entry(first.lemma, "n"), entry(second.lemma, "n")
        if left and right and (found := usual_relation(left, right, "n")):
            return found
    if first.main == second.main:
        return Relation.EQUIVALENT
    forward, reverse = second.main in first.above_usual, first.main in second.above_usual
    if forward != reverse and first.usual.isdisjoint(second.usual):
        return inclusion(forward, reverse)
    if found := inclusion(_below(first, second, word_class), _below(second, first, word_class)):
        return found
    return Relation.EXCLUSION if word_class == "n" and _exclusive_kinds(first, second) else None


def rare_relation(first: Entry, second: Entry) -> Relation | None:
    """Inclusion between any senses of the two words. If both ways, the commoner sense decides."""
    forward = not first.above_every.isdisjoint(second.every)
    reverse = not second.above_every.isdisjoint(first.every)
    if forward and reverse:
        return (
            inclusion(second.main in first.above_every, first.main in second.above_every)
            or Relation.EQUIVALENT
        )
    return inclusion(forward, reverse)


@lru_cache(50_000)
def is_unit(noun: str) -> bool:
    """Whether a number before the noun measures, as with dollars and years, or counts."""
    if noun in vocabulary.UNITS:
        return True
    found = entry(noun, "n")
    return found is not None and WordNet.load().lexicographer_file(found.main) in _MEASURES


@lru_cache(50_000)
def is_agent(noun: str) -> bool:
    """Whether the noun usually means a person or an organisation."""
    found = entry(noun, "n")
    file_of = WordNet.load().lexicographer_file
    return found is not None and (
        noun == "person" or any(file_of(sense) in (_PERSONS, _GROUPS) for sense in found.usual)
    )


def names_a(name: str, noun: str) -> bool:
    """Whether WordNet has a person, place or body of this name that is such a thing."""
    one, other = entry(name, "n"), entry(noun, "n")
    if one is None or other is None:
        return False
    wordnet = WordNet.load()
    if sum(wordnet.tag_counts(one.lemma, "n")) < 2:
        return True  # It is no everyday word, and so is meant as WordNet has it.
    files = (_PERSONS, _GROUPS, _LOCATIONS, _LANDFORMS, _TIMES)
    bearers = (sense for sense in one.every if wordnet.lexicographer_file(sense) in files)
    return any(not other.every.isdisjoint(wordnet.ancestors(sense)) for sense in bearers)


@lru_cache(50_000)
def is_relational(adjective: str) -> bool:
    """Whether it only ever means "having to do with", as "abdominal" and "Swiss" do."""
    found = entry(adjective, "a")
    file_of = WordNet.load().lexicographer_file
    return found is not None and all(file_of(sense) == _PERTAINYMS for sense in found.every)


def _is_verb_of(verb: str, *files: int) -> bool:
    found = entry(verb, "v")
    return found is not None and WordNet.load().lexicographer_file(found.main) in files


def is_motion(verb: str) -> bool:
    return _is_verb_of(verb, _MOTIONS)


def is_outcome(verb: str) -> bool:
    """Whether it tells how something changed, fared or stood, like "slow" and "defeat"."""
    return _is_verb_of(verb, _CHANGES, _CONTESTS, _STATES)


def is_mental(verb: str) -> bool:
    """Whether it is a verb of thinking or saying."""
    return _is_verb_of(verb, _THOUGHTS, _SAYINGS)


def is_alive(noun: str) -> bool:
    found = entry(noun, "n")
    files = (_ANIMALS, _PLANTS, _PERSONS)
    return found is not None and WordNet.load().lexicographer_file(found.main) in files


@lru_cache(50_000)
def is_setting(noun: str) -> bool:
    """Whether the noun mainly means a place, a time or a thing that one can be in or near."""
    found = entry(noun, "n")
    files = (_ARTIFACTS, _LOCATIONS, _LANDFORMS, _TIMES)
    return found is not None and WordNet.load().lexicographer_file(found.main) in files


def _machine_senses(noun: Entry) -> set[int]:
    """A crane, a virus and a server belong to machines too, however seldom WordNet saw that."""
    wordnet = WordNet.load()
    file = wordnet.lexicographer_file(noun.main)
    if file not in (_ANIMALS, _PLANTS, _FOODS) and not (
        file == _PERSONS and noun.lemma.endswith("er")
    ):
        return set()
    return {
        sense
        for sense in noun.every
        if wordnet.lexicographer_file(sense) in (_ARTIFACTS, _SIGNS)
        and wordnet.words(sense)[0] == noun.lemma
    }


@lru_cache(50_000)
def is_surely_a(narrower: str, broader: str, narrowing: bool = False) -> bool:
    """Whether the first noun is a concrete kind of the second, in each sense that is likely.

    In `narrowing`, the broader noun is the one that was said, so its sense must be plain too.
    """
    first, second = entry(narrower, "n"), entry(broader, "n")
    if first is None or second is None:
        return False
    wordnet = WordNet.load()
    likely, file = first.usual | _machine_senses(first), wordnet.lexicographer_file(first.main)
    if narrower in vocabulary.FIRMS or (narrower == "human" and file == _ANIMALS):
        return False
    if narrowing and (_machine_senses(second) or broader in vocabulary.VAGUE_KINDS):
        return False
    meant = {second.main} if narrowing else second.every
    above = (wordnet.ancestors(sense).keys() - {sense} for sense in likely)
    return file in _CONCRETE and all(not meant.isdisjoint(each) for each in above)


@lru_cache(50_000)
def is_place(name: str) -> bool:
    wordnet = WordNet.load()
    senses = wordnet.senses(name, "n") or wordnet.senses(name.replace(" ", "-"), "n")
    files = [wordnet.lexicographer_file(sense) for sense in senses]
    return (
        _LOCATIONS in files
        or (files[:1] == [_LANDFORMS] and len(name.split()) > 1)
        or name in kinds.CONTINENTS
    )


@lru_cache(50_000)
def lies_in(first: str, second: str) -> bool:
    """Whether the first place is part of the second, as Berlin is of Germany."""
    inner, outer = entry(first, "n"), entry(second, "n")
    if inner is None or outer is None or first == second or not is_place(first):
        return False
    wholes = frozenset(
        [
            s
            for s in WordNet.load().senses(inner.lemma, "n")
            if WordNet.load().lexicographer_file(s) == _LOCATIONS
        ][:1]
    )
    for _ in range(4):
        wholes |= linked(wholes, "part_of")
    return not wholes.isdisjoint(outer.every)


@lru_cache(50_000)
def are_rivals(first: str, second: str) -> bool:
    """Whether these name two countries, two cities, two days of the week or two months."""
    wordnet = WordNet.load()
    one, other = (set(wordnet.senses(name, "n")) for name in (first, second))
    if one & other or lies_in(first, second) or lies_in(second, first):
        return False
    above = ancestors(one), ancestors(other)
    groups = ({wordnet.senses(name, "n")[0] for name in names} for names in kinds.RIVALS)
    return any(group & above[0] and group & above[1] for group in groups)


@lru_cache(50_000)
def is_idiom(compound: str, head: str) -> bool:
    """Whether WordNet lists the compound as something other than its head, like "hot dog"."""
    if not WordNet.load().knows(compound, "n"):
        return False
    whole, last = entry(compound, "n"), entry(head, "n")
    if whole is None or last is None or whole.above_every & last.usual:
        return False
    if compound.split()[0] in kinds.COLOURS:  # A black cat is seldom the marten of that name.
        return False
    file_of = WordNet.load().lexicographer_file
    if whole.main in last.every and file_of(whole.main) == file_of(last.main):  # A big cat.
        return False
    if file_of(whole.main) == _FOODS and compound.split()[0].endswith("ed"):  # A fried egg.
        return False
    return file_of(last.main) == _ANIMALS or file_of(whole.main) == _ANIMALS
