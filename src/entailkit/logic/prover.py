"""The prover: from two parsed texts to a proof, a reason why there is none, or neither."""

from __future__ import annotations

from collections.abc import Sequence

from entailkit.logic.calculus.relations import DOWN, UP, Relation
from entailkit.logic.frontend.analysis import Reading, reading_of
from entailkit.logic.frontend.words import NOUN, VERB, Lexeme
from entailkit.logic.knowledge.terms import VECTORS, Knowledge
from entailkit.logic.search.attempt import Attempt, Edit
from entailkit.logic.search.core import OutOfBoundsError
from entailkit.logic.search.edits import Difference, difference, preserves_truth
from entailkit.logic.search.exclusion import ANTONYM
from entailkit.logic.search.features import Overlap, measure
from entailkit.logic.search.inference import LIKE_SCENE, SAME_SCENE, Inference
from entailkit.logic.search.matching import TENSE
from entailkit.logic.search.non_sequiturs import false_lead
from entailkit.logic.search.noun_matching import ATTACHMENT, SMALLER_NUMBER
from entailkit.logic.search.senses import RARE_SENSE, Senses
from entailkit.syntax.document import Text

BASE_BUDGET, BUDGET_PER_WORD = 4000, 8
_LOOSE = frozenset([RARE_SENSE, VECTORS, ATTACHMENT, SMALLER_NUMBER, TENSE])
_MAX_EDITS, _MAX_UNSUPPORTED = 3, 1
Outcome = tuple[str, Sequence[Edit]]


def _is_loose(trail: Sequence[Edit], *readings: Reading) -> bool:
    return not all(r.whole for r in readings) or any(edit.source in _LOOSE for edit in trail)


def _voice_changes(premise: Text, hypothesis: Text) -> bool:
    """Edits pass over auxiliaries, and so would take "was paid" for "paid"."""

    def verbs(text: Text, subject: str) -> set[str]:
        return {text.tokens[token.head].lemma for token in text.tokens if token.dep == subject}

    def passive(text: Text) -> set[str]:
        # The parser often takes the "'s" of a perfect for that of a passive.
        doubtful = {text.tokens[token.head].lemma for token in text.tokens if token.word == "'s"}
        return verbs(text, "nsubjpass") - verbs(text, "nsubj") - doubtful

    return any(
        passive(first) & verbs(second, "nsubj")
        for first, second in ((premise, hypothesis), (hypothesis, premise))
    )


def _turned(edits: Sequence[Edit]) -> list[Edit]:
    """The edits of a proof from hypothesis to premise, as seen from the premise."""
    return [
        edit._replace(
            before=edit.after, after=edit.before, relation=edit.relation and edit.relation.converse
        )
        for edit in edits
    ]


