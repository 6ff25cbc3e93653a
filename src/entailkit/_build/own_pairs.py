"""The project's own pairs: fictional rules and reports, written and labelled by a model."""

from __future__ import annotations

import zlib
from pathlib import Path

from entailkit.datasets.pairs import LABELS, Pair

# A line "P premise", then a line for each hypothesis, opening with its label's first letter.
FOLDER = Path(__file__).with_name("pairs")
_LABELS = {label[0].upper(): label for label in LABELS}
_ONE_IN = 6


def own_pairs(*, for_gate: bool) -> list[Pair]:
    """The gates learn from a sixth of the premises and the encoder from the rest.

    A gate that learned from the encoder's own pairs would trust it too far.
    """
    pairs, premise = [], ""
    for file in sorted(FOLDER.glob("*.txt")):
        for line in filter(None, file.read_text(encoding="utf-8").splitlines()):
            mark, text = line[0], line[2:].replace("\\n", "\n")
            if mark == "P":
                premise = text
            elif (zlib.crc32(premise.encode()) % _ONE_IN == 0) == for_gate:
                pairs.append(Pair(premise, text, _LABELS[mark]))
    return pairs
