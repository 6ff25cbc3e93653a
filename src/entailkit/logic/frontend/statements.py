"""The separate claims that a text makes, and those that it only mentions."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from entailkit.logic.calculus.relations import UP
from entailkit.logic.english import licensed, vocabulary
from entailkit.logic.frontend import exceptions
from entailkit.logic.frontend.monotonicity import direction_of, scope_of
from entailkit.logic.frontend.phrases import (
    AND,
    BE,
    COMPLEMENT,
    EXIST,
    IS,
    NO_WORD,
    OBJECT,
    OR,
    Clause,
    Entity,
    Link,
    Modifier,
    Phrase,
    Predicate,
    group,
    has_ceiling,
    is_and,
    is_collective,
    is_only,
    is_or,
    is_passive,
    is_qualified,
    quantifier_of,
    tense_of,
    without,
)
from entailkit.logic.frontend.reference import is_definite, is_particular
from entailkit.logic.frontend.transformations import active, denial, negation
from entailkit.logic.frontend.utterances import Marks
from entailkit.logic.frontend.words import ALL, DETERMINER, NOUN, THE

_NOT_PREDICATES = vocabulary.NON_INTERSECTIVE | vocabulary.RANKING
_UNREAL_OBJECT = vocabulary.INTENSIONAL | {"prevent", "avoid"}
CLAUSE_OF_TEXT, EMBEDDED, DESCRIPTION = "a clause of the premise", "embedded clause", "description"
EXCEPTION, ONLY_IF, KNOWN = "exception", "necessary condition", "what the verb vouches for"
LISTED, LIMIT, REFERENCE = "one of a list", "no more is allowed", "what the words refer to"
RETRACTED = "said to be false"
LICENSED_SOURCES = frozenset([CLAUSE_OF_TEXT, EXCEPTION, ONLY_IF, KNOWN])


class Statement(NamedTuple):
    """A clause or an "or" of clauses, where it came from, and whether the text vouches for it.

    `marks` are its sentence's unread tokens, in each form that a proof may start from. `doubt` is
    why that sentence proves nothing surely.
    """

    phrase: Phrase
    source: str
    asserted: bool
    marks: tuple[Marks, ...] = ((),)
    doubt: str = ""


def _implied(predicates: list[Phrase]) -> list[Phrase]:
    return [
        p.but(implied=True) if isinstance(p, Predicate) else p.but(parts=_implied(p.parts))
        for p in predicates
    ]


def _inherited(source: str, rule: str) -> str:
    """What follows by a rule is licensed only if it follows from a main clause."""
    return rule if source == CLAUSE_OF_TEXT else EMBEDDED


def _descriptions(entity: Entity) -> list[Phrase]:
    """The modifiers of a noun, as predicates."""
    found: list[Phrase] = []
    for part in entity.parts:
        if isinstance(part, Predicate):
            found.append(part)
        elif isinstance(part, Link) and part.role not in ("of", "to", COMPLEMENT):
            found.append(Predicate(BE, [part]))
        elif (
            isinstance(part, Modifier)
            and part.word.kind != NOUN
            and part.word.lemma not in _NOT_PREDICATES
        ):
            found.append(Predicate(BE, [Link(IS, part)]))
    return _implied(found)


def _truth_of_complement(host: Phrase, part: Link, negated: bool) -> bool | None:
    """Whether an embedded clause is said to be true or false. None if neither."""
    described = host.part(IS)
    lemma = (described.inner if described else host).word.lemma
    if isinstance(part.inner.members()[0], Clause):
        if (lemma, part.word.text) == ("hear", "that"):
            return None
        if lemma in vocabulary.FACTIVES or (lemma in vocabulary.TRUE_IF_AFFIRMED and not negated):
            return True
        if lemma in ("true", "case") or lemma in vocabulary.FALSE_IF_AFFIRMED:
            return negated == (lemma in vocabulary.FALSE_IF_AFFIRMED)
    elif lemma in vocabulary.SUCCEEDING:
        return None if lemma == "able" and not negated else not negated
    elif lemma in vocabulary.FAILING and (part.word.text == "to" or lemma == "avoid"):
        return negated if not negated or lemma in ("fail", "forget") else None
    elif lemma in vocabulary.ONGOING and not negated:
        return True
    return None


def _consequences(sentence: Clause) -> Iterator[Clause]:
    """What "force to" and "prevent from" say besides."""
    subject, predicate = sentence.subject, sentence.inner
    if subject is None or not isinstance(predicate, Predicate) or is_qualified(predicate):
        return
    lemma = predicate.word.lemma
    if predicate.negated or not (lemma in vocabulary.COMPELLING or lemma in vocabulary.PREVENTING):
        return
    target = predicate.part(OBJECT)
    actor = subject if predicate.passive else target.inner if target else None
    prevented = lemma in vocabulary.PREVENTING
    act = predicate.part("from" if prevented else COMPLEMENT)
    if actor and act and isinstance(act.inner, Predicate) and scope_of(actor) == UP:
        deed = act.inner.but(tense=predicate.tense, progressive=False)
        yield Clause(actor, negation(deed) if prevented else deed)


def _necessary_conditions(rule: Clause) -> Iterator[Clause]:
    """ "P only if C" is "if not C, not P", and "if P, C"."""
    condition = rule.part("only if")
    if condition is None or len(rule.parts) > 1:
        return
    outcome = without(rule, condition)
    for word in outcome.words():
        # "Some fees are refunded only if ..." says nothing of the other fees.
        vague = word.quantifier and word.kind == DETERMINER and not word.is_number
        if word.text in licensed.PARTICULAR or (vague and word.text not in licensed.UNDER_NEGATION):
            return
        if word.token.norm in licensed.NAMED_WITH_ONLY and word.end == condition.word.start:
            return
    unmet, refused = denial(condition.inner), denial(outcome)
    if unmet and isinstance(refused, Clause):
        yield refused.but(parts=[condition.but(role="if", inner=unmet)])
    if isinstance(condition.inner, Clause) and not is_qualified(outcome.inner):
        yield condition.inner.but(parts=[condition.but(role="if", inner=outcome)])


def _in_other_order(sentence: Clause) -> Clause | None:
    """If she left after he came, he came before she left, and the other way round."""
    link = sentence.part("after") or sentence.part("before")
    if link is None or not isinstance(link.inner, Clause) or tense_of(sentence.inner) != "past":
        return None
    role = "before" if link.role == "after" else "after"
    if role == "after" and sentence.inner.word.lemma in vocabulary.ENDING:
        return None
    return link.inner.but(parts=[link.but(role=role, inner=without(sentence, link))])


def _limit(sentence: Clause) -> Clause | None:
    """Who may take at most five must take at most five."""
    predicate = sentence.inner
    if not (isinstance(predicate, Predicate) and predicate.modality and has_ceiling(predicate)):
        return None
    limited = predicate.but(modality=predicate.modality.dual)
    return sentence.but(inner=limited) if predicate.permits else None


def _known(sentence: Clause) -> Phrase | None:
    """What "realised that", "is not true that", "managed to" and "failed to" vouch for."""
    predicate, subject = sentence.inner, sentence.subject
    if not isinstance(predicate, Predicate) or is_qualified(predicate) or len(predicate.parts) != 1:
        return None
    described = predicate.part(IS)
    host = described.inner if described else predicate
    content, lemma = host.part(COMPLEMENT), host.word.lemma
    if content is None or len(host.parts) != 1 or subject is None or not is_definite(subject):
        return None
    if isinstance(deed := content.inner, Predicate):
        if lemma not in licensed.IMPLICATIVES or predicate.tense != "past" or predicate.negated:
            return None
        deed = deed.but(tense="past")
        return sentence.but(inner=deed if licensed.IMPLICATIVES[lemma] else negation(deed))
    if content.word.text != "that" or not isinstance(content.inner, Clause) or content.inner.parts:
        return None
    if lemma in ("true", "false") and subject.word.text == "it":
        return content.inner if (lemma == "true") != predicate.negated else denial(content.inner)
    # "I don't know that he left" and "did not discover that" leave it open.
    unsure = predicate.negated and lemma in ("know", "discover", "aware", "notice")
    return content.inner if lemma in licensed.FACTIVES and not unsure else None


class _Collector:
    def __init__(self) -> None:
        self.found: list[Statement] = []

    def sentence(self, phrase: Phrase, source: str, asserted: bool) -> None:
        if is_and(phrase):
            for member in phrase.parts:
                self.sentence(member, source, asserted)
            return
        if is_or(phrase):
            self.found.append(Statement(phrase, source, asserted))
            for member in phrase.parts:
                self.sentence(member, EMBEDDED, False)
            return
        if not isinstance(phrase, Clause):
            return
        if isinstance(phrase.inner, Link):  # A question.
            self.found.append(Statement(phrase, source, asserted))
            self.sentence(phrase.inner.inner, EMBEDDED, False)
            return
        for part in phrase.links():
            forestalled = part.role == "before" and phrase.inner.word.lemma in vocabulary.ENDING
            claimed = part.role not in vocabulary.UNASSERTED and not forestalled
            self.sentence(part.inner, EMBEDDED, asserted and claimed)
        if turned := _in_other_order(phrase):
            self.found.append(Statement(turned, EMBEDDED, asserted))
        if any(part.role in ("if", "unless", "only if") for part in phrase.links()):
            self.found.append(Statement(phrase, source, asserted))
            for rule in _necessary_conditions(phrase):
                self.found.append(Statement(rule, _inherited(source, ONLY_IF), asserted))
            phrase, source, asserted = phrase.but(parts=[]), EMBEDDED, False
        self.simple(phrase, source, asserted)
        for case in exceptions.consequences(phrase):
            self.found.append(Statement(case, _inherited(source, EXCEPTION), asserted))
        if limit := _limit(phrase):
            self.found.append(Statement(limit, LIMIT, asserted))
        if known := _known(phrase):
            self.found.insert(0, Statement(known, _inherited(source, KNOWN), asserted))

    def simple(self, phrase: Clause, source: str, asserted: bool) -> None:
        subject = phrase.subject
        predicates = phrase.inner.members()
        upward = subject is None or scope_of(subject) == UP
        for predicate in list(predicates):
            predicates += _implied(self.predicate(predicate, asserted, upward))
        if subject and upward:
            self.found += [Statement(c, EMBEDDED, asserted) for c in _consequences(phrase)]
        if subject is None or not upward:
            self.found.append(Statement(phrase, source, asserted))
            if isinstance(subject, Entity) and subject.only:
                self.simple(phrase.but(subject=subject.but(only=False)), EMBEDDED, asserted)
            elif is_and(subject):
                self.found += [
                    Statement(phrase.but(subject=m), LISTED, asserted)
                    for m in subject.parts
                    if not subject.collective
                ]
            return
        if is_and(subject):
            self.found.append(Statement(phrase, source, asserted))
            source = LISTED if source == CLAUSE_OF_TEXT else source
        for member in () if is_collective(subject) else subject.members():
            known = predicates
            if is_particular(member):
                known = predicates + _descriptions(member)
                self.inside(member, asserted)
                member = member.but(also=predicates)
            joint = phrase.inner.word if is_and(phrase.inner) else NO_WORD
            whole = phrase.but(subject=member, inner=group(AND, known, joint))
            self.found.append(Statement(whole, source, asserted))
            for predicate in known:
                if is_passive(predicate):
                    rephrased = active(whole.but(inner=predicate))
                    self.found.append(Statement(rephrased, "passive voice", asserted))

    def predicate(self, phrase: Phrase, asserted: bool, upward: bool) -> list[Phrase]:
        """Collect what lies inside, and return further predicates of the same subject."""
        if not isinstance(phrase, Predicate):
            return []
        implied: list[Phrase] = []
        plain = upward and not is_qualified(phrase)
        actual = plain and not phrase.negated and phrase.word.lemma not in vocabulary.INTENSIONAL
        links: list[tuple[Phrase, Link]] = [(phrase, part) for part in phrase.links()]
        links += [
            (host.inner, part)
            for _, host in links
            if host.role == IS and isinstance(host.inner, (Modifier, Entity))
            for part in host.inner.links()
            if part.role == COMPLEMENT
        ]
        for host, part in links:
            inner = part.inner
            leading = inner.members(OR if is_or(inner) else AND)[0]
            if isinstance(leading, Entity):
                if part.role == IS and actual and is_particular(inner):
                    implied += [other for other in inner.parts if isinstance(other, Predicate)]
                for member in inner.members():
                    real = actual and part.role != "for" and direction_of(host, part) == UP
                    if real or quantifier_of(member) is THE:
                        self.entity(member, asserted)
                    elif phrase.word.lemma in _UNREAL_OBJECT and not member.parts:
                        self.entity(member, False)
                continue
            truth = (
                _truth_of_complement(host, part, phrase.negated)
                if part.role == COMPLEMENT
                else None
            )
            if isinstance(leading, Clause):
                self.sentence(inner, EMBEDDED, asserted and plain and truth is True)
                if truth is False and plain and (opposite := denial(inner)):
                    self.sentence(opposite, EMBEDDED, asserted)
            elif isinstance(leading, Predicate) and plain:
                if truth is False:
                    implied.append(negation(inner))
                elif truth or (part.role == "while" and actual):
                    implied += inner.members()
        return implied

    def entity(self, phrase: Phrase, asserted: bool) -> None:
        if not is_particular(phrase):
            return
        known = _descriptions(phrase) or [Predicate(EXIST, [])]
        self.found.append(Statement(Clause(phrase, group(AND, known)), DESCRIPTION, asserted))
        for predicate in known:
            if is_passive(predicate):
                self.found.append(
                    Statement(active(Clause(phrase, predicate)), DESCRIPTION, asserted)
                )
        self.inside(phrase, asserted)

    def inside(self, phrase: Entity, asserted: bool) -> None:
        for part in phrase.parts:
            if isinstance(part, Predicate):
                self.predicate(part, asserted, True)
            elif isinstance(part, Link) and direction_of(phrase, part) == UP:
                for member in part.inner.members():
                    if part.role == IS and isinstance(member, Entity):
                        named = Predicate(
                            BE,
                            [
                                Link(
                                    IS, phrase.but(parts=[p for p in phrase.parts if p is not part])
                                )
                            ],
                        )
                        self.found.append(Statement(Clause(member, named), DESCRIPTION, asserted))
                    self.entity(member, asserted)
            elif isinstance(part, Clause) and isinstance(part.inner, Predicate) and part.subject:
                rest = phrase.but(parts=[other for other in phrase.parts if other is not part])
                if scope_of(part.subject) == UP and not part.inner.part(OBJECT):
                    filled = part.inner.but(parts=_fill_gap(part.inner.parts, rest))
                    self.found.append(Statement(part.but(inner=filled), DESCRIPTION, asserted))


def _fill_gap(parts: list[Phrase], entity: Phrase) -> list[Phrase]:
    """Put a noun back into its relative clause: after a stranded preposition, else as object."""
    if parts and isinstance(parts[-1], Modifier) and parts[-1].word.kind == "preposition":
        return [*parts[:-1], Link(parts[-1].word.lemma, entity, parts[-1].word)]
    return [Link(OBJECT, entity), *parts]


def statements_of(
    clauses: Iterable[Phrase], source: str = CLAUSE_OF_TEXT, asserted: bool = True
) -> list[Statement]:
    collector = _Collector()
    for phrase in clauses:
        collector.sentence(phrase, source, asserted)
    return collector.found


def conjuncts(sentence: Phrase) -> list[Phrase]:
    """Clauses that together say what this one says."""
    if is_and(sentence):
        return [found for member in sentence.parts for found in conjuncts(member)]
    if (
        not isinstance(sentence, Clause)
        or (subject := sentence.subject) is None
        or is_only(subject)
        or is_collective(subject)
        or sentence.parts
    ):
        return [sentence]
    if len(subject.parts) * len(sentence.inner.parts) > 400:
        return [sentence]
    return [
        sentence.but(subject=member, inner=predicate)
        for member in subject.members()
        for predicate in (
            sentence.inner.members() if quantifier_of(member) in (THE, ALL) else [sentence.inner]
        )
    ]
