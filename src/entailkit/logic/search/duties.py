"""Rules whose times, amounts and subjects bind otherwise than their words suggest."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from entailkit.logic.calculus.modality import MAY, MUST
from entailkit.logic.english import licensed, units
from entailkit.logic.frontend.analysis import Reading
from entailkit.logic.frontend.phrases import (
    OBJECT,
    Clause,
    is_plural,
    predicates_of,
    quantifier_of,
)
from entailkit.logic.frontend.words import THE, Lexeme
from entailkit.logic.search.ambiguity import is_bound

_FLOORS = ("at least", "more than", "or more", "over ", "or over")


def _new_numbers(reading: Reading, other: Reading) -> list[Lexeme]:
    kept = {word.text for word in other.words}
    return [word for word in reading.words if word.is_number and word.text not in kept]


def _is_a_floor(number: Lexeme) -> bool:
    return any(floor in number.text for floor in _FLOORS)


def _norms(reading: Reading) -> list[str]:
    return [token.norm for token in reading.tokens]


def _doubts_of_amounts(first: Reading, second: Reading, forces: set[int]) -> Iterator[str]:
    given, claimed = _new_numbers(first, second), _new_numbers(second, first)
    lemmas = {word.lemma for word in first.words}
    bare = not all(map(is_bound, given))
    if (
        MUST in forces
        and bare
        and lemmas & licensed.ATTAINING
        and not any(map(_is_a_floor, claimed))
    ):
        yield "the amount that is required may be the least"
    if MAY in forces and bare and any(map(_is_a_floor, claimed)):
        yield "the amount that is allowed may be the most"
    if bare and lemmas & {"minimum", "maximum"} and any(map(is_bound, claimed)):
        yield "a bound may restate the limit itself"
    up_to = [("up", "to") in pairwise(_norms(reading)) for reading in (first, second)]
    if forces and up_to == [True, False] and lemmas & (licensed.COPING | {"accept"}):
        yield "'up to' may say what must be coped with, and set no limit"
    timed = any(word.amount and word.amount.stated for word in given)
    if MUST in forces and timed and lemmas & licensed.WINDOWED:
        yield "the time may say which cases the duty covers"
    near = (word.amount for word in given if word.token.norm == "within")
    if MUST in forces and any(amount and amount.dimension == units.LENGTH for amount in near):
        yield "the distance may say which cases the duty covers"


def _may_act_jointly(clause: Clause) -> bool:
    """As in "the owners may sell the building" and "tests must cover every requirement"."""
    if not (clause.subject and is_plural(clause.subject)):
        return False
    definite = any(word.text == "the" for word in clause.subject.function_words)
    targets = filter(None, (predicate.part(OBJECT) for predicate in predicates_of(clause.inner)))
    return any(
        any(word.text in licensed.WHOLE for word in target.words())
        or (definite and quantifier_of(target.inner) is THE)
        for target in targets
    )


def _adds(first: Reading, second: Reading, words: Sequence[str]) -> bool:
    return bool(set(words).intersection(_norms(second)).difference(_norms(first)))


def doubts_of_duty(first: Reading, second: Reading) -> Iterator[str]:
    forces = {word.modality.force for word in first.words if word.modality}
    yield from _doubts_of_amounts(first, second, forces)
    clauses = (clause for clause in first.clauses if isinstance(clause, Clause))
    if _adds(first, second, ("each", "every")) and any(map(_may_act_jointly, clauses)):
        yield "those spoken of may act as one"
    if (
        len(first.utterances) > 1
        and forces
        and _adds(first, second, ("all", "each", "every", "no"))
    ):
        yield "another sentence may make an exception"