class Prover:
    """Natural logic over two parsed texts. It needs no training and is deterministic."""

    def __init__(self, knowledge: Knowledge | None = None) -> None:
        self.knowledge = knowledge or Knowledge()
        self._senses = Senses(self.knowledge)

    def __reduce__(self) -> tuple[type[Prover], tuple[Knowledge]]:
        return Prover, (self.knowledge,)

    def attempt(self, premise: Text, hypothesis: Text) -> Attempt:
        first, second = reading_of(premise), reading_of(hypothesis)
        changes = difference(self._senses, first.significant, second.significant)
        overlap = Overlap(self._senses, first, second)
        features = measure(first, second, changes, overlap)
        outcome: Outcome | None
        if not changes.edits and str(premise).lower() == str(hypothesis).lower():
            outcome = (
                "same text",
                [Edit(first.words, second.words, Relation.EQUIVALENT, "same text", UP)],
            )
            features["hypothesis entails premise"] = 1.0
        elif second.too_long or (first.too_long and not first.clauses):
            outcome = "out of bounds", ()
        else:
            try:
                opposed = bool(overlap.opposites or features["opposites substituted"])
                outcome = self._search(first, second, overlap, opposed)
            except OutOfBoundsError:
                outcome = "out of bounds", ()
        if outcome is None and any(r.lost_negation or r.unread for r in (first, second)):
            changes = changes._replace(tidy=False)
        kind, edits = outcome or _by_edits(changes, features)
        if kind in ("stronger hypothesis", "finer description"):
            features["hypothesis entails premise"] = 1.0
        if kind == "entailment by edits" and _voice_changes(premise, hypothesis):
            kind, edits = "unproved", ()
        return Attempt(kind, features, edits)

    def _inference(self, first: Reading, second: Reading) -> Inference:
        budget = BASE_BUDGET + BUDGET_PER_WORD * len(first.words)
        search = Inference(self._senses, budget, first.statements)
        if len(first.clauses) == 1:
            joined = {w.head for w in first.content.values() if w.dep == "conj" and w.kind == VERB}
            search.shared = {
                lemma
                for lemma, word in second.content.items()
                if lemma in first.content
                and (word.dep == "conj" or first.content[lemma].start in joined)
            }
        # Among many words, some two will meet in a rare sense by chance.
        search.rare_senses = abs(len(first.content) - len(second.content)) <= 2
        if first.marked and len(search.known) > 1:
            search.draw_conclusions()
        return search

    def _search(
        self, first: Reading, second: Reading, overlap: Overlap, opposed: bool
    ) -> Outcome | None:
        # Most pairs differ in too many words for any proof, and are spared the search.
        told = bool(self.knowledge.facts)
        apart = min(len(overlap.unsupported), len(overlap.unkept)) > _MAX_UNSUPPORTED + 1
        if apart and not (told or first.universal or second.marked or len(first.clauses) > 1):
            return None
        provable = told or first.universal or second.open_ended or self._within_reach(overlap)
        refutable = opposed or first.marked or second.marked or bool(second.numbers)
        refutable = refutable or not (second.scene or apart)
        vetoed = False
        if provable or refutable:
            search = self._inference(first, second)
            outcome = _entailment(search, first, second) if provable else None
            outcome = outcome or (_contradiction(search, first, second) if refutable else None)
            if outcome is None and second.readable and not overlap.unsupported:
                outcome = false_lead(search, first, second.goals)
            vetoed = search.vetoed
            if outcome:
                return outcome
        kept = first.open_ended or all(word.polarity == DOWN for word in overlap.unkept)
        if kept and first.readable and not (first.too_long or second.lost_negation):
            search = self._inference(second, first)
            if all(map(search.prove, first.goals)):
                whole = Edit(first.words, second.words, Relation.REVERSE, "logical form", UP)
                return _kind_of_converse(search.trail, second), _turned(search.trail) or [whole]
        return ("unproved" if overlap.unsupported else "same words", ()) if vetoed else None

    def _within_reach(self, overlap: Overlap) -> bool:
        """One new word may yet follow from a name, a compound or a rare sense. Two will not."""
        needed = [word for word in overlap.unsupported if word.polarity != DOWN]
        if len(needed) == len(overlap.added) == len(overlap.dropped) == 1:
            found = self._senses.of_words(overlap.dropped[0], needed[0])
            return needed[0].name or (found is not None and found[0] is not Relation.EXCLUSION)
        return len(needed) <= _MAX_UNSUPPORTED


def _entailment(search: Inference, first: Reading, second: Reading) -> Outcome | None:
    if not (second.readable and all(map(search.prove, second.goals))):
        search.undo(0)
        return None
    edits = search.trail or [Edit(first.words, second.words, Relation.EQUIVALENT, "rephrasing", UP)]
    return "loose entailment" if _is_loose(edits, first, second) else "entailment", edits


def _contradiction(search: Inference, first: Reading, second: Reading) -> Outcome | None:
    # "Nobody sings and dances" denies the whole of a goal and neither half.
    unsplit = second.clauses if len(second.goals) > len(second.clauses) else []
    refuted = any(map(search.refute, [*second.goals, *unsplit]))
    if not refuted or any(edit.source == TENSE for edit in search.trail):
        search.undo(0)
        return None
    return _kind_of_contradiction(search.trail, first, second), search.trail


def _kind_of_converse(trail: Sequence[Edit], second: Reading) -> str:
    """People who judge captions let "slicing" follow from "cutting", though logic does not."""
    nouns = any(isinstance(edit.before, Lexeme) and edit.before.kind == NOUN for edit in trail)
    return (
        "finer description"
        if second.scene and not (nouns or second.marked)
        else "stronger hypothesis"
    )


def _kind_of_contradiction(trail: Sequence[Edit], first: Reading, second: Reading) -> str:
    sources = {edit.source for edit in trail}
    assumed = SAME_SCENE in sources or LIKE_SCENE in sources
    # In a scene, one man may be sitting while another is standing.
    if any(source.startswith(ANTONYM) for source in sources):
        return "opposites of perhaps two" if assumed and second.scene else "opposites"
    if LIKE_SCENE in sources and second.scene:
        return "negation of perhaps another"
    if _is_loose(trail, first, second):
        return "loose contradiction"
    return "same-scene contradiction" if assumed else "contradiction"


def _by_edits(changes: Difference, features: dict[str, float]) -> Outcome:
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
