"""Splitting what stands between spaces into tokens, much as spaCy does, and ending sentences."""

from __future__ import annotations

import re
import unicodedata
from enum import IntEnum

# No word is this long. Such a run (an address, a line of symbols) stays one token.
LONGEST_SPLIT = 200

_TITLES = "Adm|Capt|Col|Dr|Gen|Gov|Lt|Messrs|Mlle|Mme|Mr|Mrs|Ms|Mt|Prof|Rep|Rev|Sen|Sgt|St|vs?"
_SHORTENED = (
    "Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec|Bros|Co|Corp|Inc|Jr|Ltd|Sr|Ph\\.D|Fig|Vol|"
    "al|approx|ca|cf|etc|pp|viz|vol"
)
_ABBREVIATION = rf"(?:(?:[A-Za-z]\.){{2,}}|(?:{_TITLES}|{_SHORTENED}|[A-Za-z])\.(?![\w.]))"
_CLITIC = r"(?i:n['’]t|['’](?:s|d|m|ll|re|ve))\b"
_TOKEN = re.compile(
    rf"""
    (?:https?://|www\.)\S*[\w/] | [\w.]+@[\w.]*\w
    | (?<![\w'’°]){_ABBREVIATION}
    | (?<=\w){_CLITIC} | ^(?i:'s|’s)$
    | (?i:can(?=not\b))
    | \d+(?:[.,:/–]\d+)+\w*
    | \w+?(?={_CLITIC})
    | \w+(?:(?:(?!{_CLITIC})['’&]|\.(?=[a-z\d]))\w+?(?=\b|{_CLITIC}))*
    | \.{{2,}} | -{{2,}} | `` | '' | \S
    """,
    re.VERBOSE,
)
_CLOSERS = "\"'”’»)]"
_SHORT_FORM = re.compile(_ABBREVIATION)
_TITLE = re.compile(rf"(?:{_TITLES}|e\.g|i\.e|cf|viz)\.")
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u2060\ufeff"))


class Ending(IntEnum):
    """Whether a sentence ends after some tokens."""

    NO = 0
    YES = 1
    BEFORE_CAPITAL = 2  # "Why?" she asked.
    BEFORE_FUNCTION_WORD = 3  # ... in the U.S. The


def split_tokens(chunk: str) -> list[str]:
    """
    >>> split_tokens("(Don't"), split_tokens("U.S.-made,")
    (['(', 'Do', "n't"], ['U.S.', '-', 'made', ','])
    """
    if not chunk.isascii():
        chunk = unicodedata.normalize("NFC", chunk.translate(_INVISIBLE)) or chunk
    if (chunk.isalpha() and chunk.lower() != "cannot") or len(chunk) > LONGEST_SPLIT:
        return [chunk]
    return _TOKEN.findall(chunk)


def ending(tokens: list[str]) -> Ending:
    last = tokens[-1]
    if last in _CLOSERS:
        last = next((token for token in reversed(tokens) if token not in _CLOSERS), "")
    if not last.endswith((".", "!", "?", "…")):
        return Ending.NO
    if last in (".", "!", "?") and last == tokens[-1]:
        return Ending.YES
    if _SHORT_FORM.fullmatch(last):
        return Ending.NO if _TITLE.fullmatch(last) else Ending.BEFORE_FUNCTION_WORD
    return Ending.BEFORE_CAPITAL
