"""Figures that compare as numbers, and may not be the plain numbers that they seem."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from entailkit.logic.calculus.amounts import BETWEEN, EXACTLY, MORE_THAN, Amount
from entailkit.logic.english import licensed, units, vocabulary
from entailkit.logic.frontend.analysis import Reading
from entailkit.logic.frontend.phrases import subject_of
from entailkit.logic.frontend.words import Lexeme
from entailkit.logic.knowledge.taxonomy import is_agent, is_setting
from entailkit.logic.search.steps import Edit

_YEAR_OR_FORM = re.compile(r"1\d{3}|20\d\d")
_CODE = re.compile(r"\d{3}")
_SHORTENED = re.compile(r"\d+ ?[kmb]")
_DOTTED, _EUROS = re.compile(r"(?<![\d,])[1-9]\d{0,2}\.\d{3}\b"), re.compile(r"€|\beur")
_MOVING = vocabulary.RISING | vocabulary.FALLING | {"climb", "jump", "go", "dip", "slip"}
_DAY = units.UNITS["days",].sizes[0]
_MOST_ROUNDING, _ANOTHER_SCALE = Fraction(1, 10), 100
_ROUND_COUNT, _MOST_COUNT_ROUNDING = 1000, Fraction(1, 50)


def compared_amounts(trail: Sequence[Edit]) -> Iterator[tuple[Amount, Amount]]:
    for before, after, *_ in trail:
        one, other = (w.amount if isinstance(w, Lexeme) else None for w in (before, after))
        if one and other:
            yield one, other


def _may_be_a_name(number: Lexeme, nouns: Sequence[Lexeme]) -> bool:
    """As in "2019 models", "404 errors" and "3M masks"."""
    lemmas = {noun.lemma for noun in nouns}
    if _SHORTENED.fullmatch(number.text):
        return not (lemmas & licensed.TALLIED or any(map(is_agent, lemmas - licensed.CODED)))
    coded = _CODE.fullmatch(number.text) and lemmas & licensed.CODED
    return bool(coded or _YEAR_OR_FORM.fullmatch(number.text))


def _doubts_of_wording(first: Reading, second: Reading) -> Iterator[str]:
    kept = {word.text for word in second.words}
    for at, word in enumerate(first.words):
        if not word.is_number or word.text in kept:
            continue
        if not word.amount and _may_be_a_name(word, first.words[at + 1 : at + 3]):
            yield "a number before a noun may be a year or a name"
        if _DOTTED.search(word.text) and (not word.amount or _EUROS.search(word.text)):
            yield "the dot may mark thousands"
        if first.words[max(0, at - 1)].lemma in _MOVING and word.token.norm in licensed.THRESHOLDS:
            yield "to cross one level is not to cross another"


def _may_be_another_dollar(first: Reading, second: Reading) -> bool:
    given, claimed = ({token.norm for token in each.tokens} for each in (first, second))
    named = any(norm.startswith("us") and len(norm) <= 3 for norm in claimed - given)
    return named and not licensed.OTHER_DOLLARS.isdisjoint(given)


def _converts_days(one: Amount, other: Amount) -> bool:
    if not (one.unit and other.unit and one.dimension == other.dimension == units.TIME):
        return False
    sizes = {one.unit.sizes[0], other.unit.sizes[0]}
    return len(sizes) == 2 and max(sizes) >= _DAY


def _is_a_temperature(reading: Reading) -> bool:
    """Whether its degrees are a point on the scale. A step of 5 °C is 9 °F, and not 41."""
    said = {token.lemma for token in reading.tokens}
    subjects = filter(None, map(subject_of, reading.clauses))
    heads = [subject.word.lemma for subject in subjects]
    if not licensed.SPANS.isdisjoint(heads):
        return False
    return bool(said & licensed.DEGREES) or any(map(is_setting, heads))


def _doubts_of_pair(reading: Reading, one: Amount, other: Amount) -> Iterator[str]:
    lemmas = {word.lemma for word in reading.words}
    ruled = any(word.modality for word in reading.words)
    if lemmas & (licensed.UNEVEN_TIME | licensed.SESSIONS) and _converts_days(one, other):
        deadline = any(token.norm == "within" for token in reading.tokens)
        if lemmas & licensed.UNEVEN_TIME or not deadline:
            yield "working time and ages do not convert exactly"
    if ruled and "old" in lemmas and not one.stated:
        yield "an age in a rule may be the least"
    rescaled = one.unit and other.unit and one.unit.offset != other.unit.offset
    if rescaled and not _is_a_temperature(reading):
        yield "the degrees may be a difference"
    negative = any(each.values and min(each.values.ends, default=0) < 0 for each in (one, other))
    if negative and lemmas & licensed.SHORTFALLS:
        yield "a minus sign may only repeat that it is a loss"
    if lemmas & licensed.RANKS and one.dimension == units.NUMBER and (one.stated or other.stated):
        yield "a higher rank may have a lower number"
    if one.dimension == units.NUMBER and one.value and other.value and lemmas & licensed.SCALED:
        ratio = abs(one.value / other.value)
        if max(ratio, 1 / ratio) >= _ANOTHER_SCALE:
            yield "one figure may be in thousands"
    if one.bound == other.bound == BETWEEN and one.within(other) and not other.within(one):
        standing = any(word.tag in ("VBZ", "VBP") for word in reading.words) and not ruled
        if standing or lemmas & licensed.ESTIMATES:
            yield "the range may be the value itself"


def doubts_of_figure(first: Reading, second: Reading, trail: Sequence[Edit]) -> Iterator[str]:
    """Why a figure that the hypothesis changes may not be what it seems."""
    yield from _doubts_of_wording(first, second)
    if _may_be_another_dollar(first, second):
        yield "the dollars may be another country's"
    for one, other in compared_amounts(trail):
        yield from _doubts_of_pair(first, one, other)


def _rounds_to(fine: Amount, coarse: Amount) -> bool:
    """Whether the second is the first with fewer decimals, as 3.1% is 3.14%."""
    if not (fine.value and coarse.value and fine.unit and coarse.unit):
        return False
    step = Fraction(1)
    while coarse.value % step and step > Fraction(1, 10**6):
        step /= 10
    gap = abs(fine.unit.convert(fine.value, coarse.unit)[0] - coarse.value)
    return gap <= min(step / 2, abs(coarse.value) * _MOST_ROUNDING)


def _may_be_rescaled(one: Amount, other: Amount, said: set[str]) -> bool:
    """Whether figures with no unit agree if the first is metric and the second is not."""
    if one.dimension not in ("degrees", units.NUMBER) or one.value is None or other.value is None:
        return False
    measured = {"temperature"} if one.dimension == "degrees" else said
    return any(
        abs(units.UNITS[metric,].convert(one.value, units.UNITS[customary,])[0] - other.value) <= 1
        for word in measured
        for metric, customary in licensed.UNSPOKEN_UNITS.get(word, ())
    )


def _may_be_another_measure(one: Amount, other: Amount, said: set[str]) -> bool:
    """A table measures 120 cm and 80 cm, and a battery lasts 10 hours and 3 years."""
    if one.dimension in (units.LENGTH, "m"):
        return "measure" in said and said.isdisjoint(licensed.DIRECTIONS)
    if not (one.dimension == units.TIME and one.value and one.unit and other.value and other.unit):
        return False
    ratio = abs(one.unit.convert(one.value, other.unit)[0] / other.value)
    return not said.isdisjoint(["last", "life"]) and max(ratio, 1 / ratio) >= _ANOTHER_SCALE


def _rounds_a_count(first: Reading, second: Reading) -> bool:
    """A city of 500,000 may have 500,412 people."""
    given, claimed = (
        {w.quantifier.number for w in reading.words if w.quantifier and w.quantifier.number}
        for reading in (first, second)
    )
    if len(counts := sorted(given ^ claimed)) != 2:
        return False
    rounded = any(count % _ROUND_COUNT == 0 for count in counts)
    return rounded and counts[1] - counts[0] <= counts[1] * _MOST_COUNT_ROUNDING


def doubts_of_difference(first: Reading, second: Reading, trail: Sequence[Edit]) -> Iterator[str]:
    """Why two figures that differ may yet both be right."""
    said = {token.lemma for token in (*first.tokens, *second.tokens)}
    if _rounds_a_count(first, second):
        yield "one figure may be the other, rounded"
    for one, other in compared_amounts(trail):
        bounds = {one.bound, other.bound}
        if bounds == {EXACTLY} and (_rounds_to(one, other) or _rounds_to(other, one)):
            yield "one figure may be the other, rounded"
        if _may_be_rescaled(one, other, said) or _may_be_rescaled(other, one, said):
            yield "the figures may be on different scales"
        if _may_be_another_measure(one, other, said):
            yield "the figures may measure different things"
        aged = "over" in said and (one.dimension == units.NUMBER or "old" in said)
        if aged and bounds == {EXACTLY, MORE_THAN} and one.value == other.value:
            yield "whoever is 21 may count as over 21"
