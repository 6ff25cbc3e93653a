"""When one noun phrase entails another."""

from __future__ import annotations

from collections.abc import Container, Sequence

from entailkit.logic.calculus.quantifiers import counting
from entailkit.logic.calculus.relations import DOWN, FLAT, UP, Relation
from entailkit.logic.english import vocabulary
from entailkit.logic.english.kinds import COLOURS
from entailkit.logic.frontend.monotonicity import restrictor_of
from entailkit.logic.frontend.phrases import (
    BE,
    IS,
    Entity,
    Group,
    Link,
    Modifier,
    Phrase,
    Predicate,
    has_role,
)
from entailkit.logic.frontend.reference import full_name, is_definite
from entailkit.logic.frontend.words import ADJECTIVE, ALL, NO, NOUN, SOME, THE, Lexeme, unspoken
from entailkit.logic.knowledge.taxonomy import is_agent, is_idiom, is_place
from entailkit.logic.knowledge.terms import FACTS
from entailkit.logic.search import licences
from entailkit.logic.search.core import Search
from entailkit.logic.search.senses import AMOUNTS, NAMES, QUANTIFIER, RARE_SENSE, SORTS

SMALLER_NUMBER, ATTACHMENT = "numbers, read as at least", "another attachment"
BY_PREMISE = "the premise"
MAX_CHAIN, _SMALL_NUMBER = 4, 10
_STAND_INS = frozenset(["toy", "fake", "imitation", "counterfeit", "replica"])


def determiner(entity: Phrase) -> Sequence[Lexeme] | Lexeme:
    return entity.function_words or entity.word


def counts_exactly(first: Entity, second: Entity) -> bool:
    """Whether two bare numbers are totals. Only "five came" lets "three came" pass."""
    spoken = [entity.function_words[-1] for entity in (first, second) if entity.function_words]
    figures = (
        any(w.text[0].isdigit() for w in spoken) or (first.quantifier.number or 0) > _SMALL_NUMBER
    )
    return figures or first.word.dep in ("dobj", "pobj")


def _point_apart(first: Phrase, second: Phrase) -> bool:
    """This book is not that book."""
    if not (first.function_words and second.function_words):
        return False
    texts = {first.function_words[0].text, second.function_words[0].text}
    return texts in ({"this", "that"}, {"these", "those"})


