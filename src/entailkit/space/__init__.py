"""Semantic spaces of words and phrases: building, using and exchanging them."""

from typing import TYPE_CHECKING

from entailkit._lazy import lazy_exports

if TYPE_CHECKING:
    from entailkit.space.building.build import build_space
    from entailkit.space.building.compaction import compact_space
    from entailkit.space.building.extension import extend_space
    from entailkit.space.exchange.exporting import export_space
    from entailkit.space.exchange.importing import import_space
    from entailkit.space.names import QUANTIFIERS, phrase_name, split_phrase
    from entailkit.space.querying.composition import compose, evaluate_composition
    from entailkit.space.querying.measures import neighbours, similarity
    from entailkit.space.querying.ratings import evaluate_ratings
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
        "building.build": ["build_space"],
        "building.compaction": ["compact_space"],
        "querying.composition": ["compose", "evaluate_composition"],
        "exchange.exporting": ["export_space"],
        "building.extension": ["extend_space"],
        "exchange.importing": ["import_space"],
        "querying.measures": ["neighbours", "similarity"],
        "names": ["QUANTIFIERS", "phrase_name", "split_phrase"],
        "querying.ratings": ["evaluate_ratings"],
        "settings": ["SpaceSettings"],
        "space": ["Space"],
    },
)
