"""Documents as people keep them, read into statements that know their exact place."""

from entailkit.documents.formats.reading import (
    read_source,
    read_sources,
    source_from_bytes,
    source_from_text,
)
from entailkit.documents.formats.source import Block, Source

__all__ = [
    "Block",
    "Source",
    "read_source",
    "read_sources",
    "source_from_bytes",
    "source_from_text",
]
