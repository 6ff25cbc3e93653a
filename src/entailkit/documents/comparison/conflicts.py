"""Finding the statements that cannot both hold, and those that another makes redundant."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from entailkit._io.files import StrPath
from entailkit._runtime.progress import progress
from entailkit.datasets.pairs import CONTRADICTION, ENTAILMENT
from entailkit.documents.comparison.account import Account
from entailkit.documents.comparison.clash import Clash, excepts, find_clash
from entailkit.documents.comparison.differences import marks_of
from entailkit.documents.comparison.judge import Judge, Proof
from entailkit.documents.comparison.kin import loose_keys
from entailkit.documents.comparison.neighbours import Keys, Neighbours, mutual
from entailkit.documents.comparison.results import PROOF, WORDING, Conflicts, Finding
from entailkit.documents.comparison.rewording import find_reworded, is_doubtful
from entailkit.documents.comparison.scope import PARTED, SHARED, scope_of
from entailkit.documents.comparison.shift import CHANGED, STRONGER, is_light, shift
from entailkit.documents.comparison.statements import Statement, read_statements
from entailkit.documents.verification import Sources, gather_sources
from entailkit.errors import InputError
from entailkit.logic.calculus.amounts import SAME
from entailkit.recognizers.model import Model

_LEAST_LIKENESS, _NEIGHBOURS = 0.3, 8
# A rewording may share fewer words, but few other statements come closer to either side.
_FAINT_LIKENESS, _CLOSEST, _LEAST_IF_FAINT = 0.15, 4, 0.8
_UNSURE_SCOPE, _REPEATED = 0.9, 0.8
_MOST_UNMATCHED = 2


def _states_something(statement: Statement) -> bool:
    told = not statement.reading.endswith((":", "?", "-")) and len(statement.reading.split()) > 1
    words = [word for word in statement.own.split() if word not in ("of", "and", "the", "to")]
    titled = not statement.own.isupper() and all(
        not w[0].islower() and not w[0].isdigit() for w in words
    )
    return (
        told
        and not (titled and statement.own == statement.reading and ": " not in statement.own)
        and statement.kind not in ("heading", "code")
    )


class ConflictSearch:
    """Iterate to compare one candidate pair at a time. `result` compares those that are left."""

    def __init__(
        self,
        sources: Sources,
        *,
        model: Model | StrPath | None = None,
        strict: bool = False,
        encoding: str | None = None,
    ) -> None:
        read = gather_sources(sources, encoding)
        if not any(source.blocks for source in read):
            raise InputError("the documents have no text. Give at least one with statements.")
        self._statements = list(filter(_states_something, read_statements(read)))
        self._judge, self._strict = Judge(model), strict
        keys = map(Keys(self._judge.knowledge), (s.reading for s in self._statements))
        near = Neighbours(list(map(loose_keys, keys))).pairs(_FAINT_LIKENESS, _NEIGHBOURS)
        self._closest = mutual(near, _CLOSEST)
        self._faint = {pair for pair, likeness in near.items() if likeness < _LEAST_LIKENESS}
        self._pairs = [pair for pair in near if pair in self._closest or pair not in self._faint]
        self._notices = [notice for source in read for notice in source.notices]
        self._conflicts: list[Finding] = []
        self._redundant: dict[Statement, Finding] = {}
        self._done = 0

    def __len__(self) -> int:
        return len(self._pairs)

    def __iter__(self) -> Iterator[int]:
        while self._done < len(self._pairs):
            if self._done % Judge.BATCH == 0:
                ahead = self._pairs[self._done : self._done + Judge.BATCH]
                self._judge.prepare(self._statements[n] for pair in ahead for n in pair)
            self._compare(*self._pairs[self._done])
            self._done += 1
            yield self._done

    def _clash(self, account: Account, pair: tuple[int, int]) -> Clash | None:
        faint = pair in self._faint
        clash = find_clash(account, self._judge)
        weak = clash and faint and clash.probability < _LEAST_IF_FAINT
        if clash and not (weak or is_doubtful(account, self._judge)):
            return clash
        if pair not in self._closest:
            return None
        return find_reworded(account, self._judge, faint or not self._closest[pair])

    def _compare(self, one: int, other: int) -> None:
        first, second = self._statements[one], self._statements[other]
        if (account := self._judge.account(first, second)) is None:
            return
        over = [sum(not is_light(term) for term in side) for side in account.left]
        clash = self._clash(account, (one, other))
        close = min(over) == 0 or (self._judge.knowledge.facts and min(over) <= _MOST_UNMATCHED)
        if not (clash or close) or (scope := scope_of(first, second)) == PARTED:
            return
        proofs = self._judge.prove(account)
        proof = next((each for each in proofs if each.proves(CONTRADICTION)), None)
        if proof and excepts(account):
            return
        if clash or proof:
            # A special case straight after its rule is the usual way to state an exception.
            beside = (first.source, first.line, one + 1) == (second.source, second.line, other)
            follows = beside and not over[0] and over[1] > 1
            reason = clash.reason if clash else "One denies what the other entails."
            marks = marks_of(account, clash.terms if clash else None)
            found = Finding(first, second, PROOF, 1.0, reason, marks, proof.steps if proof else ())
            if not (proof and scope == SHARED):
                probability = (clash.probability if clash else 1) * (
                    scope == SHARED or _UNSURE_SCOPE
                )
                found = replace(found, basis=WORDING, probability=round(probability, 2))
            if not follows:
                self._conflicts.append(found)
        elif not (account.first.fragment or account.second.fragment):
            self._note_redundant(first, second, account, proofs, scope == SHARED)

    def _note_redundant(
        self,
        first: Statement,
        second: Statement,
        account: Account,
        proofs: tuple[Proof, Proof],
        shared: bool,
    ) -> None:
        forward, backward = (proof.proves(ENTAILMENT) for proof in proofs)
        kind = shift(account, self._judge)
        # Two items of one list share their lead-in, and so seem to say much the same.
        listed = first.context == second.context and len(second.own) < len(second.reading)
        if (kind == CHANGED and not (forward or backward)) or (listed and kind != SAME):
            return
        turned = kind == STRONGER or (kind == CHANGED and not forward)
        proof, marks = proofs[turned], marks_of(account)
        if turned:
            first, second, marks = second, first, (marks[1], marks[0])
        proved = shared and proof.proves(ENTAILMENT)
        same = kind == SAME or (forward and backward)
        reason = "The two say the same." if same else "The first says all that the second does."
        basis, probability = (PROOF, 1.0) if proved else (WORDING, _REPEATED)
        steps = proof.steps if proved and not same else ()
        if second not in self._redundant or self._redundant[second].probability < probability:
            self._redundant[second] = Finding(
                first, second, basis, probability, reason, marks, steps
            )

    def result(self) -> Conflicts:
        for _ in self:
            pass
        conflicts, redundant = (
            tuple(
                finding
                for finding in sorted(found, key=lambda finding: -finding.probability)
                if finding.basis == PROOF or not self._strict
            )
            for found in (self._conflicts, self._redundant.values())
        )
        notices = (*self._notices, *self._judge.notices)
        return Conflicts(conflicts, redundant, len(self._statements), len(self), notices)


def conflicts(
    sources: Sources,
    *,
    model: Model | StrPath | None = None,
    strict: bool = False,
    encoding: str | None = None,
) -> Conflicts:
    """Find the statements that contradict, within and between documents, and the redundant ones.

    `sources` is one document, a list of them, or a mapping from names to texts. A str is always
    the text itself, and a `Path` is a file or a folder. `strict` keeps only what is proved. For
    facts, give a model from `load_model(..., facts=...)`.
    """
    search = ConflictSearch(sources, model=model, strict=strict, encoding=encoding)
    for _ in progress(search, "Comparing", len(search), "pairs"):
        pass
    return search.result()
