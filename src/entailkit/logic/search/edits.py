"""The word-by-word difference between two texts, each edit judged by its polarity.

This needs no more than the polarity marks, so it still works where the two shapes do not match.
"""

from __future__ import annotations

from typing import NamedTuple

from entailkit.logic.calculus.relations import DOWN, FLAT, UP, Relation
from entailkit.logic.english import vocabulary
from entailkit.logic.frontend.words import (
    ADVERB,
    CONJUNCTION,
    CONTENT,
    DETERMINER,
    MODAL,
    NO,
    NOT,
    NOUN,
    POSSESSIVE,
    PREPOSITION,
    PRONOUN,
    RELATIVE,
    SUBORDINATOR,
    TO,
    VERB,
    Lexeme,
)
from entailkit.logic.knowledge.taxonomy import is_idiom, is_place
from entailkit.logic.search.senses import Senses
from entailkit.logic.search.steps import Edit

UNKNOWN = "no known relation"
_MAX_GAP, _MAX_GAPS = 40, 4
_OPENERS = frozenset([PREPOSITION, RELATIVE, SUBORDINATOR, CONJUNCTION, TO, ADVERB])
_WANTING = vocabulary.DOWNWARD_NOUNS | {"deficiency", "shortage", "allergy", "risk", "ban", "loss"}
_CHANGES_CLAIM = (
    vocabulary.NON_INTERSECTIVE
    | vocabulary.UNASSERTED
    | {"but", "except", "only", "according to", "free"}
)


class Difference(NamedTuple):
    """`tidy` is false if some insertion or deletion is not a whole modifier or conjunct."""

    edits: list[Edit]
    tidy: bool


def _same(first: Lexeme, second: Lexeme) -> bool:
    if first.text == second.text:
        return True
    return first.lemma == second.lemma and first.quantifier is second.quantifier


def _gaps(first: list[Lexeme], second: list[Lexeme]) -> list[tuple[int, int, int, int]]:
    """The stretches that differ, found by moving on to the nearest pair of equal words."""
    ends = [len(first), len(second)]
    left = right = 0
    while left < min(ends) and _same(first[left], second[left]):
        left = right = left + 1
    while min(ends) > left and _same(first[ends[0] - 1], second[ends[1] - 1]):
        ends = [ends[0] - 1, ends[1] - 1]
    places: dict[str, list[int]] = {}
    for at in range(ends[1] - 1, right - 1, -1):
        places.setdefault(second[at].lemma, []).append(at)
    gaps = []
    while left < ends[0] or right < ends[1]:
        best, distance = ends, sum(ends)
        for at in range(left, ends[0]):
            if at + right >= distance or (best is not ends and at > left + _MAX_GAP):
                break
            found = places.get(first[at].lemma)
            while found and found[-1] < right:
                found.pop()
            if found and at + found[-1] < distance and _same(first[at], second[found[-1]]):
                best, distance = [at, found[-1]], at + found[-1]
        if best[0] > left or best[1] > right:
            gaps.append((left, best[0], right, best[1]))
        left, right = best[0] + 1, best[1] + 1
    return gaps


def _is_negative(word: Lexeme) -> bool:
    return word.kind == NOT or word.quantifier is NO


def _span_relation(span: list[Lexeme]) -> Relation | None:
    """How a text with these words relates to the text without them."""
    if span[0].lemma in ("when", "once") and span[0].polarity != span[-1].polarity:
        return None  # It is a condition.
    if span[0].kind not in _OPENERS or span[0].lemma in _CHANGES_CLAIM:
        contrast = span[0].lemma == "but" and span[0].kind == CONJUNCTION
        if not contrast and any(
            w.kind == MODAL or _is_negative(w) or w.lemma in _CHANGES_CLAIM for w in span
        ):
            return None
        if any(word.quantifier and word.quantifier.scope != UP for word in span):
            return None
        if span[0].quantifier and span[0].quantifier.restrictor != UP and span[-1].kind != NOUN:
            return None  # It takes the place of an article, and turns round the noun that follows.
    return Relation.REVERSE if "or" in (span[0].lemma, span[-1].lemma) else Relation.FORWARD


