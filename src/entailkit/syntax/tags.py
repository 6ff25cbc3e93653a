"""HTML tags and Markdown emphasis: which change nothing, which part a text, and which are left."""

from __future__ import annotations

import re
from collections.abc import Iterator

# Each attribute needs a value, or "x <b and y> z" would lose its words to a tag.
TAG = (
    r"</?(?P<name>[A-Za-z][A-Za-z0-9:-]{0,30})"
    r"""(?P<attributes>(?:\s++[\w:-]++\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|[^\s"'<>]++))*+)\s*+/?>"""
)
_HIDING = re.compile("line-through|strike|delet|display|hidden|visibility|vertical-align", re.I)
_EMPHASIS = re.compile(r"\*+|_+")


def tag_name(tag: re.Match[str]) -> str:
    """The name of a matched TAG, or "" if its attributes may strike out or hide its text."""
    return "" if _HIDING.search(tag["attributes"]) else tag["name"].lower()


def emphasis_marks(text: str) -> Iterator[tuple[int, int]]:
    """The spans of the stars and underscores that stand in pairs around words.

    >>> sorted(emphasis_marks("**no** fee* on 2*3"))
    [(0, 2), (4, 6)]
    """
    opened: dict[str, tuple[int, int]] = {}
    for match in _EMPHASIS.finditer(text):
        start, end = match.span()
        before, after = text[start - 1 : start] or " ", text[end : end + 1] or " "
        if match[0] in opened and not before.isspace() and not after.isalnum():
            yield opened.pop(match[0])
            yield start, end
        elif (
            end - start <= 3 and not before.isalnum() and (after.isalnum() or after in "\"“'‘($€£")
        ):
            opened[match[0]] = start, end
