"""Which steps a sure proof may take. Each rule names its construction, and the rest is refused."""

from __future__ import annotations

from entailkit.lexicon.wordnet import WordNet
from entailkit.logic.calculus.amounts import AT_MOST, BETWEEN, LESS_THAN, MORE_THAN
from entailkit.logic.calculus.modality import DEONTIC, MUST, SHOULD, UNCLEAR, Modality
from entailkit.logic.calculus.quantifiers import Quantifier
from entailkit.logic.calculus.relations import DOWN, UP
from entailkit.logic.english import licensed, modals, vocabulary
from entailkit.logic.english.kinds import COLOURS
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
    has_role,
    is_implied,
    is_plural,
    is_qualified,
    predicates_of,
    quantifier_of,
)
from entailkit.logic.frontend.words import (
    ADJECTIVE,
    ALL,
    AUXILIARY,
    DURATION,
    NO,
    NOT,
    NOUN,
    SOME,
    THE,
    TIME,
    Lexeme,
)
from entailkit.logic.knowledge.taxonomy import (
    is_agent,
    is_outcome,
    is_place,
    is_relational,
    is_setting,
)

_ARGUMENTS = frozenset(["to", "from", "by", "into", DURATION])
_SINGLE_EVENTS = (licensed.MILESTONES | licensed.EXTENSIONAL | licensed.STAYING).union(
    vocabulary.ONCE_ONLY, ["happen", "occur"]
)
_EVERYDAY_USES = 10  # In WordNet's tagged texts.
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


def is_event(predicate: Predicate) -> bool:
    happened = predicate.tense == "past" or predicate.progressive
    return happened and not is_qualified(predicate) and predicate.word.lemma not in ("be", "have")


def sorting_amounts(predicate: Predicate) -> list[tuple[Entity, Lexeme]]:
    """The amounts that say which things a rule is for, as in "must report gifts over $100"."""
    if is_event(predicate) or predicate.word.lemma == "be":
        return []
    found, links = [], list(predicate.links())
    for link, following in zip(links, [*links[1:], None], strict=False):
        for thing in link.inner.members():
            if not isinstance(thing, Entity) or thing.quantifier is not SOME:
                continue
            # "A deposit of over $100" gives its size.
            sized = thing.function_words and not thing.plural
            parts = [part for part in thing.parts if not (sized and part.word.text == "of")]
            if following and following.role == "with" and thing.plural:
                parts.append(following)  # It may belong to the noun.
            found += [(thing, word) for part in parts for word in part.words() if word.is_number]
    return found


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
    word = part.word
    listed = word.text in licensed.SUBSECTIVE or is_relational(word.text)
    return word.kind == ADJECTIVE and listed and not part.parts


def _is_post(part: Modifier, host: Entity) -> bool:
    """Kitchen staff are staff."""
    word = part.word
    where = word.kind == NOUN and not word.name and word.lemma in licensed.POSTS
    return where and is_agent(host.word.lemma)


def _may_drop_from_noun(host: Entity, part: Phrase) -> bool:
    if host.word.name or host.word.amount:
        return False
    if isinstance(part, Modifier):
        # "Red herring" and "small fortune" are no herring and no fortune.
        compound = WordNet.load().knows(f"{part.word.text} {host.word.lemma}", NOUN)
        pied = sum(other.word.lemma in COLOURS for other in host.parts) > 1  # "Black and white".
        scant = part.word.text == "little" and not (host.function_words or host.plural)
        if compound or pied or scant:
            return False
        if host.word.lemma in licensed.RENAMED_BY_SITE and is_relational(part.word.text):
            return False
        return _is_subsective(part) or _is_post(part, host)
    if isinstance(part, Link):
        bounded = part.role == "of" and not part.word.text
        return bounded or _is_setting(part) or (part.role == "with" and _is_plain(part.inner))
    # A relative clause says which of them are meant, but members who left are no members.
    relative = isinstance(part, Predicate) and any(w.lemma == "who" for w in part.function_words)
    return relative and part.word.lemma not in licensed.UNDOING


