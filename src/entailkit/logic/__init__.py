"""Natural logic: polarity marks, what words and quantifiers imply, and a prover."""

from typing import TYPE_CHECKING

from entailkit._lazy import lazy_exports

if TYPE_CHECKING:
    from entailkit.logic.calculus.relations import Relation
    from entailkit.logic.frontend.analysis import polarities
    from entailkit.logic.knowledge.facts import Fact, read_facts
    from entailkit.logic.knowledge.terms import Knowledge
    from entailkit.logic.prover import Prover
    from entailkit.logic.search.attempt import KINDS, Attempt
    from entailkit.logic.search.features import FEATURES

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
        "search.attempt": ["KINDS", "Attempt"],
        "knowledge.facts": ["Fact", "read_facts"],
        "search.features": ["FEATURES"],
        "knowledge.terms": ["Knowledge"],
        "prover": ["Prover"],
        "frontend.analysis": ["polarities"],
        "calculus.relations": ["Relation"],
    },
)
