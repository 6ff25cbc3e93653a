"""A user's own facts: a relation between two terms, or a rule between clauses with variables."""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple
from unicodedata import normalize

from entailkit.errors import InputError, excerpt
from entailkit.lexicon.wordnet import WordNet
from entailkit.logic.calculus.relations import Relation

VARIABLES = frozenset("XYZ")
_WORD = re.compile(r"[\w/&-]+")
_AUXILIARIES = frozenset(
    {"can", "cannot", "could", "may", "might", "must", "shall", "should", "will", "would"}
)
_NAME_HINT = "If the letter is part of a name, join it with a hyphen, as in X-ray."


class Fact(NamedTuple):
    """`first` entails `second`, unless `relation` says otherwise."""

    first: str
    second: str
    relation: Relation = Relation.FORWARD


@lru_cache(50_000)
def plain_term(term: str) -> str:
    """Lower case, with single spaces for hyphens and underscores, and no leading article."""
    words = re.sub(r"[-_\x00-\x1f]", " ", normalize("NFC", term.lower())).strip(" \t\"'.").split()
    return " ".join(words[1:] if len(words) > 1 and words[0] in ("a", "an", "the") else words)


def _words(text: str) -> list[str]:
    """In lower case but for the variables. The X of "X ray" is none, as WordNet has that noun."""
    words = _WORD.findall(text)

    def is_variable(place: int) -> bool:
        pairs = pairwise(words[max(place - 1, 0) : place + 2])
        return not any(WordNet.load().base_forms(" ".join(pair), "n") for pair in pairs)

    return [w if w in VARIABLES and is_variable(i) else w.lower() for i, w in enumerate(words)]


def variables(text: str) -> frozenset[str]:
    return VARIABLES.intersection(_words(text))


def _is_finite(word: str) -> bool:
    word = word.removesuffix("n") if word in ("doesn", "didn", "isn", "wasn", "hasn") else word
    inflected = set(WordNet.load().base_forms(word, "v")) - {word}
    return word in _AUXILIARIES or (bool(inflected) and not word.endswith("ing"))


def _is_clause(text: str, other: str) -> bool:
    """Whether the text says something of a variable. `other` is the fact's other side."""
    words = _words(text)
    places = [place for place, word in enumerate(words) if word in VARIABLES]
    if not places:
        return False
    shared = variables(text) & variables(other)
    verbs = [i for i, word in enumerate(words) if WordNet.load().base_forms(word, "v")]
    if any(places[0] < verb < places[-1] for verb in verbs):
        return True
    finite = [i for i, word in enumerate(words) if i and _is_finite(word)]
    if places[0]:  # "Someone hired X" and "the car of X broke", but not "vitamin X tablets".
        return any(i < places[0] or (shared and words[places[0] - 1] == "of") for i in finite)
    if shared:
        return bool(finite) or 1 in verbs
    is_compound = len(words) == 3 and words[1].endswith("ed")  # "X linked disease"
    return 1 in finite and not (is_compound and not variables(other))


def is_rule(fact: Fact) -> bool:
    """Whether the fact is a rule, whose variables are the capital letters X, Y and Z.

    >>> is_rule(Fact("X bought Y", "X owns Y")), is_rule(Fact("X ray", "radiation"))
    (True, False)
    """
    return _is_clause(fact.first, fact.second) or _is_clause(fact.second, fact.first)


def checked_rule(rule: Fact) -> Fact:
    """The rule with its condition first. Raises InputError if it could never be applied."""
    if rule.relation == Relation.REVERSE:
        rule = Fact(rule.second, rule.first)
    sides = [(rule.first, rule.second)]
    if rule.relation == Relation.EQUIVALENT:
        sides.append((rule.second, rule.first))
    for given, concluded in sides:
        if unbound := sorted(variables(concluded) - variables(given)):
            raise InputError(
                f"{excerpt(concluded)} has the variable {unbound[0]}, and {excerpt(given)} does "
                f"not say what it stands for. Use it on both sides. {_NAME_HINT}"
            )
    for side in rule[:2]:
        words = [word for word in _words(side) if word not in VARIABLES]
        is_verb = (w in _AUXILIARIES or WordNet.load().base_forms(w, "v") for w in words)
        if not (words if variables(side) else len(words) > 1 and any(is_verb)):
            raise InputError(
                f"{excerpt(side)} is not a clause, and a rule needs one on each side, as in: "
                f"X bought Y -> X owns Y. {_NAME_HINT}"
            )
    return rule
