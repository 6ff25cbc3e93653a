"""The steps of a proof, in the words of the texts."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from entailkit.logic.calculus.relations import POLARITY_NAMES, Relation
from entailkit.logic.frontend.phrases import Clause, Phrase, is_denied
from entailkit.logic.frontend.words import NO, NOT, Lexeme
from entailkit.syntax.document import Document

Span: TypeAlias = Phrase | Lexeme | Sequence[Lexeme] | None
_Place: TypeAlias = tuple[int, int]
_NOWHERE = (-1, -1)
_ARTICLE = re.compile(r"\b([Aa])n? $")


class Edit(NamedTuple):
    """A step as the search records it. It is `sure` if a rule licenses it.

    One with no words is a doubt: its `source` says why the match is no sure proof.
    """

    before: Span
    after: Span
    relation: Relation | None
    source: str
    polarity: int | None
    sure: bool = False
    working: str = ""

    @property
    def is_doubt(self) -> bool:
        return self.before is None and self.after is None


@dataclass(frozen=True, eq=False)
class Step:
    """One edit. `before` is empty for an insertion, and `after` for a deletion.

    `start` and `end` are the place of `before` in the premise, and the next two that of `after`
    in the hypothesis: -1 for words that are not there. `sentence` is the sentence after the step,
    and `working` any arithmetic. A step unpacks and compares as its first five fields.
    """

    before: str
    after: str
    relation: str
    source: str
    polarity: str | None = None
    start: int = -1
    end: int = -1
    hypothesis_start: int = -1
    hypothesis_end: int = -1
    sentence: str = ""
    working: str = ""

    def __iter__(self) -> Iterator[str | None]:
        return iter((self.before, self.after, self.relation, self.source, self.polarity))

    def __getitem__(self, index: int) -> str | None:
        return tuple(self)[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Step | tuple) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))


def _words(span: Span) -> Sequence[Lexeme]:
    if isinstance(span, Phrase):
        return span.words()
    return [span] if isinstance(span, Lexeme) else span or ()


def _place(span: Span, text: Document) -> _Place:
    """Where the words stand, if all that were spoken are this text's."""
    words, tokens = [word for word in _words(span) if word.start >= 0], text.tokens
    if not words or not all(w.end <= len(tokens) and tokens[w.start] is w.token for w in words):
        return _NOWHERE
    return min(w.token.start for w in words), max(tokens[w.end - 1].end for w in words)


def _spell(span: Span, texts: Sequence[Document]) -> str:
    words = _words(span)
    places = ((text, _place(span, text)) for text in texts)
    if found := next((text.text[start:end] for text, (start, end) in places if start >= 0), None):
        return found
    spoken = [word for word in words if word.start >= 0 and word.text] or words
    if isinstance(span, Phrase):
        spoken = sorted(set(spoken), key=lambda word: word.start)
    return " ".join(w.token.word if w.token.norm == w.text else w.text for w in spoken).strip()


def _said(span: Span, texts: Sequence[Document]) -> str:
    """The words, with a negation that comes from outside them, as in "it is false that"."""
    text = _spell(span, texts)
    if isinstance(span, Phrase) and not any(
        w.kind == NOT or w.quantifier is NO for w in span.words()
    ):
        if isinstance(span, Clause) and is_denied(span.inner):
            return f"not ({text})"
        if is_denied(span):
            return f"not {text}"
    return text


def _gap(place: _Place, source: Document, target: Document) -> _Place:
    """Where words that only the source has would go in the target: beside the same word."""
    starts = {token.lemma: token.start for token in reversed(target.tokens)}
    ends = {token.lemma: token.end for token in reversed(target.tokens)}
    following = next((token for token in source.tokens if token.start >= place[1]), None)
    if following and following.pos not in ("DET", "PUNCT") and following.lemma in starts:
        return (starts[following.lemma],) * 2
    earlier = (token.lemma for token in reversed(source.tokens) if token.end <= place[0])
    return (next((ends[lemma] for lemma in earlier if lemma in ends), target.tokens[0].start),) * 2


def _step(edit: Edit, texts: Sequence[Document]) -> Step:
    old = new = _NOWHERE
    before, after = _spell(edit.before, texts), _said(edit.after, texts[::-1])
    if texts:
        premise, hypothesis = texts
        old, new = _place(edit.before, premise), _place(edit.after, hypothesis)
        if edit.before is None and new != _NOWHERE:
            old = _gap(new, hypothesis, premise)
        elif edit.after is None and old != _NOWHERE:
            new = _gap(old, premise, hypothesis)
    relation = edit.relation.value if edit.relation else "unrelated"
    polarity = None if edit.polarity is None else POLARITY_NAMES[edit.polarity]
    return Step(before, after, relation, edit.source, polarity, *old, *new, "", edit.working)


def _applied(text: str, place: _Place, steps: Sequence[Step]) -> str:
    done, at = "", place[0]
    for step in sorted(steps, key=lambda step: (step.start, -step.end)):
        if step.start < at:
            continue  # It lies inside a larger step.
        done += text[at : step.start]
        following = (step.after or text[step.end : place[1]]).lstrip()
        done = _ARTICLE.sub(r"\1n " if following[:1] in "aeio" else r"\1 ", done)
        done, at = (
            f"{done} {step.after} " if step.start == step.end else done + step.after,
            step.end,
        )
    return re.sub(r" (?=[,.;!?](?: |$))", "", " ".join((done + text[at : place[1]]).split()))


def steps_of(edits: Sequence[Edit], texts: Sequence[Document], entails: bool) -> tuple[Step, ...]:
    """`texts` are the premise and the hypothesis, or nothing if the words are from neither."""
    edits = [edit for edit in edits if not edit.is_doubt]
    found = (_step(edit, texts) for edit in edits)
    steps = list(dict.fromkeys(s for s in found if s.before != s.after or len(edits) == 1))
    if not (texts and texts[0].text and steps):
        return tuple(steps)
    premise, hypothesis = texts
    shown = []
    for number, step in enumerate(steps, 1):
        sentence = " ".join(hypothesis.text.split()) if step.hypothesis_start >= 0 else step.after
        if entails and number == len(steps):
            sentence = " ".join(hypothesis.text.split())
        elif around := [s for s in premise.sentences if s.start <= step.start <= s.end]:
            place = around[0].start, max(around[0].end, step.end)
            inside = [s for s in steps[:number] if place[0] <= s.start and s.end <= place[1]]
            sentence = _applied(premise.text, place, inside)
        shown.append(replace(step, sentence=sentence))
    return tuple(shown)
