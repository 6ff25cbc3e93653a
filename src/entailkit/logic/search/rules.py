"""Users' rules with variables, such as `X bought Y -> X owns Y`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from entailkit.errors import InputError, excerpt
from entailkit.lexicon.wordnet import WordNet
from entailkit.logic.calculus.relations import Relation
from entailkit.logic.english import modals, vocabulary
from entailkit.logic.frontend.analysis import Reading
from entailkit.logic.frontend.phrases import Clause, Link, Phrase, Predicate
from entailkit.logic.frontend.tagging import as_verb, verb_tag
from entailkit.logic.frontend.transformations import denial
from entailkit.logic.frontend.words import ADJECTIVE, NOUN, VARIABLE, Lexeme
from entailkit.logic.knowledge.facts import Fact, variables
from entailkit.syntax.document import Document, Token

_HELPERS = dict.fromkeys(["is", "has", "does"], "VBZ") | dict.fromkeys(["are", "have", "do"], "VBP")
_HELPERS |= dict.fromkeys(["was", "were", "had", "did"], "VBD") | {"be": "VB", "been": "VBN"}
_HELPERS |= dict.fromkeys([*modals.AUXILIARIES, "will", "would"], "MD")


class Rule(NamedTuple):
    given: Clause
    concluded: Phrase


def _tags(words: list[str], names: frozenset[str]) -> Iterator[str]:
    """A rule is too short, and too odd, for a statistical tagger. Its first verb is its verb."""
    helper, found = "", False
    for before, word in zip(["", *words], words, strict=False):
        text, verb = word.lower(), as_verb(word.lower())
        opened = before.lower() in ("", "a", "an", "the", "no", "every")
        if word in names or (word != text and before):
            yield "NNP"
        elif text in _HELPERS:
            helper = text
            yield _HELPERS[text]
        elif text in vocabulary.PREPOSITIONS:
            found = found or bool(helper)
            yield "TO" if text == "to" else "IN"
        elif (
            verb
            and not (found or opened)
            and (verb[0] != text or helper not in ("is", "are", "was"))
        ):
            found = True
            tag = verb_tag(text, verb[0])
            yield {"VBP": "VB", "VBD": "VBN"}.get(tag, tag) if helper else tag
        elif WordNet.load().knows(text, ADJECTIVE) and not opened and helper and not found:
            found = True
            yield "JJR" if text.endswith("er") and "than" in words else "JJ"
        else:
            found = found or (bool(helper) and text not in ("not", "never"))
            plural = WordNet.load().base_forms(text, NOUN)[:1] not in ([], [text])
            yield "POS" if text == "'s" else "NNS" if plural else "NN"


def _template(side: str) -> Clause:
    words, names = side.replace("n't", " not").replace("'s", " 's").split(), variables(side)
    tagged = enumerate(zip(words, _tags(words, names), strict=True))
    tokens = [Token(at, word, word.lower(), "", tag, "", at) for at, (word, tag) in tagged]
    reading = Reading(Document(tokens))
    clause = reading.clauses[0] if reading.whole and len(reading.clauses) == 1 else None
    if not isinstance(clause, Clause) or clause.subject is None:
        raise InputError(
            f"the prover cannot read {excerpt(side)} as one clause. "
            "Write a rule such as: X bought Y -> X owns Y"
        )
    for word in clause.words():
        if word.token.word in names:
            word.kind = VARIABLE
    verb = clause.inner
    if (
        isinstance(verb, Predicate)
        and verb.word.tag == "VBP"
        and clause.subject.word.kind == VARIABLE
    ):
        verb.tense, verb.implied = "", True  # "X buy Y" is of any tense.
    return clause


def compile_rules(facts: Iterable[Fact]) -> list[Rule]:
    rules = []
    for fact in facts:
        sides = [(_template(fact.first), _template(fact.second))]
        if fact.relation != Relation.FORWARD and variables(fact.first) == variables(fact.second):
            sides.append(sides[0][::-1])
        for given, other in sides:
            concluded = denial(other) if fact.relation == Relation.EXCLUSION else other
            if concluded is None:
                raise InputError(
                    f"the prover cannot deny {excerpt(fact.second)}. Write the rule with 'not'."
                )
            rules.append(Rule(given, concluded))
    return rules


def wording(template: Phrase, values: Mapping[str, Phrase]) -> list[Lexeme]:
    """The words of the filled template, in the order in which they are spoken."""

    def spoken(phrase: Phrase) -> list[Lexeme]:
        return sorted({word for word in phrase.words() if word.start >= 0}, key=lambda w: w.start)

    return [
        each
        for word in spoken(template)
        for each in (spoken(values[word.text]) if word.kind == VARIABLE else [word])
    ]


def filled(template: Phrase, values: Mapping[str, Phrase]) -> Phrase:
    """The template with a phrase in the place of each variable."""
    if template.word.kind == VARIABLE:
        return values[template.word.text]
    phrase = template.but(parts=[filled(part, values) for part in template.parts])
    if isinstance(phrase, Link | Clause):
        phrase.inner = filled(phrase.inner, values)
    if isinstance(phrase, Clause) and phrase.subject:
        phrase.subject = filled(phrase.subject, values)
    return phrase
