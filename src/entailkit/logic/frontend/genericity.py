"""What subject and predicate settle about each other: who is meant, and what "may" means."""

from __future__ import annotations

from copy import copy

from entailkit.lexicon.wordnet import WordNet
from entailkit.logic.calculus.amounts import AT_LEAST, AT_MOST, MORE_THAN
from entailkit.logic.calculus.modality import DEONTIC, EPISTEMIC, MAY, MUST, UNCLEAR, Modality
from entailkit.logic.calculus.quantifiers import counting
from entailkit.logic.calculus.relations import UP
from entailkit.logic.english import discourse, licensed, modals, vocabulary
from entailkit.logic.frontend.constructions import OCCUR
from entailkit.logic.frontend.monotonicity import direction_of
from entailkit.logic.frontend.phrases import (
    AND,
    IS,
    OBJECT,
    Clause,
    Entity,
    Link,
    Modifier,
    Phrase,
    Predicate,
    has_role,
    is_and,
    is_or,
    predicates_of,
)
from entailkit.logic.frontend.words import ALL, NOUN, PRONOUN, SOME, THE
from entailkit.logic.knowledge.taxonomy import is_agent, is_motion

_TOGETHER = frozenset(["together", "each other", "jointly", "combined", "total", "collectively"])
_OPPOSITE_BOUNDS = {
    MORE_THAN: AT_MOST,
    AT_MOST: MORE_THAN,
    AT_LEAST: "fewer than",
    "fewer than": AT_LEAST,
}


def _is_agent(subject: Phrase) -> bool:
    word = subject.parts[0].word if is_and(subject) or is_or(subject) else subject.word
    if word.kind == PRONOUN:
        return word.lemma in ("you", "we", "person")
    return word.name or is_agent(word.lemma)


def _read_modal(subject: Phrase, predicate: Predicate, modality: Modality) -> Modality:
    modal = next((word.text for word in predicate.function_words if word.modality), "")
    verb = predicate.word.lemma
    ruled = (predicate.passive and verb not in modals.MISHAPS) or verb in modals.SPECIFYING
    ruled = ruled or (_is_agent(subject) and verb not in modals.INVOLUNTARY | modals.MISHAPS)
    wrong = any(word.lemma in modals.WRONGDOERS for word in subject.words())
    if modal == "may" and (not ruled or (wrong and modality.force == MAY)):
        # "The fix may not work" is a guess.
        return Modality(MAY, EPISTEMIC if modality.force == MUST else UNCLEAR)
    unless = predicate.part("without")
    needed = unless is not None and unless.inner.word.lemma in modals.CONSENTS
    if modal == "may" and modality.force == MUST and needed and verb in modals.DEALINGS:
        modality = Modality(modality.force, DEONTIC)  # "May not sublet without consent".
    nobody = all(isinstance(m, Entity) and m.quantifier.count[1] == 0 for m in subject.members())
    nobody = nobody or (isinstance(subject, Entity) and subject.quantifier.name == "no")
    # "No one shall" is "no one may".
    return modality.dual if nobody and modal in ("must", "shall", "should") else modality


def _offer_choice(predicate: Phrase) -> None:
    """Who may pay by card or cheque may do either."""
    offered = (link.inner for link in predicate.links() if direction_of(predicate, link) == UP)
    for phrase in (predicate, *predicate.parts, *offered):
        if is_or(phrase):
            phrase.joint = AND


def _turn_bound(predicate: Predicate) -> None:
    """Not to weigh more than 5 kg is to weigh at most 5 kg."""
    first, *rest = predicate.parts
    if not has_role(first, IS, OBJECT) or not isinstance(entity := first.inner, Entity):
        return
    if not all(isinstance(p.inner if isinstance(p, Link) else p, Modifier) for p in rest):
        return
    bound, _, number = entity.quantifier.name.rpartition(" ")
    if entity.word.amount and not entity.word.vague and (other := entity.word.amount.complement()):
        entity.word = copy(entity.word)
        entity.word.amount, predicate.negated = other, False
    elif bound in _OPPOSITE_BOUNDS and entity.quantifier.number is not None and number:
        entity.quantifier = counting(_OPPOSITE_BOUNDS[bound], entity.quantifier.number)
        predicate.negated = False


def _is_bare(entity: Entity) -> bool:
    return entity.quantifier is SOME and not entity.function_words and entity.word.kind == NOUN


