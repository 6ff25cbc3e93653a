"""Letter case for the parser's eyes. Case is evidence, so it is changed only where it is none."""

from __future__ import annotations

import re

from entailkit.syntax.usage import WORD, english_usage
from entailkit.syntax.wordlists import SHORT_SHOUTS

_ABBREVIATION = re.compile(
    r"(?:^|[\s(\"'.])(?:[a-z]|mrs?|ms|dr|prof|st|mt|jr|sr|inc|ltd|corp|co|vs|etc|approx|cf|fig|"
    r"dept|gen|gov|sen|rep|jan|feb|apr|aug|sept?|oct|nov|dec)\.$",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"[.!?][\"')]? ")
_FIRST_LETTER = re.compile(r"^[\"'(]?[^\W\d_]")
_CAPITALS = re.compile(r"\b[A-Z]{2,}(?:'[A-Z]{1,2})?\b(?:,? [A-Z]+(?:'[A-Z]{1,2})?\b)*")
_SHORTEST_PLAIN_SHOUT = 5


def ends_in_abbreviation(text: str) -> bool:
    return _ABBREVIATION.search(text[-9:]) is not None


def _same_length(new: str, old: str) -> str:
    return new if len(new) == len(old) else old


def _capitalised(sentence: str) -> str:
    return _FIRST_LETTER.sub(lambda match: _same_length(match[0].upper(), match[0]), sentence)


def _with_names(text: str) -> str:
    cased = english_usage().cased

    def restore(match: re.Match[str]) -> str:
        word = match[0].lower()
        clitic = len(word) < 3 and text[match.start() - 1 : match.start()] == "'"
        return _same_length(word if clitic else cased.get(word, word), match[0])

    return WORD.sub(restore, text)


def _is_shout(word: str) -> bool:
    word = word.lower()
    if word in SHORT_SHOUTS or word.endswith("n't"):
        return True
    return len(word) >= _SHORTEST_PLAIN_SHOUT and english_usage().is_common(word)


def _calmed(match: re.Match[str]) -> str:
    words = match[0].split(" ")
    shouts = [_is_shout(word.rstrip(",")) for word in words]
    beside = match.string[max(match.start() - 2, 0) : match.end() + 2]
    if match[0] == "MAY" and any(map(str.isdigit, beside)):
        return "May"
    if len(words) > 3 and any(shouts):
        calm = _with_names(match[0])
    else:
        calm = " ".join(w.lower() if shout else w for w, shout in zip(words, shouts, strict=True))
    return calm if match.start() else _capitalised(calm)


def _recased(sentence: str) -> str:
    if sentence.islower() or sentence.isupper():
        return _capitalised(_with_names(sentence))
    return _CAPITALS.sub(_calmed, sentence)


def usual_case(plain: str) -> str:
    """Give a sentence in one case the capitals that a parser expects, and calm shouted words.

    >>> usual_case("i saw london. IT WAS WET. Bush did NOT visit the US")
    'I saw London. It was wet. Bush did not visit the US'
    """
    sentences, start = [], 0
    for match in _SENTENCE_END.finditer(plain):
        if not ends_in_abbreviation(plain[max(start, match.start() - 8) : match.start() + 1]):
            sentences.append(plain[start : match.end()])
            start = match.end()
    return "".join(map(_recased, [*sentences, plain[start:]]))
