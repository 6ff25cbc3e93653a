"""From what a user types ("All dogs.") to the name of a row (`all_dog-n`)."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from entailkit._runtime.once import once_property
from entailkit.errors import UnknownWordError, excerpt
from entailkit.space.names import WORD_KINDS, lemma_of, split_phrase

# A word typed alone is read as a noun unless another class is this many times as frequent.
NOUN_PREFERENCE = 10

_ENDINGS = {
    "-n": (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man")),
    "-v": (("s", ""), ("es", ""), ("ies", "y"), ("ied", "y"), ("d", ""), ("ed", ""), ("ing", "e"),
           ("ing", "")),
    "-j": (("r", ""), ("er", ""), ("st", ""), ("est", ""), ("ier", "y"), ("iest", "y")),
}  # fmt: skip
_PLURALS = {
    "children": "child", "feet": "foot", "geese": "goose", "lice": "louse", "mice": "mouse",
    "oxen": "ox", "teeth": "tooth",
}  # fmt: skip


def typed_words(text: str) -> list[str]:
    """Lower-case words, less the quotes and the final stop around them."""
    plain = unicodedata.normalize("NFC", text).lower().replace("’", "'").replace("_", " ")
    return plain.strip().strip("\"'“”‘.!?,;: ").split()


def _uninflected(word: str, suffix: str) -> Iterator[str]:
    if suffix == "-n" and word in _PLURALS:
        yield _PLURALS[word]
    for ending, replacement in _ENDINGS[suffix]:
        # One-letter endings stand for "e" + ending: "baked", "larger", but not "bard", "pair".
        fits = ending not in ("d", "r", "st") or word.endswith("e" + ending)
        if fits and word.endswith(ending) and not word.endswith("ss"):
            stem = word.removesuffix(ending) + replacement
            if len(stem) > 1:
                yield stem
            if suffix != "-n" and len(stem) > 3 and stem[-1] == stem[-2]:
                yield stem[:-1]


class Lookup:
    """Finds rows by name or by typed text. `forms` has the inflections that rules get wrong."""

    def __init__(
        self, rows: Sequence[str], frequencies: np.ndarray | None, forms: Mapping[str, str]
    ) -> None:
        self.positions = {name: position for position, name in enumerate(rows)}
        self._frequencies, self._forms = frequencies, forms

    @once_property
    def _by_lower_case(self) -> dict[str, str]:
        # Imported vectors may have capitals. The earlier row wins: they are sorted by frequency.
        return {name.lower(): name for name in reversed(self.positions) if not name.islower()}

    def find(self, text: str, word_class: str | None = None) -> str | None:
        suffixes = [f"-{word_class}"] if word_class else list(WORD_KINDS)
        words = typed_words(text)
        joined = "_".join(words)
        for name in (text, text.strip(), joined):
            if name in self.positions:
                return name
        if not words:
            return None
        if len(words) == 1:
            found = next(self.readings(joined, suffixes), None)
        else:
            found = self._phrase(words) or next(self.readings("-".join(words), suffixes), None)
        return found or self._untagged(words)

    def readings(self, word: str, suffixes: Sequence[str]) -> Iterator[str]:
        """The word rows that `word` may be a form of, the likeliest first."""
        if word[-2:] in WORD_KINDS:
            word, suffixes = word[:-2], [word[-2:]]
        if (known := self._forms.get(word, ""))[-2:] in suffixes and known in self.positions:
            yield known
        as_typed = [word + suffix for suffix in suffixes]
        by_rule = [stem + suffix for suffix in suffixes for stem in _uninflected(word, suffix)]
        for names in (as_typed, by_rule):
            yield from sorted((n for n in names if n in self.positions), key=self._unlikeliness)

    def _unlikeliness(self, name: str) -> int:
        count = 1 if self._frequencies is None else int(self._frequencies[self.positions[name]])
        return -count * (NOUN_PREFERENCE if name.endswith("-n") else 1)

    def _phrase(self, words: Sequence[str]) -> str | None:
        modifier, head = "_".join(words[:-1]), lemma_of(words[-1])
        modifiers = [modifier]
        if modifier not in self.positions:  # Else "few dogs" could find the row of "fewer dogs".
            modifiers += [*self.readings(modifier, ["-j"]), f"{modifier}-j"]
        nouns = [*self.readings(head, ["-n"]), f"{head}-n"]
        nouns += [f"{stem}-n" for stem in _uninflected(head, "-n")]
        names = (f"{first}_{noun}" for noun in nouns for first in modifiers)
        return next((name for name in names if name in self.positions), None)

    def _untagged(self, words: Sequence[str]) -> str | None:
        """A row of vectors that have no word classes, as word2vec's and GloVe's."""
        plain = "_".join(map(lemma_of, words))
        for name in (plain, *_uninflected(plain, "-n")):
            if found := name if name in self.positions else self._by_lower_case.get(name):
                return found
        return None

    def unknown(self, text: str) -> UnknownWordError:
        from difflib import get_close_matches

        typed = "_".join(map(lemma_of, typed_words(text[:200])))
        spelled: dict[str, str] = {}
        for name in self.positions:
            parts = split_phrase(name) or (name,)
            plain = "_".join(map(lemma_of, parts)).lower()
            # Comparing every row would take longer than all the rest of a command.
            if abs(len(plain) - len(typed)) <= 2 and (
                plain[:1] == typed[:1] or plain[-2:] == typed[-2:]
            ):
                spelled.setdefault(plain, name)
        near = [spelled[plain] for plain in get_close_matches(typed, spelled, 5, 0.7)]
        advice = f"Near spellings: {', '.join(near)}." if near else "No row is spelled like it."
        return UnknownWordError(f"{excerpt(text)} is not in the space. {advice}")
