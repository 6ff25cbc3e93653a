"""How English words are used in a large corpus: their usual letter case and their rarity."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from entailkit._io.files import DATA_FOLDER, StrPath, open_text
from entailkit._io.store import open_folder, write_folder
from entailkit._runtime.once import once
from entailkit._runtime.progress import progress

_KIND, _VERSION = "table of word usage", 1
WORD = re.compile(r"[^\W\d_]+")
# A capital tells nothing at the start of a sentence or a quotation.
_INSIDE_SENTENCE = re.compile(r"(?<=[a-z,] )[^\W\d_]+")
_IDF_WORDS, _CASED_WORDS = 25_000, 40_000
_CAPITALISED_SHARE = 0.85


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
    folder = open_folder(DATA_FOLDER / "usage", _KIND, _VERSION)
    return Usage(folder.document("idf"), folder.document("cased"))


def build_usage(shards: Sequence[StrPath], output: StrPath) -> None:
    """Count raw text with one paragraph on each line. A paragraph is a document."""
    documents: Counter[str] = Counter()
    forms: Counter[str] = Counter()
    paragraphs = 0
    for shard in progress(shards, "Counting", len(shards), "shards"):
        with open_text(shard) as lines:
            for line in filter(str.strip, lines):
                paragraphs += 1
                documents.update(set(WORD.findall(line.lower())))
                forms.update(_INSIDE_SENTENCE.findall(line))
    ranked = sorted(documents.items(), key=lambda item: (-item[1], item[0]))[:_IDF_WORDS]
    idf = {word: round(math.log(paragraphs / count), 2) for word, count in ranked}
    cased: dict[str, str] = {}
    for form, count in sorted(forms.items(), key=lambda item: (-item[1], item[0])):
        lower = form.lower()
        if len(cased) < _CASED_WORDS and count >= _CAPITALISED_SHARE * (count + forms[lower]):
            cased.setdefault(lower, form)
    info = {"shards": [Path(shard).name for shard in shards], "paragraphs": paragraphs}
    write_folder(output, _KIND, _VERSION, info, {}, {"idf": idf, "cased": sorted(cased.values())})
