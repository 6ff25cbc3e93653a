"""When two phrases cannot both hold: opposites, clashing quantifiers, and "only"."""

from __future__ import annotations

from entailkit.logic.calculus.relations import DOWN, FLAT, UP, Relation
from entailkit.logic.english import licensed, vocabulary
from entailkit.logic.frontend.monotonicity import scope_of
from entailkit.logic.frontend.phrases import (
    AND,
    IS,
    OBJECT,
    Clause,
    Entity,
    Group,
    Link,
    Modifier,
    Phrase,
    Predicate,
    has_role,
    is_denied,
    is_only,
    quantifier_of,
    without,
)
from entailkit.logic.frontend.reference import full_name, is_name
from entailkit.logic.frontend.transformations import negation
from entailkit.logic.frontend.words import DURATION, NOUN, SOME, TIME, VERB, Lexeme
from entailkit.logic.knowledge.taxonomy import are_rivals, lies_in
from entailkit.logic.knowledge.terms import FACTS
from entailkit.logic.search import licences
from entailkit.logic.search.noun_matching import counts_exactly
from entailkit.logic.search.senses import AMOUNTS, QUANTIFIER, RARE_SENSE
from entailkit.logic.search.verb_matching import VerbMatching

ANTONYM = "opposite"
_MEASURED = frozenset([IS, OBJECT, TIME, DURATION, "at", "by", "to", "from", "for", "during"])


def _amounts_in(first: Phrase, second: Phrase) -> tuple[Lexeme, Lexeme] | None:
    """The one pair of amounts in which two phrases differ: "a 5% fee" and "a 6% fee"."""
    one, other = ([w for w in phrase.words() if w.text] for phrase in (first, second))
    pairs = zip(one, other, strict=False)
    differing = [(a, b) for a, b in pairs if a.text != b.text or a.amount != b.amount]
    if len(one) != len(other) or len(differing) != 1 or not all(w.amount for w in differing[0]):
        return None
    return differing[0]


