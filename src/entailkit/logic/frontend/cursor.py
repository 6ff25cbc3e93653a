"""A place in a list of words, and bounded looks at what comes next."""

from __future__ import annotations

from collections.abc import Iterator

from entailkit.logic.frontend.tagging import NOMINAL, VERBAL
from entailkit.logic.frontend.words import (
    ADJECTIVE,
    ADVERB,
    AUXILIARY,
    COMMA,
    CONJUNCTION,
    DETERMINER,
    MODAL,
    NOT,
    NOUN,
    POSSESSIVE,
    PREPOSITION,
    PRONOUN,
    RELATIVE,
    STOP,
    THERE,
    VERB,
    Lexeme,
)

LOOKAHEAD = 16
_ROUNDS_PER_WORD = 40
_STARTS = NOMINAL | {DETERMINER, PRONOUN}
_INSIDE = _STARTS | {POSSESSIVE, PREPOSITION, ADVERB, RELATIVE}


class UnreadableError(Exception):
    """The grammar is stuck, or has used up its budget."""


class Cursor:
    """`waiting` counts the subjects whose verb is yet to come."""

    def __init__(self, words: list[Lexeme]) -> None:
        self.words = words + [words[-1]] * 3
        self.at = self.waiting = self.depth = 0
        self.after_there = False
        self.budget = _ROUNDS_PER_WORD * len(self.words)

    def rounds(self) -> Iterator[None]:
        """The one way to repeat a rule. Each round must move on, and the budget caps rereading."""
        reached = -1
        while self.at > reached and self.budget > 0:
            reached = self.at
            self.budget -= 1
            yield
        raise UnreadableError

    def take(self) -> Lexeme:
        if self.words[self.at].kind == STOP:
            raise UnreadableError
        self.at += 1
        return self.words[self.at - 1]

    def starts_entity(self, at: int) -> bool:
        word = self.words[at]
        if word.kind == ADVERB or (word.kind == NOT and word.lemma == "neither"):
            following = self.words[at + 1].kind
            return following == ADJECTIVE or (
                word.lemma in ("only", "neither") and following in _STARTS
            )
        return word.kind in _STARTS

    def is_finite(self, at: int) -> bool:
        word = self.words[at]
        if word.kind == VERB:
            return word.tag != "VBG" and not (
                word.dep == "acl" and self.words[at + 1].kind == PREPOSITION
            )
        return word.kind in (AUXILIARY, MODAL) and word.tag != "VBG"

    def starts_clause(self, at: int) -> bool:
        """Whether a subject and its verb come next."""
        if self.words[at].kind == THERE:
            return True
        if not self.starts_entity(at):
            return False
        relatives = 0
        for ahead in range(at + 1, at + LOOKAHEAD):
            word = self.words[ahead]
            if word.kind in VERBAL:
                if self.is_finite(ahead) and self.words[ahead - 1].kind not in (AUXILIARY, MODAL):
                    if not relatives:
                        return True
                    relatives -= 1
            elif word.kind == RELATIVE:
                relatives += 1
            elif word.kind not in _INSIDE and word.kind != NOT:
                if not (word.kind == CONJUNCTION and self.words[ahead - 1].kind == ADJECTIVE):
                    return False
            elif word.kind in (DETERMINER, PRONOUN) and self.words[ahead - 1].kind in (
                NOUN,
                PRONOUN,
            ):
                return False
        return False

    def verb_follows(self, at: int) -> bool:
        for ahead in range(at, at + 2 * LOOKAHEAD):
            if self.words[ahead].kind == STOP:
                break
            if self.is_finite(ahead):
                return True
        return False

    def run_end(self) -> int:
        """Where the run of modifiers and nouns from here ends."""
        words, at = self.words, self.at
        end = noun_end = at
        while at < self.at + LOOKAHEAD:
            word, following = words[at], words[at + 1]
            if word.kind == NOUN:
                if at == noun_end > self.at and word.name and words[at - 1].tag == "NNS":
                    break
                if at == noun_end > self.at and word.amount and not words[at - 1].name:
                    break  # "Charged the tenant $50".
                end = noun_end = at + 1
            elif word.kind == ADJECTIVE:
                end = at + 1
            elif word.kind in (CONJUNCTION, COMMA):
                before = words[at - 1]
                like = before.kind == ADJECTIVE or (
                    before.kind == NOUN and before.dep in ("amod", "nmod")
                )
                if (
                    at == self.at
                    or not like
                    or (before.name and following.name)
                    or following.kind not in (ADJECTIVE, ADVERB, NOUN, CONJUNCTION)
                ):
                    break
            elif word.kind == DETERMINER and word.quantifier and word.quantifier.number:
                if at == noun_end > self.at or following.kind not in NOMINAL:
                    break
            elif (
                word.kind != ADVERB
                or (following.kind not in (ADJECTIVE, ADVERB) and word.lemma != "only")
                or at == noun_end > self.at
            ):
                break
            at += 1
        return noun_end if noun_end > self.at else end

    def starts_predicate(self, at: int) -> bool:
        for word in self.words[at : at + 4]:
            if word.kind not in (ADVERB, NOT):
                return word.kind in VERBAL
        return False
