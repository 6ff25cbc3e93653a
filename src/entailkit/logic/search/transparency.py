"""Where polarity is a sure guide. In a rule or a habit, "a" and "over 5" often say when."""

from __future__ import annotations

from entailkit.logic.calculus.relations import DOWN
from entailkit.logic.english import counting, licensed, modals, units, vocabulary
from entailkit.logic.frontend.constructions import OCCUR
from entailkit.logic.frontend.phrases import (
    IS,
    OBJECT,
    Clause,
    Entity,
    Link,
    Modifier,
    Phrase,
    Predicate,
    predicates_of,
)
from entailkit.logic.frontend.words import ADVERB, DURATION, THE, TIME
from entailkit.logic.knowledge.taxonomy import is_agent, is_alive, is_motion
from entailkit.logic.search.licences import count_measures, is_event, is_rule, may_weaken_time

_OF_AMOUNTS = frozenset([OBJECT, IS, DURATION, "at", "by", "to", "from", "of", "for", "with"])
_VALUED = licensed.MEASURING | licensed.VALUING


def _said(predicate: Phrase) -> str:
    """The verb, or the word after "be"."""
    described = predicate.part(IS)
    return (described.inner if described else predicate).word.lemma


def _is_general(host: Phrase, sign: int) -> bool:
    """Whether it is an affirmed rule or habit, whose parts may be its conditions."""
    if not isinstance(host, Predicate) or is_event(host) or sign == DOWN:
        return False
    return host.tense != "past" or host.modality is not None


def _amount_may_change(host: Phrase, link: Link, general: bool) -> bool:
    if link.role not in _OF_AMOUNTS or _said(host) in licensed.OPAQUE - _VALUED:
        return False
    amount = link.inner.word.amount
    if amount and amount.stated and _said(host) in licensed.COPING | {"range", "vary"}:
        return False
    if not general or link.role in (IS, DURATION):
        return True
    if link.role == OBJECT and link.inner.word.text.split()[0] not in licensed.THRESHOLDS:
        return True
    return _said(host) in _VALUED


def _object_may_change(host: Phrase, link: Link, marked: bool, general: bool) -> bool:
    verb = host.word.lemma
    if not general:
        return marked or verb in licensed.EXTENSIONAL
    if any(isinstance(m, Entity) and (m.generic or m.quantifier.number) for m in _members(link)):
        return True
    if isinstance(host, Predicate) and host.modality:
        return verb in (licensed.SUPPLYING if marked else licensed.POSSESSING)
    return verb in licensed.EXTENSIONAL or verb in licensed.POSSESSING


def _members(link: Link) -> list[Phrase]:
    inner = link.inner
    return inner.members("or") if len(inner.members()) == 1 else inner.members()


def is_transparent(host: Phrase, link: Link, sign: int) -> bool:
    """Whether a word inside the link may give way to a broader or narrower one."""
    role, verb, general = link.role, host.word.lemma, _is_general(host, sign)
    if role == TIME:
        return may_weaken_time(host, link)
    if role == "if":
        return True
    if link.inner.word.amount:
        return _amount_may_change(host, link, general)
    members = [member for member in _members(link) if isinstance(member, Entity)]
    if len(members) < len(_members(link)):
        return False
    if role == IS:
        return verb == "be"
    # "All" and "every" keep their sense after any verb.
    if all(member.quantifier.restrictor == DOWN and member.function_words for member in members):
        general = False
    if isinstance(host, Predicate) and _said(host) in licensed.OPAQUE:
        return all(member.generic or member.quantifier is THE for member in members)
    # A bare noun may mean "all": "covers floods", "is allergic to nuts".
    marked = all(member.function_words or member.generic for member in members)
    marked = marked or bool(count_measures(link.inner))
    if role == OBJECT:
        denied = isinstance(host, Predicate) and host.negated
        return _object_may_change(host, link, marked or denied, general)
    if role not in licensed.TRANSPARENT_PREPOSITIONS or not marked:
        return False
    if all(member.generic for member in members):
        return True
    if role == "from" and not (verb in licensed.EXTENSIONAL or is_motion(verb)):
        return False
    return not general or (verb in licensed.STAYING and len(host.parts) == 1)


def _is_focusing(part: Phrase) -> bool:
    word = part.word
    if isinstance(part, Link):
        ranks = (other.lemma in vocabulary.RANKING for other in part.inner.words())
        return part.inner.word.lemma == "time" and any(ranks)
    adverb = isinstance(part, Modifier) and word.kind == ADVERB and word.dep != "prt"
    return adverb and not (word.text in licensed.ADVERBS or word.text in licensed.NEUTRAL_ADVERBS)


def has_focus_word(predicate: Predicate) -> bool:
    """Who first bought a red car in May need not have first bought a car then."""
    return any(map(_is_focusing, predicate.parts))


def binds_each(clause: Clause) -> bool:
    """Whether what is said of a bare plural subject is surely said of each one."""
    subject = clause.subject
    if subject is None or not any(isinstance(m, Entity) and m.generic for m in subject.members()):
        return True
    predicates = predicates_of(clause.inner)
    if any(_may_be_a_risk(subject, predicate) for predicate in predicates):
        return False
    if any(_may_be_a_sum(subject, predicate) for predicate in predicates):
        return False
    return all(_binds_each(predicate, is_rule(clause)) for predicate in predicates)


def _may_be_a_sum(subject: Phrase, predicate: Predicate) -> bool:
    words = predicate.words()
    if any(word.lemma in counting.JOINTLY for word in words):
        return True
    sized = predicate.word.lemma in ("be", "cover") and not predicate.passive
    counted = predicate.word.lemma == "cover" or any(word.is_number for word in words)
    return sized and counted and subject.word.lemma in licensed.AGGREGATES


def _may_be_a_risk(subject: Phrase, predicate: Predicate) -> bool:
    """ "Drugs may cause harm" permits nothing, and is said of some."""
    if not predicate.permits or predicate.passive or predicate.word.lemma == OCCUR:
        return False
    actors = all(is_agent(m.word.lemma) or is_alive(m.word.lemma) for m in subject.members())
    return not actors or predicate.word.lemma in modals.INVOLUNTARY | modals.SUFFERING


def _binds_each(predicate: Predicate, ruled: bool) -> bool:
    verb = _said(predicate)
    if predicate.negated and (ruled or predicate.passive):
        return True
    if verb == OCCUR:
        return ruled
    if predicate.passive:
        # "Records must be kept for five years" is about each record that there is.
        timed = verb in ("keep", "make", "hold") and any(
            link.role in (TIME, DURATION) and count_measures(link) for link in predicate.links()
        )
        return timed or verb not in licensed.PERHAPS_OF_SOME
    if target := predicate.part(OBJECT):
        share = any(w.amount and w.amount.dimension == units.PERCENT for w in target.words())
        held = share and verb in ("hold", "own")
        if held or licensed.ONE_SUFFICES & {verb, target.inner.word.lemma}:
            return False
        return ruled or verb in licensed.RULING
    return verb not in licensed.PERHAPS_OF_SOME and (ruled or verb in licensed.RULING)
