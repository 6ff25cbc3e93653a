"""Tokens cut into numbers, words and symbols, so that it matters not how "10:30pm" was split."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from entailkit.logic.calculus.amounts import Amount
from entailkit.logic.english.units import UNITS
from entailkit.syntax import Token
from entailkit.syntax.usage import english_usage

_Meaning = TypeVar("_Meaning")
_PIECE = re.compile(
    r"[0-9]+(?:[.,:/][0-9]+)*|(?<!\w)\.[0-9]+|(?:[A-Za-z]\.)+[A-Za-z]\b\.?|'s\b|o'clock|--"
    r"|[^\W0-9_²³¼-¾⅐-⅞]+(?:\.$)?|\S"
)
_LONGEST_PHRASE = 5
_SHORTEST_RESPELT = 6
_SLIPS = {name[:at] + name[at + 1 :]: name for name, *_ in UNITS for at in range(1, len(name) - 1)}
_NO_TOKEN = Token(-1, "", "", "", "", "", -1)


class Found(NamedTuple):
    """A measure that ends before the piece at `end`."""

    end: int
    amount: Amount
    role: str
    sure: bool


def _respelt(word: str) -> str:
    """The unit that a word which is not English misses by a letter, or else the word."""
    if len(word) < _SHORTEST_RESPELT or (word,) in UNITS or english_usage().is_common(word):
        return word
    shorter = (word[:at] + word[at + 1 :] for at in range(len(word)))
    return _SLIPS.get(word) or next((each for each in shorter if (each,) in UNITS), word)


@lru_cache(10_000)
def _cut(word: str, norm: str, follows_digit: bool) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """A token's pieces as they are looked up, and in their own case. "p.m." is "pm"."""
    found = _PIECE.findall(word if word.lower() == norm else norm)
    cased = tuple(piece.replace(".", "") if piece[0].isalpha() else piece for piece in found)
    lower = (_respelt(p) if follows_digit and p.islower() else p.lower() for p in cased)
    return tuple(lower), cased


def _touch(before: Token, token: Token) -> bool:
    if token.start < 0:  # With no source, a hyphen is taken to join its neighbours.
        return "-" in (before.word, token.word)
    return before.end == token.start


class Pieces:
    """Indexing gives a piece's word in lower case, and "" beyond either end."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self._tokens: list[Token] = []
        words: list[str] = []
        cased: list[str] = []
        follows_digit = False
        for token in tokens:
            lower, written = _cut(token.word, token.norm, follows_digit)
            words += lower
            cased += written
            self._tokens += [token] * len(lower)
            follows_digit = token.norm[-1:].isdigit()
        self.words, self._length = words, len(words)
        self._plain, self._cased = tuple(words), tuple(cased)

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, at: int) -> str:
        return self.words[at] if 0 <= at < self._length else ""

    def cased(self, at: int) -> str:
        return self._cased[at] if 0 <= at < self._length else ""

    def token(self, at: int) -> Token:
        return self._tokens[at] if 0 <= at < self._length else _NO_TOKEN

    def glued(self, at: int) -> bool:
        """Whether no space comes before it."""
        if not 0 <= at < self._length:
            return False
        before, token = self.token(at - 1), self._tokens[at]
        return before is token or _touch(before, token)

    def is_respelt(self, at: int) -> bool:
        return self[at] != self.cased(at).lower()

    def starts_token(self, at: int) -> bool:
        return self.token(at) is not self.token(at - 1)

    def skip(self, at: int, *words: str) -> int:
        return at + (self[at] in words)

    def lemmas_near(self, at: int, before: int, after: int = 0) -> set[str]:
        return {token.lemma for token in self._tokens[max(0, at - before) : at + after]}

    def phrase(
        self, at: int, table: Mapping[tuple[str, ...], _Meaning], cased: bool = False
    ) -> tuple[_Meaning | None, int]:
        """The meaning of the table's longest phrase that starts here, and where it ends."""
        for end in range(min(self._length, at + _LONGEST_PHRASE), at, -1):
            if cased and (key := self._cased[at:end]) in table:
                return table[key], end
            if (key := self._plain[at:end]) in table:
                return table[key], end
        return None, at

    def is_noun(self, at: int) -> bool:
        return self.token(at).pos in ("NOUN", "PROPN") and self[at].isalpha()

    def noun_after(self, at: int) -> Token | None:
        """The noun of the bare noun phrase that starts here, if one does."""
        noun = None
        for ahead in range(at, at + 6):
            token = self.token(ahead)
            if self.is_noun(ahead):
                noun = token
                if token.dep != "compound":
                    break
            elif self[ahead] == "-" and self.glued(ahead):
                continue
            elif token.pos != "ADJ" and token.dep not in ("amod", "compound"):
                break
        return noun
