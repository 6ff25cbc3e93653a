"""A model as comparison uses it: to parse, to prove, and to say if two wordings agree."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from entailkit._io.files import StrPath
from entailkit._runtime.executors import batches
from entailkit.documents.comparison.account import Account
from entailkit.documents.comparison.force import Force
from entailkit.documents.comparison.gist import OPERATOR, SUBJECT, Gist, read_gist
from entailkit.documents.comparison.statements import Statement
from entailkit.errors import InputError, LimitError
from entailkit.logic import KINDS, Step
from entailkit.logic.calculus.amounts import SAME
from entailkit.recognizers.api import as_model
from entailkit.recognizers.evidence.wording import as_prose
from entailkit.recognizers.model import Model
from entailkit.recognizers.registry import SYSTEMS
from entailkit.syntax import is_english

LONGEST_READ, _LONGEST_PROVED = 300, 60  # In words.


class Proof(NamedTuple):
    """What the prover made of a pair. With a label and not `sure`, it is only probable."""

    label: str | None = None
    sure: bool = False
    steps: tuple[Step, ...] = ()

    def proves(self, label: str) -> bool:
        return self.sure and self.label == label


def _affirmed(gist: Gist, force: Force) -> list[tuple[int, int, str]]:
    """The edits that make a statement a plain duty, whatever its own force."""
    tokens, edits = gist.document.tokens, []
    if force.end > force.first:
        words = [token.lemma for token in tokens[force.first : force.end]]
        if force.verbless:
            plain = "is required"
        elif {"need", "require"} & set(words) and words[-1] not in ("to", "not"):
            plain = "requires"
        else:
            plain = "must be" if words[0] == "be" and len(words) == 2 else "must"
        edits.append((*gist.span(force), plain if force.first else ""))
    opening = next((term for term in gist.terms if term.zone == SUBJECT), None)
    if opening and opening.first and opening.kind != OPERATOR:
        denial = tokens[opening.first - 1]
        if denial.norm in ("no", "neither"):
            edits.append((denial.start, denial.end, "The"))
    return edits


def _edited(text: str, edits: Iterable[tuple[int, int, str]]) -> str:
    for start, end, words in sorted(edits, reverse=True):
        text = text[:start] + words + text[end:]
    return text.strip()


class Judge:
    BATCH = 64

    def __init__(self, model: Model | StrPath | None) -> None:
        self.model = as_model(model)
        if not (SYSTEMS[self.model.system].proves and SYSTEMS[self.model.system].sentences):
            raise InputError(f"the {self.model.system} system proves nothing. Use the default.")
        self.knowledge = self.model.knowledge
        self._gists: dict[str, Gist | None] = {}

    def prepare(self, statements: Iterable[Statement]) -> None:
        """Parse many statements at once. What is too long, or not English, gets no gist."""
        texts = dict.fromkeys(s.reading for s in statements if s.reading not in self._gists)
        self._gists |= texts
        fit = [text for text in texts if len(text.split()) <= LONGEST_READ and is_english(text)]
        for batch in batches(fit, self.BATCH):
            try:
                self._read(batch)
            except (InputError, LimitError):
                for text in batch:
                    with suppress(InputError, LimitError):
                        self._read([text])

    @property
    def notices(self) -> tuple[str, ...]:
        if not (unread := sum(gist is None for gist in self._gists.values())):
            return ()
        return (
            f"Statements that are not English, or are over {LONGEST_READ} words long, were not "
            f"read for their meaning: {unread:,}.",
        )

    def _read(self, texts: Sequence[str]) -> None:
        self._gists.update(zip(texts, map(read_gist, self.model.parse(texts)), strict=True))

    def account(self, first: Statement, second: Statement) -> Account | None:
        self.prepare((first, second))
        one, other = self._gists[first.reading], self._gists[second.reading]
        return Account(one, other, self.knowledge) if one and other else None

    def prove(self, account: Account) -> tuple[Proof, Proof]:
        """From the first statement to the second, and back."""
        one, other = (gist.document for gist in account.gists)
        if max(len(one), len(other)) > _LONGEST_PROVED:
            return Proof(), Proof()
        forward, backward = (
            next(
                (
                    Proof(label, finding.sure, tuple(finding.steps))
                    for label, finding in found
                    if finding.kind in KINDS and (finding.sure or "probable" in finding.kind)
                ),
                Proof(),
            )
            for found in self.model.reason([(one.text, other.text), (other.text, one.text)])
        )
        return forward, backward

    def agreement(self, account: Account) -> tuple[float, float]:
        """How likely each entails the other, once their forces and amounts are made alike.

        An encoder takes any two look-alike rules for a contradiction, and is unsound on numbers
        and modals. This asks it only what it knows: whether the rest is a paraphrase.
        """
        if (encoder := self.model.encoder) is None:
            return 0.0, 0.0
        first, second = account.gists
        edits = [_affirmed(gist, gist.force) for gist in account.gists]
        for one, other, relation in account.matches:
            if (one.value or relation == "opposite") and first.text(one) and second.text(other):
                cues = {term.value.cue for term in (one, other) if term.value}
                if relation != SAME or not cues & {"exceed", "limit"}:
                    edits[1].append((*second.span(other), first.text(one)))
        texts = [
            as_prose(_edited(gist.document.text, each))
            for gist, each in zip(account.gists, edits, strict=True)
        ]
        odds = np.exp(encoder.logits([(texts[0], texts[1]), (texts[1], texts[0])]))
        forward, backward = (odds[:, 0] / odds.sum(axis=1)).tolist()
        return forward, backward

    def contradict(self, account: Account, least: float) -> bool:
        """Whether the encoder is that sure, both ways, that they contradict as they are written."""
        if (encoder := self.model.encoder) is None:
            return False
        one, other = (as_prose(gist.document.text) for gist in account.gists)
        odds = (np.exp(encoder.logits([pair])[0]) for pair in ((one, other), (other, one)))
        return all(each[1] >= least * each.sum() for each in odds)
