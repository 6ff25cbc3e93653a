"""Semantic spaces of words and phrases: building, using and exchanging them."""

from typing import TYPE_CHECKING

from entailkit._lazy import lazy_exports

if TYPE_CHECKING:
    from entailkit.space.names import QUANTIFIERS, phrase_name, split_phrase
    from entailkit.space.space import Space

__all__ = ["QUANTIFIERS", "Space", "phrase_name", "split_phrase"]

__getattr__ = lazy_exports(
    __name__, {"names": ["QUANTIFIERS", "phrase_name", "split_phrase"], "space": ["Space"]}
)
