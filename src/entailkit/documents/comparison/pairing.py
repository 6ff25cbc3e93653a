"""Which statement of the new version stands for which of the old."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from entailkit.documents.comparison.neighbours import Keys, Neighbours
from entailkit.documents.comparison.statements import Statement
from entailkit.documents.formats import Source

_LEAST_MOVED, _LEAST_IN_PLACE, _IN_PLACE, _SAME_ID = 0.45, 0.25, 0.1, 0.2
_NEIGHBOURS, _LONGEST_RUN, _WIDEST_GAP = 5, 12, 8
_PLAIN = str.maketrans("“”‘’–—‐", "\"\"''---", "\u00ad\u200b")
_COUNTER = re.compile(r"(?:^|(?<=[:;,.] )|(?<=\band )|(?<=\bor ))\(?(?:[a-z]|[ivx]{1,4}|\d)\) ")
_NUMBER = re.compile(r"^(?:\d{1,3}(?:\.\d{1,3})*[.)](?: |$|(?=[A-Z]))|[•▪●·*] ?)")
_WRAPPED = re.compile(r"(?<=[^\W\d][-/]) (?=[^\W\d])")


def fingerprint(text: str) -> str:
    """A text without its layout: numbering, curly quotes, a capital or a stop at its ends."""
    text = " ".join(
        re.sub("__+", " ", unicodedata.normalize("NFC", text)).translate(_PLAIN).split()
    )
    text = _WRAPPED.sub("", _COUNTER.sub("", _NUMBER.sub("", text))).rstrip(".;, ")
    return text[:1].lower() + text[1:]


def _joined(source: Source, run: Sequence[Statement]) -> Statement:
    first, end = run[0], run[-1].end
    if len(run) == 1:
        return first
    own = " ".join(statement.own for statement in run)
    reading = " ".join([first.reading, *(statement.own for statement in run[1:])])
    return replace(first, end=end, text=source.text[first.start : end], own=own, reading=reading)


def _bare(statement: Statement) -> str:
    return fingerprint(statement.own)


def _same_runs(old: Sequence[Statement], new: Sequence[Statement]) -> tuple[int, int] | None:
    """How many statements from the start of each make one and the same text."""
    counts, texts = [1, 1], [_letters(_bare(side[0])) for side in (old, new)]
    while texts[0] != texts[1]:
        short = int(len(texts[1]) < len(texts[0]))
        side, done = (old, new)[short], texts[short]
        if not texts[1 - short].startswith(done) or counts[short] == len(side):
            return None
        following, rest = _letters(_bare(side[counts[short]])), texts[1 - short][len(done) :]
        if side[counts[short]].id and not rest.startswith(following[:3]):
            # Its number has run into the other version's text.
            texts[1 - short] = done + re.sub(r"^\d[\d.]*", "", rest)
        texts[short] += following
        counts[short] += 1
    return counts[0], counts[1]


def _letters(text: str) -> str:
    return re.sub(r"\s|[.,;:()](?!\d)", "", text).lower()


def rejoined(
    sources: Sequence[Source], old: Sequence[Statement], new: Sequence[Statement]
) -> tuple[list[Statement], list[Statement]]:
    """Join the statements of a passage that the two versions only break in different places."""
    sides: tuple[list[Statement], list[Statement]] = [], []
    matcher = SequenceMatcher(None, list(map(_bare, old)), list(map(_bare, new)))
    for tag, at, end, to, stop in matcher.get_opcodes():
        while tag == "replace" and at < end and to < stop:
            ahead = old[at : min(end, at + _LONGEST_RUN)], new[to : min(stop, to + _LONGEST_RUN)]
            counts = _same_runs(*ahead) or (1, 1)
            joined = [_joined(s, run[:n]) for s, run, n in zip(sources, ahead, counts, strict=True)]
            if counts != (1, 1):
                joined[1] = replace(joined[1], own=joined[0].own)
            for side, statement in zip(sides, joined, strict=True):
                side.append(statement)
            at, to = at + counts[0], to + counts[1]
        sides[0].extend(old[at:end])
        sides[1].extend(new[to:stop])
    return sides


class Pairing:
    """`partners` maps the place of an old statement to that of its counterpart."""

    def __init__(self, old: Sequence[Statement], new: Sequence[Statement], keys: Keys) -> None:
        self._old, self._new = old, new
        self.partners: dict[int, int] = {}
        self._taken: set[int] = set()
        self._by_key(lambda s: (fingerprint(s.reading), s.context))
        self._by_key(lambda s: fingerprint(s.reading))
        self._by_key(lambda s: fingerprint(s.own))
        self._by_likeness(keys)

    def _pair(self, at: int, to: int) -> None:
        if at not in self.partners and to not in self._taken:
            self.partners[at] = to
            self._taken.add(to)

    def _by_key(self, key: Callable[[Statement], Hashable]) -> None:
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for to, statement in enumerate(self._new):
            if to not in self._taken:
                waiting[key(statement)].append(to)
        for at, statement in enumerate(self._old):
            if at not in self.partners and (queue := waiting.get(key(statement))):
                self._pair(at, queue.popleft())

    def _in_place(self) -> Iterator[tuple[int, int]]:
        """Unpaired statements that follow the same paired one in both versions, closely."""
        for at, to in [(-1, -1), *self.partners.items()]:
            ours, theirs = [], []
            while (at := at + 1) < len(self._old) and at not in self.partners:
                ours.append(at)
            while (to := to + 1) < len(self._new) and to not in self._taken:
                theirs.append(to)
            yield from ((a, b) for a in ours[:_WIDEST_GAP] for b in theirs[:_WIDEST_GAP])

    def _by_likeness(self, keys: Keys) -> None:
        size, both = len(self._old), [*self._old, *self._new]
        free = [
            n not in self.partners if n < size else n - size not in self._taken
            for n in range(len(both))
        ]
        index = Neighbours(
            [keys(s.reading) if ok else frozenset() for s, ok in zip(both, free, strict=True)]
        )
        found = index.pairs(_LEAST_IN_PLACE, _NEIGHBOURS, lambda a, b: a < size <= b)
        ids = {s.id: to for to, s in enumerate(self._new) if s.id}
        named = {(at, ids[s.id]) for at, s in enumerate(self._old) if s.id in ids}
        for least in (_LEAST_MOVED, _LEAST_IN_PLACE + _IN_PLACE):
            near = set(self._in_place())
            scores = []
            for at, to in near.union(named, ((a, b - size) for a, b in found)):
                old, new = self._old[at], self._new[to]
                if (
                    free[at]
                    and free[size + to]
                    and (old.kind == "heading") == (new.kind == "heading")
                ):
                    likeness = index.likeness(at, size + to) or _alike_but_for_numbers(old, new)
                    score = likeness + _IN_PLACE * ((at, to) in near)
                    score += _SAME_ID * likeness * ((at, to) in named)
                    if score >= (least if (at, to) in near else _LEAST_MOVED):
                        scores.append((-score - 0.01 * (old.context == new.context), at, to))
            for _, at, to in sorted(scores):
                self._pair(at, to)


def _alike_but_for_numbers(old: Statement, new: Statement) -> float:
    return float(re.sub(r"\d+", "", old.own) == re.sub(r"\d+", "", new.own))