def _is_plain(phrase: Phrase) -> bool:
    return isinstance(phrase, Entity) and phrase.quantifier in (THE, SOME) and not phrase.only


def is_aside(part: Phrase) -> bool:
    """A clause that concedes something leaves the main clause standing."""
    return has_role(part, "although", "whereas")


def may_drop(host: Phrase, part: Phrase, sign: int) -> bool:
    """Whether the host without this part is surely the same thing or event, less described."""
    if isinstance(host, Entity):
        return _may_drop_from_noun(host, part)
    if isinstance(host, Clause):
        return sign == UP and is_aside(part)
    if not isinstance(host, Predicate) or host.word.lemma == "be":
        return False
    if isinstance(part, Link) and _is_duty(host) and _is_deadline(part) and _is_setting(part):
        # "Within 30 days of resignation" also says in what case.
        return host.word.lemma in licensed.OWED and not (host.passive or part.inner.parts)
    # In a rule, a time or a place says when the rule applies.
    if not (is_event(host) or (sign == DOWN and (host.negated or not is_qualified(host)))):
        return False
    if isinstance(part, Modifier):
        # "If the tenant pays" means in time.
        untimely = sign == DOWN and part.word.text in ("late", "early")
        return part.word.text in licensed.ADVERBS and not (part.parts or untimely)
    if not isinstance(part, Link) or (part.role != TIME and _is_local(host)):
        return False
    return _is_setting(part) and not _sums_up(host)


def _is_local(host: Predicate) -> bool:
    """What ended in Brazil, or began there in May, need not have elsewhere."""
    verb, target = host.word.lemma, host.part(OBJECT)
    if verb in licensed.OPAQUE or verb in licensed.UNDOING:
        return True
    if target and is_plural(target.inner) and quantifier_of(target.inner) is THE:
        return True
    dated = host.part(TIME) is not None and verb not in vocabulary.ONCE_ONLY
    return dated and verb in licensed.MILESTONES | licensed.INTRODUCING


def _sums_up(host: Predicate) -> bool:
    """Whether it holds of its time and place as a whole, like "rose" and "won every race"."""
    things = [link.inner for link in host.links() if link.role in (OBJECT, IS)]
    verb = host.word.lemma
    if is_outcome(verb) and verb not in _SINGLE_EVENTS:
        return True
    return any(p.word.lemma in licensed.SUMMING_UP for p in (host, *things)) or any(
        isinstance(thing, Entity) and (thing.ranked or thing.quantifier.restrictor != UP)
        for thing in things
    )


def is_total(host: Phrase) -> bool:
    """Whether it gives a figure for a period, which another period need not share."""
    return host.word.lemma in licensed.MEASURING and count_measures(host) > 1


def may_weaken_time(host: Phrase, time: Link) -> bool:
    """What happened in March 2020 happened in 2020. What it cost then, it need not have cost."""
    if not isinstance(host, Predicate) or count_measures(host) > 1:
        return False
    if _sums_up(host) and not _is_duty(host) and host.word.lemma != "be":
        return False
    if (amount := time.inner.word.amount) and amount.bound == BETWEEN and not host.negated:
        return False  # "Served between 2000 and 2005" gives both ends.
    if host.negated and not host.operators and host.word.lemma not in ("be", "have"):
        return _is_duty(host) or host.tense == "past"
    due = (described := host.part(IS)) is not None and described.inner.word.lemma == "due"
    bound = due or (_is_duty(host) and host.word.lemma != "be")
    return (bound and _is_deadline(time)) or (is_event(host) and not host.progressive)


