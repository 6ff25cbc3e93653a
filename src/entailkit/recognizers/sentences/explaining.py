"""The part of an explanation that comes from the two texts: words, sentences, links and trees."""

from __future__ import annotations

from entailkit import logic
from entailkit._runtime.progress import log
from entailkit.lexicon.alignment import align
from entailkit.recognizers.evidence.base import TextPair
from entailkit.recognizers.verdict import Evidence, Explain, Explanation, Link, Span, Step, Word
from entailkit.syntax import Document, Token

# An alignment says what the second word is to the first, and a proof the reverse.
_CONVERSE = {"broader": "narrower", "narrower": "broader"}


def _words(text: Document) -> tuple[Word, ...]:
    marks: list[str | None] = [None] * len(text)
    try:
        marks = list(logic.polarities(text))
    except Exception:  # Asking why must not lose a verdict that statistics gave.
        log.debug("The prover failed, and the words go unmarked.", exc_info=True)
    return tuple(
        Word(t.word, mark, t.start, t.end) for t, mark in zip(text.tokens, marks, strict=True)
    )


def _joins(step: Step, first: Token, second: Token) -> bool:
    if step.start < 0 or first.start < 0:
        return first.word in step.before.split() and second.word in step.after.split()
    return (
        step.start <= first.start < step.end
        and step.hypothesis_start <= second.start < step.hypothesis_end
    )


def _links(pair: TextPair, steps: tuple[Step, ...]) -> tuple[Link, ...]:
    return tuple(
        Link(
            a.position,
            b.position,
            _CONVERSE.get(how, how),
            a.start,
            a.end,
            b.start,
            b.end,
            used=any(_joins(step, a, b) for step in steps),
        )
        for a, b, how in sorted(align(*pair).links)
    )


def explanation(
    pair: TextPair,
    explain: Explain,
    *,
    steps: tuple[Step, ...] = (),
    evidence: tuple[Evidence, ...] = (),
) -> Explanation:
    first, second = (tuple(Span(s.start, s.end) for s in text.sentences) for text in pair)
    return Explanation(
        _words(pair[0]),
        _words(pair[1]),
        _links(pair, steps),
        steps,
        evidence,
        None if explain == "brief" else (pair[0].tree, pair[1].tree),
        premise_sentences=first,
        hypothesis_sentences=second,
    )