class Exclusion(VerbMatching):
    # Whether the subject of the clauses in hand is one known individual.
    about_one = False

    def distinct(self, listed: Phrase, other: Phrase) -> bool:
        """Whether no member of the list can be the other thing. Different names differ."""
        if isinstance(other, Group):
            return (any if other.joint == AND else all)(
                self.distinct(listed, part) for part in other.parts
            )
        for member in listed.members():
            self.spend()
            if not isinstance(member, Entity) or not isinstance(other, Entity):
                return False
            found = self.senses.of_words(member.word, other.word)
            if found and found[0] is Relation.EXCLUSION:
                continue
            if not (is_name(member) and is_name(other)):
                return False
            names = full_name(member), full_name(other)
            if names[0] == names[1] or (
                found and not (member.parts or other.parts) and found[1] != RARE_SENSE
            ):
                return False
            if lies_in(*names) or lies_in(*names[::-1]):
                return False
        return True

    def only_others(self, first: Predicate, second: Predicate) -> bool:
        """Who visited only Rome did not visit Oslo."""
        if not first.only or second.only:
            return False
        for one in first.links():
            other = second.part(one.role)
            if other and self.distinct(one.inner, other.inner):
                rests = without(first, one), without(second, other)
                if self.directed(self.event, *rests, DOWN):
                    return self.note(one.inner, other.inner, "only", Relation.EXCLUSION)
        return False

    def only_subject(self, first: Clause, second: Clause) -> bool:
        """If only Ann came, Bob did not."""
        if not (
            first.subject and second.subject and is_only(first.subject) and is_denied(second.inner)
        ):
            return False
        if not (self.distinct(first.subject, second.subject) or self._outside(first, second)):
            return False
        affirmed = negation(second.inner)
        return self.directed(self.follows, first.inner, affirmed, DOWN) and self.note(
            first.subject, second.subject, "only", Relation.EXCLUSION
        )

    def _outside(self, rule: Clause, case: Clause) -> bool:
        """Where only managers may, another party that is named is taken to be no manager."""
        one, other = rule.subject, case.subject
        if not (licences.is_rule(rule) and isinstance(one, Entity) and isinstance(other, Entity)):
            return False
        for part in other.parts:
            if (
                is_denied(part)
                and (kind := part.part(IS))
                and kind.inner.word.lemma == one.word.lemma
            ):
                return True
        if other.word.kind != NOUN or other.parts or other.word.lemma in vocabulary.ANYBODY:
            return False
        found = self.senses.of_words(one.word, other.word)
        return found is None or found[0] is Relation.EXCLUSION

    def supplies(self, host: Phrase, wanted: Phrase) -> bool:
        if has_role(wanted, vocabulary.EXCEPT) and isinstance(host, Entity):
            return self.distinct(wanted.inner, host) and self.doubt(
                "it is taken to be no exception"
            )
        return super().supplies(host, wanted)

    def _amounts_clash(self, host: Predicate, first: Phrase, second: Phrase) -> bool:
        if not (has_role(first, *_MEASURED) and has_role(second, first.role)):
            return False
        scheduled = host.word.lemma == "be" and len(host.parts) == 1
        once = self.about_one and (scheduled or licences.has_one_value(host, first))
        if first.role == TIME and not once:
            return False  # It may have happened twice.
        pair = _amounts_in(first.inner, second.inner)
        if pair is None or self.senses.of_words(*pair) != (Relation.EXCLUSION, AMOUNTS):
            return False
        return self.note(
            *pair, AMOUNTS, Relation.EXCLUSION, sure=licences.has_one_value(host, first)
        )

    def _clash(self, first: Lexeme, second: Lexeme, sole: bool = False) -> bool:
        """`sole` words are all that is said of one thing."""
        found = self.senses.of_words(first, second)
        if found is None or found[0] is not Relation.EXCLUSION or found[1] == AMOUNTS:
            return False
        lemmas = first.lemma, second.lemma
        # One may raise a flag and lower it, but what raises a risk does not lower it.
        tendency = "raise" in lemmas and first.tag == second.tag == "VBZ"
        if first.kind == VERB and not (tendency or vocabulary.REVERSIBLE.isdisjoint(lemmas)):
            return False
        if first.lemma in self.shared or second.lemma in self.shared:
            return False  # Of people who sit and stand, both are said.
        sure = sole and (found[1] == FACTS or licences.are_complements(first, second))
        return self.note(first, second, f"{ANTONYM}, by {found[1]}", Relation.EXCLUSION, sure=sure)

    def _parts_clash(self, first: Phrase, second: Phrase) -> bool:
        self.spend()
        if isinstance(first, Modifier) and isinstance(second, Modifier):
            return self._clash(first.word, second.word)
        if not isinstance(first, Link) or not isinstance(second, Link):
            return False
        one, other = first.inner, second.inner
        if first.role != second.role:
            return self._clash(first.word, second.word) and self.overlap(one, other)
        alike = (
            first.role == IS and type(one) is type(other) and isinstance(one, (Entity, Modifier))
        )
        sole = self.about_one and not (one.parts or other.parts)
        return alike and self._clash(one.word, other.word, sole)

    def _rival_values(self, host: Predicate, first: Phrase, second: Phrase) -> bool:
        """Two answers to a question that has one: born in 1980, and born in 1990."""
        if not self.about_one or not (
            has_role(first, "in", "on", IS) and has_role(second, first.role)
        ):
            return False
        lemma, one, other = host.word.lemma, first.inner, second.inner
        if lemma not in vocabulary.ONCE_ONLY and (lemma, host.tense) != ("be", "present"):
            return False
        if not isinstance(one, Entity) or not isinstance(other, Entity):
            return False
        names = full_name(one), full_name(other)
        if all(len(name) == 4 and name.isdecimal() for name in names):
            rivals = names[0] != names[1]
        else:
            rivals = one.word.name and other.word.name and are_rivals(*names)
        return rivals and self.note(one, other, f"{ANTONYM}: only one can hold", Relation.EXCLUSION)

    def overlap(self, first: Phrase, second: Phrase) -> bool:
        """Whether either phrase entails the other."""
        return self.follows(first, second) or self.directed(self.follows, first, second, DOWN)

    def excludes(self, first: Predicate, second: Predicate) -> bool:
        """Whether two predicates, negation aside, differ in one pair of opposites."""
        start = len(self.trail)
        if first.passive != second.passive:
            return False
        if first.word.lemma != second.word.lemma and self._clash(first.word, second.word):
            # One may win a game and lose a game.
            thing = None if first.tense != "past" or first.progressive else first.part(OBJECT)
            if thing and quantifier_of(thing.inner) is SOME and thing.inner.function_words:
                return self.undo(start)
            return self._alike(first, second.but(word=first.word)) or self.undo(start)
        if first.only and self.only_count(first, second, denied=True):
            return True
        for one in first.parts:
            for other in second.parts:
                if self._amounts_clash(first, one, other):
                    middle = len(self.trail)
                    rests = without(first, one), without(second, other)
                    # Amounts for different years or places do not clash.
                    if self._alike(*rests):
                        once = has_role(one, TIME) and first.word.lemma in vocabulary.ONCE_ONLY
                        doubt = "the amounts may be of different things"
                        return self.shield(middle, doubt, but=("modifier",) * once)
                elif self._parts_clash(one, other) or self._rival_values(first, one, other):
                    if self._alike(without(first, one), without(second, other)):
                        return True
                elif (
                    isinstance(one, Link)
                    and has_role(other, one.role)
                    and one.role not in vocabulary.LIMITING
                    and self.quantifiers_clash(
                        one.inner,
                        other.inner,
                        self.about_one
                        and first.word.lemma in licensed.HOLDING
                        and not first.modality,
                    )
                ):
                    scopes = scope_of(one.inner), -scope_of(other.inner)
                    if one.role not in (IS, OBJECT) or len(first.parts) + len(second.parts) > 2:
                        self.doubt("the numbers may be of different things")
                    if self.either_way(
                        self.event, without(first, one), without(second, other), *scopes
                    ):
                        return True
                self.undo(start)
        return False

    def _alike(self, first: Predicate, second: Predicate) -> bool:
        return self.directed(self.affirmed, first, second, UP) or self.directed(
            self.affirmed, first, second, DOWN
        )

    def quantifiers_clash(self, first: Phrase, second: Phrase, held: bool = False) -> bool:
        """Whether the quantifiers exclude each other, over nouns that let this stand.

        A number of things `held` is their total.
        """
        if not isinstance(first, Entity) or not isinstance(second, Entity):
            return False
        one, other = first.quantifier, second.quantifier
        if one.bare and other.bare and one.number != other.number and counts_exactly(first, second):
            totals = self.directed(self.noun, first, second, FLAT)
            sure = held and licences.have_exact_determiners(first, second, self.ruled)
            return totals and self.note(first, second, AMOUNTS, Relation.EXCLUSION, sure=sure)
        if one is other or not one.excludes(other):
            return False
        start = len(self.trail)
        directions = (
            (FLAT, FLAT)
            if "exactly" in one.name and "exactly" in other.name
            else (one.restrictor, -other.restrictor)
        )
        if not self.either_way(self.noun, first, second, *directions):
            return False
        self.audit_nouns(first, second, start)
        exact = first.generic and second.generic and first.plural == second.plural
        if not (exact or licences.have_exact_determiners(first, second, self.ruled)):
            self.doubt("the two may not speak of the same ones")
        source = QUANTIFIER if one.number is None or other.number is None else AMOUNTS
        sure = licences.surely_clash(one, other)
        return self.note(first, second, source, Relation.EXCLUSION, sure=sure)
