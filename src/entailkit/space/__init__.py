"""Semantic spaces of words and phrases: building, using and exchanging them."""

from typing import TYPE_CHECKING

from entailkit._lazy import lazy_exports

if TYPE_CHECKING:
    from entailkit.space.build import build_space
    from entailkit.space.compaction import compact_space
    from entailkit.space.composition import compose, evaluate_composition
    from entailkit.space.exporting import export_space
    from entailkit.space.extension import extend_space
    from entailkit.space.importing import import_space
    from entailkit.space.measures import neighbours, similarity
    from entailkit.space.names import QUANTIFIERS, phrase_name, split_phrase
    from entailkit.space.ratings import evaluate_ratings
    from entailkit.space.settings import SpaceSettings
    from entailkit.space.space import Space

__all__ = [
    "QUANTIFIERS",
    "Space",
    "SpaceSettings",
    "build_space",
    "compact_space",
    "compose",
    "evaluate_composition",
    "evaluate_ratings",
    "export_space",
    "extend_space",
    "import_space",
    "neighbours",
    "phrase_name",
    "similarity",
    "split_phrase",
]

__getattr__ = lazy_exports(
    __name__,
    {
        "build": ["build_space"],
        "compaction": ["compact_space"],
        "composition": ["compose", "evaluate_composition"],
        "exporting": ["export_space"],
        "extension": ["extend_space"],
        "importing": ["import_space"],
        "measures": ["neighbours", "similarity"],
        "names": ["QUANTIFIERS", "phrase_name", "split_phrase"],
        "ratings": ["evaluate_ratings"],
        "settings": ["SpaceSettings"],
        "space": ["Space"],
    },
)
