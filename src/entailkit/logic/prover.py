"""The prover: from two parsed texts to a proof, a reason why there is none, or neither."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice

from entailkit.logic.calculus.relations import DOWN, UP, Relation
from entailkit.logic.english import discourse
from entailkit.logic.frontend.analysis import Reading, reading_of
from entailkit.logic.frontend.exceptions import inclusions
from entailkit.logic.frontend.phrases import Clause, Phrase, is_and, subject_of
from entailkit.logic.frontend.statements import conjuncts
from entailkit.logic.frontend.words import VERB, Lexeme
from entailkit.logic.knowledge.terms import Knowledge
from entailkit.logic.search.attachment import trade_places
from entailkit.logic.search.attempt import Attempt
from entailkit.logic.search.audit import doubts_of_clash, doubts_of_match
from entailkit.logic.search.core import OutOfBoundsError
from entailkit.logic.search.edits import difference
from entailkit.logic.search.features import Overlap, measure
from entailkit.logic.search.inference import Inference
from entailkit.logic.search.matching import TENSE
from entailkit.logic.search.non_sequiturs import false_lead
from entailkit.logic.search.outcomes import (
    Outcome,
    by_edits,
    is_disputable,
    is_loose,
    is_sure,
    kind_of_contradiction,
    kind_of_converse,
)
from entailkit.logic.search.overreach import overreach
from entailkit.logic.search.rules import compile_rules
from entailkit.logic.search.senses import Senses
from entailkit.logic.search.steps import Edit
from entailkit.syntax.document import Document, Token

BASE_BUDGET, BUDGET_PER_WORD, BUDGET_PER_RULE = 4000, 8, 8
_PUNCTUATION = frozenset([*",.;:!?()[]'\"-", "--", "...", "'s", "n't"])
_MAX_UNSUPPORTED, _SHORT = 1, 16


def _is_same(first: Sequence[Token], second: Sequence[Token]) -> bool:
    """Whether two texts are one, but for spacing, quotes and capitals that mean nothing."""
    if len(first) != len(second) or any(
        a.norm != b.norm for a, b in zip(first, second, strict=True)
    ):
        return False
    one, other = (
        "".join(token.word for token in tokens if token.word.isalpha())[1:]
        for tokens in (first, second)
    )
    # "5 MB" is not "5 Mb", nor "Turkey" "turkey". A text in one case tells nothing.
    return one == other or one.isupper() or other.isupper() or _is_lower(first) or _is_lower(second)


def _is_lower(tokens: Sequence[Token]) -> bool:
    return "".join(token.word for token in tokens).islower()


def _repetition(first: Sequence[Lexeme], second: Sequence[Lexeme]) -> Edit:
    return Edit(first, second, Relation.EQUIVALENT, "same text", UP, sure=True)


def _signs(reading: Reading) -> list[str]:
    """The symbols and tags that it did not read."""
    signs = [sign for _, sign, _ in reading.marks if sign not in _PUNCTUATION]
    signs += [word.text for word in reading.words if word.text in discourse.NO]
    return [sign for sign in signs if not sign.isalnum()]


def _voice_changes(premise: Document, hypothesis: Document) -> bool:
    """Edits pass over auxiliaries, and so would take "was paid" for "paid"."""

    def verbs(text: Document, subject: str) -> set[str]:
        return {text.tokens[token.head].lemma for token in text.tokens if token.dep == subject}

    def passive(text: Document) -> set[str]:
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
        self._rules = compile_rules(self.knowledge.rules)

    def __reduce__(self) -> tuple[type[Prover], tuple[Knowledge]]:
        return Prover, (self.knowledge,)

    def attempt(self, premise: Document, hypothesis: Document, *, explain: bool = True) -> Attempt:
        """Without `explain` the outcome is the same, but its doubts stop at the first."""
        first, second = reading_of(premise), reading_of(hypothesis)
        changes = difference(self._senses, first.significant, second.significant)
        overlap = Overlap(self._senses, first, second)
        features = measure(first, second, changes, overlap)
        outcome: Outcome | None
        if _is_same(premise.tokens, hypothesis.tokens):
            outcome = "same text", [_repetition(first.words, second.words)]
            features["hypothesis entails premise"] = 1.0
        elif second.too_long or (first.too_long and not first.clauses):
            outcome = "out of bounds", ()
        else:
            try:
                opposed = bool(overlap.opposites or features["opposites substituted"])
                outcome = self._search(first, second, overlap, opposed, explain)
            except OutOfBoundsError:
                outcome = "out of bounds", ()
        if outcome is None and any(r.lost_negation or r.unread for r in (first, second)):
            changes = changes._replace(tidy=False)
        if outcome is None or is_disputable(*outcome):
            outcome = overreach(first, second) or outcome
        kind, edits = outcome or by_edits(changes, features)
        if kind in ("stronger hypothesis", "finer description"):
            features["hypothesis entails premise"] = 1.0
        if kind == "entailment by edits" and _voice_changes(premise, hypothesis):
            kind, edits = "unproved", ()
        if kind == "entailment by edits" and _signs(first) != _signs(second):
            kind, edits = "unproved", ()
        return Attempt(kind, features, edits, (premise, hypothesis))

    def _inference(self, first: Reading, second: Reading) -> Inference:
        budget = BASE_BUDGET + BUDGET_PER_WORD * len(first.words)
        search = Inference(self._senses, budget, first.statements, second.marks)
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
        if self._rules:
            search.budget += BUDGET_PER_RULE * len(self._rules)
            search.apply_rules(self._rules)
        if first.marked and len(search.known) > 1:
            search.draw_conclusions()
        return search

    def _search(
        self, first: Reading, second: Reading, overlap: Overlap, opposed: bool, explain: bool
    ) -> Outcome | None:
        # Most pairs differ in too many words for any proof, and are spared the search.
        told = bool(self.knowledge.facts)
        apart = min(len(overlap.unsupported), len(overlap.unkept)) > _MAX_UNSUPPORTED + 1
        if apart and not (told or first.universal or second.marked or len(first.clauses) > 1):
            return None
        provable = told or first.universal or second.open_ended or self._within_reach(overlap)
        refutable = opposed or first.marked or second.marked or bool(second.numbers)
        # One date that both give is no reason to look for a clash.
        measured = len(second.amounts) > 1 or second.amounts not in ([], first.amounts)
        refutable = refutable or told or measured or not (second.scene or apart)
        vetoed = None
        if provable or refutable:
            search = self._inference(first, second)
            outcome = _entailment(search, first, second, explain) if provable else None
            if outcome is None and refutable:
                outcome = _contradiction(search, first, second, explain)
            if outcome is None and second.readable and not overlap.unsupported:
                outcome = false_lead(search, first, second.goals)
            vetoed = search.vetoed
            if outcome:
                return outcome
        kept = first.open_ended or all(word.polarity == DOWN for word in overlap.unkept)
        if kept and first.readable and not (first.too_long or second.lost_negation):
            search = self._inference(second, first)
            if all(map(search.prove, first.goals)):
                search.trail[:] = [edit for edit in search.trail if not edit.is_doubt]
                whole = Edit(first.words, second.words, Relation.REVERSE, "logical form", UP)
                return kind_of_converse(search.trail, second), _turned(search.trail) or [whole]
        if vetoed is None:
            return None
        # Only between two plain sentences is the refused step likely to be all that is amiss.
        plain = all(
            r.whole and len(r.clauses) == 1 and len(r.words) <= _SHORT for r in (first, second)
        )
        return ("step refused", [vetoed]) if plain and not overlap.unsupported else ("unproved", ())

    def _within_reach(self, overlap: Overlap) -> bool:
        """One new word may yet follow from a name, a compound or a rare sense. Two will not."""
        needed = [word for word in overlap.unsupported if word.polarity != DOWN]
        if len(needed) == len(overlap.added) == len(overlap.dropped) == 1:
            found = self._senses.of_words(overlap.dropped[0], needed[0])
            return needed[0].name or (found is not None and found[0] is not Relation.EXCLUSION)
        return len(needed) <= _MAX_UNSUPPORTED


def _prove_clause(search: Inference, clause: Phrase) -> bool:
    """As a whole if that works, and else piece by piece."""
    pieces = conjuncts(clause)
    if isinstance(clause, Clause) and not all(map(search.prove, inclusions(clause))):
        return False
    if is_and(subject_of(clause)) and len(pieces) > 1:
        if search.prove(clause):
            return True
        search.doubt("those listed may act as one")
    return all(map(search.prove, pieces))


def _audit(search: Inference, doubts: Iterator[str], explain: bool) -> None:
    if explain or is_sure(search.trail):
        for reason in list(islice(doubts, None if explain else 1)):
            search.doubt(reason)


def _entailment(
    search: Inference, first: Reading, second: Reading, explain: bool
) -> Outcome | None:
    if not (second.readable and all(_prove_clause(search, clause) for clause in second.clauses)):
        search.undo(0)
        return None
    _audit(search, doubts_of_match(first, second, search.trail), explain)
    edits = search.trail[:]
    if all(edit.is_doubt for edit in edits):
        edits.append(Edit(first.words, second.words, Relation.EQUIVALENT, "rephrasing", UP, True))
    differ = _signs(first) != _signs(second) or trade_places(first, second)
    if differ and len(first.utterances) == 1 and not first.clauses[1:]:
        search.undo(0)
        return None
    if any(edit.source == TENSE for edit in edits) and not search.changes(0):
        return "another tense", edits
    if is_sure(edits):
        if len(first.clauses) == 1 or not any(map(search.refute, second.goals)):
            return "entailment", edits
        edits.append(Edit(None, None, Relation.EQUIVALENT, "the premise also says otherwise", UP))
    return "loose entailment" if is_loose(edits, first, second) else "probable entailment", edits


def _contradiction(
    search: Inference, first: Reading, second: Reading, explain: bool
) -> Outcome | None:
    # "Nobody sings and dances" denies the whole of a goal and neither half.
    unsplit = second.clauses if len(second.goals) > len(second.clauses) else []
    included = [
        case for goal in second.goals if isinstance(goal, Clause) for case in inclusions(goal)
    ]
    search.marks = second.binding_marks
    refuted = any(map(search.refute, [*second.goals, *unsplit, *included]))
    if not refuted or any(edit.source == TENSE for edit in search.trail):
        search.undo(0)
        return None
    _audit(search, doubts_of_clash(first, second, search.trail), explain)
    if any(is_and(subject_of(clause)) for clause in second.clauses):
        search.doubt("those listed may act as one")
    return kind_of_contradiction(search.trail, first, second), search.trail
