"""What the prover saw, as numbers for a statistical model."""

from __future__ import annotations

from entailkit.logic.edits import Difference, preserves_truth
from entailkit.logic.reading import Reading
from entailkit.logic.relations import DOWN, Relation
from entailkit.logic.senses import RARE_SENSE, Senses
from entailkit.logic.words import Word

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
)
_MAX_COUNT = 4.0
_MAX_COMPARED = 12


def _support(senses: Senses, new: list[Word], old: list[Word]) -> tuple[set[Word], set[Word], int]:
    """The words of each side that one of the other side implies, and the pairs of opposites."""
    forward, backward, opposites = set(), set(), 0
    for word in new[:_MAX_COMPARED]:
        for other in old[: _MAX_COMPARED * 2]:
            if other.kind != word.kind or not (
                found := senses.of_lemmas(other.lemma, word.lemma, word.kind)
            ):
                continue
            if found[0] is Relation.EXCLUSION:
                opposites += 1
            elif found[1] != RARE_SENSE:
                if found[0] is not (
                    Relation.FORWARD if word.polarity == DOWN else Relation.REVERSE
                ):
                    forward.add(word)
                if found[0] is not (
                    Relation.REVERSE if other.polarity == DOWN else Relation.FORWARD
                ):
                    backward.add(other)
    return forward, backward, opposites


def measure(
    senses: Senses, premise: Reading, hypothesis: Reading, difference: Difference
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
            name = f"unknown substitutions{longer}, {'downward' if edit.polarity == DOWN else 'upward'}"
        else:
            name = "operators added or dropped"
        found[name] = min(found[name] + 1, _MAX_COUNT)
    found["untidy edits"] = float(not difference.tidy)
    found["negation differs"] = float(premise.negations % 2 != hypothesis.negations % 2)
    found["both negated"] = float(premise.negations > 0 and hypothesis.negations > 0)
    old, new = premise.content, hypothesis.content
    added = [word for lemma, word in new.items() if lemma not in old]
    dropped = [word for lemma, word in old.items() if lemma not in new]
    forward, backward, opposites = _support(senses, added, dropped)
    reversals = sum(
        word.polarity != old[lemma].polarity for lemma, word in new.items() if lemma in old
    )
    found["shared words with reversed polarity"] = reversals / (len(new) - len(added) or 1)
    found["share of hypothesis supported"] = 1 - (len(added) - len(forward)) / (len(new) or 1)
    found["share of premise supported"] = 1 - (len(dropped) - len(backward)) / (len(old) or 1)
    found["unsupported names"] = min(
        float(sum(w.name and w not in forward for w in added)), _MAX_COUNT
    )
    found["opposite words"] = min(float(opposites), _MAX_COUNT)
    found["share of hypothesis downward"] = hypothesis.downward
    if hypothesis.numbers:
        given = premise.numbers[:50]
        missing = [
            n
            for n in hypothesis.numbers[:4]
            if not any(
                m.entails(n) and (m.number == n.number or not n.name[0].isdigit()) for m in given
            )
        ]
        found["unsupported numbers"] = float(len(missing))
        found["conflicting numbers"] = float(bool(missing and given))
    return found
