"""All that the prover works out about one text, kept for as long as the text lives."""

from __future__ import annotations

from functools import cached_property

from entailkit.logic.edits import significant
from entailkit.logic.grammar import Grammar
from entailkit.logic.phrases import CLAUSE, Phrase
from entailkit.logic.polarity import mark
from entailkit.logic.quantifiers import Quantifier, counting
from entailkit.logic.relations import DOWN, POLARITY_NAMES, UP
from entailkit.logic.statements import Statement, conjuncts, statements_of
from entailkit.logic.tagging import settle
from entailkit.logic.words import ALL, COMMA, CONTENT, NO, NOT, STOP, Word, read_words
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
        # Whether anything in the text lets a word be added or excluded without losing truth.
        self.marked = False
        for word in words:
            if word.polarity is None:
                word.polarity = UP if word.kind == STOP else polarity
            polarity = word.polarity
            if polarity != UP or word.lemma in ("or", "than"):
                self.marked = True
        self.words = [word for word in words if word.kind not in (STOP, COMMA)]
        self.significant = significant(self.words)
        self.content: dict[str, Word] = {}
        self.numbers: list[Quantifier] = []
        self.negations = down = 0
        self.universal = False
        for word in self.significant:
            if word.kind in CONTENT and word.lemma != "only":
                self.content[word.lemma] = word
                down += word.polarity == DOWN
                if word.text.isdecimal() and len(word.text) < 10:
                    self.numbers.append(counting("", int(word.text)))
            elif word.quantifier is ALL or word.quantifier is NO or word.lemma == "only":
                self.universal = True
                self.negations += word.quantifier is NO
            elif word.kind == NOT:
                self.negations += 1
            elif word.quantifier and word.quantifier.number is not None:
                self.numbers.append(word.quantifier)
        self.scene = any(
            p.progressive for c in self.clauses[:3] if c.shape == CLAUSE for p in c.inner.members()
        )
        self.downward = min(down / (len(self.content) or 1), 1.0)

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
