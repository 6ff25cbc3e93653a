"""Raw text: cut into blocks between sentences, then tagged by the corpus tagger or by spaCy."""

from __future__ import annotations

import re
import threading
from collections.abc import Iterable, Iterator
from pathlib import Path

from entailkit.errors import InputError, LimitError
from entailkit.syntax.tagger import TaggedText, TaggedWord, TextBuilder

LONGEST_WORD = 1_000_000
# spaCy needs about 1 GB for each 100,000 characters that it parses at once.
_SPACY_CHARACTERS = 10_000

_SOFT_BREAK = re.compile(r"(?<=\S)[^\S\n]*\n(?=[^\S\n]*\S)")
_UP_TO_SENTENCE_END = re.compile(r"(?s).*[a-z]{4}[.!?](?=\s)")
_UP_TO_SPACE = re.compile(r"(?s).*\s")

_thread = threading.local()


def looks_wrapped(sample: str) -> bool:
    """Whether this is prose with its lines broken to a width, and not one unit to a line."""
    lines = [line for line in map(str.strip, sample.split("\n")) if line]
    unfinished = sum(line[-1].isalnum() or line[-1] == "," for line in lines)
    stops_within = sum(bool(re.search(r"[a-z]{2}[.!?] +[A-Z]", line)) for line in lines)
    long = sum(len(line) > 130 for line in lines)
    return unfinished > len(lines) / 2 and stops_within > len(lines) / 10 > long * 5


def _last_cut(text: str, boundary: str) -> int:
    """Where best to end a block: after a paragraph, else a sentence, else a word, else 0."""
    if (found := text.rfind(boundary)) >= 0:
        return found + len(boundary)
    match = _UP_TO_SENTENCE_END.match(text) or _UP_TO_SPACE.match(text)
    return match.end() if match else 0


def text_blocks(pieces: Iterable[str], source: Path, wrapped: bool) -> Iterator[str]:
    """Join and cut the pieces of a file into blocks in which a line break ends a sentence."""
    held = ""
    for piece in pieces:
        if "\0" in piece:
            raise InputError(
                "this is not plain text. Unpack an archive, or save a document as UTF-8 text.",
                source,
            )
        if cut := _last_cut(held, "\n\n" if wrapped else "\n"):
            yield _SOFT_BREAK.sub(" ", held[:cut]) if wrapped else held[:cut]
        elif len(held) > LONGEST_WORD:
            raise LimitError(
                f"over {LONGEST_WORD:,} characters have no space among them. Give running text.",
                source,
            )
        held = held[cut:] + piece
    yield _SOFT_BREAK.sub(" ", held) if wrapped else held


def tag_fast(text: str) -> TaggedText:
    from entailkit.syntax.tagger.tagging import CorpusTagger

    # Kept between shards for the strings that it has seen. A Dask worker may run many threads.
    if not hasattr(_thread, "tagger"):
        _thread.tagger = CorpusTagger()
    return _thread.tagger.tag(text)


def release_tagger() -> None:
    vars(_thread).clear()


def _paragraphs(text: str) -> Iterator[str]:
    for line in text.split("\n"):
        line, start = " ".join(line.split()), 0
        while len(line) - start > _SPACY_CHARACTERS:
            cut = _last_cut(line[start : start + _SPACY_CHARACTERS], "\n") or _SPACY_CHARACTERS
            yield line[start : start + cut].strip()
            start += cut
        if rest := line[start:].strip():
            yield rest


def tag_with_spacy(text: str, parser: str | None) -> TaggedText:
    from entailkit.syntax.pipeline import PIPELINE_LOCK, load_pipeline

    builder = TextBuilder()
    with PIPELINE_LOCK:
        for document in load_pipeline(parser).pipe(_paragraphs(text), batch_size=16):
            for sentence in document.sents:
                builder.add(
                    [TaggedWord(token.text, token.lemma_, token.pos_) for token in sentence],
                    [(-1 if t.head == t else t.head.i - sentence.start, t.dep_) for t in sentence],
                )
    return builder.finish()
