"""How two words or noun phrases relate, by what is known of their parts and by monotonicity."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from entailkit.lexicon.wordnet import WORD_CLASSES
from entailkit.logic.calculus.quantifiers import Quantifier, quantifier_relation
from entailkit.logic.calculus.relations import DOWN, POLARITY_NAMES, UP, Relation, inclusion
from entailkit.logic.english.quantifiers import QUANTIFIERS
from entailkit.logic.english.vocabulary import NON_INTERSECTIVE, RELATIVE_ADJECTIVES
from entailkit.logic.knowledge.terms import FACTS, SAME_WORD, VECTORS, Knowledge, singular
from entailkit.recognizers.lexical.phrases import DEGREE_WORDS, Phrase, class_shares
from entailkit.recognizers.verdict import Step

_LIKELY_CLASS = 0.05
LOGIC = "quantifiers"


@dataclass(frozen=True)
class Finding:
    relation: Relation | None = None
    steps: tuple[Step, ...] = ()

    @property
    def source(self) -> str:
        sources = {step.source for step in self.steps}
        return next((name for name in (FACTS, LOGIC) if name in sources), "wordnet")


def shared_classes(first: str, second: str) -> list[str]:
    """The word classes in which both words are likely meant, the likeliest first."""
    left, right = (
        class_shares(word) or dict.fromkeys(WORD_CLASSES, 1.0) for word in (first, second)
    )
    odds = {name: left[name] * right[name] for name in left if name in right}
    least = _LIKELY_CLASS * max(odds.values(), default=0)
    return sorted((name for name in odds if odds[name] >= least), key=lambda name: -odds[name])


def relate_words(first: str, second: str, classes: list[str], knowledge: Knowledge) -> Finding:
    if singular(first) == singular(second):
        return Finding(Relation.EQUIVALENT)
    for word_class in classes or ["n"]:
        found = knowledge.relation(first, second, word_class)
        if found and found[1] not in (VECTORS, SAME_WORD):
            return Finding(found[0], (Step(first, second, found[0].value, found[1]),))
    return Finding()


def _modifiers(phrase: Phrase) -> list[str]:
    """Each modifier with any word of degree before it, so that "very big" counts as one."""
    joined: list[str] = []
    for before, word in zip(("", *phrase.modifiers), phrase.modifiers, strict=False):
        joined.append(f"{joined.pop()} {word}" if before in DEGREE_WORDS else word)
    return joined


def _modifier_findings(
    first: Phrase, second: Phrase, knowledge: Knowledge
) -> Iterator[list[Finding]]:
    """For each modifier of the second phrase, how each of the first relates to it."""
    for wanted in _modifiers(second):
        given = [mod if " " in wanted else mod.split()[-1] for mod in _modifiers(first)]
        yield [relate_words(mod, wanted, shared_classes(mod, wanted), knowledge) for mod in given]


def _narrowing(first: Phrase, second: Phrase, knowledge: Knowledge) -> list[Step] | None:
    """The steps by which the first's modifiers say all that the second's do, if they do."""
    steps: list[Step] = []
    for findings in _modifier_findings(first, second, knowledge):
        if (
            found := next((f for f in findings if f.relation and f.relation.entails), None)
        ) is None:
            return None
        steps += found.steps
    used = {*second.modifiers, *(step.before for step in steps)}
    dropped = [word for word in first.modifiers if word not in used]
    return steps + [Step(word, "", Relation.FORWARD.value, "modifier") for word in dropped]


def relate_nouns(first: Phrase, second: Phrase, heads: Finding, knowledge: Knowledge) -> Finding:
    """The relation of two modified nouns, given that of their heads."""
    if not first.modifiers and not second.modifiers:
        return heads
    whole = relate_words(first.noun, second.noun, ["n"], knowledge)
    if whole.relation and (whole.relation.entails or whole.source == FACTS):
        return whole
    odd = [NON_INTERSECTIVE & {m.replace("-", "_") for m in p.modifiers} for p in (first, second)]
    # A fake gun is no gun, and a former student need not be a former person.
    if heads.relation is None or (any(odd) and (odd[0] != odd[1] or heads.steps)):
        return whole
    if heads.relation is Relation.EXCLUSION:
        return heads
    for findings in _modifier_findings(first, second, knowledge):
        for found in findings:
            if (
                found.relation is Relation.EXCLUSION
                and found.steps[0].before not in second.modifiers
            ):
                return Finding(Relation.EXCLUSION, heads.steps + found.steps)
    relative = RELATIVE_ADJECTIVES.intersection(first.modifiers, second.modifiers)
    if relative and heads.relation is not Relation.EQUIVALENT:
        return whole  # A small elephant is no small animal.
    forward = _narrowing(first, second, knowledge) if heads.relation.entails else None
    reverse = _narrowing(second, first, knowledge) if heads.relation.converse.entails else None
    if forward is not None:
        return Finding(inclusion(True, reverse is not None), (*heads.steps, *forward))
    if reverse is None:
        return whole
    turned = (
        Step(s.after, s.before, Relation(s.relation).converse.value, s.source) for s in reverse
    )
    return Finding(Relation.REVERSE, (*heads.steps, *turned))


def _may_replace(quantifier: Quantifier, nouns: Relation | None) -> bool:
    """Whether "Q N1" entails "Q N2"."""
    needed = {UP: Relation.FORWARD, DOWN: Relation.REVERSE}.get(quantifier.restrictor)
    return nouns is not None and nouns in (Relation.EQUIVALENT, needed)


def relate_quantified(first: Phrase, second: Phrase, nouns: Finding) -> Finding:
    """How "Q1 N1 do so" relates to "Q2 N2 do so". A bare noun is read as having "some"."""
    if not first.quantifier and not second.quantifier:
        return nouns
    left, right = (phrase.quantifier or QUANTIFIERS["some"] for phrase in (first, second))
    between = quantifier_relation(left, right)
    converse = nouns.relation.converse if nouns.relation else None
    relation: Relation | None = None
    governing = left
    if between is Relation.EXCLUSION:
        if _may_replace(left, nouns.relation) or _may_replace(right, converse):
            relation, governing = between, left if _may_replace(left, nouns.relation) else right
    elif between and between.entails:
        for quantifier in (right, left):
            if _may_replace(quantifier, nouns.relation):
                relation, governing = Relation.FORWARD, quantifier
    polarity = POLARITY_NAMES[governing.restrictor]
    steps = [Step(s.before, s.after, s.relation, s.source, polarity) for s in nouns.steps]
    name = between.value if between else "independent"
    return Finding(relation, (Step(first.determiner, second.determiner, name, LOGIC), *steps))


def relate_phrases(first: Phrase, second: Phrase, heads: Finding, knowledge: Knowledge) -> Finding:
    return relate_quantified(first, second, relate_nouns(first, second, heads, knowledge))
