"""How people write a fact: signs and verbs for the relations, lists of terms, and rules."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import product

from entailkit.errors import InputError, excerpt
from entailkit.logic.calculus.relations import Relation
from entailkit.logic.knowledge.facts import Fact, checked_rule, is_rule, plain_term

MAX_TERM_WORDS, MAX_CLAUSE_WORDS, MAX_FACTS_IN_LINE = 8, 20, 10_000
HINT = "Write one fact on each line, such as: metformin -> drug"

_SPELLINGS = {
    Relation.EXCLUSION: "≠, !=, excludes, contradicts, contradiction, exclusion, antonym, "
    "is not a, is not an, is not, are not, is never, are never, isn't, aren't, isn’t, aren’t",
    Relation.EQUIVALENT: "≡, =, ==, <->, <=>, ↔, equals, equivalent, synonym, means, same as, "
    "is the same as, are the same as",
    Relation.FORWARD: "⊨, ⊧, |=, ->, -->, =>, →, ⇒, ⊑, ⊂, <, –>, —>, entails, entailment, implies, "
    "narrower, isa, is-a, is_a, is a kind of, is a type of, are kinds of, are types of, is a, "
    "is an, is, are, true, yes, 1",
    Relation.REVERSE: "⫤, =|, <-, ←, ⊒, ⊃, >, broader, includes, include",
}
RELATIONS = {name: key for key, names in _SPELLINGS.items() for name in names.split(", ")}
_ONLY_IN_COLUMNS = {"true", "yes", "1", "entailment", "contradiction", "exclusion", "antonym"}
_NAMES = sorted(RELATIONS.keys() - _ONLY_IN_COLUMNS, key=lambda name: (-len(name), name))


def _any_word(names: Iterable[str]) -> re.Pattern[str]:
    return re.compile("(?<= )({})(?= )".format("|".join(names)), re.IGNORECASE | re.ASCII)


SIGN = re.compile("|".join(re.escape(name) for name in _NAMES if not name[0].isalpha()))
VERB = _any_word(name for name in _NAMES if name[0].isalpha())
_BETWEEN_CLAUSES = _any_word(["entails", "implies", "means", "excludes", "contradicts"])
_IF_THEN = re.compile(r"if (.+?),? then (.+)", re.IGNORECASE)
_SMALL_VARIABLE = re.compile(r"(?<![\w-])[xyz](?![\w-])")
_OTHER_LETTERS = re.compile(r"([A-W]) [a-z ]+ ([A-W])")
# Not the commas of "1,3-butadiene" and "N,N-dimethylamine".
_COMMA = re.compile(r"[,;] |(?<=[^\W\d]{2})[,;](?=[^\W\d]{2})")
_CONJUNCTION = re.compile(r"(?:^| )(and|or|&) ")


def unreadable(text: str) -> InputError:
    return InputError(
        f"{excerpt(text)} is not a relation and two terms of up to {MAX_TERM_WORDS} words. "
        f"{HINT}. Start a comment with #."
    )


def _rule(first: str, second: str, relation: Relation) -> Fact | None:
    first, second = (side.strip(" \"'.`*") for side in (first, second))
    written = Fact(first, second, relation)
    sides = [_SMALL_VARIABLE.sub(lambda small: small[0].upper(), side) for side in (first, second)]
    if not any(_SMALL_VARIABLE.search(side.lower()) for side in sides):
        letters = [_OTHER_LETTERS.fullmatch(side) for side in sides]
        if letters[0] and letters[1] and set(letters[0].groups()) == set(letters[1].groups()):
            raise InputError("a rule's variables are X, Y and Z, as in: X bought Y -> X owns Y")
        return None
    if max(len(side.split()) for side in sides) > MAX_CLAUSE_WORDS:
        raise InputError(f"a side of a rule has over {MAX_CLAUSE_WORDS} words. Shorten it.")
    # Small letters are variables only if both sides have some.
    if all(_SMALL_VARIABLE.search(side.lower()) for side in sides):
        written = Fact(sides[0], sides[1], relation)
    return checked_rule(written) if is_rule(written) else None


def _terms(side: str, is_plural: bool, is_broader: bool) -> list[str]:
    """The terms of a list. "Research and development" is one, unless the verb is plural."""
    items = _COMMA.split(side.lower().strip())
    conjunction = _CONJUNCTION.search(items[-1])
    if conjunction and (len(items) > 1 or is_plural or re.search(" (and|or) an? ", items[-1])):
        if is_broader and conjunction[1] == "or":
            raise InputError(f"{excerpt(side.strip())} leaves open which holds. Name one of them.")
        items[-1:] = items[-1][: conjunction.start()], items[-1][conjunction.end() :]
    elif len(items) == 2 and not is_plural:
        raise InputError(
            f"{excerpt(side.strip())} may be one term or two. For two, write 'and' in place of "
            "the comma and 'are' as the relation, or give each a line. For one, drop the comma."
        )
    return [plain_term(item.strip(" *`“”‘’")) for item in items if item.strip()]


def facts_between(first: str, name: str, second: str) -> list[Fact]:
    """The facts that two terms, lists or clauses state, with the relation of this name."""
    name, line = name.lower(), f"{first.strip()} {name} {second.strip()}"
    relation = RELATIONS[name]
    if rule := _rule(first, second, relation):
        return [rule]
    if name.startswith(("is", "are")) and " " in first.strip():
        quantifier, rest = first.lower().split(maxsplit=1)
        if quantifier in ("some", "most", "many", "few", "several", "not"):
            raise InputError(f"{excerpt(line)} does not hold of all, as a fact must. Remove it.")
        if quantifier == "no" and relation is Relation.FORWARD:
            first, relation = rest, Relation.EXCLUSION
        elif quantifier in ("all", "every", "each") and relation is Relation.FORWARD:
            first = rest
    firsts = _terms(first, name.startswith("are"), relation.converse.entails)
    seconds = _terms(second, name.startswith("include"), relation.entails)
    if len(firsts) * len(seconds) > MAX_FACTS_IN_LINE:
        raise InputError(f"the lists make over {MAX_FACTS_IN_LINE:,} facts. Use several lines.")
    if not (firsts and seconds and all(map(_is_term, firsts + seconds))):
        raise unreadable(line)
    return [Fact(one, other, relation) for one, other in product(firsts, seconds)]


def _is_term(term: str) -> bool:
    """Not a sentence, nor a term with a label or a remark, which no text would match."""
    return (
        len(term.split()) <= MAX_TERM_WORDS
        and any(map(str.isalnum, term))
        and not re.search(r": | \(| (is|are) ", term)
    )


def facts_in(statement: str) -> list[Fact]:
    """The facts of a line such as `metformin -> drug` or `cod and hake are fish`."""
    if not SIGN.search(statement) and (clauses := _IF_THEN.fullmatch(statement)):
        if rule := _rule(clauses[1], clauses[2], Relation.FORWARD):
            return [rule]
        raise unreadable(statement)
    found = SIGN.search(statement) or _BETWEEN_CLAUSES.search(statement) or VERB.search(statement)
    if not found or SIGN.search(statement, found.end()):
        raise unreadable(statement)
    return facts_between(statement[: found.start()], found[0], statement[found.end() :])
