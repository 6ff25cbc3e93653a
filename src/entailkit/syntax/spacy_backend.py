"""A spaCy pipeline as the parser's back end."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from itertools import islice
from typing import Any

import numpy as np

from entailkit.errors import SetupError
from entailkit.syntax.backend import Analysis, Passage
from entailkit.syntax.fast_pass import FastPass
from entailkit.syntax.pipeline import PIPELINE_LOCK, is_own_copy, load_pipeline, locate_pipeline
from entailkit.syntax.word_level import COMPONENTS, WordLevel

_BATCH, _BATCH_WORDS = 256, 3000
_LASTING_WORDS = 15_000

_Case = tuple[tuple[str, ...], tuple[str | None, ...]]


def _special_norms(rules: Mapping[str, list[dict[int, str]]]) -> dict[str, list[_Case]]:
    """The tokeniser's own readings, as "can" for the "ca" of "can't", which the models rely on.

    They are filed under their first word, the longest first.
    """
    from spacy.attrs import NORM, ORTH, intify_attrs

    cases: dict[str, list[_Case]] = {}
    for rule in sorted(rules.values(), key=len, reverse=True):
        parts = [intify_attrs(part) for part in rule]
        words, norms = (tuple(part.get(key) for part in parts) for key in (ORTH, NORM))
        if any(norms):
            cases.setdefault(words[0], []).append((words, norms))
    return cases


def _batches(passages: Sequence[Passage]) -> Iterator[Sequence[Passage]]:
    first = words = 0
    for end, passage in enumerate(passages, 1):
        words += len(passage.words)
        if words >= _BATCH_WORDS or end == len(passages):
            yield passages[first:end]
            first, words = end, 0


class SpacyBackend:
    def __init__(self, pipeline: str | None = None) -> None:
        self.nlp = load_pipeline(pipeline)
        if not {"tagger", "parser"} <= set(self.nlp.pipe_names):
            raise SetupError(
                f"the pipeline {pipeline!r} has no tagger and parser. Use one like en_core_web_md."
            )
        self._fast_pass = FastPass(self.nlp) if is_own_copy(locate_pipeline(pipeline)) else None
        self._special_cases = getattr(self.nlp.tokenizer, "rules", None) or {}
        self._norms = _special_norms(self._special_cases)
        self._late = [name for name in self.nlp.pipe_names if name in COMPONENTS]
        self._tags = frozenset(self.nlp.get_pipe("tagger").labels)
        self._words = WordLevel(self.nlp)

    def split(self, chunk: str) -> list[str]:
        if chunk.isalpha() and chunk not in self._special_cases:
            return [chunk]
        with self._in_use():
            return [token.text for token in self.nlp.tokenizer(chunk)]

    def analyse(self, passages: Sequence[Passage]) -> list[list[Analysis]]:
        found = []
        for batch in _batches(passages):
            with self._in_use():
                found += self._analyse_batch(batch)
        return found

    @contextmanager
    def _in_use(self) -> Iterator[None]:
        """Once the vocabulary has the common words, it forgets each new one after use."""
        with PIPELINE_LOCK:
            full = len(self.nlp.vocab) > _LASTING_WORDS
            with self.nlp.memory_zone() if full else nullcontext():
                yield

    def _analyse_batch(self, passages: Sequence[Passage]) -> list[list[Analysis]]:
        from spacy.attrs import DEP, HEAD, ORTH, TAG

        docs = list(map(self._doc, passages))
        if self._fast_pass:
            self._fast_pass.annotate(docs)
        else:
            docs = list(self.nlp.pipe(docs, batch_size=_BATCH, disable=self._late))
        *columns, steps = np.concatenate([doc.to_array([ORTH, TAG, DEP, HEAD]) for doc in docs]).T
        keys = list(zip(*(column.tolist() for column in columns), strict=True))
        known = self._words.look_up(set(keys))
        words = zip(map(known.__getitem__, keys), steps.astype(np.int64).tolist(), strict=True)
        return [
            [(*word, at + step) for at, (word, step) in enumerate(islice(words, len(doc)))]
            for doc in docs
        ]

    def _doc(self, passage: Passage) -> Any:
        from spacy.tokens import Doc

        # The tagger leaves given tags alone, and the user's are the ones to trust.
        tags = list(passage.tags) if passage.tags and self._tags.issuperset(passage.tags) else None
        words, spaces = passage.words, passage.spaces
        doc = Doc(self.nlp.vocab, list(words), list(spaces), tags=tags)
        end = 0
        for at, word in enumerate(words):
            for case, norms in self._norms.get(word, ()) if at >= end else ():
                stop = at + len(case)
                if words[at:stop] == case and not any(spaces[at : stop - 1]):
                    end = stop
                    for place, norm in enumerate(norms, at):
                        if norm:
                            doc[place].norm_ = norm
                    break
        return doc
