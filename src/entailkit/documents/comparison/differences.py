"""The words in which two statements differ, as spans to mark and as a sentence."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher

from entailkit.documents.comparison.account import Account
from entailkit.documents.comparison.gist import Gist, Term
from entailkit.documents.comparison.results import Marks

_LONGEST_QUOTED = 80


def _merged(text: str, spans: Iterable[tuple[int, int]]) -> Marks:
    merged: list[tuple[int, int]] = []
    for start, end in sorted(span for span in spans if span[0] < span[1]):
        if merged and re.fullmatch(
            r"\W*(?:(?:the|an?|is|are|be)\W+)*", text[merged[-1][1] : start]
        ):
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return tuple(merged)


def _force_spans(gist: Gist) -> Iterable[tuple[int, int]]:
    yield gist.span(gist.force)
    if (first := gist.document.tokens[0]).norm in ("no", "neither"):
        yield first.start, first.end


def marks_of(account: Account, terms: Sequence[Term] | None = None) -> tuple[Marks, Marks]:
    """The given terms or else all that differ, and the forces if those do."""
    if terms is None:
        moved = [*account.rearranged(), *account.requantified()]
        terms = [*account.left[0], *account.left[1], *moved, *(account.partners[t] for t in moved)]
        terms += [term for match in account.differing for term in match[:2]]
    forced = account.forces[0].name != account.forces[1].name
    first, second = (
        _merged(
            gist.document.text,
            [
                *(gist.span(t) for t in terms if t in gist.terms),
                *(_force_spans(gist) if forced else ()),
            ],
        )
        for gist in account.gists
    )
    return first, second


def word_marks(first: str, second: str) -> tuple[Marks, Marks]:
    """The words that differ, for statements that were not parsed."""
    words = [list(re.finditer(r"\S+", text)) for text in (first, second)]
    matcher = SequenceMatcher(None, first.split(), second.split())
    edits = [edit for edit in matcher.get_opcodes() if edit[0] != "equal"]
    return (
        _merged(first, (word.span() for edit in edits for word in words[0][edit[1] : edit[2]])),
        _merged(second, (word.span() for edit in edits for word in words[1][edit[3] : edit[4]])),
    )


def described(texts: tuple[str, str], marks: tuple[Marks, Marks]) -> str:
    old, new = (
        " … ".join(text[start:end] for start, end in spans)
        for text, spans in zip(texts, marks, strict=True)
    )
    if max(len(old), len(new)) > _LONGEST_QUOTED or not (old or new):
        return ""
    if old and new:
        return f'"{old}" became "{new}".'
    return f'"{new}" was added.' if new else f'"{old}" was dropped.'
