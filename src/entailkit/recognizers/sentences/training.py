"""Training each sentence system from raw pairs."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

import numpy as np

from entailkit._runtime.executors import batches, open_executor, ordered_map
from entailkit._runtime.progress import progress
from entailkit.lexicon.vectors import WordVectors
from entailkit.logic import Knowledge, Prover
from entailkit.recognizers.sentences import kernel_machines, neural
from entailkit.recognizers.sentences.aligned import AlignedRecognizer, aligned_features
from entailkit.recognizers.sentences.base import SentenceRecognizer, TextPair, parse_pairs
from entailkit.recognizers.sentences.features import Features
from entailkit.recognizers.sentences.joined import (
    JoinedRecognizer,
    Record,
    joined_features,
    outcome,
)
from entailkit.recognizers.sentences.options import TrainingOptions
from entailkit.recognizers.sentences.scorer_fit import fit_scorer
from entailkit.syntax.parser import shared_parser

T = TypeVar("T")
RawPairs = Sequence[tuple[str, str]]

_BATCH = 500
# Three scores among eighty measures would otherwise hardly move the kernel.
_ENCODER_EMPHASIS = 8.0


def _read(work: Callable[[RawPairs], list[T]], pairs: RawPairs, pipeline: str | None) -> list[T]:
    shared_parser(pipeline)  # Loaded once here, and inherited by the workers.
    with open_executor(jobs=1 if len(pairs) <= _BATCH else None) as executor:
        done = ordered_map(executor, work, batches(pairs, _BATCH))
        return list(
            progress((row for rows in done for row in rows), "Parsing", len(pairs), "pairs")
        )


def _aligned_rows(pairs: RawPairs, pipeline: str | None) -> list[Features]:
    return aligned_features(parse_pairs(pairs, pipeline), pipeline)


def _joined_rows(
    pairs: RawPairs, pipeline: str | None, knowledge: Knowledge, keep_texts: bool
) -> list[tuple[Features, str, TextPair | None]]:
    parsed, prover = parse_pairs(pairs, pipeline), Prover(knowledge)
    attempts = [prover.attempt(*pair) for pair in parsed]
    rows = joined_features(parsed, attempts, pipeline)
    return [
        (row, outcome(attempt, pair[0]), pair if keep_texts else None)
        for row, attempt, pair in zip(rows, attempts, parsed, strict=True)
    ]


def _train_joined(
    pairs: RawPairs,
    y: np.ndarray,
    labels: Sequence[str],
    options: TrainingOptions,
    knowledge: Knowledge,
    encoder: str | None,
    pipeline: str | None,
) -> tuple[SentenceRecognizer, TrainingOptions]:
    work = partial(_joined_rows, pipeline=pipeline, knowledge=knowledge, keep_texts=bool(encoder))
    rows, outcomes, parsed = zip(*_read(work, pairs, pipeline), strict=True)
    if encoder:
        for row, more in zip(rows, neural.cross_encoder(encoder).measures(parsed), strict=True):
            row.measures.update(more)
    record = Record.of(labels, outcomes, [labels[number] for number in y])
    scorer, options = fit_scorer(
        rows,
        y,
        options,
        emphasis=dict.fromkeys(neural.MEASURES, _ENCODER_EMPHASIS),
        calibrate_on=np.array([not record.trusts(name) for name in outcomes]),
    )
    return JoinedRecognizer(record, scorer, knowledge, encoder, pipeline), options


def train_sentences(
    system: str,
    pairs: RawPairs,
    gold: Sequence[str],
    labels: Sequence[str],
    options: TrainingOptions,
    *,
    knowledge: Knowledge,
    vectors: WordVectors | None,
    pipeline: str | None,
) -> tuple[SentenceRecognizer, TrainingOptions]:
    """The recognizer, and the options with everything that training chose filled in."""
    y = np.array([labels.index(label) for label in gold])
    options = replace(options, solver=kernel_machines.choose_solver(len(pairs), options))
    if system == "aligned":
        rows = _read(partial(_aligned_rows, pipeline=pipeline), pairs, pipeline)
        scorer, options = fit_scorer(rows, y, options)
        return AlignedRecognizer(labels, scorer, pipeline), options
    if system in ("default", "hybrid"):
        encoder = options.encoder if system == "hybrid" else None
        return _train_joined(pairs, y, labels, options, knowledge, encoder, pipeline)

    from entailkit.recognizers.sentences.tree_kernels import HalfRecognizer, fit_half, half_kernel

    half_kernel(system, options, vectors).encode(parse_pairs(pairs[:1], pipeline))  # Fail early.
    parsed = _read(partial(parse_pairs, pipeline=pipeline), pairs, pipeline)
    fit, options = fit_half(system, parsed, y, options, vectors)
    kernel, support = half_kernel(system, options, vectors), [parsed[row] for row in fit.support]
    recognizer = HalfRecognizer(
        system, labels, kernel, support, fit.weights, fit.intercept, pipeline
    )
    return recognizer, options
