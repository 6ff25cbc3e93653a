"""Noun phrases, read from left to right.

The dependency parse only breaks ties. Two like sentences then get like shapes even where the
parser treats them differently, and a proof needs that more than it needs the right attachment.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from itertools import pairwise

from entailkit.logic.calculus.quantifiers import measuring
from entailkit.logic.calculus.relations import UP
from entailkit.logic.english import vocabulary
from entailkit.logic.english.quantifiers import QUANTIFIERS
from entailkit.logic.frontend.cursor import LOOKAHEAD, Cursor
from entailkit.logic.frontend.phrases import (
    AND,
    BE,
    COMPLEMENT,
    IS,
    OR,
    Clause,
    Entity,
    Group,
    Joint,
    Link,
    Modifier,
    Phrase,
    Predicate,
    group,
)
from entailkit.logic.frontend.reference import is_name
from entailkit.logic.frontend.tagging import NOMINAL, VERBAL
from entailkit.logic.frontend.transformations import as_modifiers
from entailkit.logic.frontend.words import (
    ADJECTIVE,
    ADVERB,
    COMMA,
    CONJUNCTION,
    DETERMINER,
    NO,
    NOT,
    NOUN,
    POSSESSIVE,
    PREPOSITION,
    PRONOUN,
    RELATIVE,
    SOME,
    SUBORDINATOR,
    THE,
    TO,
    VERB,
    Lexeme,
    unspoken,
)
from entailkit.logic.knowledge.taxonomy import is_unit

MAX_DEPTH = 24
_SUBJECT_PRONOUNS = frozenset(["i", "he", "she", "we", "they", "you"])


class NounGrammar(Cursor, ABC):
    @abstractmethod
    def predicates(self, *, gap: bool = False) -> Phrase: ...

    @abstractmethod
    def predicate(self, *, gap: bool = False) -> Predicate: ...

    @abstractmethod
    def clause(self, *, gap: bool = False) -> Clause | None: ...

    def entities(self, *, subject: bool = False, main: bool = False) -> Phrase:
        """A noun phrase or a list of them. A `main` one takes all the modifiers that follow."""
        neither = (
            self.take()
            if self.words[self.at].lemma == "neither" and self.words[self.at].kind == NOT
            else None
        )
        members = [self.entity(main)]
        conjunction, settled = None, (self.at, 1)
        for _ in self.rounds():
            if (after := self._next_member(subject)) is None:
                break
            if (
                self.words[after].quantifier is NO
                and members[0].quantifier is not NO
                and not (subject or main)
            ):
                break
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
        if self.after_there and self.starts_clause(at):
            return None
        return (
            None
            if self.starts_clause(at) and (not self.waiting or self.words[self.at].kind == COMMA)
            else at
        )

    def _with_appositions(self, members: list[Entity]) -> Phrase:
        if len(members) > 2 and members[1].word.name and members[2].word.name:
            return group(AND, members)
        members[0].parts += [Link(IS, member) for member in members[1:]]
        return members[0]

    def _coordinate(
        self, members: list[Entity], conjunction: Lexeme, neither: Lexeme | None
    ) -> Phrase:
        first = members[0]
        joint: Joint = AND if conjunction.lemma == "and" else OR
        if 2 * sum(member.word.name for member in members) >= len(members):
            # Among names, "mark" and "guinea" are names too.
            for member in filter(is_name, members):
                member.word.name, member.quantifier = True, THE
        if neither:
            first.function_words = [*first.function_words, neither]
        if neither or (first.quantifier.restrictor != UP and not members[-1].function_words):
            # "No cat or dog" is no cat and no dog.
            joint = AND
            for member in members:
                member.quantifier = NO if neither else first.quantifier
        if first.only:
            first.only = False
            return Group(joint, members, conjunction).but(only=True)
        return Group(joint, members, conjunction)

    def entity(self, main: bool = False) -> Entity:
        self.depth += 1
        phrase = self._core()
        while self.words[self.at].kind == POSSESSIVE and self.depth < MAX_DEPTH:
            self.depth += 1
            owner, mark = phrase, self.take()
            if self.words[self.at].kind not in NOMINAL:
                break
            phrase = self._core()
            phrase.parts.append(Link("of", owner, mark))
            phrase.quantifier = THE
            if owner.quantifier.restrictor != UP:
                phrase.quantifier, owner.quantifier = owner.quantifier, SOME
            self.depth -= len(owner.words()) < 8
        for _ in self.rounds():
            if self.depth >= MAX_DEPTH or not (part := self._postmodifier(phrase, main)):
                break
            phrase.parts += part
        self.depth -= 1
        return phrase

    def _core(self) -> Entity:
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
        elif (end := self.run_end()) > self.at:
            parts = self.modifiers(end - 1)
            head = self.take()
            phrase = Entity(head, parts)
            phrase.plural = head.tag in ("NNS", "NNPS")
            if head.name:
                phrase.quantifier = THE
            for part in parts:
                if part.word.tag == "JJS" or part.word.lemma in vocabulary.RANKING:
                    phrase.ranked = True
        else:
            phrase = Entity(determiners[-1] if determiners else self.take(), [])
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

    def _pronoun(self, word: Lexeme) -> Entity:
        phrase = Entity(word, [])
        phrase.quantifier = THE
        if word.text in vocabulary.QUANTIFIED_PRONOUNS:
            determiner, word.lemma = vocabulary.QUANTIFIED_PRONOUNS[word.text]
            phrase.quantifier = word.quantifier = QUANTIFIERS[determiner]
            while self.words[self.at].kind == ADJECTIVE:
                phrase.parts.append(Modifier(self.take(), []))
        return phrase

    def _determine(self, phrase: Entity, determiners: list[Lexeme]) -> None:
        phrase.function_words = determiners
        quantifier = THE
        for word in determiners:
            if word.tag == "PRP$":
                owner = Entity(unspoken(word.lemma, PRONOUN), [])
                owner.quantifier = THE
                phrase.parts.append(Link("of", owner))
            elif quantifier is THE and word.quantifier:
                quantifier = word.quantifier
        if quantifier is not THE and phrase.plural:
            phrase.word.name = False
        number = quantifier.number
        if number is not None and quantifier.bare:
            if phrase.word.kind == NOUN and is_unit(phrase.word.lemma):
                quantifier = measuring(number)
            elif phrase.word.kind == DETERMINER:
                quantifier = SOME
        phrase.quantifier = quantifier

    def modifiers(self, end: int) -> list[Phrase]:
        """The adjectives and nouns up to `end`. An adverb goes with the word after it."""
        parts: list[Phrase] = []
        degrees: list[Phrase] = []
        either = None
        while self.at < end:
            word = self.take()
            if word.kind == ADVERB and self.at < end:
                degrees.append(Modifier(word, []))
            elif word.kind in (CONJUNCTION, COMMA):
                either = word if word.lemma == "or" and parts else None
            else:
                part = Modifier(word, degrees)
                parts.append(
                    group(OR, [*parts.pop().members(OR), part], either) if either else part
                )
                degrees, either = [], None
        return parts

    def prepositional(self, subject: bool = False) -> Link | None:
        """A preposition with its noun phrase or gerund."""
        word, following = self.words[self.at], self.words[self.at + 1]
        if self.starts_entity(self.at + 1):
            self.at += 1
            listed = self._list_inside() if subject or word.lemma == "of" else True
            # What follows "without a coat" is most often about the coat.
            greedy = word.lemma == "without" and not self.waiting and self.depth < MAX_DEPTH // 2
            inner = self.entities(subject=subject, main=greedy) if listed else self.entity()
        elif following.tag == "VBG" and following.kind in VERBAL:
            self.at += 1
            inner = self.predicates()
        elif word.lemma == vocabulary.EXCEPT and following.kind == PREPOSITION:
            self.at += 1  # "Except on Sundays".
            case = self.prepositional() if following.lemma != word.lemma else None
            return Link(word.lemma, case or Modifier(following, []), word)
        elif word.lemma in vocabulary.BEFORE_PREPOSITIONS and following.kind == PREPOSITION:
            self.at += 1  # "Than in Italy".
            case = (
                None if following.lemma in vocabulary.BEFORE_PREPOSITIONS else self.prepositional()
            )
            return Link(word.lemma, case or Modifier(self.take(), []), word)
        elif word.lemma in vocabulary.CONTRASTING and following.kind == ADVERB:
            self.at += 1  # "Rather than locally".
            return Link(word.lemma, Modifier(self.take(), []), word)
        else:
            return None
        if word.lemma == "with" and isinstance(inner, Entity) and inner.quantifier is NO:
            inner.quantifier = SOME
            return Link("without", inner, word)
        return Link(word.lemma, inner, word)

    def _list_inside(self) -> bool:
        """In "a man in a hat and a woman", the woman is not in the prepositional phrase."""
        ahead = self.words[self.at : self.at + LOOKAHEAD]
        joints = [
            w for before, w in pairwise(ahead) if w.kind == CONJUNCTION and before.kind == NOUN
        ]
        if any(w.name for w in ahead[:2]) and (
            self.words[self.at - 2].name or any(w.kind == COMMA for w in ahead[:3])
        ):
            return False
        return bool(joints) and joints[0].head >= self.words[self.at].start

    def _postmodifier(self, host: Entity, main: bool) -> list[Phrase] | None:
        word, following = self.words[self.at], self.words[self.at + 1]
        kind = word.kind
        if kind == PREPOSITION:
            # In "swims every day with a friend", it is not the day that has a friend.
            attached = word.lemma in ("with", "without") and host.word.dep != "npadvmod"
            attached = attached or word.head == host.word.start
            narrows = attached and host.quantifier.restrictor != UP
            narrows = narrows or (
                word.lemma == vocabulary.EXCEPT and host.quantifier.restrictor != UP
            )
            if main or narrows or host.ranked or word.lemma == "of":
                part = self.prepositional(subject=main)
                return [part] if part else None
        elif (
            kind == COMMA and main and following.lemma in (vocabulary.EXCEPT, vocabulary.INCLUDING)
        ):
            self.at += 1
            part = self.prepositional(subject=main)
            return [part] if part else None
        elif kind == RELATIVE or (kind == COMMA and following.kind == RELATIVE):
            return self._relative(host)
        elif kind == NOT and following.kind == PREPOSITION and main:
            return [self.denied_preposition()]
        elif kind in VERBAL or (kind in (NOT, ADVERB) and following.tag == "VBG"):
            if word.kind == VERB and word.tag != "VBG":
                if self._passive_relative(main):
                    return as_modifiers(self.predicate(gap=main).but(passive=True, tense=""))
            elif (word.tag == "VBG" or kind not in VERBAL) and (
                main or self._modifies(host, word if kind in VERBAL else following)
            ):
                return as_modifiers(self.predicates())
        elif kind == TO and (
            main or (following.head == host.word.start and following.dep in ("acl", "relcl"))
        ):
            mark = self.take()
            return [Link("to", self.predicates(), mark)]
        elif word.text in _SUBJECT_PRONOUNS and host.word.kind != PRONOUN:
            if not (self.waiting and not main) and any(
                w.dep == "relcl" for w in self.words[self.at + 1 : self.at + 4]
            ):
                inner = self.clause(gap=True)
                return [inner] if inner else None
        elif kind == SUBORDINATOR and word.text == "that" and main:
            mark = self.take()
            inner = self.clause()
            return [Link(COMPLEMENT, inner, mark)] if inner else None
        elif main and (word.text in ("there", "here") or self._opens_adjective_phrase()):
            return [Modifier(self.take(), [])]
        return None

    def _opens_adjective_phrase(self) -> bool:
        """As in "accounts inactive for a year are closed"."""
        kinds = [word.kind for word in self.words[self.at : self.at + 2]]
        return kinds == [ADJECTIVE, PREPOSITION] and self.verb_follows(self.at + 2)

    def denied_preposition(self) -> Predicate:
        """As in "a house not near a road"."""
        denial = self.take()
        part = self.prepositional()
        return Predicate(BE, [part] if part else [], negated=True, function_words=[denial])

    def _modifies(self, host: Phrase, participle: Lexeme) -> bool:
        return participle.dep == "acl" and participle.head == host.word.start and not self.waiting

    def _passive_relative(self, main: bool) -> bool:
        word, following = self.words[self.at], self.words[self.at + 1]
        if word.tag not in ("VBN", "VBD") or following.kind != PREPOSITION:
            return False
        if word.dep == "ROOT" and word.tag == "VBD" and not self.verb_follows(self.at + 1):
            return False
        if not self.waiting or self.after_there:
            return word.dep == "acl" or word.tag == "VBN"
        passive = word.dep == "acl" or following.lemma == "by" or word.tag == "VBN"
        return (
            self.waiting == 1
            and main
            and ((passive and self.verb_follows(self.at + 2)) or self.starts_clause(self.at + 2))
        )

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
        return as_modifiers(inner)
