"""Reading a shard's files, each in its own format, as blocks of tagged text."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from entailkit._io.files import numbered_lines, open_text
from entailkit.errors import InputError
from entailkit.space.corpus import annotated, raw
from entailkit.space.settings import CorpusFormat, SpaceSettings
from entailkit.syntax.tagger import TaggedText, TextBuilder

BLOCK_CHARACTERS = 8_000_000
BLOCK_TOKENS = 1_000_000
_SAMPLE_CHARACTERS = 50_000


def detect_format(sample: str) -> CorpusFormat:
    if annotated.looks_like_conllu(sample):
        return "conllu"
    if annotated.looks_vertical(sample):
        return "vertical"
    return "wrapped" if raw.looks_wrapped(sample) else "text"


def _contents(file: Path, settings: SpaceSettings) -> Iterator[str | annotated.Sentence]:
    """A file's blocks of raw text, or its tagged sentences."""
    with open_text(file, settings.encoding) as stream:
        sample = stream.read(_SAMPLE_CHARACTERS)
    kind = detect_format(sample) if settings.format == "auto" else settings.format
    parsed = settings.context == "dependency"
    with open_text(file, settings.encoding) as stream:
        if kind == "conllu":
            yield from annotated.conllu_sentences(numbered_lines(stream, file), file, parsed)
        elif kind == "vertical":
            lines = numbered_lines(stream, file)
            yield from annotated.vertical_sentences(lines, sample, file, parsed)
        elif parsed and settings.tagger != "spacy" and sample.strip():
            raise InputError(
                "dependency contexts need a parse, and this is raw text. Add --tagger spacy, or "
                "give a parsed corpus.",
                file,
            )
        else:
            size = min(BLOCK_CHARACTERS, raw.LONGEST_WORD)
            pieces = iter(lambda: stream.read(size), "")
            yield from raw.text_blocks(pieces, file, kind == "wrapped")


def read_corpus(files: Iterable[Path], settings: SpaceSettings) -> Iterator[TaggedText]:
    """Blocks of about a million tokens. Small files share a block, but never a sentence."""

    def tag(blocks: list[str]) -> TaggedText:
        text = "\n".join(blocks)
        if settings.tagger == "spacy":
            return raw.tag_with_spacy(text, settings.parser)
        return raw.tag_fast(text)

    builder, characters = TextBuilder(), 0
    blocks: list[str] = []
    for content in chain.from_iterable(_contents(file, settings) for file in files):
        if not isinstance(content, str):
            builder.add(*content)
        elif content.strip():
            blocks.append(content)
            characters += len(content)
        if characters >= BLOCK_CHARACTERS:
            yield tag(blocks)
            blocks, characters = [], 0
        if len(builder.tokens) >= BLOCK_TOKENS:
            yield builder.finish()
            builder = TextBuilder()
    if blocks:
        yield tag(blocks)
    if builder.tokens:
        yield builder.finish()
