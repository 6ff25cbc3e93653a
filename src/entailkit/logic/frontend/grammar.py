"""Clauses and sentences, read from left to right. Any string of words gets some shape."""

from __future__ import annotations

from entailkit.logic.english import vocabulary
from entailkit.logic.frontend.noun_grammar import MAX_DEPTH
from entailkit.logic.frontend.phrases import (
    AND,
    BE,
    CLAUSE,
    COMPLEMENT,
    ENTITY,
    EXIST,
    IS,
    LINK,
    MODIFIER,
    OBJECT,
    OR,
    PREDICATE,
    Phrase,
    clause,
    group,
    link,
    negation,
)
from entailkit.logic.frontend.tagging import IF_THEN, VERBAL
from entailkit.logic.frontend.verb_grammar import VerbGrammar, attach
from entailkit.logic.frontend.words import (
    ADVERB,
    ALL,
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
    Word,
    unspoken,
)


class Grammar(VerbGrammar):
    def sentence(self) -> tuple[list[Phrase], list[Word], bool]:
        """The clauses, the words left over, and whether all was read in one piece."""
        found: list[Phrase] = []
        strays: list[Word] = []
        pieces = 0
        while (word := self.words[self.at]).kind != STOP:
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
        if len(found) > 1 and _reports(found[-1]):
            found[-1].inner.parts.append(link(COMPLEMENT, group(AND, found[:-1])))
            del found[:-1]
        if len(found) == 1 and _is_command(found[0]):
            found[0].inner.operators = [unspoken("(command)", MODAL)]
        if word.text == "?":
            found = [clause(None, link("whether", part)) for part in found]
        return found, strays, pieces == 1 and not strays

    def clauses(self, *, fronted: bool = False) -> Phrase | None:
        members: list[Phrase] = []
        joint = None
        while member := self.clause(fronted=fronted):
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

    def clause(self, *, gap: bool = False, fronted: bool = False) -> Phrase | None:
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
                if part.shape == LINK and part.word.kind == SUBORDINATOR:
                    phrase.parts.append(part)
                else:
                    for predicate in phrase.inner.members(
                        phrase.inner.shape if phrase.inner.shape == OR else AND
                    ):
                        attach(predicate, part)
            while not (gap or fronted) and (adjunct := self._subordinate()):
                phrase.parts.append(adjunct)
            for part in phrase.parts:
                if (
                    part.role in ("when", "once")
                    and phrase.inner.tense != "past"
                    and not phrase.inner.progressive
                ):
                    part.role = "if"
        elif openers:
            phrase = clause(None, Phrase(PREDICATE, BE, openers))
        self.depth -= 1
        return phrase

    def _openers(self) -> list[Phrase]:
        found: list[Phrase] = []
        while True:
            word = self.words[self.at]
            part = None
            if word.kind == SUBORDINATOR:
                part = self._subordinate(fronted=True)
            elif word.kind == PREPOSITION:
                part = self.prepositional()
            elif word.kind == ADVERB and not self.starts_entity(self.at):
                part = Phrase(MODIFIER, self.take(), [])
            if part is None:
                return found
            found.append(part)
            self.at += self.words[self.at].kind == COMMA

    def _subordinate(self, fronted: bool = False) -> Phrase | None:
        start = self.at
        self.at += self.words[start].kind == COMMA
        if self.words[self.at].kind == SUBORDINATOR and (
            fronted or self.words[self.at].tag != IF_THEN
        ):
            mark = self.take()
            if inner := self.clauses(fronted=fronted):
                return link(
                    "if" if mark.lemma in vocabulary.CONDITIONALS else mark.lemma, inner, mark
                )
        self.at = start
        return None

    def _subject_and_predicate(self, gap: bool) -> Phrase | None:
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
            predicate = self.predicates(gap=gap)
            if subject and predicate.shape == PREDICATE:
                _read_subject(subject, predicate)
            return clause(subject, predicate)
        return _statement_of(subject) if subject else None

    def _existential(self) -> Phrase:
        there = self.take()
        predicate = self.verb_group()
        if not self.starts_entity(self.at):
            self.complements(predicate, gap=False)
            return clause(None, predicate)
        self.waiting, self.after_there = self.waiting + 1, True
        subject = self.entities(main=True)
        self.waiting, self.after_there = self.waiting - 1, False
        if predicate.negated and subject.shape == ENTITY and subject.quantifier is SOME:
            subject.quantifier, predicate.negated = NO, False
        phrase = _statement_of(subject)
        phrase.function_words = [there, predicate.word, *predicate.function_words]
        if phrase.inner.shape == PREDICATE:
            phrase.inner.operators = [*predicate.operators, *phrase.inner.operators]
            phrase.inner.parts += predicate.parts
            phrase.inner.tense = predicate.tense
            self.complements(phrase.inner, gap=True)
        if predicate.negated:
            phrase.inner = negation(phrase.inner)
        return phrase


def _statement_of(subject: Phrase) -> Phrase:
    """What a lone noun phrase claims: its last participle, or else that the thing exists."""
    holder = subject.parts[-1] if subject.shape in (AND, OR) else subject
    if holder.shape == ENTITY:
        verbal = [part for part in holder.parts if part.members(OR)[0].shape == PREDICATE]
        if verbal := [
            part for part in verbal if not (part.tense or part.passive) or part is verbal[-1]
        ]:
            holder.parts = [part for part in holder.parts if part not in verbal]
            return clause(subject, group(AND, verbal))
    return clause(subject, Phrase(PREDICATE, EXIST, []))


def _is_command(sentence: Phrase) -> bool:
    if sentence.shape != CLAUSE or sentence.subject or sentence.inner.operators:
        return False
    verb = sentence.inner.word
    return verb.start == 0 and verb.text == verb.lemma and sentence.inner.part(OBJECT) is not None


def _reports(sentence: Phrase) -> bool:
    """Whether this is the tail of "he left, she claimed"."""
    if sentence.shape != CLAUSE or sentence.inner.word.lemma not in vocabulary.REPORTING:
        return False
    return not (sentence.inner.part(OBJECT) or sentence.inner.part(COMPLEMENT))


def _read_subject(subject: Phrase, predicate: Phrase) -> None:
    """The predicate shows whether "Ann and Bob" act as one, and whether "dogs" are all dogs."""
    described = predicate.part(IS)
    generic = described and predicate.tense == "present" and not predicate.progressive
    if subject.shape == AND:
        single = described and described.inner.shape == ENTITY and not described.inner.plural
        words = (part.inner.word if part.role else part.word for part in predicate.parts)
        subject.collective = bool(single) or any(
            w.lemma in ("together", "each other") for w in words
        )
    elif generic and subject.plural and subject.quantifier is SOME and not subject.function_words:
        subject.quantifier = ALL
