"""A plain spelling of a text, in which each character knows where it came from."""

from __future__ import annotations

import html
import re
import unicodedata
from collections.abc import Iterator, Sequence
from html.entities import html5
from string import ascii_letters, digits
from typing import NamedTuple

from entailkit.errors import InputError, LimitError, excerpt
from entailkit.syntax.tags import TAG, emphasis_marks, tag_name
from entailkit.syntax.wordlists import BLOCK_TAGS, INLINE_TAGS

MAX_TEXT_CHARACTERS = 50_000
UNREAD = "\ufffc"  # Stands for markup that may change the meaning, such as <del>.
INVISIBLE = "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u00ad\ufe0e\ufe0f"
_FULLWIDTH_SHIFT = ord("Ａ") - ord("A")

_PLAIN = str.maketrans(
    dict.fromkeys("‘’‚‛´`ʼ", "'")
    | dict.fromkeys("“”„‟«»", '"')
    | dict.fromkeys("‐‑‒–−", "-")
    | dict.fromkeys(map(chr, [*range(32), 127, 0x85, 0xA0, 0x1680, *range(0x2000, 0x200B)]), " ")
    | dict.fromkeys("\u2028\u2029\u202f\u205f\u3000", " ")
    | {chr(ord(plain) + _FULLWIDTH_SHIFT): plain for plain in ascii_letters + digits + "$%.,"}
    | dict.fromkeys(INVISIBLE, "")
    | dict.fromkeys(map(chr, range(0xD800, 0xE000)), "\ufffd")
)
_PENN = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_PENN |= {"``": '"', "''": '"'}
_ACCENTS = "\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\u1160-\u11ff\u3099\u309a\ufe0f"
_SPECIAL = re.compile(
    rf"(?P<tag>{TAG})|(?P<unread><!--|-->|~~+)"
    r"|(?P<entity>&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});)"
    rf"|(?P<penn>(?i:-[LR][RSC]B-)|``|(?<![0-9])'')|[^*_][{_ACCENTS}]{{1,30}}|[^ -_a-~]"
)
_MAYBE_SPECIAL = re.compile(r"[^ -%'-)+-;=?-^a-}]")
_TAKES_NO_SPACE = re.compile(r"$|(?:[)\]][,;:!?.]?|[,;:!?.])(?: |$)")
_ODD_SPACES = re.compile(rf" (?: +|(?<=[(\[] )|(?<=^ )|(?={_TAKES_NO_SPACE.pattern}))")


class Plain(NamedTuple):
    """`text[i]` was written at `starts[i]:ends[i]`."""

    text: str
    starts: Sequence[int]
    ends: Sequence[int]


def _respelled(match: re.Match[str]) -> str:
    found = match[0]
    if match["tag"]:
        name = tag_name(match)
        return "" if name in INLINE_TAGS else " " if name in BLOCK_TAGS else UNREAD
    if match["unread"]:
        return UNREAD
    if match["penn"]:
        return _PENN[found.upper()]
    if match["entity"] and (found[1] == "#" or found[1:] in html5):
        found = html.unescape(found)
    return unicodedata.normalize("NFC", found).translate(_PLAIN)


def _changes(text: str) -> Iterator[tuple[int, int, str]]:
    for match in _SPECIAL.finditer(text):
        if (new := _respelled(match)) != match[0]:
            yield *match.span(), new
    for start, end in emphasis_marks(text):
        yield start, end, ""


def _changed(plain: Plain, changes: Sequence[tuple[int, int, str]]) -> Plain:
    if not changes:
        return plain
    pieces: list[str] = []
    starts: list[int] = []
    ends: list[int] = []
    done, length = 0, len(plain.text)
    for start, end, new in [*changes, (length, length, "")]:
        if start < done:  # A star inside a tag.
            continue
        pieces += plain.text[done:start], new
        starts += plain.starts[done:start]
        ends += plain.ends[done:start]
        if new:
            starts += [plain.starts[start]] * len(new)
            ends += [plain.ends[end - 1]] * len(new)
        done = end
    return Plain("".join(pieces), starts, ends)


def plain_spelling(text: str, offset: int = 0) -> Plain:
    """The text with plain quotes and spaces, entities decoded, and no harmless markup.

    >>> plain_spelling(" It  isn&#39;t <b>“new”</b> .").text
    'It isn\\'t "new".'
    """
    end = offset + len(text)
    plain = Plain(text, range(offset, end), range(offset + 1, end + 1))
    if _MAYBE_SPECIAL.search(text) or "''" in text or "b-" in text.lower():
        plain = _changed(plain, sorted(_changes(text)))
    if _ODD_SPACES.search(plain.text):
        plain = _changed(plain, list(_stray_spaces(plain.text)))
    return plain


def _stray_spaces(text: str) -> Iterator[tuple[int, int, str]]:
    for match in _ODD_SPACES.finditer(text):
        start, end = match.span()
        opened = text[max(start - 2, 0) : start].lstrip() in ("", "(", "[")
        needless = opened or _TAKES_NO_SPACE.match(text, end)
        yield start + (not needless), end, ""


def norm_of(word: str) -> str:
    """One token's plain spelling, in lower case."""
    if not word.isalnum() or not word.isascii():
        plain = plain_spelling(word).text
        word = plain if plain and UNREAD not in plain else word
    return word.lower().replace("—", "--")


def check_text(text: str, role: str = "text") -> str:
    """Refuse what is no text, too long or wordless. Return its plain spelling."""
    if not isinstance(text, str):
        raise InputError(f"the {role} is a {type(text).__name__}. Give it as a string.")
    if len(text) > MAX_TEXT_CHARACTERS:
        raise LimitError(
            f"the {role} has {len(text):,} characters, and the limit is {MAX_TEXT_CHARACTERS:,}. "
            "Split it into passages."
        )
    plain = plain_spelling(text).text
    if not any(map(str.isalnum, plain)):
        what = f"has no word in it: {excerpt(text)}" if text.strip() else "is empty"
        raise InputError(f"the {role} {what}. Give a word, a phrase or a sentence.")
    return plain


def plain_text(text: str, role: str = "text") -> str:
    """The form in which words and phrases are looked up: plain, lower case, with no final stop.

    >>> plain_text("  I  DON’T know . ")
    "i don't know"
    """
    return check_text(text, role).lower().rstrip(". ")
