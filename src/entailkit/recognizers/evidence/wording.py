"""A text as an encoder is given it: prose, with its names, free of the accidents of typing."""

from __future__ import annotations

import re

from entailkit.syntax import Document, Token
from entailkit.syntax.casing import usual_case
from entailkit.syntax.penn import looks_like_brackets
from entailkit.syntax.spelling import UNREAD, plain_spelling

# The encoders have no word pieces for these, or have seldom seen them.
_SIGNS = str.maketrans(
    dict.fromkeys("✅✔✓☑", " yes ")
    | dict.fromkeys("❌✗✘✖", " no ")
    | {"≤": " at most ", "≥": " at least ", "≠": " not equal to "}
)
_STRUCK = re.compile(r"<(del|s|strike)>[^<]*</\1>|~~[^~\n]+~~", re.IGNORECASE)
_FIELD_BREAK = re.compile(r"(?<=[^\s.:;,!?]) ?\r?\n(?=\w[\w ]{0,40}: |[-*•] )")


def as_prose(text: str) -> str:
    """Plain, in ordinary case, and with a final stop.

    >>> as_prose("the  drug is <b>not</b> safe")
    'The drug is not safe.'
    >>> as_prose("Pets: ❌\\nRent: <del>$900</del> $800")
    'Pets: no; Rent: $800.'
    """
    if not text.isprintable() or not text.isascii() or "<" in text or "~~" in text:
        text = _FIELD_BREAK.sub("; ", _STRUCK.sub(" ", text).translate(_SIGNS))
    plain = usual_case(plain_spelling(text).text.replace(UNREAD, " ").strip())
    return plain + "." * plain[-1:].isalnum()


def written(text: Document, without: Token | None = None) -> str:
    if not text.text or looks_like_brackets(text.text):
        words = (token.word for token in text.tokens if token is not without)
        return as_prose(" ".join(words).replace(" n't", "n't").replace(" 's", "'s"))
    if without is None:
        return as_prose(text.text)
    return as_prose(text.text[: without.start] + text.text[without.end :])
