"""What the prover saw, as numbers for a statistical model."""

from __future__ import annotations

from entailkit.lexicon.senses import Entry, entry
from entailkit.logic.calculus.relations import DOWN, Relation
from entailkit.logic.frontend.analysis import Reading
from entailkit.logic.frontend.words import Lexeme
from entailkit.logic.search.edits import Difference, preserves_truth
from entailkit.logic.search.senses import Senses

FEATURES = (
    "edits with polarity",
    "edits against polarity",
    "edits in a flat context",
    "opposites substituted",
    "unknown substitutions, upward",
    "unknown substitutions, downward",
    "unknown substitutions that lengthen, upward",
    "unknown substitutions that lengthen, downward",
    "operators added or dropped",
    "untidy edits",
    "negation differs",
    "both negated",
    "shared words with reversed polarity",
    "share of hypothesis supported",
    "share of premise supported",
    "unsupported names",
    "unsupported numbers",
    "conflicting numbers",
    "opposite words",
    "share of hypothesis downward",
    "hypothesis entails premise",
    "both describe a scene",
)
_Entries = list[tuple[Lexeme, Entry | None]]
_MAX_COUNT = 4.0
_MAX_COMPARED = 12


class Overlap:
    """The content words that only one text has, and those of them that the other does not imply."""

    def __init__(self, senses: Senses, premise: Reading, hypothesis: Reading) -> None:
        old, new = premise.content, hypothesis.content
        self.added = [word for lemma, word in new.items() if lemma not in old]
        self.dropped = [word for lemma, word in old.items() if lemma not in new]
        self.unsupported, self.unkept, self.opposites = self.added, self.dropped, 0
        if not (self.added and self.dropped):
            return
        added, dropped = (
            [(word, entry(word.lemma, word.kind)) for word in side]
            for side in (self.added, self.dropped)
        )
        self.unsupported, self.unkept = _unsupported(added, dropped), _unsupported(dropped, added)
        opposites = frozenset().union(*(found.opposites for _, found in added if found))
        self.opposites = sum(not opposites.isdisjoint(found.every) for _, found in dropped if found)
        if senses.knowledge.facts:
            self.unsupported = [word for word in self.unsupported if not self._told(senses, word)]

    def _told(self, senses: Senses, word: Lexeme) -> bool:
        if word not in self.added[:_MAX_COMPARED]:
            return False
        against = Relation.FORWARD if word.polarity == DOWN else Relation.REVERSE
        findings = (
            senses.knowledge.relation(other.lemma, word.lemma, word.kind)
            for other in self.dropped[: 4 * _MAX_COMPARED]
        )
        return any(found and found[0] not in (against, Relation.EXCLUSION) for found in findings)


def _unsupported(words: _Entries, others: _Entries) -> list[Lexeme]:
    """A word needs a narrower one among the others or, in a downward context, a broader one."""
    above: set[int] = set()
    level: set[int] = set()
    for _, other in others:
        if other:
            above |= other.above_usual
            level |= other.possible
    return [
        word
        for word, found in words
        if found is None
        or (
            level.isdisjoint(found.above_usual)
            if word.polarity == DOWN
            else above.isdisjoint(found.possible)
        )
    ]


def measure(
    premise: Reading, hypothesis: Reading, difference: Difference, overlap: Overlap
) -> dict[str, float]:
    """Counts stop at four, so that a long text does not outweigh the rest."""
    found = dict.fromkeys(FEATURES, 0.0)
    for edit in difference.edits:
        if edit.relation is Relation.EXCLUSION:
            name = "opposites substituted"
        elif edit.relation:
            name = (
                "edits with polarity"
                if preserves_truth(edit)
                else "edits against polarity"
                if edit.polarity
                else "edits in a flat context"
            )
        elif isinstance(edit.before, list) and isinstance(edit.after, list):
            longer = " that lengthen" if len(edit.after) > len(edit.before) else ""
            direction = "downward" if edit.polarity == DOWN else "upward"
            name = f"unknown substitutions{longer}, {direction}"
        else:
            name = "operators added or dropped"
        found[name] = min(found[name] + 1, _MAX_COUNT)
    found["untidy edits"] = float(not difference.tidy)
    found["negation differs"] = float(premise.negations % 2 != hypothesis.negations % 2)
    found["both negated"] = float(premise.negations > 0 and hypothesis.negations > 0)
    old, new = premise.content, hypothesis.content
    if premise.marked or hypothesis.marked:
        reversals = sum(
            word.polarity != old[lemma].polarity for lemma, word in new.items() if lemma in old
        )
        found["shared words with reversed polarity"] = reversals / (
            len(new) - len(overlap.added) or 1
        )
    found["share of hypothesis supported"] = 1 - len(overlap.unsupported) / (len(new) or 1)
    found["share of premise supported"] = 1 - len(overlap.unkept) / (len(old) or 1)
    found["unsupported names"] = min(
        float(sum(word.name for word in overlap.unsupported)), _MAX_COUNT
    )
    found["opposite words"] = min(float(overlap.opposites), _MAX_COUNT)
    found["both describe a scene"] = float(premise.scene and hypothesis.scene)
    found["share of hypothesis downward"] = hypothesis.downward
    if hypothesis.numbers:
        given = premise.numbers[:50]
        missing = [
            n
            for n in hypothesis.numbers[:4]
            if not any(m.entails(n) and (m.number == n.number or not n.bare) for m in given)
        ]
        found["unsupported numbers"] = float(len(missing))
        found["conflicting numbers"] = float(bool(missing and given))
    return found