def _is_tidy(words: list[Lexeme], start: int, end: int) -> bool:
    """Whether the span can go without leaving one of its own dependents in its place."""
    low, high = words[start].start, words[end - 1].end
    if words[start].kind == POSSESSIVE:
        return False  # The owner would take the place of what is owned.
    if CONJUNCTION in (words[start].kind, words[end - 1].kind):
        return (
            words[start].kind == CONJUNCTION
            or not any(word.kind == VERB for word in words[start:end])
            or words[start].kind == VERB
        )
    # In "Ann is a cook and Omar is a pilot", the middle cannot go.
    if any(word.dep.startswith("nsubj") and word.head >= high for word in words[start + 1 : end]):
        return False
    if (
        words[start].kind not in _OPENERS
        and words[start].tag not in ("VBG", "VBN")
        and any(word.kind == VERB for word in words[start:end])
    ):
        return False
    if end - start == 1 and words[start].kind in (SUBORDINATOR, PREPOSITION):
        return False
    if (
        words[start].kind == VERB
        and words[start].dep in ("ROOT", "ccomp", "conj")
        and words[start].tag != "VBG"
    ):
        return False
    if end - start == 1 and words[start].kind != VERB:
        if start and words[start].lemma in _WANTING and words[start - 1].kind == NOUN:
            return False  # A vitamin deficiency is no vitamin.
        following = words[end].lemma if end < len(words) else ""
        compound = f"{words[start].text} {following}"
        return not is_idiom(compound, following) and not is_place(compound)
    if (
        words[end - 1].kind in (PREPOSITION, TO, SUBORDINATOR, RELATIVE)
        and words[start].kind != words[end - 1].kind
    ):
        return end - start == 2 and words[start].lemma in vocabulary.KINDS_OF
    outside = words[max(0, start - 6) : start] + words[end : end + 6]
    return not any(
        low <= word.head < high and word.kind in (NOUN, VERB, PRONOUN) for word in outside
    )


def _replacement(senses: Senses, before: Lexeme, after: Lexeme) -> Edit:
    relation, source = senses.of_words(before, after) or (None, UNKNOWN)
    return Edit([before], [after], relation, source, before.polarity)


def _substitution(senses: Senses, before: list[Lexeme], after: list[Lexeme]) -> list[Edit]:
    """Pair off the two spans' related words, and treat what is left as added or dropped."""
    if len(before) + len(after) > 2 and max(len(before), len(after)) <= 4:
        terms = (
            " ".join([*(w.text for w in span[:-1]), span[-1].lemma]) for span in (before, after)
        )
        one, other = terms
        if (
            senses.is_term(one, NOUN)
            and senses.is_term(other, NOUN)
            and (found := senses.of_lemmas(one, other, NOUN))
        ):
            return [Edit(before, after, *found, before[-1].polarity)]
    if len(before) == len(after) <= 3:
        return [_replacement(senses, *pair) for pair in zip(before, after, strict=True)]
    if min(len(before), len(after)) == 1 and max(len(before), len(after)) <= 5:
        for at in (-1, 0):
            if found := senses.of_words(before[at], after[at]):
                rests = (span[:-1] if at else span[1:] for span in (before, after))
                return [
                    Edit([before[at]], [after[at]], *found, before[at].polarity),
                    _insertion_or_deletion(*rests),
                ]
    return [Edit(before, after, None, UNKNOWN, before[0].polarity)]


def _insertion_or_deletion(before: list[Lexeme], after: list[Lexeme]) -> Edit:
    span = before or after
    relation = _span_relation(span)
    if relation and after:
        relation = relation.converse
    source = "negation" if any(map(_is_negative, span)) and not relation else "modifier"
    polarity = span[-1 if span[0].kind == DETERMINER else 0].polarity
    return Edit(before or None, after or None, relation, source, polarity)


def difference(senses: Senses, first: list[Lexeme], second: list[Lexeme]) -> Difference:
    edits: list[Edit] = []
    tidy = True
    gaps = _gaps(first, second)
    for left, left_end, right, right_end in gaps:
        before, after = first[left:left_end], second[right:right_end]
        if before and after and len(gaps) > _MAX_GAPS:
            edits.append(Edit(before, after, None, UNKNOWN, before[0].polarity))
        elif before and after:
            found = _substitution(senses, before, after)
            edits += found
            if len(found) > 1 and len(before) != len(after):
                longer = max(before, after, key=len)
                tidy = (
                    tidy
                    and longer[-1].kind in CONTENT
                    and not is_idiom(" ".join(w.text for w in longer[-2:]), longer[-1].lemma)
                )
                tidy = tidy and not any(
                    word.kind in (VERB, PREPOSITION) or word.tag == "PRP$" for word in longer
                )
        else:
            edits.append(_insertion_or_deletion(before, after))
            tidy = tidy and (
                _is_tidy(first, left, left_end) if before else _is_tidy(second, right, right_end)
            )
    return Difference(edits, tidy)


def preserves_truth(edit: Edit) -> bool | None:
    """Whether an edit goes with its polarity or against it. None if it is no inclusion."""
    if edit.relation is None or edit.relation is Relation.EXCLUSION:
        return None
    wanted = {UP: Relation.FORWARD, DOWN: Relation.REVERSE}.get(edit.polarity or FLAT)
    return edit.relation in (Relation.EQUIVALENT, wanted)
