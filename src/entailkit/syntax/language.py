"""Whether a text is English, by its script and its commonest words."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator

from entailkit.syntax.spelling import plain_spelling
from entailkit.syntax.usage import english_usage
from entailkit.syntax.wordlists import (
    ENGLISH_FUNCTION_WORDS,
    FOREIGN_WORDS,
    NAME_PARTICLES,
    SHARED_WORDS,
)

_SAMPLE = 600
_LETTERS = re.compile(r"[^\W\d_]+")
_OTHER_SCRIPT = re.compile(r"[\u0370-\u1cff\u1f00-\u1fff\u3040-\ud7ff\ufb50-\ufdff]{2,}")
_UNSPACED_SCRIPT = re.compile(r"[\u0e00-\u0eff\u3040-\u9fff]")
# Words with only spaces between them, as code, addresses and lists of values do not have.
_RUN = re.compile(r"(?<![\w./@=\\-])[^\W\d_]++(?:(?:,? |['-])[^\W\d_]++(?![\w(=/@]|\.\w))*")
_BORROWED = re.compile(
    r"\b(?:et al|et cetera|de (?:facto|jure|novo|minimis)|per se|en (?:route|masse|suite)|"
    r"[aà] la|sine qua non|al dente|je ne sais quoi|c'est la vie|d[eé]j[aà] vu)\b",
    re.IGNORECASE,
)
_UNKNOWN_WORDS_IN_A_SENTENCE = 5


def _unaccented(word: str) -> str:
    return unicodedata.normalize("NFD", word).encode("ascii", "ignore").decode()


def _signs(run: str) -> Iterator[tuple[str, float]]:
    """What each word of a run suggests, and how strongly."""
    usage, words = english_usage(), _LETTERS.findall(run)
    for place, (word, after) in enumerate(zip(words, [*words[1:], ""], strict=True)):
        lower = word.lower()
        named = not word.islower() and (place > 0 or not word.istitle())
        if lower in ENGLISH_FUNCTION_WORDS:
            yield "english", 1
        elif named or _OTHER_SCRIPT.match(word):
            continue
        elif lower in NAME_PARTICLES and (after.istitle() or after in NAME_PARTICLES):
            yield "particle", 0.5
        elif lower in FOREIGN_WORDS:
            if len(words) > 1 and not re.search(rf"[-']{word}\b|\b{word}[-,]", run):
                yield "foreign", 1
        elif lower in SHARED_WORDS:
            yield "shared", 0.25
        elif usage.is_common(_unaccented(lower)):
            if len(word) > 2 and word.isascii():
                yield "english", 0.5
        elif lower in usage.cased and (run.islower() or word.istitle()):
            continue
        elif len(words) > 1 and not (word.istitle() and after.istitle()):
            if not word.isascii() and word.islower():
                yield "foreign", 0.75
            elif len(word) > 3:
                yield "unknown", 0.5


def _is_plainly_english(runs: list[str]) -> bool:
    """Whether some word speaks for English and none against, so that nothing need be weighed."""
    words = set(_LETTERS.findall(" ".join(runs).lower()))
    against = not (words.isdisjoint(FOREIGN_WORDS) and words.isdisjoint(NAME_PARTICLES))
    return not (against or words.isdisjoint(ENGLISH_FUNCTION_WORDS))


def is_english(text: str) -> bool:
    """False if a text is clearly in another language. Names, numbers and code count as English.

    >>> is_english("Le chat dort."), is_english("Charles de Gaulle: 1890–1970")
    (False, True)
    """
    if len(text) > 3 * _SAMPLE:
        middle = len(text) // 2
        text = f"{text[:_SAMPLE]}\n{text[middle : middle + _SAMPLE]}\n{text[-_SAMPLE:]}"
    plain = " ; ".join(plain_spelling(line).text for line in text.splitlines())
    plain = _BORROWED.sub(";", plain.lower() if plain.isupper() else plain)
    runs = _RUN.findall(plain)
    if plain.isascii() and _is_plainly_english(runs):
        return True
    weights = dict.fromkeys(["english", "foreign", "particle", "shared", "unknown"], 0.0)
    for run in runs:
        for sign, weight in _signs(run):
            weights[sign] += weight
    english, foreign, particle, shared, unknown = weights.values()
    script = len(_OTHER_SCRIPT.findall(plain)) + len(_UNSPACED_SCRIPT.findall(plain)) / 3
    if script > 2 * english and script >= len(re.findall("[A-Za-z]{2,}", plain)) / 2:
        return False
    if foreign or (particle and unknown):
        # One odd word is never enough, and each English one asks for more.
        needed = max(1, english + 0.75) + (0 if unknown else 0.25)
        return foreign + particle + shared + unknown < needed
    sentence = plain[:1].isupper() and plain.endswith((".", "?", "!")) and "," not in plain
    return bool(english or shared) or unknown < _UNKNOWN_WORDS_IN_A_SENTENCE / 2 or not sentence
