"""Reading a long premise in windows, and joining what they say.

The windows are a mixture: one of them is taken to hold the evidence, most likely one that shares
the hypothesis's words. The odds of entailment against neutral are averaged with those chances.
The chances sum to one, so more windows are not more tries at entailment, as a maximum would be.
For contradiction the log-odds are averaged, since encoders are often sure that unrelated texts
contradict, and one such window would outweigh the rest.
"""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np


class Sizes(NamedTuple):
    """In word pieces: the longest premise that is read at once, and the windows of a longer one."""

    whole: int = 512
    window: int = 128


_SHARPNESS = 16.0
_SENTENCE_END = re.compile(r"""[.!?。]["'”’)\]]*(?=\s+[^\sa-z])|(?<=\S)(?=[ \t\r]*\n\s*[^\sa-z])""")


def sentence_starts(text: str, offsets: Sequence[tuple[int, int]]) -> list[int]:
    """The pieces that seem to open a sentence or a line. A mistake only moves a window's edge."""
    ends = [end for _, end in offsets]
    return [bisect_right(ends, found.end()) for found in _SENTENCE_END.finditer(text)]


def spans(count: int, starts: Sequence[int], size: int) -> list[tuple[int, int]]:
    """Overlapping windows of at most `size` that cover `count` pieces, cut at `starts` if near.

    >>> spans(20, [4, 6, 8, 13, 17], 8)
    [(0, 8), (6, 13), (13, 20)]
    """
    found, first = [], 0
    while first + size < count:
        within = starts[
            bisect_right(starts, first + size // 2) : bisect_right(starts, first + size)
        ]
        end = within[-1] if within else first + size
        found.append((first, end))
        again = starts[bisect_left(starts, end - size // 3) : bisect_left(starts, end)]
        first = again[0] if again else end if within else end - size // 3
    return [*found, (first, count)]


def chances(windows: Sequence[Sequence[int]], hypothesis: Sequence[int]) -> np.ndarray:
    """How likely each window is to hold the evidence, from the rarer pieces that it shares."""
    wanted = sorted(set(hypothesis))
    shared = np.array([[piece in held for piece in wanted] for held in map(set, windows)], float)
    rarity = np.log((len(windows) + 1) / (shared.sum(axis=0) + 0.5))
    weights = np.exp(_SHARPNESS * shared @ rarity / max(rarity.sum(), 1e-9))
    return weights / weights.sum()


def pooled(logits: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """One row of centred logits from those of the windows, in which neutral comes last."""
    entailment, contradiction, _ = (logits - logits[:, 2:]).T
    odds = np.array([np.log(weights @ np.exp(entailment)), weights @ contradiction, 0])
    return odds - odds.mean()
