"""How English words are used in a large corpus: their usual letter case and their rarity."""

from __future__ import annotations

import re
from collections.abc import Sequence

from entailkit._io.files import DATA_FOLDER
from entailkit._io.store import open_folder
from entailkit._runtime.once import once

KIND, VERSION = "table of word usage", 1
WORD = re.compile(r"[^\W\d_]+")


class Usage:
    def __init__(self, idf: dict[str, float], cased: Sequence[str]) -> None:
        self._idf = idf
        self._rarest = max(idf.values())
        self.cased = {word.lower(): word for word in cased}

    def idf(self, word: str) -> float:
        """Inverse document frequency. A word that is not listed counts as the rarest listed."""
        return self._idf.get(word, self._rarest)

    def is_common(self, word: str) -> bool:
        """Whether a lower-case word is a frequent one, and seldom a name."""
        return word in self._idf and word not in self.cased


@once
def english_usage() -> Usage:
    folder = open_folder(DATA_FOLDER / "usage", KIND, VERSION)
    return Usage(folder.document("idf"), folder.document("cased"))
