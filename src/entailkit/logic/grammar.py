"""Predicates and clauses, read from left to right. Any string of words gets some shape."""

from __future__ import annotations

from entailkit.logic import vocabulary
from entailkit.logic.noun_grammar import MAX_DEPTH, NounGrammar
from entailkit.logic.phrases import (
    AND,
    BE,
    COMPLEMENT,
    ENTITY,
    EXIST,
    IS,
    LINK,
    MODIFIER,
    OBJECT,
    OR,
    PREDICATE,
    PURPOSE,
    RECIPIENT,
    Phrase,
    clause,
    group,
    link,
    negation,
)
from entailkit.logic.tagging import VERBAL
from entailkit.logic.words import (
    ADJECTIVE,
    ADVERB,
    AUXILIARY,
    COMMA,
    CONJUNCTION,
    MODAL,
    NO,
    NOT,
    PREPOSITION,
    RELATIVE,
    SOME,
    STOP,
    SUBORDINATOR,
    THERE,
    TO,
    VERB,
    Word,
)

_BEFORE_VERB = frozenset([AUXILIARY, MODAL, NOT, ADVERB])
_EMBEDDING = frozenset(["that", "whether", "how", "why", "what"])


class Grammar(NounGrammar):
    def sentences(self) -> tuple[list[Phrase], list[Word], bool]:
        """The clauses, the words left over, and whether each sentence was read in one piece."""
        found: list[Phrase] = []
        strays: list[Word] = []
        whole, first = True, 0
        while self.at < len(self.words) - 3:
            word, start = self.words[self.at], self.at
            self.depth = self.waiting = 0
            if word.kind == STOP and word.text == "?":
                found[first:] = [clause(None, link("whether", part)) for part in found[first:]]
            if word.kind == STOP:
                first = len(found)
            elif word.kind not in (COMMA, CONJUNCTION) and (phrase := self.clauses()):
                whole = whole and len(found) == first
                found += phrase.members()
            elif word.kind not in (COMMA, CONJUNCTION):
                strays += self.words[start : max(self.at, start + 1)]
            self.at = max(self.at, start + 1)
        return found, strays, whole and not strays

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
            elif at > self.at and not self.depth and self.starts_clause(at):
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
                        _attach(predicate, part)
            while not (gap or fronted) and (part := self._subordinate()):
                phrase.parts.append(part)
            for part in phrase.parts:
                if (
                    part.role == "when"
                    and phrase.inner.tense != "past"
                    and not phrase.inner.progressive
                ):
                    part.role = "if"
        elif openers:
            phrase = clause(None, Phrase(PREDICATE, BE, openers))
        self.depth -= 1
        return phrase

    def _openers(self) -> list[Phrase]:
        found = []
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
        if self.words[self.at].kind == SUBORDINATOR:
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
            self.at += self.words[self.at].kind == COMMA and self._starts_predicate(self.at + 1)
        elif word.tag == "VBG" and word.kind in VERBAL and self.verb_follows(self.at + 1):
            self.waiting += 1
            subject = self.predicates()
            self.waiting -= 1
        if self._starts_predicate(self.at):
            return clause(subject, self.predicates(gap=gap))
        return _statement_of(subject) if subject else None

    def _existential(self) -> Phrase:
        there = self.take()
        predicate = self._verb_group()
        if not self.starts_entity(self.at):
            self._complements(predicate, gap=False)
            return clause(None, predicate)
        subject = self.entities(main=True)
        if predicate.negated and subject.shape == ENTITY and subject.quantifier is SOME:
            subject.quantifier, predicate.negated = NO, False
        phrase = _statement_of(subject)
        phrase.function_words = [there, predicate.word, *predicate.function_words]
        if phrase.inner.shape == PREDICATE:
            phrase.inner.operators = [*predicate.operators, *phrase.inner.operators]
            phrase.inner.parts += predicate.parts
            phrase.inner.tense = predicate.tense
            self._complements(phrase.inner, gap=True)
        if predicate.negated:
            phrase.inner = negation(phrase.inner)
        return phrase

    def _starts_predicate(self, at: int) -> bool:
        for word in self.words[at : at + 4]:
            if word.kind not in (ADVERB, NOT):
                return word.kind in VERBAL
        return False

    def predicates(self, *, gap: bool = False) -> Phrase:
        first = self.predicate(gap=gap)
        members, joint, shared = [first], None, True
        while True:
            at = self.at + (self.words[self.at].kind == COMMA)
            conjunction = self.words[at] if self.words[at].kind == CONJUNCTION else None
            at += conjunction is not None
            if at == self.at or not self._starts_predicate(at):
                break
            word = self.words[at]
            if conjunction is None and self.waiting:
                break
            if (
                not first.tense
                and self.depth > 1
                and (word.kind in (AUXILIARY, MODAL) or word.tag in ("VBZ", "VBD"))
            ):
                break  # It goes with an earlier, finite verb.
            if self.depth > 1 and not self.waiting and self._goes_with_earlier(at, first):
                break
            self.at, joint = at, conjunction or joint
            member = self.predicate(gap=gap)
            if (
                word.kind == VERB
                and word.tag not in ("VBZ", "VBD")
                and (joint is None or joint.lemma != "but")
            ):
                member.operators, member.tense = first.operators, first.tense
                member.passive = first.passive and word.tag == "VBN"
            else:
                shared = False
            members.append(member)
        if len(members) == 1:
            return first
        shape = OR if joint and joint.lemma in ("or", "nor") else AND
        if first.negated and joint and (shared or joint.lemma == "nor"):
            for member in members:
                member.negated = True
            shape = AND if shape == OR else OR
        return Phrase(shape, joint or EXIST, members)

    def _goes_with_earlier(self, at: int, first: Phrase) -> bool:
        verb = next((w for w in self.words[at : at + 4] if w.kind == VERB), self.words[at])
        return verb.dep == "conj" and verb.head < first.word.start and first.word.dep != "xcomp"

    def predicate(self, *, gap: bool = False) -> Phrase:
        self.depth += 1
        phrase = self._verb_group()
        if self.depth < MAX_DEPTH:
            self._complements(phrase, gap)
        self.depth -= 1
        return phrase

    def _verb_group(self) -> Phrase:
        words, start = self.words, self.at
        head = None
        at = start
        while words[at].kind in _BEFORE_VERB and at < start + 8:
            if words[at].kind in VERBAL:
                if head is not None and words[at].tag in ("VBZ", "VBD", "MD"):
                    break
                head = at
            at += 1
        if words[at].kind == VERB and not (
            head is not None and self.waiting and words[at].tag == "VBZ"
        ):
            head = at
        if head is None:
            return Phrase(PREDICATE, BE, [])
        self.at = head + 1
        phrase = Phrase(PREDICATE, words[head], [])
        helpers = words[start:head]
        while (
            words[self.at].kind == NOT
            and words[head].kind != VERB
            and words[self.at].lemma == "not"
        ):
            helpers.append(self.take())
        first = next((word for word in helpers if word.kind in VERBAL), words[head])
        if first.tag in ("VBD", "VBZ", "VBP", "MD") or first.kind != VERB:
            perfect = first.lemma == "have" and first is not words[head]
            phrase.tense = "past" if first.tag == "VBD" or perfect else "present"
        phrase.progressive = words[head].tag == "VBG"
        if words[head].kind == VERB and words[head].tag in ("VBN", "VBD"):
            after_noun = not helpers and words[head].tag == "VBN" and words[self.at].lemma == "by"
            phrase.passive = after_noun or any(word.lemma == "be" for word in helpers)
        phrase.function_words = helpers
        for word in helpers:
            if word.kind == NOT:
                phrase.negated = not phrase.negated
            elif word.kind != AUXILIARY:
                _attach(phrase, Phrase(MODIFIER, word, []))
        return phrase

    def _complements(self, phrase: Phrase, gap: bool) -> None:
        while part := self._complement(phrase, gap):
            if part.role == OBJECT and (earlier := phrase.part(OBJECT)):
                if part.inner.word.dep == "npadvmod":
                    part.role = "during"
                else:
                    earlier.role = RECIPIENT
            _attach(phrase, part)

    def _complement(self, host: Phrase, gap: bool) -> Phrase | None:
        word, following = self.words[self.at], self.words[self.at + 1]
        kind = word.kind
        if kind == COMMA and following.kind == PREPOSITION and not self.waiting:
            self.at += 1
            word, following, kind = following, self.words[self.at + 1], PREPOSITION
        if kind == PREPOSITION:
            if word.lemma == "as" and following.kind in (ADJECTIVE, ADVERB):
                word.kind = ADVERB
                return self._adjectives(host)
            return self.prepositional() or Phrase(MODIFIER, self.take(), [])
        if kind == TO or (kind == NOT and following.kind == TO):
            return self._infinitive(host)
        if kind in (SUBORDINATOR, RELATIVE):
            if word.text in _EMBEDDING or (
                word.text == "if" and host.word.lemma in ("know", "wonder", "ask")
            ):
                self.at += 1
                inner = self.clauses()
                role = COMPLEMENT if word.text == "that" else "whether"
                return link(role, inner, word) if inner else Phrase(MODIFIER, word, [])
            return None
        if kind in VERBAL or kind == NOT:
            if (following if kind == NOT else word).tag != "VBG" or (
                gap and host.parts and not host.tense
            ):
                return None
            taken = not host.parts and host.word.lemma not in vocabulary.POSTURES
            return link(COMPLEMENT if taken else "while", self.predicates())
        if self._starts_adjectives():
            return self._adjectives(host)
        if self.starts_entity(self.at):
            return self._object(host, gap)
        if kind == ADVERB and not (self.waiting and self._starts_predicate(self.at)):
            return Phrase(MODIFIER, self.take(), [])
        return None

    def _object(self, host: Phrase, gap: bool) -> Phrase | None:
        if self.starts_clause(self.at):
            bare = not any(part.shape == LINK and part.role != OBJECT for part in host.parts)
            if not self.waiting and bare and (inner := self.clauses()):
                return link(COMPLEMENT, inner)
            if not self.waiting or host.parts or not self.verb_follows(self.at):
                return None
            if self.words[self.at].dep in ("nsubj", "det") and self._is_subject():
                return None
        copula = host.word.lemma in ("be", "become") and not host.part(IS)
        return link(IS if copula else OBJECT, self.entities())

    def _is_subject(self) -> bool:
        """In "while she ate the dog ran", the dog is the subject that a fronted clause awaits."""
        opening = self.words[max(0, self.at - 12) : self.at]
        marks = [word.kind for word in opening if word.kind in (SUBORDINATOR, RELATIVE)]
        return marks[-1:] == [SUBORDINATOR]

    def _starts_adjectives(self) -> bool:
        if self.words[self.at].kind not in (ADJECTIVE, ADVERB):
            return False
        end = self._run_end()
        return end > self.at and self.words[end - 1].kind == ADJECTIVE

    def _adjectives(self, host: Phrase) -> Phrase:
        members = self.modifiers(max(self._run_end(), self.at + 1))
        last = members[-1]
        if self.depth < MAX_DEPTH:
            word = self.words[self.at]
            if word.kind == TO or (word.text == "that" and word.kind == SUBORDINATOR):
                if part := self._complement(last, gap=False):
                    part.role = COMPLEMENT
                    last.parts.append(part)
            elif word.lemma in ("than", "as", "of") and (part := self.prepositional()):
                last.parts.append(part)
        inner = group(AND, members)
        return link(IS, inner) if host.word.lemma in vocabulary.LINKING else inner

    def _infinitive(self, host: Phrase) -> Phrase:
        denial = self.take() if self.words[self.at].kind == NOT else None
        mark = self.take()
        inner = self.predicates()
        if denial:
            inner = negation(inner)
            inner.function_words = [denial, *inner.function_words]
        purpose = inner.word.dep == "advcl" and bool(host.parts)
        return link(PURPOSE if purpose else COMPLEMENT, inner, mark)


