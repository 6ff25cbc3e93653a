"""From a stretch of text to the words that a parser sees, each with its span in the text."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from entailkit.syntax.casing import usual_case
from entailkit.syntax.spelling import UNREAD, plain_spelling

Splitter = Callable[[str], Sequence[str]]

# A tokeniser takes quadratic time or worse over one chunk, so it is given only short ones.
_LONGEST_CHUNK = 60
_LONG_CHUNK_PIECE = re.compile(r"(?:https?://|www\.).*[\w/]|\w+(?:[.,]\d+)*|(.)\1*")
SIGN = re.compile(r"[<>!]=|=+|[<>≤≥≠≈±\u2600-\u27bf\U0001f300-\U0001faff]")
_SYMBOL = re.compile(rf"({SIGN.pattern}|[—{UNREAD}]|%(?!\w\w))")
_ADDRESS = re.compile(rf"\W?(?:https?://|www\.)[^{UNREAD}]*$")
_FINISHED = re.compile(r"(?:[!?:;…]|\.\.|[.!?][\"')\]]{1,3})$")
_ABBREVIATED = re.compile(r"(?:[^\W\d_]+\.){2,}|[^\W\d_]{2,}\.")


class Piece(NamedTuple):
    """`spelling` is what the parser sees. A stop that the writer left out has an empty span."""

    spelling: str
    space: bool
    start: int
    end: int


def split_chunk(chunk: str, split: Splitter) -> tuple[str, ...]:
    """Cut a string with no spaces into tokens. Signs of comparison and the like stand alone."""
    words: list[str] = []
    for place, part in enumerate([chunk] if _ADDRESS.match(chunk) else _SYMBOL.split(chunk)):
        if place % 2:
            words.append(part)
        elif len(part) > _LONGEST_CHUNK:
            words += [match[0] for match in _LONG_CHUNK_PIECE.finditer(part)]
        elif part:
            words += split(part)
    return tuple(words)


def _with_stop(chunk: str, split: Splitter) -> Sequence[str]:
    """A passage's last chunk, cut the same way with or without its full stop."""
    bare = chunk.removesuffix(".")
    words = split(bare + ".")
    return words if _ABBREVIATED.fullmatch(words[-1]) else (*split(bare), ".")


def pieces_of(text: str, start: int, end: int, split: Splitter) -> list[Piece]:
    plain, starts, ends = plain_spelling(text[start:end], start)
    if not plain:
        return []
    chunks = usual_case(plain).split(" ")
    cut = [split(chunk) for chunk in chunks]
    if not _FINISHED.search(plain[-12:].rstrip(UNREAD + " ")):
        cut[-1] = _with_stop(chunks[-1], split)
    pieces: list[Piece] = []
    at, length, reached = 0, len(plain), start
    for words in cut:
        for word in words:
            first, at = at, at + len(word)
            space = plain[at : at + 1] == " "
            if first >= length:
                pieces.append(Piece(word, False, reached, reached))
                continue
            begin = starts[first]
            if begin < reached:  # One written character became two, and they were cut apart.
                before = pieces.pop()
                word, begin = before.spelling + word, before.start
            reached = ends[at - 1 if at < length else -1]
            pieces.append(Piece(word, space, begin, reached))
        at += 1
    return pieces
