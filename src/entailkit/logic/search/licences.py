"""Which steps a sure proof may take. Each rule names its construction, and the rest is refused."""

from __future__ import annotations

from entailkit.lexicon.wordnet import WordNet
from entailkit.logic.calculus.amounts import AT_MOST, LESS_THAN
from entailkit.logic.calculus.modality import DEONTIC, MUST, SHOULD, UNCLEAR
from entailkit.logic.calculus.quantifiers import Quantifier
from entailkit.logic.calculus.relations import DOWN
from entailkit.logic.english import licensed, vocabulary
from entailkit.logic.frontend.constructions import OCCUR
from entailkit.logic.frontend.phrases import (
    IS,
    OBJECT,
    Clause,
    Entity,
    Group,
    Link,
    Modifier,
    Phrase,
    Predicate,
    is_qualified,
    predicates_of,
)
from entailkit.logic.frontend.words import (
    ADJECTIVE,
    ALL,
    AUXILIARY,
    DURATION,
    NO,
    NOUN,
    SOME,
    THE,
    TIME,
)
from entailkit.logic.knowledge.taxonomy import is_place, is_setting

_OF_AMOUNTS = frozenset([OBJECT, IS, DURATION, "at", "by", "to", "from", "of", "for", "with"])
_GRADED = ("JJR", "JJS", "RBR", "RBS")


def count_measures(phrase: Phrase) -> int:
    """Its amounts, numbers and comparisons. Each holds of just the case that is described."""
    return sum(word.is_number or word.tag in _GRADED for word in phrase.words())


def is_rule(clause: Clause) -> bool:
    """Whether it binds every case, as against a habit that admits exceptions."""
    return any(
        p.modality is not None
        and p.modality.flavour in (DEONTIC, UNCLEAR)
        and not (p.permits and p.word.lemma == OCCUR)
        for p in predicates_of(clause.inner)
    )


def _is_event(predicate: Predicate) -> bool:
    happened = predicate.tense == "past" or predicate.progressive
    return happened and not is_qualified(predicate) and predicate.word.lemma not in ("be", "have")


def _is_duty(predicate: Predicate) -> bool:
    return predicate.modality is not None and predicate.modality.force == MUST


def _is_deadline(time: Link) -> bool:
    amount = time.inner.word.amount
    return time.role == TIME and amount is not None and amount.bound in (AT_MOST, LESS_THAN)


def _is_setting(link: Link) -> bool:
    word = link.inner.word
    if link.role == TIME:
        return not word.vague
    if link.role not in licensed.SETTINGS or not isinstance(link.inner, Entity):
        return False
    if link.inner.quantifier not in (THE, SOME) or word.lemma in licensed.UNREAL_PLACES:
        return False
    if not all(isinstance(part, Modifier) and _is_subsective(part) for part in link.inner.parts):
        return False
    if word.name:
        return is_place(word.lemma)
    return bool(link.inner.function_words) and is_setting(word.lemma)


def _is_subsective(part: Modifier) -> bool:
    return part.word.kind == ADJECTIVE and part.word.text in licensed.SUBSECTIVE and not part.parts


def _may_drop_from_noun(host: Entity, part: Phrase) -> bool:
    if host.word.name or host.word.amount:
        return False
    if isinstance(part, Modifier):
        # "Red herring" and "small fortune" are no herring and no fortune.
        compound = WordNet.load().knows(f"{part.word.text} {host.word.lemma}", NOUN)
        return _is_subsective(part) and not compound
    if isinstance(part, Link):
        bounded = part.role == "of" and not part.word.text
        return bounded or _is_setting(part) or (part.role == "with" and _is_plain(part.inner))
    # A relative clause says which of them are meant.
    return isinstance(part, Predicate) and any(w.lemma == "who" for w in part.function_words)


def _is_plain(phrase: Phrase) -> bool:
    return isinstance(phrase, Entity) and phrase.quantifier in (THE, SOME) and not phrase.only


def may_drop(host: Phrase, part: Phrase, sign: int) -> bool:
    """Whether the host without this part is surely the same thing or event, less described."""
    if isinstance(host, Entity):
        return _may_drop_from_noun(host, part)
    if not isinstance(host, Predicate) or host.word.lemma == "be":
        return False
    if isinstance(part, Link) and _is_duty(host) and _is_deadline(part) and _is_setting(part):
        return True
    # In a rule, a time or a place says when the rule applies.
    if not (_is_event(host) or (sign == DOWN and (host.negated or not is_qualified(host)))):
        return False
    if isinstance(part, Modifier):
        return part.word.text in licensed.ADVERBS and not part.parts
    return isinstance(part, Link) and _is_setting(part)


def is_total(host: Phrase) -> bool:
    """Whether it gives a figure for a period, which another period need not share."""
    return host.word.lemma in licensed.MEASURING and count_measures(host) > 1


def may_weaken_time(host: Phrase, time: Link) -> bool:
    """What happened in March 2020 happened in 2020. What it cost then, it need not have cost."""
    if not isinstance(host, Predicate) or count_measures(host) > 1:
        return False
    due = (described := host.part(IS)) is not None and described.inner.word.lemma == "due"
    bound = due or (_is_duty(host) and host.word.lemma != "be")
    return (bound and _is_deadline(time)) or (_is_event(host) and not host.progressive)


