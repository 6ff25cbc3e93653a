"""From what was read to a claim's label, basis and passages."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from entailkit.datasets.pairs import CONTRADICTION, ENTAILMENT, LABELS
from entailkit.documents.claims import Candidate
from entailkit.documents.examination import examine
from entailkit.documents.index import Sentence, SourceIndex
from entailkit.documents.judge import Judge
from entailkit.documents.results import Claim, Passage, Role


def _passage(sentence: Sentence, role: Role) -> Passage:
    source, block = sentence.index.source, sentence.block
    first = block.reading.find(sentence.reading)
    whole = first < 0 or sentence.reading == block.reading
    start, end = (
        (block.start, block.end) if whole else block.span(first, first + len(sentence.reading))
    )
    place = source.line_of(start), source.page_of(start)
    text = source.text[start:end]
    return Passage(source.name, start, end, text, *place, role, sentence.reading, sentence.context)


def decide(judge: Judge, indexes: Sequence[SourceIndex], candidate: Candidate) -> Claim:
    found = examine(judge, indexes, candidate.statement)
    logits = found.alone[found.selection.ranked[0]]
    probabilities = dict(zip(LABELS, (np.exp(logits) / np.exp(logits).sum()).tolist(), strict=True))
    roles: dict[str, Role] = {ENTAILMENT: "supports", CONTRADICTION: "contradicts"}
    role = roles.get(LABELS[int(logits.argmax())], "related")
    passages = tuple(_passage(sentence, role) for sentence in found.selection.ranked[:2])
    place = candidate.text, candidate.start, candidate.end
    return Claim(*place, candidate.statement, probabilities, "statistics", passages)
