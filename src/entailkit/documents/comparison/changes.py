"""What a new version of a document changes."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from entailkit._io.files import StrPath
from entailkit._runtime.progress import progress
from entailkit.datasets.pairs import CONTRADICTION, ENTAILMENT
from entailkit.documents.comparison import wording
from entailkit.documents.comparison.account import Account
from entailkit.documents.comparison.clash import find_clash
from entailkit.documents.comparison.differences import described, marks_of, word_marks
from entailkit.documents.comparison.judge import Judge
from entailkit.documents.comparison.neighbours import Keys
from entailkit.documents.comparison.pairing import Pairing, fingerprint, rejoined
from entailkit.documents.comparison.results import PROOF, WORDING, Change, Diff
from entailkit.documents.comparison.scope import confined
from entailkit.documents.comparison.shift import (
    CHANGED,
    STRONGER,
    WEAKER,
    is_decisive,
    is_subtly_changed,
    shift,
)
from entailkit.documents.comparison.statements import Statement, read_statements
from entailkit.documents.formats import Source
from entailkit.documents.verification import OneSource, gather_sources
from entailkit.errors import InputError
from entailkit.logic import Step
from entailkit.logic.calculus.amounts import APART, SAME
from entailkit.recognizers.model import Model

CONFLICTING = "conflicting"
_REFERENCE = re.compile(
    rf"(?i:\b(?:{'|'.join(sorted(wording.REFERENCES))})s?|§) ?"
    r"(?:\d+(?:\.\d+)*(?:\([a-z]+\))*(?:,? (?:and |or |to |through )?(?=\d))?)+"
)
_CLAUSE_NUMBER = re.compile(r"\d+(?:\.\d+)*")


def _version(given: OneSource, name: str, encoding: str | None) -> Source:
    read = gather_sources({name: given} if isinstance(given, str) else [given], encoding)
    if len(read) != 1:
        raise InputError(f"the {name} version is a folder of {len(read)} documents. Give one file.")
    return read[0]


def _by_wording(account: Account, judge: Judge, probable: list[bool]) -> str:
    kind = shift(account, judge)
    clash = find_clash(account, judge) if kind != SAME else None
    # Of two limits on what is allowed, one is the wider.
    widened = kind != CHANGED and account.first.force.level == account.second.force.level
    if clash and (not widened or any(m.relation == APART for m in account.matches)):
        return CONFLICTING
    if kind != CHANGED or any(account.rearranged()):
        return kind
    decisive = [any(map(is_decisive, side)) for side in account.left]
    if all(probable):
        exact = not any(decisive) and account.forces[0].name == account.forces[1].name
        exact = exact and not is_subtly_changed(account)
        return SAME if exact and not any(m.first.value for m in account.differing) else CHANGED
    return CHANGED if all(decisive) or not any(probable) else WEAKER if probable[0] else STRONGER


class ChangeSearch:
    """Iterate to decide one pair of statements at a time. `result` decides those that are left."""

    def __init__(
        self,
        old: OneSource,
        new: OneSource,
        *,
        model: Model | StrPath | None = None,
        strict: bool = False,
        encoding: str | None = None,
    ) -> None:
        sources = _version(old, "old", encoding), _version(new, "new", encoding)
        if not any(source.blocks for source in sources):
            raise InputError("neither version has any text. Give two documents to compare.")
        self._notices = [notice for source in sources for notice in source.notices]
        self._laid_out = any(source.format in ("text", "pdf") for source in sources)
        self._old, self._new = rejoined(sources, *(read_statements([each]) for each in sources))
        self._judge, self._strict = Judge(model), strict
        self._partners = Pairing(self._old, self._new, Keys(self._judge.knowledge)).partners
        self._pairs = sorted(self._partners.items())
        self._numbers: dict[str, str] = {}
        for at, to in self._pairs:
            ours, theirs = (
                _CLAUSE_NUMBER.search(s.id or "") for s in (self._old[at], self._new[to])
            )
            if ours and theirs:
                self._numbers.setdefault(ours[0], theirs[0])
        self._decided: dict[int, Change] = {}

    def __len__(self) -> int:
        return len(self._pairs)

    def __iter__(self) -> Iterator[int]:
        for at, to in self._pairs[len(self._decided) :]:
            self._decided[at] = self._change(at, to)
            yield len(self._decided)

    def _renumbered(self, text: str) -> str:
        """An old text with its references to clauses as the new version numbers them."""

        def moved(found: re.Match[str]) -> str:
            return _CLAUSE_NUMBER.sub(lambda n: self._numbers.get(n[0], n[0]), found[0])

        return _REFERENCE.sub(moved, text)

    def _is_alike(self, old: str, new: str) -> bool:
        return fingerprint(new) in (fingerprint(old), fingerprint(self._renumbered(old)))

    def _runs_on(self, at: int, to: int) -> bool:
        """Whether both follow the same words. Then only a guess at the layout can part them."""
        before = self._decided.get(at - 1)
        if not (self._laid_out and before and before.old and before.new):
            return False
        unchanged = before.kind == SAME and self._is_alike(before.old.own, before.new.own)
        return unchanged and self._partners[at - 1] == to - 1

    def _change(self, at: int, to: int) -> Change:
        old, new = self._old[at], self._new[to]
        runs_on = self._runs_on(at, to) and self._is_alike(old.own, new.own)
        if runs_on or self._is_alike(old.reading, new.reading):
            change = Change(SAME, old, new, PROOF)
        else:
            change = self._reworded(old, new)
        recast = set(old.cells) != set(new.cells)
        if change.kind == SAME and (recast or (not runs_on and confined(old, new))):
            ours, theirs = (
                "; ".join(line for line in one.context if line not in other.context)
                for one, other in ((old, new), (new, old))
            )
            reason = f'It stood under "{ours}", and now stands under "{theirs}".'
            return replace(change, kind=CHANGED, basis=WORDING, explanation=reason, steps=())
        return change

    def _reworded(self, old: Statement, new: Statement) -> Change:
        texts = old.reading, new.reading
        prose = not {old.kind, new.kind} & {"heading", "code"}
        if (account := self._judge.account(old, new) if prose else None) is None:
            marks = word_marks(*texts)
            titles = old.kind == "heading" and texts[0].casefold() == texts[1].casefold()
            kind = SAME if titles else CHANGED
            return Change(kind, old, new, WORDING, described(texts, marks), marks)
        proofs = self._judge.prove(account)
        forward, backward = (proof.proves(ENTAILMENT) for proof in proofs)
        refuted = [proof for proof in proofs if proof.proves(CONTRADICTION)]
        basis, steps = PROOF, tuple[Step, ...]()
        if forward and backward:
            # The prover reads version 1.10 as the number 1.1.
            labels = [term for side in account.left for term in side if term.key[:1].isdigit()]
            kind = CHANGED if len(labels) > 1 else SAME
        elif refuted:
            kind, steps = CONFLICTING, refuted[0].steps
        else:
            probable = [proof.label == ENTAILMENT for proof in proofs]
            kind = _by_wording(account, self._judge, probable)
            # A proof in one direction stands, unless the wording shows the other one too.
            if (forward and kind not in (SAME, STRONGER)) or (
                backward and kind not in (SAME, WEAKER)
            ):
                kind, steps = WEAKER if forward else STRONGER, proofs[backward].steps
            else:
                kind, basis = CHANGED if self._strict else kind, WORDING
        marks = marks_of(account)
        if not any(marks) and kind != SAME:
            marks = word_marks(*texts)
        return Change(kind, old, new, basis, described(texts, marks), marks, steps)

    def result(self) -> Diff:
        for _ in self:
            pass
        placed, last = [], -1
        for at, old in enumerate(self._old):
            last = self._partners.get(at, last)
            removed = at not in self._decided
            placed.append(((last, removed), self._decided.get(at) or Change("removed", old, None)))
        taken = set(self._partners.values())
        for to, new in enumerate(self._new):
            if to not in taken:
                placed.append(((to, False), Change("added", None, new)))
        changes = tuple(change for _, change in sorted(placed, key=lambda each: each[0]))
        return Diff(changes, (*self._notices, *self._judge.notices))


def diff(
    old: OneSource,
    new: OneSource,
    *,
    model: Model | StrPath | None = None,
    strict: bool = False,
    encoding: str | None = None,
) -> Diff:
    """Pair the statements of two versions, and say how the meaning of each has changed.

    A str is always the text itself, and a `Path` is a file. With `strict`, a pair that no proof
    settles is "changed". For facts, give a model from `load_model(..., facts=...)`.
    """
    search = ChangeSearch(old, new, model=model, strict=strict, encoding=encoding)
    for _ in progress(search, "Comparing", len(search), "pairs"):
        pass
    return search.result()
