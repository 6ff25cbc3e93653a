"""Noun phrases, read from left to right.

The dependency parse only breaks ties. Two like sentences then get like shapes even where the
parser treats them differently, and a proof needs that more than it needs the right attachment.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import replace

from entailkit.logic import vocabulary
from entailkit.logic.phrases import (
    AND,
    COMPLEMENT,
    ENTITY,
    IS,
    LINK,
    MODIFIER,
    OR,
    PREDICATE,
    Phrase,
    group,
    link,
)
from entailkit.logic.quantifiers import QUANTIFIERS, counting
from entailkit.logic.relations import UP
from entailkit.logic.tagging import NOMINAL, VERBAL
from entailkit.logic.taxonomy import is_unit
from entailkit.logic.words import (
    ADJECTIVE,
    ADVERB,
    AUXILIARY,
    COMMA,
    CONJUNCTION,
    DETERMINER,
    MODAL,
    NO,
    NOT,
    NOUN,
    POSSESSIVE,
    PREPOSITION,
    PRONOUN,
    RELATIVE,
    SOME,
    STOP,
    SUBORDINATOR,
    THE,
    THERE,
    TO,
    VERB,
    Word,
    unspoken,
)

MAX_DEPTH = 24
_LOOKAHEAD = 16
_STARTS = NOMINAL | {DETERMINER, PRONOUN}
_INSIDE = _STARTS | {POSSESSIVE, PREPOSITION, ADVERB, RELATIVE}
_SUBJECT_PRONOUNS = frozenset(["i", "he", "she", "we", "they", "you"])


class NounGrammar(ABC):
    """`waiting` counts the subjects whose verb is yet to come."""

    def __init__(self, words: list[Word]) -> None:
        self.words = words + [words[-1]] * 3
        self.at = self.waiting = self.depth = 0

    @abstractmethod
    def predicates(self, *, gap: bool = False) -> Phrase: ...

    @abstractmethod
    def predicate(self, *, gap: bool = False) -> Phrase: ...

    @abstractmethod
    def clause(self, *, gap: bool = False) -> Phrase | None: ...

    def take(self) -> Word:
        self.at += 1
        return self.words[self.at - 1]

    def starts_entity(self, at: int) -> bool:
        word = self.words[at]
        if word.kind == ADVERB or word.lemma == "neither":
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
        for ahead in range(at + 1, at + _LOOKAHEAD):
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
        for ahead in range(at, at + 2 * _LOOKAHEAD):
            if self.words[ahead].kind == STOP:
                break
            if self.is_finite(ahead):
                return True
        return False

    def entities(self, *, subject: bool = False, main: bool = False) -> Phrase:
        """A noun phrase or a list of them. A `main` one takes all the modifiers that follow."""
        neither = (
            self.take()
            if self.words[self.at].lemma == "neither" and self.words[self.at].kind == NOT
            else None
        )
        members = [self.entity(main)]
        conjunction, settled = None, (self.at, 1)
        while (after := self._next_member(subject)) is not None:
            joint = self.words[after - 1]
            if conjunction and joint.kind == COMMA:
                break
            self.at = after
            members.append(self.entity(main))
            if joint.kind == CONJUNCTION:
                conjunction, settled = joint, (self.at, len(members))
        if conjunction is None:
            return self._with_appositions(members) if len(members) > 1 else members[0]
        self.at = settled[0]
        return self._coordinate(members[: settled[1]], conjunction, neither)

    def _next_member(self, subject: bool) -> int | None:
        at = self.at + (self.words[self.at].kind == COMMA)
        if self.words[at].kind == CONJUNCTION and self.words[at].lemma != "but":
            at += 1
        if at == self.at or not self.starts_entity(at):
            return None
        if subject:
            return at
        return (
            None
            if self.starts_clause(at) and (not self.waiting or self.words[self.at].kind == COMMA)
            else at
        )

    def _with_appositions(self, members: list[Phrase]) -> Phrase:
        members[0].parts += [link(IS, member) for member in members[1:]]
        return members[0]

    def _coordinate(self, members: list[Phrase], conjunction: Word, neither: Word | None) -> Phrase:
        first = members[0]
        shape = AND if conjunction.lemma == "and" else OR
        if neither:
            first.function_words = [*first.function_words, neither]
        if neither or (first.quantifier.restrictor != UP and not members[-1].function_words):
            # "No cat or dog" is no cat and no dog.
            shape = AND
            for member in members:
                member.quantifier = NO if neither else first.quantifier
        if first.only:
            first.only = False
            return group(shape, members, conjunction).but(only=True)
        return group(shape, members, conjunction)

    def entity(self, main: bool = False) -> Phrase:
        self.depth += 1
        phrase = self._core()
        while self.words[self.at].kind == POSSESSIVE and self.depth < MAX_DEPTH:
            self.depth += 1
            owner, mark = phrase, self.take()
            if self.words[self.at].kind not in NOMINAL:
                break
            phrase = self._core()
            phrase.parts.append(link("of", owner, mark))
            phrase.quantifier = THE
            if owner.quantifier.restrictor != UP:
                phrase.quantifier, owner.quantifier = owner.quantifier, SOME
            self.depth -= len(owner.words()) < 8
        while self.depth < MAX_DEPTH and (part := self._postmodifier(phrase, main)):
            phrase.parts += part
        self.depth -= 1
        return phrase

    def _core(self) -> Phrase:
        """Determiners, then modifiers, then the head."""
        words, start = self.words, self.at
        only = words[start].lemma == "only"
        self.at += only
        while words[self.at].kind == DETERMINER and (
            self.at == start + only or not self._new_phrase()
        ):
            self.at += 1
        determiners = words[start + only : self.at]
        if words[self.at].kind == PRONOUN and (
            not determiners or determiners[-1].text.endswith(" of")
        ):
            phrase = self._pronoun(self.take())
        elif (end := self._run_end()) > self.at:
            parts = self.modifiers(end - 1)
            head = self.take()
            phrase = Phrase(ENTITY, head, parts)
            phrase.plural = head.tag in ("NNS", "NNPS")
            if head.name:
                phrase.quantifier = THE
            for part in parts:
                if part.word.tag == "JJS" or part.word.lemma in vocabulary.RANKING:
                    phrase.ranked = True
        else:
            phrase = Phrase(ENTITY, determiners[-1] if determiners else self.take(), [])
        if determiners:
            self._determine(phrase, determiners)
        if only:
            phrase.only, phrase.function_words = True, [words[start], *phrase.function_words]
        return phrase

    def _new_phrase(self) -> bool:
        word, before = self.words[self.at], self.words[self.at - 1]
        return word.lemma in ("a", "the") and not before.text.endswith(
            ("of", "all", "half", "many")
        )

    def _pronoun(self, word: Word) -> Phrase:
        phrase = Phrase(ENTITY, word, [])
        phrase.quantifier = THE
        if word.text in vocabulary.QUANTIFIED_PRONOUNS:
            determiner, word.lemma = vocabulary.QUANTIFIED_PRONOUNS[word.text]
            phrase.quantifier = word.quantifier = QUANTIFIERS[determiner]
            while self.words[self.at].kind == ADJECTIVE:
                phrase.parts.append(Phrase(MODIFIER, self.take(), []))
        return phrase

    def _determine(self, phrase: Phrase, determiners: list[Word]) -> None:
        phrase.function_words = determiners
        quantifier = THE
        for word in determiners:
            if word.tag == "PRP$":
                owner = Phrase(ENTITY, unspoken(word.lemma, PRONOUN), [])
                owner.quantifier = THE
                phrase.parts.append(link("of", owner))
            elif quantifier is THE and word.quantifier:
                quantifier = word.quantifier
        number = quantifier.number
        if number is not None and quantifier.name[0].isdigit():
            if phrase.word.kind == NOUN and is_unit(phrase.word.lemma):
                # Five dollars are not three dollars, though five dogs include three.
                quantifier = replace(counting("exactly", number), restrictor=UP, scope=UP)
            elif phrase.word.kind == DETERMINER:
                quantifier = SOME
        phrase.quantifier = quantifier

    def _run_end(self) -> int:
        """Where the run of modifiers and nouns from here ends."""
        words, at = self.words, self.at
        end = noun_end = at
        while at < self.at + _LOOKAHEAD:
            word, following = words[at], words[at + 1]
            if word.kind == NOUN:
                if at == noun_end > self.at and word.name and words[at - 1].tag == "NNS":
                    break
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

    def modifiers(self, end: int) -> list[Phrase]:
        """The adjectives and nouns up to `end`. An adverb goes with the word after it."""
        parts: list[Phrase] = []
        degrees: list[Phrase] = []
        either = None
        while self.at < end:
            word = self.take()
            if word.kind == ADVERB and self.at < end:
                degrees.append(Phrase(MODIFIER, word, []))
            elif word.kind in (CONJUNCTION, COMMA):
                either = word if word.lemma == "or" and parts else None
            else:
                part = Phrase(MODIFIER, word, degrees)
                parts.append(
                    group(OR, [*parts.pop().members(OR), part], either) if either else part
                )
                degrees, either = [], None
        return parts

    def prepositional(self, subject: bool = False) -> Phrase | None:
        """A preposition with its noun phrase or gerund."""
        word, following = self.words[self.at], self.words[self.at + 1]
        if self.starts_entity(self.at + 1):
            self.at += 1
            inner = (
                self.entities(subject=subject)
                if not subject or self._list_inside()
                else self.entity()
            )
        elif following.tag == "VBG" and following.kind in VERBAL:
            self.at += 1
            inner = self.predicates()
        else:
            return None
        if word.lemma == "with" and inner.quantifier is NO:
            inner.quantifier = SOME
            return link("without", inner, word)
        return link(word.lemma, inner, word)

    def _list_inside(self) -> bool:
        """In "a man in a hat and a woman", the woman is not in the prepositional phrase."""
        ahead = self.words[self.at : self.at + _LOOKAHEAD]
        joints = [
            w
            for before, w in zip(ahead, ahead[1:], strict=False)
            if w.kind == CONJUNCTION and before.kind == NOUN
        ]
        return bool(joints) and joints[0].head >= self.words[self.at].start

    def _postmodifier(self, host: Phrase, main: bool) -> list[Phrase] | None:
        word, following = self.words[self.at], self.words[self.at + 1]
        kind = word.kind
        if kind == PREPOSITION:
            narrows = host.quantifier.restrictor != UP and (
                word.lemma == "with" or word.head == host.word.start
            )
            if main or narrows or word.lemma == "of":
                part = self.prepositional(subject=main)
                return [part] if part else None
        elif kind == RELATIVE or (kind == COMMA and following.kind == RELATIVE):
            return self._relative(host)
        elif kind in VERBAL or (kind == NOT and following.tag == "VBG"):
            if self._reduced_relative(host, main):
                return _as_modifiers(
                    self.predicates() if word.tag == "VBG" else self.predicate(gap=main)
                )
        elif kind == TO and (
            main or (following.head == host.word.start and following.dep in ("acl", "relcl"))
        ):
            mark = self.take()
            return [link("to", self.predicates(), mark)]
        elif word.text in _SUBJECT_PRONOUNS and host.word.kind != PRONOUN:
            if not (self.waiting and not main) and any(
                w.dep == "relcl" for w in self.words[self.at + 1 : self.at + 4]
            ):
                inner = self.clause(gap=True)
                return [inner] if inner else None
        elif kind == SUBORDINATOR and word.text == "that" and main:
            mark = self.take()
            inner = self.clause()
            return [link(COMPLEMENT, inner, mark)] if inner else None
        elif kind == ADVERB and main and word.text in ("there", "here"):
            return [Phrase(MODIFIER, self.take(), [])]
        return None

    def _reduced_relative(self, host: Phrase, main: bool) -> bool:
        word, following = self.words[self.at], self.words[self.at + 1]
        if word.tag == "VBG" or word.kind == NOT:
            return main or (word.dep == "acl" and word.head == host.word.start and not self.waiting)
        if word.kind != VERB or word.tag not in ("VBN", "VBD") or following.kind != PREPOSITION:
            return False
        if not self.waiting:
            return word.dep == "acl" or word.tag == "VBN"
        passive = word.dep == "acl" or following.lemma == "by" or word.tag == "VBN"
        return self.waiting == 1 and main and passive and self.verb_follows(self.at + 2)

    def _relative(self, host: Phrase) -> list[Phrase] | None:
        aside = self.words[self.at].kind == COMMA
        self.at += aside
        mark = self.take()
        ahead = self.at + (self.words[self.at].kind in (ADVERB, NOT))
        inner: Phrase | None = None
        if self.words[ahead].kind in VERBAL:
            inner = self.predicates()
        elif self.starts_entity(self.at):
            inner = self.clause(gap=True)
        if inner is None:
            return None
        inner.function_words = [mark, *inner.function_words]
        self.at += (
            aside
            and self.words[self.at].kind == COMMA
            and self.words[self.at + 1].kind != CONJUNCTION
        )
        return _as_modifiers(inner)


def _as_modifiers(relative: Phrase) -> list[Phrase]:
    """A dog that is black is a black dog, and a wall made of brick is a wall of brick."""
    found = []
    for member in relative.members():
        plain = member.shape == PREDICATE and not member.negated and not member.operators
        if plain and member.word.lemma == "be" and member.parts:
            for part in member.parts:
                adjectives = part.role == IS and part.inner.members()[0].shape == MODIFIER
                found += part.inner.members() if adjectives else [part]
        elif (
            plain
            and member.word.lemma == "make"
            and [p.role for p in member.parts if p.shape == LINK] == ["of"]
        ):
            found += member.parts
        else:
            found.append(member)
    return found
