"""One spelling for texts that differ only in letter case, quotes, spaces or a final full stop."""

from __future__ import annotations

import re
import unicodedata

from entailkit.errors import InputError, LimitError, excerpt

MAX_TEXT_CHARACTERS = 50_000

_PLAIN = str.maketrans(
    dict.fromkeys("‘’‚‛´`", "'")
    | dict.fromkeys("“”„‟«»", '"')
    | dict.fromkeys("‐‑−", "-")
    | dict.fromkeys(map(chr, [*range(32), 127]), " ")
    | dict.fromkeys("\u200b\u200c\u200d\u2060\ufeff\u00ad", "")
    | dict.fromkeys(map(chr, range(0xD800, 0xE000)), "\ufffd")
)
_SPACE_BEFORE_MARK = re.compile(r" (?=[,;:!?.](?: |$))")
_SENTENCE_START = re.compile(r'(?:^|(?<=\w\w[.!?] ))"?[a-z]')


def plain_text(text: str, role: str = "text") -> str:
    """The text in lower case, with plain quotes, single spaces and no final full stop.

    >>> plain_text("  I  DON’T know . ")
    "i don't know"
    """
    if not isinstance(text, str):
        raise InputError(f"the {role} is a {type(text).__name__}. Give it as a string.")
    if len(text) > MAX_TEXT_CHARACTERS:
        raise LimitError(
            f"the {role} has {len(text):,} characters, and the limit is {MAX_TEXT_CHARACTERS:,}. "
            "Split it into passages."
        )
    plain = text.replace("`", "'")
    if not (text.isascii() and text.isprintable()):
        plain = unicodedata.normalize("NFC", text.translate(_PLAIN))
    plain = plain.lower()
    plain = _SPACE_BEFORE_MARK.sub("", " ".join(plain.split())).rstrip(". ")
    if not any(map(str.isalnum, plain)):
        what = f"has no word in it: {excerpt(text)}" if text.strip() else "is empty"
        raise InputError(f"the {role} {what}. Give a word, a phrase or a sentence.")
    return plain


def usual_case(plain: str) -> str:
    """Capitalise names and the starts of sentences, and end with a stop, as the parser expects.

    >>> usual_case("i saw london. it was wet")
    'I saw London. It was wet.'
    """
    from entailkit.syntax.usage import WORD, english_usage

    cased = english_usage().cased

    def restore(match: re.Match[str]) -> str:
        clitic = len(match[0]) < 3 and plain[match.start() - 1 : match.start()] == "'"
        return match[0] if clitic else cased.get(match[0], match[0])

    text = _SENTENCE_START.sub(lambda match: match[0].upper(), WORD.sub(restore, plain))
    return text if text[-1] in "!?" else text + "."