def dates_an_event(host: Phrase, first: Link, second: Link) -> bool:
    """Whatever was done on 17 February was done before March."""
    day, bound = first.inner.word.amount, second.inner.word.amount
    if not (day and bound and isinstance(host, Predicate) and first.role == TIME):
        return False
    done = is_event(host) and not (host.negated or host.progressive) and count_measures(host) == 1
    dated = day.dimension == "date" and first.inner.word.text.startswith("on ")
    return done and dated and bound.bound in (LESS_THAN, MORE_THAN)


def are_same_link(first: Link, second: Link) -> bool:
    texts = {first.word.text, second.word.text}
    if first.role != second.role:
        return False
    # "Orders over $50" are "orders of more than $50".
    # An "only if" has the role of an "if" once it is turned round.
    alike = len(texts) == 1 or texts in ({"", "of"}, {"only if", "if"})
    return alike or any(texts <= spellings for spellings in licensed.SAME_LINKS)


def may_reorder(host: Phrase, parts: list[Phrase]) -> bool:
    """A time or a place may stand anywhere. Other parts may take scope over one another."""
    others = [part for part in parts if not (isinstance(part, Link) and _is_setting(part))]
    return len(set(parts)) == len(parts) and others == [p for p in host.parts if p in others]


def _may_be_one_name(group: Group) -> bool:
    """As "Ernst and Young" is, and "War and Peace"."""
    names = [p.word.text.removesuffix("s") for p in group.parts if p.word.token.word.istitle()]
    counts = (WordNet.load().tag_counts(name, kind) for name in names for kind in (NOUN, ADJECTIVE))
    return len(names) == len(group.parts) == 2 and max(map(sum, counts)) >= _EVERYDAY_USES


def may_leave_out(group: Group, member: Phrase) -> bool:
    """Whether one member of a list holds without the others."""
    if group.word.text not in ("and", "or", "but"):
        return False
    if not isinstance(member, Predicate):
        # In "old men and women" and "tea and coffee cups", one word may serve both.
        apart = all(part.function_words for part in group.parts)
        plain = all(_is_plain(part) and (apart or not part.parts) for part in group.parts)
        # "A cease and desist" is one thing.
        shared = not apart and any(w.text in ("a", "an") for w in group.parts[0].function_words)
        return plain and not (shared or count_measures(group) or _may_be_one_name(group))
    # What follows the last verb may belong to all of them.
    others = [other for other in group.parts if other is not member and not is_implied(other)]
    parts = [part for other in others for part in other.parts]
    past = member.tense == "past" and not member.modality
    return all(isinstance(p, Predicate) and not p.operators for p in group.parts) and all(
        isinstance(part, Link)
        and (part.role in (OBJECT, IS) or (past and (part.role in _ARGUMENTS or _is_setting(part))))
        for part in parts
    )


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


def have_exact_determiners(first: Entity, second: Entity, ruled: bool, sign: int = UP) -> bool:
    one, other = ([word.text for word in e.function_words] for e in (first, second))
    negated = sign == DOWN and first.quantifier is second.quantifier is SOME
    if negated and licensed.NEGATED_DETERMINERS.issuperset([*one, *other]):
        return True
    if one == other and first.generic == second.generic:
        return first.plural == second.plural
    if _is_partitive(first) and _is_partitive(second):
        return len(one) == len(other) == 1 and not {"only", "just"} & {one[0][:4], other[0][:4]}
    return _is_exact(first, ruled) and _is_exact(second, ruled)


def _is_partitive(entity: Entity) -> bool:
    text = entity.function_words[0].text if entity.function_words else ""
    known = entity.quantifier.bare or text.split(" of")[0] in licensed.DETERMINERS | {"none"}
    return (text.endswith(" of the") and known) or text in licensed.OF_THE_SAME


def keeps_reference(first: Entity, second: Entity, sign: int) -> bool:
    """Whether the second claims no more than the first about which, and how many, are meant."""
    if second.quantifier is THE and first.quantifier is not THE:
        return False
    counted = first.quantifier not in (SOME, THE) or (sign == DOWN and first.quantifier is SOME)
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


