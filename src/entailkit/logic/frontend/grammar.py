"""Clauses and sentences, read from left to right."""

from __future__ import annotations

from typing import TypeGuard

from entailkit.logic.english import vocabulary
from entailkit.logic.frontend.exceptions import attach_exceptions
from entailkit.logic.frontend.genericity import read_together
from entailkit.logic.frontend.noun_grammar import MAX_DEPTH
from entailkit.logic.frontend.phrases import (
    AND,
    BE,
    COMPLEMENT,
    EXIST,
    OBJECT,
    OR,
    Clause,
    Entity,
    Group,
    Link,
    Modifier,
    Phrase,
    Predicate,
    group,
    has_role,
    is_passive,
    is_progressive,
    is_qualified,
    predicates_of,
    quantifier_of,
    tense_of,
)
from entailkit.logic.frontend.tagging import IF_THEN, VERBAL
from entailkit.logic.frontend.transformations import denial, negation
from entailkit.logic.frontend.verb_grammar import VerbGrammar, attach
from entailkit.logic.frontend.words import (
    ADVERB,
    COMMA,
    CONJUNCTION,
    MODAL,
    NO,
    NOT,
    PREPOSITION,
    SOME,
    STOP,
    SUBORDINATOR,
    THERE,
    Lexeme,
    unspoken,
)


class Grammar(VerbGrammar):
    def sentence(self) -> tuple[list[Phrase], list[Lexeme], bool]:
        """The clauses, the words left over, and whether all was read in one piece.

        Raises `UnreadableError` if the words cannot be given a shape.
        """
        found: list[Phrase] = []
        strays: list[Lexeme] = []
        pieces = 0
        for _ in self.rounds():
            if (word := self.words[self.at]).kind == STOP:
                break
            start, self.depth, self.waiting = self.at, 0, 0
            if word.kind not in (COMMA, CONJUNCTION):
                pieces += 1
                # Without the "not" before it, a clause may say the opposite.
                denied = bool(strays) and strays[-1] is self.words[start - 1]
                denied = denied and strays[-1].kind == NOT
                if (phrase := self.clauses()) and not denied:
                    found += phrase.members()
                else:
                    strays += self.words[start : max(self.at, start + 1)]
            self.at = max(self.at, start + 1)
        if len(found) > 1 and _reports(last := found[-1]):
            last.inner.parts.append(Link(COMPLEMENT, group(AND, found[:-1])))
            del found[:-1]
        if len(found) == 1 and (command := _command(found[0])):
            command.operators = [unspoken("(command)", MODAL)]
        if word.text == "?":
            found = [Clause(None, Link("whether", part)) for part in found]
        return found, strays, pieces == 1 and not strays

    def clauses(self, *, fronted: bool = False) -> Phrase | None:
        members: list[Phrase] = []
        joint = None
        for _ in self.rounds():
            if not (member := self.clause(fronted=fronted)):
                break
            if members and joint and joint.lemma == "and" and not member.parts:
                # A condition that opens the sentence governs each clause after it.
                opening = members[0].part("if")
                if opening and opening.word is self.words[0]:
                    member.parts.append(opening)
            members.append(member)
            at = self.at + (self.words[self.at].kind == COMMA)
            word = self.words[at]
            if (
                word.kind == CONJUNCTION
                and self._clause_follows(at + 1)
                and not (fronted and at > self.at)
            ):
                if (
                    joint
                    and (joint.lemma == "or") != (word.lemma == "or")
                    and self.depth < MAX_DEPTH
                ):
                    members = [group(OR if joint.lemma == "or" else AND, members, joint)]
                    self.depth += 1
                joint, self.at = word, at + 1
            elif (
                at > self.at and not self.depth and (word.tag == IF_THEN or self.starts_clause(at))
            ):
                self.at = at
            else:
                break
        if joint is None:
            return group(AND, members) if members else None
        return group(OR if joint.lemma == "or" else AND, members, joint)

    def _clause_follows(self, at: int) -> bool:
        if self.depth:
            return self.starts_clause(at)
        return self.starts_entity(at) or self.words[at].kind in (
            THERE,
            SUBORDINATOR,
            PREPOSITION,
            ADVERB,
        )

    def clause(self, *, gap: bool = False, fronted: bool = False) -> Clause | None:
        """With a `gap`, the object is the noun that the clause modifies."""
        if self.depth >= MAX_DEPTH:
            return None
        self.depth += 1
        openers = [] if gap else self._openers()
        self.waiting += fronted
        phrase = self._subject_and_predicate(gap)
        self.waiting -= fronted
        if phrase:
            for part in openers:
                if isinstance(part, Link) and part.word.kind == SUBORDINATOR:
                    phrase.parts.append(part)
                else:
                    for predicate in predicates_of(phrase.inner):
                        attach(predicate, part)
            for _ in self.rounds():
                if gap or fronted or not (adjunct := self._subordinate()):
                    break
                phrase.parts.append(adjunct)
            for part in phrase.parts:
                if (
                    has_role(part, "when", "once", "where")
                    and tense_of(phrase.inner) != "past"
                    and not is_progressive(phrase.inner)
                ):
                    part.role = "if"
            if not phrase.function_words:
                read_together(phrase)
            attach_exceptions(phrase)
        elif openers:
            phrase = Clause(None, Predicate(BE, openers))
        self.depth -= 1
        return phrase

    def _openers(self) -> list[Phrase]:
        found: list[Phrase] = []
        for _ in self.rounds():
            word = self.words[self.at]
            part: Phrase | None = None
            if word.kind == SUBORDINATOR:
                part = self._subordinate(fronted=True)
            elif word.kind == PREPOSITION:
                part = self.prepositional()
            elif word.kind == ADVERB and not self.starts_entity(self.at):
                part = Modifier(self.take(), [])
            if part is None:
                break
            found.append(part)
            self.at += self.words[self.at].kind == COMMA
        return found

    def _subordinate(self, fronted: bool = False) -> Link | None:
        start = self.at
        self.at += self.words[start].kind == COMMA
        if self.words[self.at].kind == SUBORDINATOR and (
            fronted or self.words[self.at].tag != IF_THEN
        ):
            mark = self.take()
            if inner := self.clauses(fronted=fronted):
                if mark.lemma == "unless" and (opposite := denial(inner)):
                    return Link("if", opposite, mark)
                return Link(
                    "if" if mark.lemma in vocabulary.CONDITIONALS else mark.lemma, inner, mark
                )
        self.at = start
        return None

    def _subject_and_predicate(self, gap: bool) -> Clause | None:
        word, subject = self.words[self.at], None
        if (word.kind == THERE or word.text == "there") and self.words[self.at + 1].kind in VERBAL:
            return self._existential()
        if self.starts_entity(self.at):
            self.waiting += 1
            subject = self.entities(subject=True, main=True)
            self.waiting -= 1
            self.at += self.words[self.at].kind == COMMA and self.starts_predicate(self.at + 1)
        elif word.tag == "VBG" and word.kind in VERBAL and self.verb_follows(self.at + 1):
            self.waiting += 1
            subject = self.predicates()
            self.waiting -= 1
        if self.starts_predicate(self.at):
            found = self.predicates(gap=gap)
            if (
                subject
                and self.depth == 1
                and isinstance(found, Predicate)
                and found.word.tag == "VB"
            ):
                found.tense = found.tense or "present"  # The tagger confuses VBP with VB.
            return Clause(subject, found)
        return _statement_of(subject) if subject else None

    def _existential(self) -> Clause:
        there = self.take()
        predicate = self.verb_group()
        if not self.starts_entity(self.at):
            self.complements(predicate, gap=False)
            return Clause(None, predicate)
        self.waiting, self.after_there = self.waiting + 1, True
        subject = self.entities(main=True)
        self.waiting, self.after_there = self.waiting - 1, False
        if predicate.negated and isinstance(subject, Entity) and subject.quantifier is SOME:
            subject.quantifier, predicate.negated = NO, False
        if predicate.modality and (predicate.negated or quantifier_of(subject) is NO):
            predicate.modality = predicate.modality.dual  # The negation moves outside it.
        phrase = _statement_of(subject)
        phrase.function_words = [there, predicate.word, *predicate.function_words]
        if isinstance(phrase.inner, Predicate):
            phrase.inner.operators = [*predicate.operators, *phrase.inner.operators]
            phrase.inner.parts += predicate.parts
            phrase.inner.tense, phrase.inner.modality = predicate.tense, predicate.modality
            self.complements(phrase.inner, gap=True)
        if predicate.negated:
            phrase.inner = negation(phrase.inner)
        return phrase