def is_transparent(host: Phrase, link: Link) -> bool:
    """Whether a word inside the link may give way to a broader or narrower one."""
    role, inner = link.role, link.inner
    if role == TIME:
        return may_weaken_time(host, link)
    if role == "if":
        return True
    if inner.word.amount:
        return role in _OF_AMOUNTS
    members = inner.members("or") if len(inner.members()) == 1 else inner.members()
    if not all(isinstance(member, Entity) for member in members):
        return False
    if role == IS:
        return host.word.lemma == "be"
    if role == OBJECT and host.word.lemma in licensed.EXTENSIONAL:
        return True
    # A bare noun may mean "all": "covers floods", "is allergic to nuts".
    marked = all(m.function_words or (isinstance(m, Entity) and m.generic) for m in members)
    marked = marked or (isinstance(host, Predicate) and host.negated and role == OBJECT)
    plain = role == OBJECT and host.word.lemma not in vocabulary.INTENSIONAL
    return (marked or bool(count_measures(inner))) and (
        plain or role in licensed.TRANSPARENT_PREPOSITIONS
    )


def are_same_link(first: Link, second: Link) -> bool:
    texts = {first.word.text, second.word.text}
    if first.role != second.role:
        return False
    # "Orders over $50" are "orders of more than $50".
    return len(texts) == 1 or texts == {"", "of"} or any(texts <= s for s in licensed.SAME_LINKS)


def may_reorder(host: Phrase, parts: list[Phrase]) -> bool:
    """A time or a place may stand anywhere. Other parts may take scope over one another."""
    others = [part for part in parts if not (isinstance(part, Link) and _is_setting(part))]
    return len(set(parts)) == len(parts) and others == [p for p in host.parts if p in others]


def may_leave_out(group: Group, member: Phrase) -> bool:
    """Whether one member of a list holds without the others."""
    others = [other for other in group.parts if other is not member]
    if group.word.text not in ("and", "or") or count_measures(group):
        return False
    if isinstance(member, Predicate):
        # What follows the last verb may belong to all of them.
        plain = all(link.role in (OBJECT, IS) for other in others for link in other.links())
        modal = all(isinstance(p, Predicate) and not p.operators for p in group.parts)
        return plain and modal and not any(isinstance(p, Modifier) for o in others for p in o.parts)
    # In "old men and women" and "tea and coffee cups", one word may serve both.
    return all(_is_plain(part) and not part.parts for part in group.parts)


def _is_exact(entity: Entity, ruled: bool) -> bool:
    """Whether the calculus knows all that the entity's determiner means."""
    if entity.generic:
        return ruled
    if len(entity.function_words) != 1:
        return not entity.function_words and entity.word.quantifier is not None
    text, quantifier = entity.function_words[0].text, entity.quantifier
    if quantifier.number is None:
        return text in licensed.DETERMINERS
    rough = quantifier.name.startswith(("about", "almost", "all"))
    return not (rough or text.endswith((" of", " the")) or text.startswith(("only", "just")))


def have_exact_determiners(first: Entity, second: Entity, ruled: bool) -> bool:
    spelled = [
        ["a" if w.text == "an" else w.text for w in e.function_words] for e in (first, second)
    ]
    if spelled[0] == spelled[1] and first.generic == second.generic:
        return first.plural == second.plural
    return _is_exact(first, ruled) and _is_exact(second, ruled)


def keeps_reference(first: Entity, second: Entity) -> bool:
    """Whether the second claims no more than the first about which, and how many, are meant."""
    if second.quantifier is THE and first.quantifier is not THE:
        return False
    counted = first.quantifier not in (SOME, THE)
    return counted or first.plural == second.plural or (first.plural and second.quantifier is SOME)


def may_weaken(first: Quantifier, second: Quantifier) -> bool:
    """The vague quantifiers form a scale only roughly."""
    if first.number is not None and second.number is not None:
        return not second.bare
    return second.name in ("some", "not all") or (first is ALL and second.name == "most")


def surely_clash(first: Quantifier, second: Quantifier) -> bool:
    if first.number is not None and second.number is not None:
        return True
    names = {first.name, second.name}
    return (NO in (first, second) and "the" not in names) or names == {"all", "not all"}


def may_change_modal(first: Predicate, second: Predicate) -> bool:
    assert first.modality and second.modality
    spelled = [[w.text for w in p.function_words if w.modality] for p in (first, second)]
    if spelled[0] == spelled[1] and first.modality.flavour == second.modality.flavour != UNCLEAR:
        return True
    if first.modality == second.modality and spelled[0] == spelled[1]:
        return True
    forces = {abs(first.modality.force), abs(second.modality.force)}
    same = first.modality.flavour == second.modality.flavour == DEONTIC
    return same and (SHOULD not in forces or len(forces) == 1)


def _aspect(predicate: Predicate) -> tuple[str, bool, str]:
    helpers = (
        w.text for w in predicate.function_words if w.kind == AUXILIARY and w.lemma == "have"
    )
    perfect = next(helpers, "")
    return predicate.tense, predicate.progressive, perfect if perfect in ("", "had") else "has"


def keeps_time(first: Predicate, second: Predicate) -> bool:
    """Whether tense and aspect are the same, but that "has left" may give way to "left"."""
    if second.implied and not second.tense:
        return True
    one, other = _aspect(first), _aspect(second)
    return one == other or (one == ("past", False, "has") and other == ("past", False, ""))
