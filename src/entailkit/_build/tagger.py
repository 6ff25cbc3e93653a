"""Rebuilding the corpus tagger from a corpus of raw text, one paragraph to a line."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from zlib import crc32

from entailkit._build.tagger_training import agreement, annotate, learn_lemmas, train_model
from entailkit._io.files import StrPath, numbered_lines, open_text
from entailkit._io.store import check_replaceable
from entailkit._runtime.progress import progress
from entailkit.errors import InputError
from entailkit.space.corpus.shards import corpus_files
from entailkit.syntax.pipeline import load_pipeline
from entailkit.syntax.tagger.model import KIND
from entailkit.syntax.tagger.tagging import CorpusTagger

_HELD_OUT_PARAGRAPHS = 1000
_LEMMA_CHARACTERS = 1_000_000


def _sample(files: Sequence[Path], one_in: int) -> list[str]:
    """Paragraphs chosen and shuffled by their checksums, so that files' order does not matter."""
    chosen = []
    for file in progress(files, "Sampling", len(files), "files"):
        with open_text(file) as stream:
            paragraphs = (line.strip() for _, line in numbered_lines(stream, file))
            chosen += [p for p in paragraphs if p and crc32(p.encode()) % one_in == 0]
    return sorted(chosen, key=lambda paragraph: crc32(paragraph.encode()))


def _openings(files: Sequence[Path]) -> Iterator[str]:
    for file in files:
        with open_text(file) as stream:
            yield stream.read(_LEMMA_CHARACTERS)


def rebuild_tagger(
    corpus: Iterable[StrPath],
    output: StrPath,
    *,
    one_in: int = 64,
    parser: str | None = None,
    seed: int = 0,
) -> dict[str, float]:
    """Train on spaCy's analysis of one paragraph in `one_in`, and return the agreement with it
    on test paragraphs. As many again are left unused, for trying out changes to the tagger."""
    files = corpus_files(corpus)
    check_replaceable(output, KIND)
    paragraphs = _sample(files, one_in)
    held_out = min(_HELD_OUT_PARAGRAPHS, len(paragraphs) // 10)
    if not held_out:
        raise InputError("the sample has under ten paragraphs. Give more text, or lower --one-in.")
    pipeline = load_pipeline(parser)
    lessons = list(annotate(paragraphs, pipeline))
    training = lessons[: -2 * held_out]
    model = train_model(training, seed=seed)
    learn_lemmas(model, training, _openings(files), pipeline)
    scores = agreement(CorpusTagger(model), lessons[-held_out:])
    model.provenance = {
        "teacher": f"{pipeline.meta['lang']}_{pipeline.meta['name']} {pipeline.meta['version']}",
        "training_tokens": sum(len(tokens) for _, tokens in training),
        "held_out_agreement": scores,
    }
    model.save(output)
    return scores