def _statement_of(subject: Phrase) -> Clause:
    """What a lone noun phrase claims: its last participle, or else that the thing exists."""
    holder = subject.parts[-1] if isinstance(subject, Group) else subject
    if isinstance(holder, Entity):
        verbal = [part for part in holder.parts if isinstance(part.members(OR)[0], Predicate)]
        if verbal := [
            part
            for part in verbal
            if not (tense_of(part) or is_passive(part)) or part is verbal[-1]
        ]:
            holder.parts = [part for part in holder.parts if part not in verbal]
            return Clause(subject, group(AND, verbal))
    return Clause(subject, Predicate(EXIST, []))


def _command(sentence: Phrase) -> Predicate | None:
    """The predicate of a sentence that gives an order."""
    if not isinstance(sentence, Clause) or sentence.subject:
        return None
    predicate, verb = sentence.inner, sentence.inner.word
    if (
        not isinstance(predicate, Predicate)
        or is_qualified(predicate)
        or not predicate.part(OBJECT)
    ):
        return None
    return predicate if verb.start == 0 and verb.text == verb.lemma else None


def _reports(sentence: Phrase) -> TypeGuard[Clause]:
    """Whether this is the tail of "he left, she claimed"."""
    if not isinstance(sentence, Clause) or sentence.inner.word.lemma not in vocabulary.REPORTING:
        return False
    return not (sentence.inner.part(OBJECT) or sentence.inner.part(COMPLEMENT))
