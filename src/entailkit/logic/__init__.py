"""Natural logic: polarity marks, what words and quantifiers imply, and a prover."""

from typing import TYPE_CHECKING

from entailkit._lazy import lazy_exports

if TYPE_CHECKING:
    from entailkit.logic.facts import Fact, read_facts
    from entailkit.logic.knowledge import Knowledge
    from entailkit.logic.relations import Relation

__all__ = ["Fact", "Knowledge", "Relation", "read_facts"]
__getattr__ = lazy_exports(
    __name__,
    {"facts": ["Fact", "read_facts"], "knowledge": ["Knowledge"], "relations": ["Relation"]},
)