def _is_no_plain_leave(predicate: Predicate, spelled: list[str]) -> bool:
    """Whether it tells of a risk or of a right, where other wordings permit or forbid."""
    if spelled == ["may"]:
        risks = modals.WRONGS | modals.SUFFERING | modals.MISHAPS
        return any(phrase.word.lemma in risks for phrase in (predicate, *predicate.parts))
    if modals.RIGHTS.isdisjoint(" ".join(spelled).split()):
        return False
    granted = predicate.passive or predicate.word.lemma in modals.INVOLUNTARY
    return granted or predicate.negated


def may_change_modal(first: Predicate, second: Predicate) -> bool:
    assert first.modality and second.modality
    spelled = [[w.text for w in p.function_words if w.modality] for p in (first, second)]
    if spelled[0] == spelled[1] and first.modality.flavour == second.modality.flavour != UNCLEAR:
        return True
    if first.modality == second.modality and spelled[0] == spelled[1]:
        return True
    state = first.word.lemma in ("be", "have") or _aspect(first)[2]
    if state and spelled[0] in (["must"], ["shall"]) and " " in "".join(spelled[1]):
        return False  # "Must be tired" is a guess, and "shall not be liable" no ban.
    if any(map(_is_no_plain_leave, (first, second), spelled)):
        return False
    if first.modality.force != second.modality.force:
        texts = [text for words in spelled for text in words]
        if any(t.startswith(modals.NEEDS) or modals.RIGHTS & set(t.split()) for t in texts):
            return False
    allowed = spelled[1] == ["may"] and not any(w.kind == NOT for w in second.function_words)
    if allowed and first.modality == Modality(MUST, DEONTIC):
        return True  # In no sense of "may" does a thing happen that must not.
    banned = first.modality == Modality(MUST, DEONTIC) and first.negated and second.negated
    if banned and spelled[1] == ["may"] and second.modality == Modality(MUST, UNCLEAR):
        return True  # After a ban, "may not" is that ban.
    forces = {abs(first.modality.force), abs(second.modality.force)}
    same = first.modality.flavour == second.modality.flavour == DEONTIC
    return same and (SHOULD not in forces or len(forces) == 1)


def are_complements(first: Lexeme, second: Lexeme) -> bool:
    """Whether two adjectives that are opposites leave no room for both."""
    shorter, longer = sorted((first.text, second.text), key=len)
    derived = longer in (prefix + shorter for prefix in licensed.NEGATIVE_PREFIXES)
    return first.kind == second.kind == ADJECTIVE and (
        derived or {shorter, longer} in licensed.COMPLEMENTS
    )


def has_one_time(host: Predicate, time: Link) -> bool:
    """Whether the event can have but one date, or one hour."""
    described, verb = host.part(IS) or host.part(OBJECT), host.word.lemma
    if (verb, described.inner.word.lemma if described else "") in (
        ("be", "due"),
        ("take", "effect"),
    ):
        return True
    if described and not (quantifier_of(described.inner) is THE and host.tense == "past"):
        return False
    if described and verb in licensed.REPEATABLE:
        return False
    amount = time.inner.word.amount
    dated = amount is not None and amount.dimension == ("date" if host.tense == "past" else "clock")
    scheduled = host.tense == "past" or verb in ("start", "begin", "end")
    return verb in vocabulary.ONCE_ONLY or (
        verb in licensed.MILESTONES and dated and scheduled and not is_qualified(host)
    )


def has_one_value(host: Predicate, link: Link) -> bool:
    """Whether the verb can hold for only one amount in this role."""
    if link.role == TIME:
        return has_one_time(host, link)
    word = link.inner.word
    if host.permits or link.role in (DURATION, "for", "during") or is_plural(link.inner):
        return False
    valued = word.amount is not None or word.lemma in licensed.ATTRIBUTES
    return valued and host.word.lemma in licensed.MEASURING | licensed.VALUING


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
