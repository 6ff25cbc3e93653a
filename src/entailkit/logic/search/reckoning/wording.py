"""How far two sentences say the same, once their measures are set aside."""

from __future__ import annotations

from entailkit.logic.english import counting
from entailkit.logic.search.reckoning.mentions import Statement, key_of, keys_of
from entailkit.syntax import Document, Token


def is_same_frame(given: Statement, claimed: Statement) -> bool:
    """Whether they differ in nothing but their measures, and where those stand."""
    return len(given.mentions) == len(claimed.mentions) and given.skeleton == claimed.skeleton


def changes_role(given: Statement, claimed: Statement) -> bool:
    """Whether only "by", "to" or "from" differs: "cut by 4%" and "cut to 4%"."""
    one, other = given.skeleton, claimed.skeleton
    differing = [{a, b} for a, b in zip(one, other, strict=False) if a != b]
    alike = len(one) == len(other) and len(given.mentions) == len(claimed.mentions) == 1
    roles = {mention.before for mention in (*given.mentions, *claimed.mentions)}
    return alike and differing == [roles] and roles <= counting.CHANGE_ROLES


def is_abridged(given: Statement, claimed: Statement) -> bool:
    """Whether the claim only leaves words out, none of them a denial or a hedge."""
    if (given.lemmas ^ claimed.lemmas) & (
        counting.DENIALS | counting.HEDGES | counting.PERMISSIONS
    ):
        return False
    remaining = map(key_of, given.others)
    is_passive = any(t.dep == "nsubjpass" for t in claimed.others) and "by" not in claimed.lemmas
    known = given.keys if is_passive else remaining
    return all(key_of(token) in known for token in claimed.content)


def new_words(premise: Document, claimed: Statement) -> list[Token]:
    return [token for token in claimed.content if key_of(token) not in keys_of(premise)]


def coverage(premise: Document, claimed: Statement, besides: frozenset[str] = frozenset()) -> float:
    """The share of the claim's content words that the premise has."""
    new = [token for token in new_words(premise, claimed) if token.lemma not in besides]
    return 1 - len(new) / len(claimed.content) if claimed.content else 1


def names_another(premise: Document, given: Statement, claimed: Statement) -> bool:
    """Whether the claim has a name, label or modifier of its own, and so is of another thing."""
    times = [statement.lemmas & counting.DEICTICS for statement in (given, claimed)]
    if all(times) and times[0].isdisjoint(times[1]):
        return True
    tokens = given.document.tokens
    modified = {
        key_of(tokens[token.head])
        for token in given.content
        if token.dep in ("amod", "compound", "poss")
        and key_of(token) not in claimed.keys
        and token.norm not in ("more", "other")
    }
    for token in new_words(premise, claimed):
        if token.norm in counting.TOTALS:
            continue
        head = key_of(claimed.document.tokens[token.head])
        if token.pos in ("PROPN", "NUM") or (
            token.dep in ("amod", "compound") and head in modified
        ):
            return True
    return False


def is_narrowed(noun: Token, given: Statement, claimed: Statement) -> bool:
    """Whether the claim drops a word that says which is meant: "the child fare", "the fare"."""
    return (
        noun.pos == "NOUN"
        and key_of(noun) in claimed.keys
        and any(
            token.dep in ("amod", "compound")
            and token in given.content
            and key_of(token) not in claimed.keys
            for token in given.document.dependents[noun.position]
        )
    )


def is_hedged(given: Statement, claimed: Statement) -> bool:
    """Whether only one of the two is conditional, planned or merely reported."""
    return bool((given.lemmas ^ claimed.lemmas) & counting.HEDGES)
