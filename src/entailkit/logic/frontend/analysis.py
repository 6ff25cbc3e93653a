"""All that the prover works out about one text, kept for as long as the text lives."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from entailkit.logic.calculus.quantifiers import Quantifier, counting
from entailkit.logic.calculus.relations import DOWN, POLARITY_NAMES, UP
from entailkit.logic.frontend.cursor import UnreadableError
from entailkit.logic.frontend.grammar import Grammar
from entailkit.logic.frontend.phrases import (
    Clause,
    Phrase,
    is_progressive,
    quantifier_of,
    subject_of,
)
from entailkit.logic.frontend.polarity import mark, may_turn_polarity
from entailkit.logic.frontend.statements import Statement, conjuncts, statements_of
from entailkit.logic.frontend.tagging import settle
from entailkit.logic.frontend.words import (
    ALL,
    COMMA,
    CONTENT,
    NO,
    NOT,
    STOP,
    Lexeme,
    read_words,
    significant,
)
from entailkit.syntax.document import Text

MAX_SENTENCE_WORDS = 400


def _sentences(words: list[Lexeme]) -> Iterator[list[Lexeme]]:
    start = 0
    for end, word in enumerate(words, 1):
        if word.kind == STOP:
            yield words[start:end]
            start = end


class Reading:
    """`whole` is false if a sentence fell apart, and `strays` are words that fitted nowhere.

    An `unread` sentence defeated the grammar. All its words are strays, with no polarity to trust.

    A `scene` is in the progressive, like a caption. A `marked` text has something that may let a
    word be added or excluded. A `universal` one speaks of things that it does not name, and an
    `open_ended` one can follow from a text that lacks its words.
    """

    def __init__(self, text: Text) -> None:
        words = settle(read_words(text.tokens))
        self.clauses: list[Phrase] = []
        self.strays: list[Lexeme] = []
        self.unread: list[list[Lexeme]] = []
        self.whole, self.too_long = True, False
        for sentence in _sentences(words):
            self._read(sentence)
        self.words = [word for word in words if word.kind != STOP and word.kind != COMMA]
        self.significant = significant(self.words)
        self.readable = bool(self.clauses) and not self.strays
        self.lost_negation = any(word.kind == NOT for word in self.strays[:1])
        self._take_stock()

    def _read(self, sentence: list[Lexeme]) -> None:
        for start in range(0, len(sentence) - 1, MAX_SENTENCE_WORDS):
            piece = [
                *sentence[start : min(start + MAX_SENTENCE_WORDS, len(sentence) - 1)],
                sentence[-1],
            ]
            try:
                clauses, strays, whole = Grammar(piece).sentence()
            except UnreadableError:
                clauses, strays, whole = [], piece[:-1], False
                self.unread.append(strays)
            generic = any(quantifier_of(subject_of(c)) is ALL for c in clauses)
            if generic or any(map(may_turn_polarity, piece)):
                for clause in clauses:
                    mark(clause)
            if len(sentence) > MAX_SENTENCE_WORDS + 1:
                self.too_long = True  # A piece may have lost its negation, so it proves nothing.
            else:
                self.clauses += clauses
                self.strays += strays
                self.whole = self.whole and whole
        polarity = UP
        for word in sentence:
            if word.polarity is None:
                word.polarity = polarity
            polarity = word.polarity

    def _take_stock(self) -> None:
        self.content: dict[str, Lexeme] = {}
        self.numbers: list[Quantifier] = []
        self.negations = down = 0
        self.universal = self.marked = self.open_ended = False
        for word in self.significant:
            if word.polarity != UP or word.lemma in ("or", "than"):
                self.marked = True
                self.open_ended = self.open_ended or word.lemma in ("or", "than")
            if word.kind in CONTENT and word.lemma != "only":
                self.content[word.lemma] = word
                down += word.polarity == DOWN
                if word.text.isdecimal() and len(word.text) < 10:
                    self.numbers.append(counting("", int(word.text)))
            elif word.kind == NOT or word.quantifier is NO:
                self.negations += 1
                self.marked, self.universal = True, self.universal or word.kind != NOT
            elif word.quantifier is ALL or word.lemma == "only":
                self.universal = True
            elif word.quantifier and word.quantifier.number is not None:
                self.numbers.append(word.quantifier)
        self.downward = min(down / (len(self.content) or 1), 1.0)
        first = self.clauses[0] if self.clauses else None
        self.scene = isinstance(first, Clause) and any(map(is_progressive, first.inner.members()))

    @cached_property
    def statements(self) -> list[Statement]:
        return statements_of(self.clauses)

    @cached_property
    def goals(self) -> list[Phrase]:
        """What must be proved, piece by piece, if this text is the hypothesis."""
        return [goal for clause in self.clauses for goal in conjuncts(clause)]


def reading_of(text: Text) -> Reading:
    cache = vars(text)
    if "_logic_reading" not in cache:
        cache["_logic_reading"] = Reading(text)
    return cache["_logic_reading"]


def polarities(text: Text) -> list[str]:
    """For each token, "up", "down" or "flat"."""
    marks: dict[int, int | None] = {}
    for word in reading_of(text).words:
        marks |= dict.fromkeys(range(word.start, word.end), word.polarity)
    found, current = [], UP
    for token in text.tokens:
        polarity = marks.get(token.position)
        current = UP if token.tag == "." else current if polarity is None else polarity
        found.append(POLARITY_NAMES[current])
    return found
