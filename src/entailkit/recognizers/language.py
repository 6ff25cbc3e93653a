"""What is said and withheld where a text is not English."""

from __future__ import annotations

from functools import lru_cache

from entailkit.syntax import is_english
from entailkit.syntax.penn import looks_like_brackets

NOT_ENGLISH = "not English"


@lru_cache(4096)
def _foreign(text: str) -> bool:
    return not (looks_like_brackets(text) or is_english(text))


def language_warnings(premise: str, hypothesis: str) -> tuple[str, ...]:
    sides = {"premise": premise, "hypothesis": hypothesis}
    return tuple(
        f"the {side} does not look like English" for side, text in sides.items() if _foreign(text)
    )


def bars_proof(premise: str, hypothesis: str) -> bool:
    """The rules are those of English, so in another language only a text entails itself."""
    return (_foreign(premise) or _foreign(hypothesis)) and premise.split() != hypothesis.split()
