"""The words that bound a number, and those around it that change how it is read."""

from __future__ import annotations

from typing import NamedTuple

from entailkit.logic.calculus.amounts import (
    ABOUT,
    AT_LEAST,
    AT_MOST,
    EXACTLY,
    LESS_THAN,
    MORE_THAN,
)


class Bound(NamedTuple):
    """`side` puts "nearly" below its number. `adjective` is the one compared, as in "wider"."""

    name: str
    side: int = 0
    adjective: str = ""


def words_of(text: str) -> frozenset[str]:
    return frozenset(text.split())


def phrases(text: str) -> list[tuple[str, ...]]:
    return [tuple(phrase.split()) for phrase in text.split(",")]


def _table(rows: dict[Bound, str]) -> dict[tuple[str, ...], Bound]:
    return {phrase: bound for bound, text in rows.items() for phrase in phrases(text)}


BEFORE = _table(
    {
        Bound(EXACTLY): "exactly, precisely",
        Bound(AT_LEAST): """at least, a minimum of, ≥, > =, ⩾, at or above, upwards of,
            greater than or equal to, more than or equal to, equal to or greater than,
            equal to or more than""",
        Bound(MORE_THAN): "over, above, exceeding, in excess of, >",
        Bound(AT_MOST): """at most, up to, a maximum of, up to a maximum of, ≤, < =, ⩽, at or below,
            not exceeding, not to exceed, up to and including, less than or equal to,
            equal to or less than""",
        Bound(LESS_THAN): "under, below, <",
        Bound(ABOUT): "about, around, approximately, approx, roughly, circa, an estimated, ~, ≈",
        Bound(ABOUT, -1): "nearly, almost, close to, just under, just below, slightly less than",
        Bound(ABOUT, 1): "just over, just above, slightly more than, a little over",
    }
)
AFTER = _table(
    {
        Bound(AT_LEAST): "or over, or above, and over, and above, and up, at least, at minimum",
        Bound(AT_MOST): "or under, or below, and under, and below, at most, at maximum",
        Bound(ABOUT): "or so",
    }
)
# Each pair of comparatives, with the dimensions that it may compare if not all.
_COMPARATIVES = {
    ("more greater larger bigger", "less fewer smaller"): "",
    ("higher", "lower"): "",
    ("longer", "shorter"): "time, length, m, number, business days",
    ("older", "younger"): "time, number",
    ("later", "earlier sooner"): "time, business days",
    ("heavier", "lighter"): "mass, pounds",
    ("wider", "narrower"): "length, m",
    ("taller", ""): "length, m",
    ("deeper", "shallower"): "length, m",
    ("thicker", "thinner"): "length, m",
    ("farther further", "closer nearer"): "length, m",
    ("faster", "slower"): "speed, data rate",
    ("hotter warmer", "colder cooler"): "temperature, degrees",
}
COMPARED: dict[str, frozenset[str]] = {}
for (_more, _less), _dimensions in _COMPARATIVES.items():
    _adjective = _more.split()[0]
    if _dimensions:
        COMPARED[_adjective] = frozenset(_dimensions.split(", "))
    for _words, _strict, _denied, _or_equal in (
        (_more, MORE_THAN, AT_MOST, AT_LEAST),
        (_less, LESS_THAN, AT_LEAST, AT_MOST),
    ):
        for _word in _words.split():
            BEFORE[_word, "than"] = Bound(_strict, 0, _adjective)
            BEFORE["no", _word, "than"] = Bound(_denied, 0, _adjective)
            BEFORE["not", _word, "than"] = Bound(_denied, 0, _adjective)
            AFTER["or", _word] = Bound(_or_equal, 0, _adjective)
AFTER["and", "older"], AFTER["and", "younger"] = AFTER["or", "older"], AFTER["or", "younger"]

# These may be plain prepositions: "a book about three dogs", "paid over two years".
ALSO_PREPOSITIONS = words_of("about around over under above below")
# After one of these, a number is not simply how much there is.
RANKING = words_of("first last next past previous preceding following top bottom initial final")
UNSETTLING = RANKING | words_of("""
    every each per any some well far much way slightly just barely little considerably significantly
    substantially than least most almost nearly about around approximately roughly near several few
    nor many maximum minimum max min plus minus negative point times x × * / ^ + ± = < > ≤ ≥ ~
""")
LABELS = words_of("""
    version v release build section subsection clause article paragraph chapter page pp line
    figure fig table appendix annex schedule exhibit item step phase stage level tier grade class
    type model room floor gate platform route highway flight bus number no # § id code error
    status port rule part volume vol issue episode season series act scene apartment suite unit
    channel ticket invoice option plan zone category group iso rfc
    passage source document
""")
CHANGES = words_of("""
    rise fall increase decrease grow drop climb decline jump raise cut reduce lower go move change
    shrink slip soar plunge surge gain improve expand extend shorten double halve up down add come
    boost dip slide tumble swell
""")
RANGING = words_of("range vary age aged anywhere")
