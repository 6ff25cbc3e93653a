"""Counting how English words are used: their usual letter case and their rarity."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from entailkit._io.files import StrPath, open_text
from entailkit._io.store import write_folder
from entailkit._runtime.progress import progress
from entailkit.syntax.usage import KIND, VERSION, WORD

# A capital tells nothing at the start of a sentence or a quotation.
_INSIDE_SENTENCE = re.compile(r"(?<=[a-z,] )[^\W\d_]+")
_IDF_WORDS, _CASED_WORDS = 25_000, 40_000
_CAPITALISED_SHARE = 0.85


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
    write_folder(output, KIND, VERSION, info, {}, {"idf": idf, "cased": sorted(cased.values())})
