"""Choosing the few passages that a reader needs to check a verdict."""

from __future__ import annotations

from collections.abc import Iterable

from entailkit.datasets.pairs import CONTRADICTION, ENTAILMENT, NEUTRAL
from entailkit.documents.context import marks_a_change, qualifier_of
from entailkit.documents.disputes import is_exception
from entailkit.documents.examination import Examination
from entailkit.documents.index import Sentence
from entailkit.documents.judge import DECISIVE
from entailkit.documents.results import Passage, Role

ROLES: dict[str, Role] = {ENTAILMENT: "supports", CONTRADICTION: "contradicts", NEUTRAL: "related"}
MOST_CITED, _NEAREST = 5, 4


def passage_of(sentence: Sentence, role: Role) -> Passage:
    source, block, reading = sentence.index.source, sentence.block, sentence.reading
    first = block.reading.find(reading) if reading != block.reading else -1
    start, end = block.span(first, first + len(reading)) if first >= 0 else (block.start, block.end)
    place = source.line_of(start), source.page_of(start)
    return Passage(
        source.name, start, end, source.text[start:end], *place, role, reading, block.context
    )


def _carrying(found: Examination, label: str, near: list[Sentence]) -> list[Sentence]:
    """Of sentences that gave a label only together, those that most likely carry it."""
    if label == CONTRADICTION:
        return sorted(found.alone, key=lambda s: -found.odds(s, label))[:1] or near[:1]
    lacks = [len(found.selection.lacking(near[:count])) for count in range(len(near) + 1)]
    return [s for n, s in enumerate(near) if not n or lacks[n + 1] < lacks[n]]


def cited(found: Examination, label: str) -> list[tuple[Sentence, Role]]:
    """The sentence that gives the label alone or else the nearest ones, and what limits them."""
    selection, role = found.selection, ROLES[label]
    reasoned = [sentence for sentence, reason in found.reasons if reason.label == label]
    read = [s for s in found.alone if found.odds(s, label) > DECISIVE]
    if label != NEUTRAL and (reasoned or read):
        best = [*reasoned, *read][0]
        chosen = [best, *(s for s in selection.window(best) if s.number < best.number)]
        others: Iterable[Sentence] = selection.pool if label == ENTAILMENT else ()
        for sentence in others:
            if selection.coverage([*chosen, sentence]) > selection.coverage(chosen) + 0.1:
                chosen.append(sentence)
        roles = dict.fromkeys(chosen, role)
    else:
        near = [
            s for s in selection.ranked[:_NEAREST] if label != NEUTRAL or selection.coverage([s])
        ]
        carrying = _carrying(found, label, [s for s in near if s in selection.pool])
        roles = dict.fromkeys(carrying, role) | {s: "related" for s in near if s not in carrying}
    limits = [qualifier_of(sentence) for sentence in list(roles)[:1]]
    limits += [s for s in selection.pool if marks_a_change(s) and selection.speaks_to(s)][:1]
    limits += [s for s in found.alone if label == ENTAILMENT and is_exception(selection, s)][:1]
    extra: list[tuple[Sentence, Role]] = [
        (s, "qualifies") for s in dict.fromkeys(limits) if s and s not in roles
    ]
    return [*roles.items()][: MOST_CITED - len(extra)] + extra
