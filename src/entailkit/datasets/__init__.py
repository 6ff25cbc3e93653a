"""Pairs: reading them from files, and building the thesis's sets from a space."""

from typing import TYPE_CHECKING

from entailkit._lazy import lazy_exports

if TYPE_CHECKING:
    from entailkit.datasets.adjectives import build_adjective_pairs
    from entailkit.datasets.nouns import build_noun_pairs
    from entailkit.datasets.quantifiers import build_quantifier_pairs

__all__ = ["build_adjective_pairs", "build_noun_pairs", "build_quantifier_pairs"]
__getattr__ = lazy_exports(
    __name__,
    {
        "adjectives": ["build_adjective_pairs"],
        "nouns": ["build_noun_pairs"],
        "quantifiers": ["build_quantifier_pairs"],
    },
)
