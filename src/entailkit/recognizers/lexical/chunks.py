"""A short text as a determiner, modifiers and a head, and so as an entity, without a parser."""

from __future__ import annotations

import re
from functools import lru_cache
from math import inf
from typing import NamedTuple

from entailkit.logic.calculus.quantifiers import Quantifier, measuring
from entailkit.logic.calculus.relations import UP
from entailkit.logic.english.quantifiers import read_quantifier
from entailkit.logic.english.vocabulary import RANKING
from entailkit.logic.frontend.phrases import NO_WORD, Entity, Modifier, Phrase
from entailkit.logic.frontend.words import ADJECTIVE, ADVERB, DETERMINER, NO, NOUN, SOME, Lexeme
from entailkit.logic.knowledge.taxonomy import is_unit
from entailkit.logic.knowledge.terms import singular
from entailkit.recognizers.lexical.word_classes import (
    DEGREE_WORDS,
    class_shares,
    is_adjective,
    is_compound,
    is_inflected,
)
from entailkit.syntax.document import Token
from entailkit.syntax.spelling import plain_spelling

MAX_NOUN_WORDS = 4
DEFINITE = frozenset("the this that these those my your his her its our their".split())  # noqa: SIM905
_OPENING, _CLOSING = "\"' ", "\"'!?. "
_PIECE = re.compile(r"[^ _]+")
_ROW_SUFFIX = re.compile(r"(?<=\w\w)-[njv]$")


class Chunk(NamedTuple):
    """The tokens before `noun_at` are the determiner, and those from `head_at` on are the head.

    The head is one word or a compound. A quantifier alone has none.
    """

    tokens: tuple[Token, ...]
    quantifier: Quantifier | None = None
    noun_at: int = 0
    head_at: int = 0

    @property
    def determiner(self) -> str:
        return self._spelling(0, self.noun_at)

    @property
    def modifiers(self) -> list[str]:
        return [token.norm for token in self.tokens[self.noun_at : self.head_at]]

    @property
    def head(self) -> str:
        return self._spelling(self.head_at, None)

    @property
    def noun(self) -> str:
        return self._spelling(self.noun_at, None)

    @property
    def is_word(self) -> bool:
        return self.head_at == 0 or self.noun_at == len(self.tokens)

    def whole(self) -> Chunk:
        """The same tokens as one term."""
        return Chunk(self.tokens)

    def entity(self, word_class: str = NOUN) -> Entity:
        end = len(self.tokens)
        head = self._lexeme(self.head_at, end, word_class) if self.head_at < end else NO_WORD
        parts: list[Phrase] = []
        degrees: list[Phrase] = []
        for at, word in enumerate(self.modifiers, self.noun_at):
            if word in DEGREE_WORDS and at + 1 < self.head_at:
                degrees.append(Modifier(self._lexeme(at, at + 1, ADVERB), []))
            else:
                kind = ADJECTIVE if is_adjective(word) else NOUN
                parts.append(Modifier(self._lexeme(at, at + 1, kind), degrees))
                degrees = []
        entity = Entity(head, parts, self.quantifier or SOME)
        entity.ranked = head.tag == "JJS" or any(
            part.word.tag == "JJS" or part.word.lemma in RANKING for part in parts
        )
        if self.quantifier:
            entity.plural = singular(head.text) != head.text
            determiner = self._lexeme(0, self.noun_at, DETERMINER)
            determiner.quantifier, entity.function_words = self.quantifier, [determiner]
        return entity

    def _spelling(self, first: int, end: int | None) -> str:
        return " ".join([token.norm for token in self.tokens[first:end]])

    def _lexeme(self, first: int, end: int, kind: str) -> Lexeme:
        text = self._spelling(first, end)
        if self.noun_at <= first < self.head_at:
            text = text.replace("-", " ")  # As the prover's lists spell "so-called".
        lemma = singular(text) if kind == NOUN else text
        lexeme = Lexeme(self.tokens[first], text, kind, lemma.replace("-", " "))
        lexeme.end, lexeme.tag = end, _degree_tag(text, kind)
        return lexeme


@lru_cache(50_000)
def _degree_tag(word: str, kind: str) -> str:
    if not is_inflected(word, ADJECTIVE) or class_shares(word).get(ADJECTIVE, 0) < 0.5:
        return ""
    if word.endswith("st"):
        return "JJS"
    return "JJR" if kind == ADJECTIVE else ""  # As a noun, "dryer" compares nothing.


def tokens_of(text: str) -> tuple[Token, ...]:
    """Quotes and stops around the text are left out. `big-j_cat-n` is read as its two words."""
    plain, starts, ends = plain_spelling(text)
    first, last = len(plain) - len(plain.lstrip(_OPENING)), len(plain.rstrip(_CLOSING))
    tokens: list[Token] = []
    for piece in _PIECE.finditer(plain, first, last):
        word, at = _ROW_SUFFIX.sub("", piece[0]), len(tokens)
        start, end, norm = starts[piece.start()], ends[piece.start() + len(word) - 1], word.lower()
        tokens.append(Token(at, text[start:end], norm, "", "", "", 0, start, end, norm))
    return tuple(tokens) or (
        Token(0, text, text, "", "", "", 0, 0, len(text), text.strip() or "_"),
    )


def _read_determiner(words: list[str]) -> tuple[Quantifier | None, int]:
    if found := read_quantifier(words):
        quantifier, length = found
        measures = quantifier.name[0].isdigit() and length == len(words) - 1 and is_unit(words[-1])
        return measuring(quantifier.number or 0) if measures else quantifier, length
    if len(words) > 1 and words[0] in DEFINITE:
        return Quantifier(words[0], UP, UP, (1, inf), gradable=False), 1
    if len(words) > 1 and words[0] == "not":
        return NO, 1 + (len(words) > 2 and words[1] in ("a", "an"))
    return None, 0


@lru_cache(4096)
def read_chunk(text: str) -> Chunk:
    """Any text, whether or not it is a noun phrase.

    >>> chunk = read_chunk("At least three big dogs")
    >>> chunk.determiner, chunk.modifiers, chunk.head
    ('at least three', ['big'], 'dogs')
    """
    tokens = tokens_of(text)
    words = [token.norm for token in tokens]
    quantifier, noun_at = _read_determiner(words)
    if len(words) > 1 and (not quantifier or words[0] in DEFINITE) and is_compound(words):
        return Chunk(tokens)
    last = max(len(words) - 1, noun_at)
    starts = range(max(len(words) - MAX_NOUN_WORDS, noun_at), last)
    head_at = next((at for at in starts if is_compound(words[at:])), last)
    return Chunk(tokens, quantifier, noun_at, head_at)
