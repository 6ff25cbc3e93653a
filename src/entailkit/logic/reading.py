"""All that the prover works out about one text, kept for as long as the text lives."""

from __future__ import annotations

from functools import cached_property

from entailkit.logic.edits import significant
from entailkit.logic.grammar import Grammar
from entailkit.logic.polarity import mark
from entailkit.logic.quantifiers import Quantifier, counting
from entailkit.logic.relations import DOWN, POLARITY_NAMES, UP
from entailkit.logic.statements import Statement, statements_of
from entailkit.logic.tagging import settle
from entailkit.logic.words import COMMA, CONTENT, NO, NOT, STOP, Word, read_words
from entailkit.syntax.tokens import Text


class Reading:
    """`whole` is false if a sentence fell apart, and `strays` are words that fitted nowhere."""

    def __init__(self, text: Text) -> None:
        self.tokens = text.tokens
        words = settle(read_words(text.tokens))
        self.clauses, self.strays, self.whole = Grammar(words).sentences()
        for clause in self.clauses:
            mark(clause)
        polarity = UP
        for word in words:
            if word.polarity is None:
                word.polarity = UP if word.kind == STOP else polarity
            polarity = word.polarity
        self.words = [word for word in words if word.kind not in (STOP, COMMA)]
        self.significant = significant(self.words)
        self.content: dict[str, Word] = {}
        self.numbers: list[Quantifier] = []
        self.negations = down = 0
        for word in self.significant:
            if word.kind in CONTENT:
                self.content[word.lemma] = word
                down += word.polarity == DOWN
                if word.text.isdecimal() and len(word.text) < 10:
                    self.numbers.append(counting("", int(word.text)))
            elif word.kind == NOT or word.quantifier is NO:
                self.negations += 1
            elif word.quantifier and word.quantifier.number is not None:
                self.numbers.append(word.quantifier)
        self.downward = min(down / (len(self.content) or 1), 1.0)

    @cached_property
    def statements(self) -> list[Statement]:
        return statements_of(self.clauses)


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
