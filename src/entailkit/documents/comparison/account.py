"""Two statements term against term: what they share, and every way in which they differ."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import combinations
from typing import NamedTuple

from entailkit.documents.comparison import wording
from entailkit.documents.comparison.force import STATES, Force
from entailkit.documents.comparison.gist import (
    CONDITION,
    EXCEPTION,
    LINK,
    OPERATOR,
    PREDICATE,
    SUBJECT,
    VALUE,
    WORD,
    Gist,
    Term,
    is_condition,
)
from entailkit.documents.comparison.kin import are_akin, are_opposed
from entailkit.documents.comparison.values import LOWER, UNKNOWN, UPPER
from entailkit.logic import Knowledge
from entailkit.logic.calculus.amounts import AROUND, AT_LEAST, AT_MOST, EXACTLY, SAME, WITHIN
from entailkit.logic.calculus.modality import MAY, MUST
from entailkit.logic.calculus.relations import Relation
from entailkit.logic.knowledge.terms import FACTS, WORDNET

SIMILAR, OPPOSITE = "similar", "opposite"
_OF_WORDS = {Relation.FORWARD: WITHIN, Relation.REVERSE: AROUND, Relation.EQUIVALENT: SAME}
_LIMITS = {"maximum": AT_MOST, "minimum": AT_LEAST, "limit": AT_MOST}


class Match(NamedTuple):
    """`relation` is that of the first to the second: WITHIN if it is the narrower."""

    first: Term
    second: Term
    relation: str


def _denies(word: str, other: str) -> bool:
    if wording.OPPOSITES.get((word,)) == other != word:
        return True
    return len(other) > 3 and word in (f"un{other}", f"non{other}")


def _word_relation(one: Term, other: Term, words: Sequence[str], knowledge: Knowledge) -> str:
    for a, b in ((one.lemma, other.lemma), words):
        if _denies(a, b) or _denies(b, a):
            return OPPOSITE
    if any({one.lemma, other.lemma} <= rivals for rivals in wording.RIVALS):
        return OPPOSITE
    if one.lemma in wording.KINDS.get(other.lemma, ()):
        return WITHIN
    if other.lemma in wording.KINDS.get(one.lemma, ()):
        return AROUND
    word_class = one.word_class if one.word_class == other.word_class else ""
    relation, source = knowledge.relation(one.lemma, other.lemma, word_class or "n") or (None, "")
    if source == FACTS and relation:
        return _OF_WORDS.get(relation, OPPOSITE if word_class == "a" else "")
    if source != WORDNET or not word_class or one.name or other.name:
        return ""
    if relation is Relation.EXCLUSION:
        return OPPOSITE if word_class in "ar" else ""
    if relation is Relation.EQUIVALENT:
        return "" if one.party or other.party else SIMILAR
    return (
        _OF_WORDS[relation] if relation and word_class == "n" and one.party == other.party else ""
    )


def _kinship(one: Term, other: Term) -> str:
    if one.kind != WORD or (one.name and other.name) or one.party != other.party:
        return ""
    if are_opposed(one.lemma, other.lemma):
        return "" if one.party else OPPOSITE
    return SIMILAR * are_akin(one.lemma, other.lemma)


def _with_limit(gist: Gist) -> Gist:
    """Read "the maximum size is 5 MB" as "the size is at most 5 MB"."""
    limit = next((term for term in gist.terms if term.lemma in _LIMITS), None)
    for term in gist.after(limit) if limit else ():
        if limit and term.value and term.value.bound == EXACTLY and not term.value.rate:
            bounded = replace(term, value=term.value.bounded(_LIMITS[limit.lemma]))
            kept = (bounded if each is term else each for each in gist.terms if each is not limit)
            return replace(gist, terms=tuple(kept))
    return gist


def as_cap(gist: Gist) -> Gist:
    """Read "must not work more than 48 hours" as "must work at most 48 hours"."""
    if not gist.force.negated or gist.force.level == MAY:
        return gist
    for term in gist.terms:
        if is_condition(gist, term):
            continue
        if term.value and term.zone == PREDICATE and (rest := term.value.amount.complement()):
            cap = replace(term, value=replace(term.value, amount=rest, cue="limit"))
            terms = tuple(cap if each is term else each for each in gist.terms)
            return replace(gist, terms=terms, force=gist.force._replace(negated=False))
    return gist


def _is_capped(gist: Gist) -> bool:
    return any(t.value and t.value.bound in UPPER + LOWER for t in gist.terms)


def _comparable(first: Gist, second: Gist) -> tuple[Gist, Gist]:
    limits = [{term.lemma for term in gist.terms} & _LIMITS.keys() for gist in (first, second)]
    if not (limits[0] and limits[1]):
        first, second = _with_limit(first), _with_limit(second)
    if first.force.negated != second.force.negated:
        positive = second if first.force.negated else first
        caps = as_cap(first), as_cap(second)
        if any(term.value for term in positive.terms) and caps != (first, second):
            # "Must not exceed 5" against "must exceed 5" is a matter of force, not of amounts.
            bounds = [[t.value.amount for t in g.terms if t.value] for g in (first, second)]
            if bounds[0] != bounds[1]:
                return caps
    return first, second


class Account:
    """`matches` pairs the terms of two statements, and `left` holds those of each that are over."""

    def __init__(self, first: Gist, second: Gist, knowledge: Knowledge) -> None:
        self.gists = self.first, self.second = _comparable(first, second)
        self.left = [list(gist.terms) for gist in self.gists]
        self.matches: list[Match] = []
        self._knowledge = knowledge
        self._pair_in_order()
        self._pair(lambda a, b: SAME * (a.kind != VALUE and a.key == b.key and a.zone == b.zone))
        self._pair(lambda a, b: SAME * (a.kind != VALUE and a.key == b.key))
        self._pair(lambda a, b: SAME * (self._values(a, b) == SAME))
        self._pair(lambda a, b: self._values(a, b).replace(UNKNOWN, ""))
        self._pair(self._values)
        self._pair(self._words)
        self._settle()

    def loosened(self) -> Account:
        """A copy in which words that are only akin are paired too."""
        loose = copy(self)
        loose.left, loose.matches = [list(side) for side in self.left], list(self.matches)
        loose._pair(_kinship)
        loose._settle()
        return loose

    def _settle(self) -> None:
        self.matches.sort(key=lambda match: match.first.first)
        self.partners = {m.first: m.second for m in self.matches}
        self.partners |= {m.second: m.first for m in self.matches}

    def _take(self, one: Term, other: Term, relation: str) -> None:
        self.left[0].remove(one)
        self.left[1].remove(other)
        self.matches.append(Match(one, other, relation))

    def _pair_in_order(self) -> None:
        ours, theirs = ([term.key or VALUE for term in gist.terms] for gist in self.gists)
        for at, to, size in SequenceMatcher(
            None, ours, theirs, autojunk=False
        ).get_matching_blocks():
            run = zip(self.first.terms[at : at + size], self.second.terms[to:], strict=False)
            for one, other in run:
                if one.kind == other.kind != VALUE and (size > 1 or one.kind == WORD):
                    self._take(one, other, SAME)
                elif size > 1 and (relation := self._values(one, other)) not in ("", UNKNOWN):
                    self._take(one, other, relation)

    def _pair(self, relate: Callable[[Term, Term], str]) -> None:
        for one in list(self.left[0]):
            for other in self.left[1]:
                if one.kind == other.kind and (relation := relate(one, other)):
                    self._take(one, other, relation)
                    break

    def _values(self, one: Term, other: Term) -> str:
        if not (one.value and other.value):
            return ""
        if (
            self.first.text(one) == self.second.text(other)
            and one.value.amount == other.value.amount
        ):
            return SAME
        relation = one.value.plain.relation(other.value.plain)
        if relation == SAME and (one.value.cue == "after") != (other.value.cue == "after"):
            return UNKNOWN
        texts = self.first.text(one), self.second.text(other)
        if relation == SAME and all("." in text for text in texts):
            # Version 1.10 is not version 1.1.
            plain = one.value.amount.dimension == "number"
            return UNKNOWN if plain and texts[0].count("0") != texts[1].count("0") else SAME
        return UNKNOWN if relation != SAME and (one.value.rate or other.value.rate) else relation

    def _words(self, one: Term, other: Term) -> str:
        if one.kind != WORD:
            return ""
        words = self.first.text(one).lower(), self.second.text(other).lower()
        return _word_relation(one, other, words, self._knowledge)

    @property
    def differing(self) -> list[Match]:
        return [match for match in self.matches if match.relation != SAME]

    @property
    def forces(self) -> tuple[Force, Force]:
        """A cap is one rule whether it says "may be up to 5" or "must be at most 5"."""
        first, second = self.first.force, self.second.force
        values = [m for m in self.matches if m.first.value and m.first.zone == PREDICATE]
        limited = any(t.value and t.value.cue == "limit" for m in values for t in m[:2])
        if limited and all(map(_is_capped, self.gists)) and not (first.negated or second.negated):
            levels = {first.level, second.level}
            if levels <= {MAY, MUST, STATES}:
                return first._replace(level=MUST), second._replace(level=MUST)
        return first, second

    def rearranged(self) -> Iterator[Term]:
        """Shared terms that play another part in the second statement."""
        for one, other, _ in self.matches:
            zones = {one.zone, other.zone}
            if (
                (len(zones) > 1 and zones & {CONDITION, EXCEPTION})
                or (one.kind in (LINK, OPERATOR) and not one.weak and not self._governs_alike(one))
                or (one.party and self._changes_role(one, other))
                or ({one.link, other.link} in ({"to", "from"}, {"by", "for"}) and one.kind != LINK)
            ):
                yield one
        for a, b in combinations(self.matches, 2):
            if a.second.first > b.second.first and self._exchanged(a, b):
                yield from (a.first, b.first)

    def _changes_role(self, one: Term, other: Term) -> bool:
        roles = self.first.role(one), self.second.role(other)
        if roles[0] == roles[1] or "agent" not in roles:
            return False
        # "Approval by a manager" is "a manager's approval", if no other party takes its place.
        gist, term = (self.second, other) if roles[0] == "agent" else (self.first, one)
        return any(t.party and t is not term and gist.role(t) == "agent" for t in gist.terms) or (
            gist.role(term) == "patient" and gist.passive and term.zone == SUBJECT
        )

    def _governs_alike(self, term: Term) -> bool:
        other = self.partners[term]
        if term.key in ("and", "or"):
            return True
        if term.key == "only" and term.zone == other.zone == PREDICATE:
            pairs = zip(self.gists, (term, other), strict=True)
            if any(t.first <= gist.force.end + 1 for gist, t in pairs):
                return True
        ours, theirs = (
            [t for t in gist.after(each) if t in self.partners and not t.weak][:3]
            for gist, each in zip(self.gists, (term, other), strict=True)
        )
        return not (ours or theirs) or bool(ours and self.partners[ours[0]] in theirs)

    def _exchanged(self, a: Match, b: Match) -> bool:
        """Whether two terms that changed their order also took each other's parts."""
        one, other = a.first, b.first
        if one.kind != other.kind or one.kind == LINK or one.key == other.key != "":
            return False
        if one.value and other.value:
            if one.value.relation(other.value) in (UNKNOWN, SAME):
                return False
            near = [self.first.before(one), self.first.before(other)]
            moved = [self.second.before(a.second), self.second.before(b.second)]
            return [t and self.partners.get(t) for t in near] != moved
        if one.kind == OPERATOR or one.word_class == other.word_class == "v":
            return one.zone == other.zone and not self._joined(one, other)
        if one.word_class != other.word_class and not (one.name and other.name):
            return False
        ours = self.first.role(one), self.first.role(other)
        theirs = self.second.role(b.second), self.second.role(a.second)
        if ours != theirs or self._joined(one, other):
            return False
        if ours[0] != ours[1]:
            return True
        # "The date of the invoice" is "the invoice date", but "A's agent" is not "the agent's A".
        links = [
            [t.key for t in gist.terms if t.kind == LINK and x.first < t.first < y.first]
            for gist, x, y in ((self.first, one, other), (self.second, b.second, a.second))
        ]
        return ("of" in links[0]) == ("of" in links[1])

    def _joined(self, one: Term, other: Term) -> bool:
        """Whether they are items of one list, whose order says nothing."""
        between = self.first.document.tokens[one.end : other.first]
        words = [token.norm for token in between if token.pos != "DET"]
        return len(words) <= 3 and bool({"and", "or", ","}.intersection(words))

    def requantified(self) -> Iterator[Term]:
        """Shared words under "a" in one statement and "all" in the other, or the like."""
        for one, other, _ in self.matches:
            pair = {one.determiner, other.determiner}
            if len(pair) < 2 or "" in pair or pair in ({"a", "any"}, {"a", "the"}):
                continue
            ruling = self.first.force.level != MAY and not self.first.force.negated
            free = {one.zone, other.zone} <= {SUBJECT, PREDICATE}
            generic = one.zone == other.zone == SUBJECT and not self.first.passive
            if not (generic or (free and "a" not in pair and ruling)):
                yield one