def _is_limited(entity: Entity) -> bool:
    return any(word.is_number for part in entity.parts for word in part.words())


def _asks_for_some(predicate: Predicate) -> bool:
    """As in "gloves must be worn" and "lifeguards are present"."""
    if predicate.negated or predicate.part(OBJECT):
        return False
    if described := predicate.part(IS):
        return described.inner.word.lemma in licensed.PRESENCE and not predicate.part("to")
    verb = predicate.word.lemma
    return verb in licensed.BRINGING_ABOUT or (verb == "apply" and not predicate.parts)


def _is_stuff(entity: Entity) -> bool:
    """A mass noun, and not a name that was typed with no capital."""
    return WordNet.load().knows(entity.word.lemma, NOUN)


def _speaks_of_all(subject: Entity, predicate: Predicate) -> bool:
    if _asks_for_some(predicate):
        return False
    if predicate.tense != "present" or predicate.progressive or subject.word.amount:
        return False
    if any(part.word.amount for part in subject.parts):
        return False  # "20% voters agree" is of some.
    modality = predicate.modality
    ruled = modality is not None and modality.flavour != EPISTEMIC
    if predicate.word.lemma == OCCUR and modality and modality.force > 0 and not predicate.negated:
        return False  # To require consent is not to require every kind of it.
    if not _is_bare(subject):
        narrowed = any(w.lemma == "who" for part in subject.parts for w in part.function_words)
        if subject.quantifier is THE:
            return ruled and subject.plural and subject.word.kind == NOUN and not subject.word.name
        return (
            narrowed
            and [word.lemma for word in subject.function_words] == ["a"]
            and (ruled or predicate.passive)
        )
    if not (subject.plural or subject.word.lemma in vocabulary.UNMARKED_PLURALS):
        any_of_it = predicate.passive and (predicate.negated or predicate.permits)
        return ruled and ((any_of_it and _is_stuff(subject)) or predicate.word.lemma == OCCUR)
    verb = predicate.word.lemma
    caption = (
        verb in vocabulary.POSTURES or verb == "play" or is_motion(verb)
    ) and not predicate.negated
    return ruled or not caption or _is_limited(subject)


def _read_objects(predicate: Predicate) -> None:
    described = predicate.part(IS)
    if (described.inner if described else predicate).word.lemma not in discourse.APPLYING:
        return
    links = predicate.links()
    for link, following in zip(links, [*links[1:], None], strict=False):
        entity = link.inner
        if link.role not in ("to", "for", "on", OBJECT) or not isinstance(entity, Entity):
            continue
        if entity.plural and _is_bare(entity) and (link.role != OBJECT or _is_limited(entity)):
            entity.quantifier, entity.generic = ALL, True
            if following and following.role in ("with", "without", "in", "from"):
                entity.parts.append(following)
                predicate.parts.remove(following)


def _acts_as_one(predicate: Phrase) -> bool:
    described = predicate.part(IS)
    if described and isinstance(described.inner, Entity) and not described.inner.plural:
        return True
    words = predicate.words()
    counted = any(word.is_number for word in words)
    return any(w.lemma in _TOGETHER or (counted and w.text == "between") for w in words)


def read_together(clause: Clause) -> None:
    subject, predicates = clause.subject, predicates_of(clause.inner)
    if subject is None or not predicates:
        return
    shared = predicates[0].modality
    read = shared and _read_modal(subject, predicates[0], shared)
    for predicate in predicates:
        if predicate.modality is shared:
            predicate.modality = read
        if predicate.negated and predicate.parts and predicate.word.lemma in licensed.MEASURING:
            _turn_bound(predicate)
        if predicate.permits and predicate.modality and predicate.modality.flavour == DEONTIC:
            _offer_choice(predicate)
        if predicate.tense == "present" and not (predicate.progressive or predicate.negated):
            _read_objects(predicate)
    for word in predicates[0].function_words:
        word.modality = word.modality and read
    if all(predicate.permits for predicate in predicates):
        _offer_choice(clause.inner)
    if is_and(subject):
        subject.collective = _acts_as_one(clause.inner)
    for member in () if is_and(subject) and subject.collective else subject.members():
        if isinstance(member, Entity) and _speaks_of_all(member, predicates[0]):
            member.quantifier, member.generic = ALL, True
