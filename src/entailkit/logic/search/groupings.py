"""Words that the grammar takes one by one, though their place or neighbour gives their sense."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from entailkit.logic.calculus.modality import MAY
from entailkit.logic.english import licensed, vocabulary
from entailkit.logic.frontend.analysis import Reading
from entailkit.logic.frontend.words import (
    ADJECTIVE,
    ADVERB,
    AUXILIARY,
    CONJUNCTION,
    MODAL,
    NOT,
    NOUN,
    PREPOSITION,
    VERB,
    Lexeme,
)


def _above_negation(reading: Reading) -> set[str]:
    """ "Expressly does not exclude" is not "does not expressly exclude"."""
    words = [word for word in reading.words if word.kind not in (AUXILIARY, MODAL)]
    return {a.text for a, b in pairwise(words) if a.kind == ADVERB and b.kind == NOT}


def _comments(reading: Reading) -> set[str]:
    """ "Significantly, sales rose" is not "sales rose significantly"."""
    openers = [utterance.words[0] for utterance in reading.utterances if utterance.words]
    return {word.text for word in openers if word.kind == ADVERB and word.text.endswith("ly")}


def _parts_of_a_stretch(reading: Reading) -> set[str]:
    """ "Paid late in the month" is not "paid late"."""
    pairs = pairwise(reading.words)
    return {a.text for a, b in pairs if a.text in licensed.ALONG and b.kind == PREPOSITION}


def _joined_adjectives(reading: Reading) -> Iterator[tuple[str, str]]:
    """ "New and used cars" are not "new used cars"."""
    words = reading.words
    for a, joint, b, noun in zip(words, words[1:], words[2:], words[3:], strict=False):
        if joint.kind == CONJUNCTION and noun.kind == NOUN and ADJECTIVE in (a.kind, b.kind):
            yield a.text, b.text


def _is_capitalised(word: Lexeme) -> bool:
    return word.token.word.istitle()


def _splits_an_adjective(whole: Reading, kept: set[str]) -> bool:
    """ "Latin American" is not "American", nor "light grey" "light"."""
    for a, b in pairwise(whole.words):
        if a.kind == b.kind == ADJECTIVE and (a.text in kept) != (b.text in kept):
            shade = a.text in licensed.SHADES and a.text in kept
            if shade or (_is_capitalised(a) and _is_capitalised(b)):
                return True
    return False


def _escapes_negation(words: Sequence[Lexeme]) -> bool:
    """ "Did not pay some invoices" and "failed to pay an invoice" speak of particular ones."""
    particular: frozenset[str] = frozenset()
    for word in words:
        if word.text in particular and not word.amount:
            return True
        if word.lemma in vocabulary.FAILING or (particular and word.lemma in licensed.FULFILLING):
            particular = licensed.UNNAMED
        elif word.kind == NOT:
            particular |= licensed.PARTICULAR
    return False


def _joined_deeds(reading: Reading) -> Iterator[tuple[str, str]]:
    """Each verb after "and", with the verb before it."""
    last = ""
    for before, word in pairwise(w for w in reading.words if w.kind not in (AUXILIARY, ADVERB)):
        if word.kind == VERB:
            if before.text == "and" and last:
                yield last, word.lemma
            last = word.lemma


def _doubts_of_deeds(first: Reading, second: Reading) -> Iterator[str]:
    given, claimed = set(_joined_deeds(first)), set(_joined_deeds(second))
    if any(pair[::-1] in claimed for pair in given):
        yield "'and' may mean 'and then'"
    modalities = (word.modality for word in (*first.words, *second.words))
    if given != claimed and any(each and each.force == MAY for each in modalities):
        yield "what is allowed together may not be allowed apart, or the reverse"


_PLACED: tuple[Callable[[Reading], set[str]], ...] = (
    _above_negation,
    _comments,
    _parts_of_a_stretch,
)


def doubts_of_grouping(first: Reading, second: Reading) -> Iterator[str]:
    given, claimed = ({word.text for word in reading.words} for reading in (first, second))
    if any((placed(first) ^ placed(second)) & claimed for placed in _PLACED):
        yield "an adverb may mean another thing in its new place"
    joined = set(_joined_adjectives(first)) ^ set(_joined_adjectives(second))
    if any((given & claimed).issuperset(pair) for pair in joined):
        yield "adjectives joined by 'and' may be of different things"
    if _splits_an_adjective(first, claimed) or _splits_an_adjective(second, given):
        yield "two words may make one adjective"
    yield from _doubts_of_deeds(first, second)
    utterances = (*first.utterances, *second.utterances)
    if any(_escapes_negation(utterance.words) for utterance in utterances):
        yield "what is denied may be denied of some only"
