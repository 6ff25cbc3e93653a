"""Lists from which one text takes a member, though it may share words with the others."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import dropwhile, takewhile

from entailkit.logic.english import licensed
from entailkit.logic.frontend.analysis import Reading
from entailkit.logic.frontend.phrases import (
    OBJECT,
    Clause,
    Entity,
    Group,
    Phrase,
    Predicate,
    is_and,
    is_implied,
)
from entailkit.logic.frontend.words import NOUN


def _within(phrases: Iterable[Phrase]) -> Iterator[Phrase]:
    for phrase in phrases:
        yield phrase
        yield from _within(phrase.children())


def _split(phrase: Phrase) -> tuple[list[Phrase], list[Phrase]]:
    """Its parts before its head, and those after."""
    before = [p for p in phrase.parts if 0 <= p.word.start < phrase.word.start]
    return before, [part for part in phrase.parts if part not in before]


def _shares_words(group: Group, member: Phrase) -> bool:
    """As in "material errors or omissions", "loss or damage by fire" and "read or copy files"."""
    first, last = group.parts[0], group.parts[-1]
    if isinstance(member, Predicate):
        alone = not (member.parts or is_implied(member) or group.word.text == "and")
        # A bare verb after a finite one is a noun, as in "sent a cease and desist".
        nominal = first.word.tag in ("VBD", "VBZ") and last.word.tag == "VB"
        return nominal or (alone and member is not last and bool(last.parts))
    if not isinstance(member, Entity):
        return False
    before, after = _split(member)
    if member is not first and _split(first)[0] and not (before or member.function_words):
        return True
    leading, trailing = _split(last)
    compound = not last.function_words and any(part.word.kind == NOUN for part in leading)
    return member is not last and not after and bool(trailing or (compound and not member.plural))


def _is_mutual(clause: Clause) -> bool:
    """ "The invoice and the order match" says nothing of either alone."""
    mutual = any(word.lemma in licensed.RECIPROCAL for word in clause.inner.words())
    return mutual and not clause.inner.part(OBJECT)


def _leaves_out_of_a_sum(whole: Reading, said: set[str]) -> bool:
    """What is cheaper than the phone and the case need not be cheaper than either."""
    after_than = dropwhile(lambda word: word.text != "than", whole.words)
    standard = list(takewhile(lambda word: word.text not in (",", ".", ";"), after_than))
    texts = [word.text for word in standard]
    listed = "and" in texts and texts.count("than") == 1
    return listed and any(word.kind == NOUN and word.lemma not in said for word in standard)


def _doubts(whole: Reading, other: Reading) -> Iterator[str]:
    said, written = {word.lemma for word in other.words}, {word.text for word in other.words}
    if _leaves_out_of_a_sum(whole, said):
        yield "those listed may act as one"
    for phrase in _within(whole.clauses):
        group = phrase.subject if isinstance(phrase, Clause) else phrase
        if not isinstance(group, Group):
            continue
        kept = [member for member in group.parts if member.word.lemma in said]
        if all(member.word.text in written for member in group.parts):
            continue
        if isinstance(phrase, Clause):
            if kept and is_and(group) and _is_mutual(phrase):
                yield "those listed may act as one"
        elif any(_shares_words(group, member) for member in kept):
            yield "one word may serve the whole list"


def doubts_of_lists(first: Reading, second: Reading) -> Iterator[str]:
    yield from _doubts(first, second)
    yield from _doubts(second, first)