class NounMatching(Search):
    """`kinds` are the premise's own statements that an A is a B."""

    kinds: Sequence[tuple[Entity, Entity]] = ()
    sure_kinds: Container[Entity] = ()
    chained = 0

    def quantifier(self, first: Entity, second: Entity) -> bool:
        one, other = first.quantifier, second.quantifier
        exact = licences.have_exact_determiners(first, second, self.ruled, self.sign)
        if not (exact and licences.keeps_reference(first, second, self.sign)):
            self.doubt("the two may not speak of the same ones")
        if other is THE and second.ranked and one is not THE and one is not SOME:
            return self.veto(first, second, "one of several is not the one")
        if one is other or one.name == other.name:
            apart = one is THE and _point_apart(first, second)
            return not apart or self.veto(first, second, "they point to different things")
        if other is THE and one is SOME and second.word.name and not first.word.name:
            return first.word.text == second.word.text
        if not one.entails(other):
            if not (first.plural and other.name == "several" and one.entails(SOME)):
                return False
            return self.note(determiner(first), determiner(second), SMALLER_NUMBER)
        if {one.name, other.name} == {"the", "some"}:
            return True
        relation = Relation.EQUIVALENT if other.entails(one) else Relation.FORWARD
        if one.bare and other.bare:
            if self.sign == UP and counts_exactly(first, second):
                return self.veto(first, second, "the number is a total")
            return self.note(determiner(first), determiner(second), SMALLER_NUMBER, relation)
        source = QUANTIFIER if one.number is None or other.number is None else AMOUNTS
        sure = licences.may_weaken(one, other)
        return self.note(determiner(first), determiner(second), source, relation, sure=sure)

    def entity(self, first: Entity, second: Entity) -> bool:
        opening = len(self.trail)
        if (second.only and not first.only) or not self.quantifier(first, second):
            return False
        start = len(self.trail)
        if not self.restrictors(first, second):
            return False
        sources = {edit.source for edit in self.trail[start:]}
        every = first.quantifier is ALL and not first.generic and len(first.function_words) == 1
        if every and is_definite(second) and not second.plural and sources == {BY_PREMISE}:
            del self.trail[opening:start]  # What holds of all holds of one that is said to be such.
            return True
        return self.audit_nouns(first, second, start)

    def audit_nouns(self, first: Entity, second: Entity, start: int) -> bool:
        """Doubt the changes to a noun that its quantifier does not vouch for."""
        changes = self.changes(start)
        if not changes:
            return True
        dropped = any(edit.source == "modifier" and edit.polarity == self.sign for edit in changes)
        if (
            first.quantifier is ALL
            and second.quantifier is not ALL
            and dropped
            and (first.generic or (second.quantifier is THE and second.plural))
        ):
            return self.veto(first, second, "it is said of some of them only")
        if {"few", "many"} & {first.quantifier.name, second.quantifier.name}:
            self.doubt("few and many may be shares")
        if THE in (first.quantifier, second.quantifier):
            renamed = self.sign == UP and not (first.parts or second.parts or first.plural)
            if not renamed:
                self.doubt("another description may pick out something else")
        elif (first.generic or second.generic) and not self.ruled:
            self.shield(start, "a general remark may have exceptions", (AMOUNTS,) * self.of_each)
        if first.quantifier is ALL and second.quantifier.restrictor != DOWN:
            narrowed = any(edit.polarity != self.sign for edit in changes)
            if narrowed and second.quantifier is not THE and second.quantifier is not NO:
                self.doubt("there may be none of the narrower kind")
        kept = (part for part in second.parts if isinstance(part, Modifier))
        if first.word.lemma != second.word.lemma and any(p.word.lemma not in COLOURS for p in kept):
            self.doubt("a modifier may mean something else beside another noun")
        return True

    def restrictors(self, first: Entity, second: Entity) -> bool:
        one, other = restrictor_of(first), restrictor_of(second)
        if second.ranked or second.only:
            one = other = FLAT
        elif first.ranked and first.quantifier.restrictor == UP:
            one = other = UP
        elif (
            one == DOWN
            and other == UP
            and first.quantifier.count[0] < 2 <= second.quantifier.count[0]
        ):
            other = one
        return self.either_way(self.noun, first, second, one, other)

    def noun(self, first: Entity, second: Entity) -> bool:
        """Whether whatever the first describes, quantifier aside, the second describes too."""
        start = len(self.trail)
        self.spend((len(first.parts) + len(second.parts)) // 4)
        if (
            self.word(first.word, second.word)
            and self._keeps_meaning(first, second)
            and self.covers(first, second)
        ):
            return True
        self.undo(start)
        if not (first.parts or second.parts or self.kinds):
            return False
        if (first.parts or second.parts) and (self._compounds(first, second) or self.undo(start)):
            return True
        for part in () if second.parts else first.parts:
            # A toy car is no car, but it is a toy.
            if part.word.lemma in _STAND_INS and part.word.lemma == second.word.lemma:
                return self.note(first, second, "word meaning")
        return self._by_apposition(first, second) or (
            bool(self.kinds) and self._by_premise(first, second)
        )

    def _keeps_meaning(self, first: Entity, second: Entity) -> bool:
        if not first.parts:
            return not (second.word.name and second.parts and first.word.lemma != second.word.lemma)
        opener = first.parts[0].word
        titled = first.word.name and opener.text.rstrip(".") in vocabulary.TITLES
        full = first.word.name and opener.name and not (first.function_words or second.word.name)
        if (titled or full) and second.function_words and first.word.text == second.word.text:
            return self.veto(first, second, "a surname is no description")
        if full and not titled and self._is_a_namesake(first, second):
            return self.veto(first, second, "the name is another person's")
        if first.word.name and second.word.name:
            name, other = full_name(first), full_name(second)
            # West Virginia is not Virginia, though President Lincoln is Lincoln.
            return name == other or not (
                is_place(name)
                or (is_place(other) and len(first.parts) < 3 and not first.parts[0].word.name)
            )
        for part in first.parts:
            word = part.word
            if word.end == first.word.start and is_idiom(
                f"{word.text} {first.word.lemma}", first.word.lemma
            ):
                return any(other.word.lemma == word.lemma for other in second.parts)
        return True

    def _is_a_namesake(self, first: Entity, second: Entity) -> bool:
        """WordNet's Newton is a mathematician, and Dave Newton need not be."""
        if second.word.lemma in SORTS or not is_agent(second.word.lemma):
            return False
        found = self.senses.of_words(first.word, second.word)
        famous = self.senses.is_term(full_name(first), NOUN)
        return found is not None and found[1] != FACTS and not famous

    def _terms(self, entity: Entity) -> list[tuple[str, list[Phrase]]]:
        """The head alone and each known term that ends in it, with the parts left over."""
        found = [(entity.word.lemma, entity.parts)]
        if not entity.parts:
            return found
        term, rest = entity.word.lemma, entity.parts
        before = [
            p for p in entity.parts if isinstance(p, Modifier) and p.word.start < entity.word.start
        ]
        for part in reversed(before[-7:]):
            term, rest = f"{part.word.text} {term}", [other for other in rest if other is not part]
            if self.senses.is_term(term, NOUN):
                found.append((term, rest))
            elif self.senses.is_term(closed := term.replace(" ", ""), NOUN):
                found.append((closed, rest))
        for link in entity.links():
            if link.role == "of" and isinstance(link.inner, Entity):
                term = f"{entity.word.lemma} of {full_name(link.inner)}"
                if self.senses.is_term(term, NOUN):
                    found.append((term, [other for other in entity.parts if other is not link]))
        return found

    def _compounds(self, first: Entity, second: Entity) -> bool:
        start = len(self.trail)
        terms, others = self._terms(first), self._terms(second)
        if len(terms) == len(others) == 1:
            return False
        for term, rest in terms:
            for other, wanted in others:
                if rest is first.parts and wanted is second.parts:
                    continue
                found = self.senses.of_lemmas(term, other, NOUN)
                if other == "place" and is_place(term):
                    found = Relation.FORWARD, NAMES
                if found and found[0].entails and (self.rare_senses or found[1] != RARE_SENSE):
                    before = first.but(
                        parts=[p for p in first.parts if p not in rest], function_words=()
                    )
                    after = second.but(
                        parts=[p for p in second.parts if p not in wanted], function_words=()
                    )
                    self.note(before, after, found[1], found[0], sure=found[1] == FACTS)
                    if self.covers(first.but(parts=rest), second.but(parts=wanted)):
                        return True
                    self.undo(start)
        return False

    def _by_apposition(self, first: Entity, second: Entity) -> bool:
        for part in first.parts:
            if has_role(part, IS) and isinstance(part.inner, Entity):
                self.spend()
                if not self.noun(part.inner, second):
                    continue
                return self.note(first, part.inner, "apposition")
        return False

    def _by_premise(self, first: Entity, second: Entity) -> bool:
        kinds, start = self.kinds, len(self.trail)
        if self.chained >= MAX_CHAIN:
            return False
        self.spend(len(kinds) // 16)
        for index, (narrower, broader) in enumerate(kinds):
            if narrower.word.lemma == first.word.lemma and self._leads_to(broader, second):
                # Each statement serves once, so that a circle of them ends.
                self.kinds = [*kinds[:index], *kinds[index + 1 :]]
                self.chained += 1
                self.spend(1 + len(kinds) // 8)
                found = self.noun(first, narrower) and self.noun(
                    broader.but(
                        parts=broader.parts
                        + [p for p in first.parts if not isinstance(p, Modifier)]
                    ),
                    second,
                )
                self.chained -= 1
                self.kinds = kinds
                if found:
                    # What is said of "the supplier" is not said of any supplier.
                    fits = narrower.quantifier is not THE or first.quantifier is THE
                    sure = narrower in self.sure_kinds and fits and not self.bygone
                    return self.note(narrower, broader, BY_PREMISE, sure=sure)
                self.undo(start)
        return False

    def _leads_to(self, broader: Entity, goal: Entity) -> bool:
        self.spend(len(self.kinds) // 16)
        if any(narrower.word.lemma == broader.word.lemma for narrower, _ in self.kinds):
            return True
        return self.senses.of_words(broader.word, goal.word) is not None

    def implies_part(self, host: Phrase, part: Phrase, wanted: Phrase) -> bool:
        if (
            (has_role(part, "of") or has_role(wanted, "of"))
            and (isinstance(part, Modifier) or isinstance(wanted, Modifier))
            and isinstance(host, Entity)
        ):
            # A wall of brick is a brick wall.
            one, other = (p.inner if isinstance(p, Link) else p for p in (part, wanted))
            return self.follows(one, other) and self.note(
                part, wanted, "rephrasing", Relation.EQUIVALENT
            )
        return super().implies_part(host, part, wanted)

    def supplies(self, host: Phrase, wanted: Phrase) -> bool:
        if not isinstance(host, Entity):
            return False
        if isinstance(wanted, Modifier) and wanted.word.kind == ADJECTIVE and not wanted.parts:
            for noun in vocabulary.IMPLIED_ADJECTIVES.get(wanted.word.lemma, ()):
                if self.word(host.word, unspoken(noun, NOUN)):
                    return self.note(host.word, [wanted.word, host.word], "word meaning")
        if not host.also:
            return False
        if isinstance(wanted, Modifier):
            wanted = Link(IS, wanted)
        claim = Predicate(BE, [wanted]) if isinstance(wanted, Link) else wanted
        return any(self.follows(known, claim) for known in host.also) and self.doubt(
            "a modifier was taken from the verb"
        )

    def tally(self, members: Phrase, second: Entity) -> int:
        """How many of the listed individuals the second phrase describes."""
        start, seen, total, unsure = len(self.trail), set(), 0, 0
        rare_senses, self.rare_senses = self.rare_senses, False
        for member in members.members():
            if (
                isinstance(member, Entity)
                and member.quantifier.scope == UP
                and full_name(member) not in seen
            ):
                seen.add(full_name(member))
                self.spend()
                if self.noun(member, second):
                    total += int(member.quantifier.count[0]) or 1
                else:
                    unsure += member.word.name and not second.parts
        self.rare_senses = rare_senses
        self.undo(start)
        # A name in a list of places is a place, and one in a list of people a person.
        return total + unsure if total > unsure and second.word.lemma in SORTS else total

    def counted(self, members: Group, second: Entity) -> bool:
        if second.quantifier.restrictor != UP or not (total := self.tally(members, second)):
            return False
        return counting("at least", total).entails(second.quantifier) and self.note(
            members, second, "counting"
        )
