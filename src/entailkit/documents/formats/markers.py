"""The bullets and clause numbers that people type at the start of a line."""

from __future__ import annotations

import re
from typing import NamedTuple

_ROMAN = r"(?:x{0,3}(?:ix|iv|vi{0,3}|i{1,3})|x{1,3})"
_COUNTER = rf"(?:\d{{1,3}}|[a-zA-Z]|(?i:{_ROMAN}))"
_DOTTED = r"\d{1,3}(?:\.\d{1,3}){1,6}"
# "4.1 The fee" opens with a clause number, and "4.1 million" or "2.5 GB" with an amount.
_CLAUSE = (
    r"""(?=["“(]|(?:the|any|an?|to|not|is|if|where|when|which|who) |A |[A-Z]{4}"""
    r"|[A-Z]{2,3} (?:shall|may|will|must|agrees)"
    r"|(?!(?:[MB]|Tr)illion|[KMGT](?:bps|b|g)\b|Hz|Stars?\b|Percent)[A-Z][a-z])"
)
_MARKER = re.compile(
    rf"(?:(?P<bullet>[•◦▪▫●○■□‣⁃·\uf0b7\uf0a7] ?|[-*+–] (?:\[[ xX]\] )?)"
    rf"|(?P<dotted>{_DOTTED}(?:[.)] | {_CLAUSE}))"
    rf"|(?P<named>(?:Section|Article|Clause|§) ?(?:{_DOTTED}|\d{{1,3}}|[IVX]{{1,5}})"
    r"(?:[.:]| [-–—])? (?=[A-Z]))"
    r"|(?P<id>\[?[A-Z]{1,6}(?:[-_][A-Z]{1,6})?[-_]\d{1,5}(?:\.\d{1,3})*\] "
    r"|(?:R|REQ|N?FR|SR|SYS|SRS)[-_]?\d{1,5}(?:\.\d{1,3})*[.:]? (?=[A-Z]))"
    rf"|(?P<counter>\(?{_COUNTER}\) |(?:\d{{1,3}}|[a-z]|(?i:{_ROMAN}))\. "
    r"|[A-Z]\. (?=(?:The|An?|Each|All|Any|No|If|In|This|You|We) |[A-Z]{3})))(?=\S)"
)


class Marker(NamedTuple):
    """`style` is the same for the items of one list."""

    text: str
    length: int
    style: str


def find_marker(line: str, previous: str = "") -> Marker | None:
    """The marker that opens a line. `previous` tells the letter (i) from the numeral."""
    if not (found := _MARKER.match(line)):
        return None
    text = found[0].strip()
    if found.lastgroup == "counter":
        counter, before = text.strip("(.)"), previous.strip("(.)")
        next_letter = len(counter) == len(before) == 1 and ord(counter) == ord(before) + 1
        if counter.isdigit():
            kind = "1"
        else:
            kind = "i" if re.fullmatch(_ROMAN, counter.lower()) and not next_letter else "a"
        style = text.replace(counter, kind.upper() if counter.isupper() else kind)
    elif found.lastgroup == "dotted":
        style = "1" + ".1" * text.rstrip(".").count(".")
    else:
        style = text[0] if found.lastgroup == "bullet" else str(found.lastgroup)
    return Marker(text, found.end(), style)
