"""The sums and differences that the verbs call for: what is gained, lost, left or the total."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product

from entailkit.logic.english import bounds, counting, units
from entailkit.logic.search.reckoning.mentions import Mention, is_content, key_of
from entailkit.logic.search.reckoning.order import sides
from entailkit.logic.search.reckoning.terms import Term, difference, kind_of, words_near

_OUTCOMES = frozenset(["left", "now", "remain", "altogether", "total", "only", "rest"])


def _signs(mention: Mention, holder: Mention, claimed: Mention) -> str:
    """Whether it adds to the stock that the claim is of, takes from it, or may do either."""
    verb, subject = mention.verb, mention.subject
    if mention.before in ("plus", "minus"):
        return "+" if mention.before == "plus" else "−"
    if verb is None or verb == holder.verb:
        return "+"
    if claimed.verb and claimed.verb.lemma == verb.lemma and claimed.verb.norm != "left":
        return "+"
    dependents = mention.document.dependents[verb.position]
    if any(token.norm in counting.GOING for token in dependents) and verb.lemma != "pick":
        return "−"
    if mention.after in ("more", "new", "additional") or mention.before == "another":
        return "−" if verb.lemma in counting.LOSING - counting.TRANSFERRING else "+"
    if verb.lemma not in counting.GAINING | counting.LOSING:
        return (
            "+"
            if verb.lemma in ("be", "have") and not (mention.in_subject and not mention.things)
            else "+−"
        )
    gains = verb.lemma in counting.GAINING
    if verb.lemma in counting.TRANSFERRING and subject and subject.pos != "PRON":
        owners = {each.subject.norm for each in (holder, claimed) if each.subject}
        if subject.norm not in owners:
            gains = not gains
            if not gains and not words_near(mention) & {"of", "from"}:
                return "+−"
    elif verb.lemma in ("give", "take", "cut"):
        to_holder = any(token.dep == "dative" and token.pos == "PRON" for token in dependents)
        return "+" if to_holder else "+−" if verb.lemma != "give" else "−"
    return "+" if gains else "−"


def stocks(terms: Sequence[Term], claimed: Mention) -> Iterator[Term]:
    """The terms added or taken away, as their verbs say."""
    if len(terms) < 2:
        return
    holder = terms[0].mentions[0]
    choices = [_signs(term.mentions[0], holder, claimed) for term in terms[1:]]
    for signs in product(*choices):
        total = terms[0]
        for sign, term in zip(signs, terms[1:], strict=True):
            total = total.combined(sign, term)
        yield total


def _of_its_kind(terms: Sequence[Term], claimed: Mention) -> list[Term]:
    """The terms that count what the claim counts: not the pears, nor the blue balloons."""
    modifiers = {key_of(token) for token in claimed.things}

    def fits(mention: Mention) -> bool:
        own = {
            key_of(token) for token in mention.things if token.norm not in ("new", "old", "ones")
        }
        if mention.amount.dimension != claimed.amount.dimension:
            return False
        if not own or mention.amount.dimension != units.NUMBER:
            return True
        rival = own - modifiers and modifiers - own and modifiers <= mention.statement.keys
        return not rival and bool(own & modifiers or not mention.nouns)

    alike = [term for term in terms if fits(term.mentions[0])]
    if any(kind_of(term.mentions[0]) & kind_of(claimed) for term in alike):
        return alike
    # A word that the premise does not count may cover those that it does: "pupils", "birds".
    return [term for term in terms if term.mentions[0].amount.dimension == claimed.amount.dimension]


def points_the_right_way(first: Term, second: Term, claimed: Mention) -> bool:
    """Whether a claimed rise is no fall, and what is said to have more has not less."""
    one, other, said = first.mentions[0], second.mentions[0], claimed.statement.lemmas
    if "than" in said:
        word = next((t for t in claimed.statement.others if t.norm in counting.SIZE_ORDER), None)
        if word is None:
            return True
        left, right = sides(claimed.statement, word)
        lead = (
            one.closeness(left)
            + other.closeness(right)
            - one.closeness(right)
            - other.closeness(left)
        )
        return lead * counting.SIZE_ORDER[word.norm] * (first.value - second.value) >= 0
    rose = (second.value > first.value) != (other.before == "from")
    return not (
        said & (counting.FALLING if rose else counting.RISING)
        and "from" in (one.before, other.before)
    )


def _singled_out(terms: list[Term], claimed: Mention) -> list[Term]:
    """Of like terms ("5 in May and 7 in June"), those that the claim names, or else all."""
    mentions = [term.mentions[0] for term in terms]
    if len({mention.verb and mention.verb.lemma for mention in mentions}) != 1:
        return terms
    subjects = [
        {key_of(m.subject)} if m.subject and m.subject.pos != "PRON" and not m.in_subject else set()
        for m in mentions
    ]
    for marks in (subjects, [mention.own_words - mention.nouns for mention in mentions]):
        telling = (set.union(*marks) - set.intersection(*marks)) & claimed.statement.keys
        if telling and all(marks):
            return [term for term, own in zip(terms, marks, strict=True) if own & telling]
    return terms


def additive(terms: Sequence[Term], claimed: Mention) -> Iterator[Term]:
    alike, said = _of_its_kind(terms, claimed), claimed.statement.lemmas
    if len(alike) == 2:
        first, second = (term.mentions[0] for term in alike)
        moved = (first.before, second.before) in (("from", "to"), ("to", "from"))
        if moved and not (said & bounds.CHANGES and claimed.before not in ("to", "from")):
            return
        if (first.before, second.before) == ("by", "to"):  # "Rose by 2 to 10" was 8 before.
            if said & counting.FORMERLY:
                yield alike[1].combined(
                    "+" if words_near(first) & counting.FALLING else "−", alike[0]
                )
            return
        whole, part = sorted(alike, key=lambda term: -term.value)
        # One is the whole or what is left of it, and the claim is of the other part.
        outcome = words_near(second) & _OUTCOMES and second.after != "more"
        of_whole = part.mentions[0].after == "of" or words_near(whole.mentions[0]) & {
            "total",
            "each",
        }
        if not points_the_right_way(alike[0], alike[1], claimed):
            return
        if moved or said & counting.DIFFERENCES or claimed.after in counting.SIZE_ORDER or outcome:
            yield difference(*alike)
            return
        if of_whole and not said & counting.TOTALS:
            verb = claimed.verb  # Those who did not recover need not have died.
            if (
                not verb
                or not is_content(verb)
                or key_of(verb) in first.statement.keys
                or said & counting.REMAINDERS
            ):
                yield difference(*alike)
            return
    yield from stocks(_singled_out(alike, claimed), claimed)
