"""Natural logic: polarity marks, what words and quantifiers imply, and a prover."""

from typing import TYPE_CHECKING

from entailkit._lazy import lazy_exports

if TYPE_CHECKING:
    from entailkit.logic.attempt import KINDS, Attempt
    from entailkit.logic.facts import Fact, read_facts
    from entailkit.logic.features import FEATURES
    from entailkit.logic.knowledge import Knowledge
    from entailkit.logic.prover import Prover
    from entailkit.logic.reading import polarities
    from entailkit.logic.relations import Relation

__all__ = [
    "FEATURES",
    "KINDS",
    "Attempt",
    "Fact",
    "Knowledge",
    "Prover",
    "Relation",
    "polarities",
    "read_facts",
]
__getattr__ = lazy_exports(
    __name__,
    {
        "attempt": ["KINDS", "Attempt"],
        "facts": ["Fact", "read_facts"],
        "features": ["FEATURES"],
        "knowledge": ["Knowledge"],
        "prover": ["Prover"],
        "reading": ["polarities"],
        "relations": ["Relation"],
    },
)
