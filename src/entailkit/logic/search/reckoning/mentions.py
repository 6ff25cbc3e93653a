"""A text's measures, each with the thing, verb and neighbouring words that it is said of.

A document owns its statements, and they their mentions. References back are weak, so that a text
is freed when its last user lets go, and does not wait for the garbage collector.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from typing import TypeVar
from weakref import ref

from entailkit.logic.calculus import amounts
from entailkit.logic.calculus.amounts import Amount
from entailkit.logic.calculus.intervals import Interval
from entailkit.logic.calculus.units import quantity
from entailkit.logic.english import counting
from entailkit.logic.english.units import NO_UNIT
from entailkit.logic.frontend.measures import Measure, measures_of
from entailkit.logic.search.reckoning.checks import Span
from entailkit.syntax import Document, Token

_Owner = TypeVar("_Owner")
_CONTENT = ("NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM", "X")
_LIGHT = frozenset(["be", "have", "do", "there", "also", "now", "only", "just", "then", "so"])
_SUBJECTS = ("nsubj", "nsubjpass")
_UNTELLING = frozenset(["a", "an", "the", "of", "there", "that"])
_MODALS = {"shall": "must"}
_STEM = 5
# A word's bearing on a measure fades with each step, and a conjunction counts as several more.
_FADING, _CLAUSE_GAP, _HORIZON = 0.7, 3, 40


def key_of(token: Token) -> str:
    """What "employ", "employed" and "employees" share. Numbers are kept whole."""
    word = token.lemma if token.pos != "PROPN" else token.norm.removesuffix("s")
    return word.removesuffix("s")[:_STEM].removesuffix("e") if word.isalpha() else token.norm


def is_content(token: Token) -> bool:
    return token.pos in _CONTENT and token.lemma not in _LIGHT and token.norm[:1].isalnum()


def span_of(document: Document, tokens: Sequence[Token]) -> Span:
    start, end = tokens[0].start, tokens[-1].end
    text = document.text[start:end] if start >= 0 else " ".join(token.word for token in tokens)
    return Span(text, start, end)


def _alive(reference: ref[_Owner]) -> _Owner:
    if (owner := reference()) is None:
        raise ReferenceError("keep a document for as long as its statements are in use")
    return owner


class Statement:
    """One sentence, as its measures and its other words."""

    def __init__(self, document: Document, tokens: Sequence[Token]) -> None:
        self._document, self.tokens = ref(document), tokens
        measures = measures_of(document, tokens)
        self.mentions = [Mention(self, measure) for measure in measures]
        measured = {at for measure in measures for at in range(measure.first, measure.end)}
        self.others = [token for token in tokens if token.position not in measured]

    @property
    def document(self) -> Document:
        return _alive(self._document)

    @cached_property
    def content(self) -> list[Token]:
        return list(filter(is_content, self.others))

    @cached_property
    def skeleton(self) -> list[str]:
        """Its other words, less those that a rewording adds and drops freely."""
        return [
            _MODALS.get(token.norm) or (token.lemma if len(token.norm) < 4 else token.norm)
            for token in self.others
            if token.pos != "PUNCT" and token.norm not in _UNTELLING
        ]

    @cached_property
    def joints(self) -> list[int]:
        return [t.position for t in self.others if t.pos == "CCONJ" or t.norm in (";", "while")]

    @cached_property
    def keys(self) -> set[str]:
        return set(map(key_of, self.tokens))

    @cached_property
    def lemmas(self) -> set[str]:
        return {word for token in self.others for word in (token.lemma, token.norm)}


class Mention:
    def __init__(self, statement: Statement, measure: Measure) -> None:
        self._statement, self.measure = ref(statement), measure
        self._document = statement._document
        self.tokens = self.document.tokens[measure.first : measure.end]

    @property
    def statement(self) -> Statement:
        return _alive(self._statement)

    @property
    def document(self) -> Document:
        return _alive(self._document)

    def _word(self, position: int) -> str:
        tokens = self.document.tokens
        return tokens[position].norm if 0 <= position < len(tokens) else ""

    def _ancestry(self, token: Token) -> Iterator[Token]:
        tokens = self.document.tokens
        for _ in range(_HORIZON):
            yield token
            if token.head == token.position:
                return
            token = tokens[token.head]

    @cached_property
    def span(self) -> Span:
        return span_of(self.document, self.tokens)

    @cached_property
    def amount(self) -> Amount:
        amount = self.measure.amount
        if self.verb and self.verb.lemma == "exceed" and self.verb.position < self.measure.first:
            return amount if amount.stated else amount.with_bound(amounts.MORE_THAN) or amount
        return amount

    @cached_property
    def bare(self) -> Amount | None:
        """The number without its unit, to compare with one that has none."""
        amount = self.amount
        if amount.values and amount.values.ends:
            return quantity(amount.values, NO_UNIT, amount.bound, stated=amount.stated)
        if len(self.tokens) == 1 and self.tokens[0].norm.isdecimal():
            year = Fraction(self.tokens[0].norm)
            return quantity(Interval.closed(year, year), NO_UNIT)
        return None

    @cached_property
    def anchor(self) -> Token:
        """The token by which the measure hangs in the parse."""
        inside = range(self.measure.first, self.measure.end)
        return next((t for t in reversed(self.tokens) if t.head not in inside), self.tokens[-1])

    @cached_property
    def things(self) -> list[Token]:
        """What is counted or measured, with its modifiers: "blue balloons", "bags of rice"."""
        found: list[Token] = []
        for token in self.document.tokens[self.measure.end : self.measure.end + 6]:
            if token.pos in ("NOUN", "PROPN", "ADJ") or token.dep in ("amod", "compound"):
                found.append(token)
            elif token.norm == "the" and self._word(token.position - 1) == "of":
                continue
            elif token.norm not in ("of", "-", "'s") and token.tag != "PRP$":
                break
        return [token for token in found if token.norm not in ("more", "other", "total")]

    @cached_property
    def nouns(self) -> set[str]:
        found = {key_of(token) for token in self.things if token.pos != "ADJ"}
        return found if self.measure.role in ("count", "amount") else set()

    @property
    def before(self) -> str:
        return self._word(self.measure.first - 1)

    @property
    def after(self) -> str:
        return self._word(self.measure.end)

    @cached_property
    def verb(self) -> Token | None:
        return next((t for t in self._ancestry(self.anchor) if t.pos in ("VERB", "AUX")), None)

    def _of_verb(self, *deps: str) -> list[Token]:
        """The verb's dependents of these kinds, or those of a verb that it is joined to."""
        for verb in self._ancestry(self.verb) if self.verb else ():
            found = [t for t in self.document.dependents[verb.position] if t.dep in deps]
            if found or verb.dep not in ("conj", "xcomp"):
                return found
        return []

    @cached_property
    def subject(self) -> Token | None:
        return next(iter(self._of_verb(*_SUBJECTS)), None)

    @cached_property
    def auxiliaries(self) -> set[str]:
        return {token.lemma for token in self._of_verb("aux", "auxpass")}

    @cached_property
    def own_words(self) -> set[str]:
        """The words after it and its noun, up to the next clause or item: "in May", "at lunch"."""
        found = set()
        for token in self.document.tokens[self.measure.end : self.measure.end + 8]:
            if token.pos in ("CCONJ", "PUNCT"):
                break
            if is_content(token) and token not in self.things[-1:]:
                found.add(key_of(token))
        return found

    @cached_property
    def restricts_a_kind(self) -> bool:
        """Whether it says what a rule is for: "orders over $100", "a bag that weighs 20 kg"."""
        above = list(self._ancestry(self.anchor))
        if "VBD" in {
            above[-1].tag,
            *(t.tag for t in self.document.dependents[above[-1].position] if t.pos == "AUX"),
        }:
            return False
        nouns = [t for t in above if t.dep in _SUBJECTS and t.position < self.measure.first]
        at = self.measure.first - 1 - (self.before in ("of", "with", "aged", "worth"))
        is_bounded = self.amount.stated and self.measure.role not in ("time", "duration")
        if is_bounded and at >= 0 and self.document.tokens[at].tag == "NNS":
            nouns.append(self.document.tokens[at])
        return any(map(self._is_generic, nouns))

    def _is_generic(self, noun: Token) -> bool:
        children = self.document.dependents[noun.position]
        marks = {
            t.norm
            for t in children
            if t.dep in ("det", "nummod", "poss") and t.position < noun.position
        }
        if marks:
            return marks <= {"a", "an", "any", "all", "each", "every"}
        return noun.pos == "NOUN" or noun.norm.startswith(("any", "every"))

    @cached_property
    def is_a_condition(self) -> bool:
        """Whether it is under "if", or narrows a noun that has "all" or "any"."""
        above = [token for token in self._ancestry(self.anchor) if token.head != token.position]
        words = {
            child.norm
            for token in above
            for child in self.document.dependents[token.position]
            if child.dep in ("mark", "det", "advmod")
        }
        return not counting.CONDITIONS.isdisjoint(words)

    @cached_property
    def in_subject(self) -> bool:
        return any(token.dep in _SUBJECTS for token in self._ancestry(self.anchor))

    @property
    def is_excepted(self) -> bool:
        two = f"{self._word(self.measure.first - 2)} {self.before}"
        return not counting.EXCEPTING.isdisjoint([self.before, two])

    @cached_property
    def is_denied(self) -> bool:
        words = [self.before]
        for token in self._ancestry(self.anchor):
            for child in self.document.dependents[token.position]:
                below = self.document.dependents[child.position] if child.dep in _SUBJECTS else []
                words += [t.norm for t in (child, *below) if t not in self.tokens]
            if token.dep in ("conj", "relcl", "advcl") and token.pos in ("VERB", "AUX"):
                break
        return not counting.DENIALS.isdisjoint(words)

    @cached_property
    def nearness(self) -> dict[str, float]:
        """How close each content word is, in the parse and in the line, from 1 down to 0."""
        above = {t.position: n for n, t in enumerate(self._ancestry(self.anchor))}
        first, end = self.measure.first, self.measure.end
        found: dict[str, float] = {}
        for token in self.statement.content:
            gap = first - token.position if token.position < first else token.position - end + 1
            if gap > _HORIZON:
                continue
            low, high = sorted((token.position, first))
            gap += _CLAUSE_GAP * sum(low < at < high for at in self.statement.joints)
            path = (
                n + above[t.position]
                for n, t in enumerate(self._ancestry(token))
                if t.position in above
            )
            weight = (_FADING ** (next(path, _HORIZON) - 1) + _FADING ** (gap - 1)) / 2
            found[key_of(token)] = max(found.get(key_of(token), 0), min(weight, 1))
        return found

    def closeness(self, keys: Iterable[str]) -> float:
        return sum(self.nearness.get(key, 0) for key in keys)


def statements_of(document: Document) -> list[Statement]:
    cache = vars(document)
    if "_measured" not in cache:
        found = [Statement(document, each.tokens) for each in document.sentences]
        cache.setdefault("_measured", found)  # Another thread may be using the ones that it made.
    return cache["_measured"]


def keys_of(document: Document) -> set[str]:
    cache = vars(document)
    if "_measured_keys" not in cache:
        cache["_measured_keys"] = set(map(key_of, document.tokens))
    return cache["_measured_keys"]


def mentions_of(document: Document) -> list[Mention]:
    return [mention for statement in statements_of(document) for mention in statement.mentions]
