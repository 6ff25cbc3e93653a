"""Splitting an answer into the claims that it makes, and what is skipped."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from entailkit.documents.clauses import is_clause, parts_of
from entailkit.documents.formats import Block, Source
from entailkit.documents.index import WORDLIKE, pieces_of
from entailkit.documents.non_claims import claimed, is_announcement, without_padding
from entailkit.documents.references import (
    YES_OR_NO,
    as_answer_to,
    with_lead_in,
    with_pronoun_resolved,
)
from entailkit.documents.results import Skipped
from entailkit.syntax.document import Document

Parse: TypeAlias = Callable[[str], Document]
_LONGEST_CLAIM, _PIECE = 100, 60  # In words. A longer sentence is checked in pieces.
_WORD_PIECE, _MOST_WORD_PIECES = re.compile(r"[A-Za-z]{1,10}|\d{1,2}|\S"), 160
_SHORT_ANSWER = 8
_UNFINISHED = re.compile(r"\b(?:is|are|was|were|be|includes?|as follows|following \w+):$")
_LIST_NUMBER = re.compile(r"(?:step )?\d{1,2}[.):]?", re.IGNORECASE)


@dataclass(frozen=True)
class Candidate:
    """A claim that is yet to be decided. `text` is the answer's, from `start` to `end`.

    `statement` is the claim made to stand alone, and `inferred` says that this took words from
    elsewhere. `parts` is empty, or holds the statements that together make it up. One that
    is `in_pieces` is too long to read whole.
    """

    text: str
    start: int
    end: int
    statement: str
    parts: tuple[str, ...] = ()
    inferred: bool = False
    in_pieces: bool = False


def split_answer(
    answer: Source, parse: Parse, question: str | None = None
) -> tuple[list[Candidate], list[Skipped]]:
    """Every sentence of the answer is in one of the two lists."""
    sentences = answer.sentences()
    candidates: list[Candidate] = []
    skipped: list[Skipped] = []
    question = " ".join((question or "").split()[-_PIECE:])[-1000:]
    before = parse(question) if question else None
    for number, block in enumerate(sentences):
        place = answer.text[block.start : block.end], block.start, block.end
        following = sentences[number + 1] if number + 1 < len(sentences) else None
        text, reason = claimed(block.reading)
        if YES_OR_NO.fullmatch(block.reading):
            text, reason = block.reading, ""
        if len(pieces := _pieces(text)) > 1:
            candidates.append(Candidate(*place, text, pieces, in_pieces=True))
            before = None
            continue
        asked = question if not candidates else None
        if reason := reason or _reason_to_skip(block, text, following, parse, asked):
            skipped.append(Skipped(*place, reason))
            question = block.reading[-300:] if reason == "a question" else question
            before = None
            continue
        statement = _standing_alone(block, parse(text), before, parse, asked)
        before = parse(statement)
        candidates.append(Candidate(*place, statement, tuple(parts_of(before)), statement != text))
    return candidates, skipped


def _pieces(text: str) -> tuple[str, ...]:
    """Figures and other scripts take more of an encoder's room than words do."""
    room = len(_WORD_PIECE.findall(text))
    if room <= _MOST_WORD_PIECES:
        return tuple(pieces_of(text, _LONGEST_CLAIM, _PIECE))
    size = len(WORDLIKE.findall(text)) * _MOST_WORD_PIECES // (2 * room)
    return tuple(pieces_of(text, 0, max(1, min(_PIECE, size))))


def _is_sentence(document: Document) -> bool:
    return any(is_clause(document, root) for root in document.roots)


def _reason_to_skip(
    block: Block, text: str, following: Block | None, parse: Parse, question: str | None
) -> str:
    if block.kind == "code":
        return "code"
    if YES_OR_NO.fullmatch(text) and not question:
        return "it answers a question that was not given"
    if following and _LIST_NUMBER.fullmatch(text) and text[-1] in ".):" and not question:
        return "a list's number"
    has_number = any(map(str.isdigit, text))
    if block.kind == "heading" and following and not (has_number or _is_sentence(parse(text))):
        return "a heading"
    if following and block.reading in following.lead_in:
        item = claimed(following.reading)[0][:1000]
        if item and with_lead_in(parse(item), text) != item:
            return "it is checked with each item of its list"
    leads_on = text.endswith(":") and not has_number
    if leads_on and (_UNFINISHED.search(text) or not _is_sentence(parse(text))):
        return "it announces what follows"
    return ""


def _standing_alone(
    block: Block, claim: Document, before: Document | None, parse: Parse, question: str | None
) -> str:
    text = claim.text
    if question and YES_OR_NO.fullmatch(text):
        return as_answer_to(parse(question), text)
    if block.lead_in and not is_announcement(block.lead_in):
        return with_lead_in(claim, " ".join(without_padding(block.lead_in).split()[-_PIECE:]))
    if _is_sentence(claim) or claim.tokens[0].tag == "PRP":
        return with_pronoun_resolved(claim, before) if before else text
    if question and block.kind == "paragraph" and len(text.split()) <= _SHORT_ANSWER:
        return as_answer_to(parse(question), text)
    heading = block.context[-1] if block.context and not block.lead_in else ""
    if heading and block.kind in ("item", "row") and not is_announcement(heading):
        return f"{' '.join(heading.split()[-_PIECE:])}: {text}"
    return text
