"""Parquet files, through the extra `parquet`."""

from __future__ import annotations

import json
from typing import Any

from entailkit._io.tables.records import Records
from entailkit.errors import InputError, missing_extra

_BATCH_ROWS = 1024


def _class_names(schema: Any) -> dict[str, dict[int, str]]:
    """Hugging Face stores a label as a number, and the numbers' names with the schema."""
    try:
        features = json.loads(schema.metadata[b"huggingface"])["info"]["features"]
    except (TypeError, KeyError, ValueError):
        return {}
    return {
        column: dict(enumerate(feature["names"]))
        for column, feature in features.items()
        if isinstance(feature, dict) and feature.get("_type") == "ClassLabel"
    }


def parquet_records(source: str, content: bytes) -> Records:
    try:
        import pyarrow
        from pyarrow.parquet import ParquetFile
    except ImportError:
        raise missing_extra(f"{source}: Parquet", "parquet") from None
    try:
        file = ParquetFile(pyarrow.BufferReader(content))
        names = _class_names(file.schema_arrow)
        batches = file.iter_batches(_BATCH_ROWS, use_threads=False)
        for number, row in enumerate((row for batch in batches for row in batch.to_pylist()), 1):
            yield number, row | {c: names[c].get(row[c], row[c]) for c in names if c in row}
    except (pyarrow.ArrowException, OSError, UnicodeError) as error:
        raise InputError(f"the Parquet file is damaged ({error}). Copy it again.", source) from None
