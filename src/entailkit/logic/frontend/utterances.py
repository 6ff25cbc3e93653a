"""One sentence as the prover reads it, with all that it did not read and all that it doubts."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import TypeAlias

from entailkit.logic.calculus.relations import UP
from entailkit.logic.english import discourse, licensed, vocabulary
from entailkit.logic.frontend.phrases import (
    EXIST,
    Clause,
    Phrase,
    predicates_of,
)
from entailkit.logic.frontend.words import (
    CONJUNCTION,
    NOT,
    NOUN,
    RELATIVE,
    SUBORDINATOR,
    TO,
    VERB,
    Lexeme,
)
from entailkit.syntax.document import Sentence, Token

# A token that no rule interprets, between its neighbours.
Mark: TypeAlias = tuple[str, str, str]
Marks: TypeAlias = tuple[Mark, ...]
_PUNCTUATION = frozenset([".", "!", ",", ";", "and"])
# A comma before one of these changes what it governs.
_SET_OFF = frozenset(["who", "which", "whom", "whose", "because"])
# The grammar places these, and does not know all that they mean.
_PARTLY_READ = frozenset(["only", "never", "no longer", "by no means", "there", "but", "nor"])
_POINTERS = frozenset(["this", "that", "these", "those", "it", "such", "none", "neither"])


@dataclass(eq=False)
class Utterance:
    """The words up to a stop. `setting` is the document's sentence in which they end.

    It is `whole` if the grammar read it in one piece, and `quoted` if it opens inside quotes.
    One that `continues` follows a semicolon.
    """

    tokens: Sequence[Token]
    words: list[Lexeme]
    setting: Sentence
    quoted: bool
    continues: bool
    clauses: list[Phrase] = field(default_factory=list)
    whole: bool = True

    @cached_property
    def marks(self) -> Marks:
        """A proof may neither delete nor cross these, so they must stand alike on both sides."""
        read = {
            position
            for clause in self.clauses
            for word in clause.words()
            if word.text not in _PARTLY_READ
            for position in range(word.start, word.end)
        }
        texts = ["", *(token.norm for token in self.tokens), ""]
        found = []
        for token, before, text, after in zip(
            self.tokens, texts, texts[1:], texts[2:], strict=False
        ):
            idle = text in licensed.HARMLESS or (text in _PUNCTUATION and after not in _SET_OFF)
            idle = idle or (not before and text in licensed.OPENERS)
            idle = idle or (text == "then" and texts[1] == "if" and before != "and")
            if token.position not in read and not idle:
                found.append(("", text, "") if text in licensed.INERT else (before, text, after))
        return tuple(found)

    @cached_property
    def binding_marks(self) -> Marks:
        """Its marks, less those that only make it say more, such as "still" and "never"."""
        nested = any(word.kind in (SUBORDINATOR, RELATIVE, TO, CONJUNCTION) for word in self.words)
        turning = sum(
            w.kind == NOT or bool(w.quantifier and w.quantifier.restrictor != UP)
            for w in self.words
        )
        if nested or turning > 1 or not self.marks:
            return self.marks
        texts = [token.norm for token in self.tokens]
        said = licensed.STRENGTHENING.intersection([*texts, *map(" ".join, pairwise(texts))])
        if turning and not said & {"never", "no longer", "at all"}:
            return self.marks  # "Not still" denies less than "not".
        if "no longer" in said and any(word.tag == "VBD" for word in self.words):
            return self.marks  # What no longer held had held.
        idle = {word for phrase in said for word in phrase.split()}
        return tuple(mark for mark in self.marks if mark[1] not in idle)

    @cached_property
    def quotation(self) -> list[Lexeme]:
        """The words between quotation marks, if the sentence says who spoke them."""
        marks = [token.position for token in self.tokens if token.norm == '"']
        inside = [w for w in self.words if bisect(marks, w.start) % 2 != self.quoted]
        spoken = (w for w in self.words if w.kind == VERB and w.lemma in vocabulary.REPORTING)
        return inside if marks and any(word not in inside for word in spoken) else []

    @cached_property
    def label(self) -> str:
        """The word before the colon in "Myth: bats are blind"."""
        return self.tokens[0].norm if len(self.tokens) > 2 and self.tokens[1].norm == ":" else ""

    @cached_property
    def retracts(self) -> bool:
        """Whether it says that the sentence before is false."""
        lemmas = [word.lemma for word in self.words[:-1] if word.lemma != "a"]
        if len(lemmas) > 5 or "be" not in lemmas or self.words[0].text not in _POINTERS:
            return False
        if "not" in lemmas:
            return lemmas[-1] in discourse.ENDORSEMENTS
        return lemmas[-1] in discourse.RETRACTIONS

    @cached_property
    def is_statement(self) -> bool:
        """Whether it is made of full clauses, and is no question, order or fragment."""
        members = [m for clause in self.clauses for m in clause.members("or")]
        return (self.whole and bool(members)) and all(map(_is_full, members))

    @cached_property
    def unsettles(self) -> bool:
        """Whether it may limit or take back what stands beside it."""
        if (
            not self.is_statement
            or self.quoted
            or any(m[1] not in licensed.INERT for m in self.marks)
        ):
            return True
        first, second = self.words[:2]
        if first.kind == CONJUNCTION or (self.continues and first.kind == SUBORDINATOR):
            return True
        if self.label in discourse.JUDGING_LABELS or any(t.norm == "optional" for t in self.tokens):
            return True
        if any(word.kind == VERB and word.lemma in discourse.STAGING for word in self.words):
            return True
        return (
            first.text in _POINTERS and not (first.text == "it" and second.kind == NOUN)
        ) or any(word.lemma in discourse.UNSETTLING for word in self.words)

    @cached_property
    def doubt(self) -> str:
        """Why no sure proof can lead from it or to it, if there is a reason."""
        setting = self.setting
        if not self.is_statement:
            return "it was not read as one full statement"
        if self.quoted:
            return "it stands inside a quotation"
        if not setting.sure or setting.lead_in is not None or setting.layout in ("cell", "heading"):
            return "its layout may change its meaning"
        if setting.layout == "item" and self.tokens[-1].word != ".":
            return "the list item may run on"
        if self.continues or self.words[0].text in ("or", "nor"):
            return "it is part of a longer sentence"
        if len(self.clauses) > 1 and (self.unsettles or self._has_wide_words()):
            return "a word of one clause may govern the other"
        return ""

    def _has_wide_words(self) -> bool:
        first = self.clauses[0]
        subject = first.subject.words() if isinstance(first, Clause) and first.subject else []
        if self.words[0] not in subject or not any(w.text == "and" for w in self.words):
            return True
        return any(w.kind in (SUBORDINATOR, NOT) or w.modality for w in self.words) or any(
            w.lemma in discourse.CONDITION_MARKS for w in self.words
        )


def _is_full(phrase: Phrase) -> bool:
    if not isinstance(phrase, Clause) or phrase.subject is None:
        return False
    predicates = predicates_of(phrase.inner)
    if not predicates or not predicates[0].tense:
        return False
    # A subject and a verb with no tense are more likely a noun phrase that was misread.
    return predicates[0].word is not EXIST or bool(phrase.function_words)