def _attach(predicate: Phrase, part: Phrase) -> None:
    word = part.word
    if part.shape == MODIFIER and (word.kind == MODAL or word.lemma in vocabulary.HEDGES):
        predicate.operators = [*predicate.operators, word]
    elif part.shape == MODIFIER and word.lemma == "only":
        predicate.only, predicate.function_words = True, [*predicate.function_words, word]
    else:
        if part.shape == LINK:
            inner = part.inner
            if inner.only:
                predicate.only, inner.only = True, False
            members = inner.members()
            if members[0].quantifier is NO and all(m.quantifier is NO for m in members):
                # "Has no car" is "does not have a car".
                for member in members:
                    member.quantifier = SOME
                inner.shape = OR if inner.shape == AND else inner.shape
                predicate.negated = not predicate.negated
        predicate.parts.append(part)


def _statement_of(subject: Phrase) -> Phrase:
    """What a lone noun phrase claims: its last participle, or else that the thing exists."""
    holder = subject.parts[-1] if subject.shape in (AND, OR) else subject
    if holder.shape == ENTITY:
        verbal = [part for part in holder.parts if part.members(OR)[0].shape == PREDICATE]
        if verbal := [part for part in verbal if not part.tense or part is verbal[-1]]:
            holder.parts = [part for part in holder.parts if part not in verbal]
            return clause(subject, group(AND, verbal))
    return clause(subject, Phrase(PREDICATE, EXIST, []))
