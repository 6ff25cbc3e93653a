"""The name of what a search, or a look at the edits alone, has found."""

from __future__ import annotations

from collections.abc import Sequence

from entailkit.logic.calculus.relations import DOWN, Relation
from entailkit.logic.frontend.analysis import Reading
from entailkit.logic.frontend.words import NOUN, Lexeme
from entailkit.logic.knowledge.terms import VECTORS
from entailkit.logic.search.edits import Difference, preserves_truth
from entailkit.logic.search.exclusion import ANTONYM
from entailkit.logic.search.inference import CONDITION_HOLDS
from entailkit.logic.search.matching import TENSE
from entailkit.logic.search.noun_matching import ATTACHMENT, SMALLER_NUMBER
from entailkit.logic.search.refuting import LIKE_SCENE, SAME_SCENE
from entailkit.logic.search.senses import RARE_SENSE
from entailkit.logic.search.steps import Edit

_MAX_EDITS = 3
_LOOSE = frozenset([RARE_SENSE, VECTORS, ATTACHMENT, SMALLER_NUMBER, TENSE])
# A look at the words alone may overrule these.
_DISPUTABLE = frozenset(
    [
        "probable entailment",
        "loose entailment",
        "stronger hypothesis",
        "finer description",
        "step refused",
        "unproved",
        "out of bounds",
    ]
)
Outcome = tuple[str, Sequence[Edit]]


def is_loose(trail: Sequence[Edit], *readings: Reading) -> bool:
    return not all(r.whole for r in readings) or any(edit.source in _LOOSE for edit in trail)


def is_disputable(kind: str, edits: Sequence[Edit]) -> bool:
    return kind in _DISPUTABLE and not any(edit.source == CONDITION_HOLDS for edit in edits)


def is_sure(trail: Sequence[Edit]) -> bool:
    return all(edit.sure for edit in trail)


def kind_of_converse(trail: Sequence[Edit], second: Reading) -> str:
    """People who judge captions let "slicing" follow from "cutting", though logic does not."""
    nouns = any(isinstance(edit.before, Lexeme) and edit.before.kind == NOUN for edit in trail)
    # Whoever writes a caption knows no names, and has not spoken of anyone yet.
    known = any(word.name or word.tag == "PRP" for word in second.words[:2])
    caption = second.scene and not (nouns or known or second.marked)
    return "finer description" if caption else "stronger hypothesis"


def kind_of_contradiction(trail: Sequence[Edit], first: Reading, second: Reading) -> str:
    sources = {edit.source for edit in trail}
    assumed = SAME_SCENE in sources or LIKE_SCENE in sources
    if is_sure(trail):
        return "contradiction"
    # In a scene, one man may be sitting while another is standing.
    if any(source.startswith(ANTONYM) for source in sources):
        return "opposites of perhaps two" if assumed and second.scene else "opposites"
    if LIKE_SCENE in sources and second.scene:
        return "negation of perhaps another"
    if is_loose(trail, first, second):
        return "loose contradiction"
    return "same-scene contradiction" if assumed else "probable contradiction"


def by_edits(changes: Difference, features: dict[str, float]) -> Outcome:
    edits = changes.edits
    verdicts = [preserves_truth(edit) for edit in edits]
    if 0 < len(edits) <= _MAX_EDITS and None not in verdicts:
        inclusions = {
            verdict
            for verdict, edit in zip(verdicts, edits, strict=True)
            if edit.relation is not Relation.EQUIVALENT
        }
        if inclusions == {False} and changes.tidy:
            return "against polarity", edits
        if not all(verdicts):
            return "mixed edits", ()
        if changes.tidy and not features["shared words with reversed polarity"]:
            return "entailment by edits", edits
    if (
        len(edits) == 1
        and edits[0].relation is None
        and edits[0].polarity == DOWN
        and edits[0].before
        and edits[0].after
    ):
        return "unknown narrowing", ()
    return "same words" if features["share of hypothesis supported"] == 1 else "unproved", ()
