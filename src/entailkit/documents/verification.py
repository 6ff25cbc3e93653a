"""Checking each claim of an answer against its sources."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TypeAlias

from entailkit._io.files import StrPath
from entailkit._runtime.progress import log, progress
from entailkit.documents.claims import Candidate, split_answer
from entailkit.documents.combiner import combiner_for
from entailkit.documents.decision import decide, examine_claim
from entailkit.documents.formats import Source, read_sources, source_from_text
from entailkit.documents.index import SourceIndex
from entailkit.documents.judge import Judge
from entailkit.documents.results import Claim, Verification
from entailkit.errors import InputError, LimitError, excerpt
from entailkit.recognizers.api import as_model
from entailkit.recognizers.model import Model
from entailkit.recognizers.verdict import Verdict
from entailkit.syntax import is_english

DEFAULT_MODEL = "accurate"
MAX_SOURCE_CHARACTERS, MAX_ANSWER_CHARACTERS, MAX_ANSWER_SENTENCES = 5_000_000, 200_000, 2_000
_FILE_NAME = re.compile(r"\S{1,200}\.(?:txt|md|html?|jsonl?|csv|pdf|docx)", re.IGNORECASE)

OneSource: TypeAlias = str | os.PathLike[str] | Source | SourceIndex
Sources: TypeAlias = OneSource | Iterable[OneSource] | Mapping[str, str]


def index_sources(sources: Sources, *, encoding: str | None = None) -> list[SourceIndex]:
    """Read and index sources once, to check many answers against them.

    A str is always the text itself, and never a file's name: give a `Path` for a file or folder.
    A mapping gives each text a name, whose suffix says what format it is in.
    """
    read = _read_all(sources, encoding)
    indexes = [SourceIndex(each) if isinstance(each, Source) else each for each in read]
    if not any(index.sentences for index in indexes):
        raise InputError("the sources have no text. Give at least one to check the answer against.")
    return indexes


def gather_sources(sources: Sources, encoding: str | None = None) -> list[Source]:
    """Read sources as `index_sources` does, without indexing them."""
    return [s if isinstance(s, Source) else s.source for s in _read_all(sources, encoding)]


def _read_all(sources: Sources, encoding: str | None) -> list[Source | SourceIndex]:
    read: list[Source | SourceIndex] = []
    size = 0
    for name, given in _named(sources):
        if isinstance(given, str):
            _check_size(size + len(given))
            if _FILE_NAME.fullmatch(given):
                log.warning(
                    "The source %s is read as text. For a file, give a Path.", excerpt(given)
                )
            new: list[Source | SourceIndex] = [source_from_text(given, name)]
        elif isinstance(given, os.PathLike):
            new = [*read_sources([given], encoding)]
        elif isinstance(given, Source | SourceIndex):
            new = [given]
        else:
            raise InputError(f"{name} is of type {type(given).__name__}. Give a str or a Path.")
        size += sum(len((s if isinstance(s, Source) else s.source).text) for s in new)
        _check_size(size)
        read += new
    return read


def _named(sources: Sources) -> Iterable[tuple[str, object]]:
    if isinstance(sources, Mapping):
        return ((str(name), text) for name, text in sources.items())
    if isinstance(sources, str | bytes) or not isinstance(sources, Iterable):
        return [("source", sources)]
    return ((f"source {number}", each) for number, each in enumerate(sources, 1))


def _check_size(characters: int) -> None:
    if characters > MAX_SOURCE_CHARACTERS:
        raise LimitError(
            f"the sources are over {MAX_SOURCE_CHARACTERS:,} characters in all. Give fewer at once."
        )


def _read_answer(answer: str | os.PathLike[str] | Source, encoding: str | None) -> Source:
    if isinstance(answer, os.PathLike):
        if os.path.isdir(answer):  # noqa: PTH112
            raise InputError("the answer is a folder. Give one file.", answer)
        answer = read_sources([answer], encoding)[0]
    if not isinstance(answer, str | Source):
        raise InputError(f"the answer is of type {type(answer).__name__}. Give a str or a Path.")
    if len(answer if isinstance(answer, str) else answer.text) > MAX_ANSWER_CHARACTERS:
        raise LimitError(f"the answer is over {MAX_ANSWER_CHARACTERS:,} characters. Split it.")
    read = source_from_text(answer, "answer") if isinstance(answer, str) else answer
    if len(read.sentences()) > MAX_ANSWER_SENTENCES:
        raise LimitError(f"the answer has over {MAX_ANSWER_SENTENCES:,} sentences. Split it.")
    return read


def _notices(texts: Sequence[Source]) -> list[str]:
    return [notice for text in texts for notice in text.notices] + [
        f"{text.name} does not look like English, the only language that entailkit reads. "
        "Verdicts that rest on it are guesses."
        for text in texts
        if not is_english(" ".join(block.reading[:200] for block in text.blocks[:10]))
    ]


class ClaimStream:
    """An answer's claims, decided one at a time as they are asked for. Takes `verify`'s arguments.

    Making one checks the input and splits the answer, so `candidates` and `skipped` are known at
    once. Nothing runs between claims, so a caller may stop at any point.
    """

    def __init__(
        self,
        answer: str | os.PathLike[str] | Source,
        sources: Sources,
        *,
        question: str | None = None,
        model: Model | StrPath | None = None,
        strict: bool = False,
        min_confidence: float | None = None,
        encoding: str | None = None,
    ) -> None:
        chosen = as_model(model or DEFAULT_MODEL)
        self._caution = chosen._caution(strict, min_confidence)
        if question is not None and not isinstance(question, str):
            raise InputError(f"the question is of type {type(question).__name__}. Give a str.")
        self.answer = _read_answer(answer, encoding)
        self._indexes = index_sources(sources, encoding=encoding)
        self._judge = Judge(chosen)
        self.candidates, self.skipped = split_answer(self.answer, self._judge.parse, question)
        self.notices = _notices([self.answer, *(index.source for index in self._indexes)])
        self._decided: list[Claim] = []

    def __len__(self) -> int:
        return len(self.candidates)

    def __iter__(self) -> Iterator[Claim]:
        for number, candidate in enumerate(self.candidates):
            if number == len(self._decided):
                self._decided.append(self._decide(candidate))
            yield self._decided[number]

    def _decide(self, candidate: Candidate) -> Claim:
        combiner = combiner_for(self._judge.encoder_name)
        examined = examine_claim(self._judge, self._indexes, candidate, combiner.read_alone)
        claim = decide(combiner, candidate, examined)
        verdict = self._caution.apply(Verdict(claim.probabilities, "sentence", claim.basis, ""))
        return replace(
            claim,
            probabilities=verdict.probabilities,
            notes=(*claim.notes, *verdict.warnings),
            uncertain=verdict.uncertain,
        )

    def result(self) -> Verification:
        """The whole verification. It decides the claims that are left."""
        sources = tuple(index.source for index in self._indexes)
        skipped, notices = tuple(self.skipped), tuple(self.notices)
        return Verification(self.answer.text, tuple(self), skipped, sources, notices)


def verify(
    answer: str | os.PathLike[str] | Source,
    sources: Sources,
    *,
    question: str | None = None,
    model: Model | StrPath | None = None,
    strict: bool = False,
    min_confidence: float | None = None,
    encoding: str | None = None,
) -> Verification:
    """Check each claim of an answer against its sources, and find the passages behind it.

    `sources` is one source, a list of them, or a mapping from names to texts. Here and in
    `answer`, a str is always the text itself, and a `Path` is a file or a folder to read.
    `question` gives a bare "Yes" or "Two years" its meaning. `strict` accepts and rejects only by
    proof, and `min_confidence` marks weaker verdicts as uncertain. For facts, give a model from
    `load_model(..., facts=...)`.
    """
    stream = ClaimStream(
        answer,
        sources,
        question=question,
        model=model,
        strict=strict,
        min_confidence=min_confidence,
        encoding=encoding,
    )
    for _ in progress(stream, "Checking", len(stream), "claims"):
        pass
    return stream.result()
