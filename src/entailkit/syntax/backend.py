"""What `Parser` needs of a tokeniser, tagger and dependency parser."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, Protocol, runtime_checkable


class Passage(NamedTuple):
    """Words to analyse, with whether a space follows each, and their Penn tags if known."""

    words: tuple[str, ...]
    spaces: tuple[bool, ...]
    tags: tuple[str, ...] | None = None


# A word's lemma, Universal tag, Penn tag and ClearNLP dependency, and its head's place in the
# passage. The root of each sentence is its own head.
Analysis = tuple[str, str, str, str, int]


@runtime_checkable
class Backend(Protocol):
    """`Parser` calls these from one thread at a time."""

    def split(self, chunk: str) -> Sequence[str]:
        """Cut a short string with no space in it into tokens, which join to give it back."""

    def analyse(self, passages: Sequence[Passage]) -> Sequence[Sequence[Analysis]]:
        """One analysis for each word. A passage's must not depend on the other passages."""
