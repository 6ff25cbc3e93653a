"""A space from another tool's vectors or counts."""

from __future__ import annotations

from pathlib import Path
from typing import Any, Literal, TypeAlias, get_args

import numpy as np

from entailkit._io.files import StrPath
from entailkit.errors import InputError, LimitError
from entailkit.space.exchange import vector_files
from entailkit.space.exchange.exporting import plain_path
from entailkit.space.settings import Scheme, SpaceSettings
from entailkit.space.space import Space
from entailkit.space.weighting import Weighting

ImportFormat: TypeAlias = Literal[
    "auto", "word2vec", "word2vec-binary", "glove", "dissect", "dm", "sm"
]

MAX_UNREDUCED_CELLS = 250_000_000


def _read(path: Path, format: ImportFormat, encoding: str | None) -> vector_files.Matrix:
    plain = plain_path(path)
    ending = plain.suffix.lower()
    if format == "word2vec-binary" or (format in ("auto", "word2vec") and ending == ".bin"):
        return vector_files.read_word2vec_binary(path, encoding)
    if format == "sm" or (format in ("auto", "dissect") and ending == ".sm"):
        lists = (
            vector_files.read_names(plain.with_suffix(s), encoding) for s in (".rows", ".cols")
        )
        return vector_files.read_sparse(path, encoding, *lists)
    matrix = vector_files.read_dense_text(path, encoding)
    if ending == ".dm":
        columns = vector_files.read_names(plain.with_suffix(".cols"), encoding) or {}
        # Beside reduced vectors, the list belongs to a .sm file of the same name.
        if len(columns) == matrix.values.shape[1]:
            matrix.columns = list(columns)
    return matrix


def import_space(
    path: StrPath,
    *,
    format: ImportFormat = "auto",
    encoding: str | None = None,
    weighting: Scheme = "raw",
    dimensions: int | None = None,
    exponent: float = SpaceSettings.exponent,
    seed: int = 0,
) -> Space:
    """Read word2vec, GloVe or DISSECT files. The values are kept as they are, unless `weighting`
    or `dimensions` asks to treat them as counts and to weight or reduce them."""
    if format not in get_args(ImportFormat):
        raise InputError(f"unknown format {format!r}. Use {', '.join(get_args(ImportFormat))}.")
    SpaceSettings(
        weighting=weighting,
        dimensions=1 if dimensions is None else dimensions,
        svd_rows=None,
        exponent=exponent,
    )  # Refuses bad values before the long read.
    by_prefix = (Path(f"{path}{ending}") for ending in ("", ".dm", ".sm"))
    file = next((file for file in by_prefix if file.is_file()), Path(path))
    matrix = _read(file, format, encoding)
    provenance: dict[str, Any] = {"imported_from": file.name}
    if isinstance(matrix.values, np.ndarray) and weighting == "raw" and dimensions is None:
        return Space(matrix.rows, matrix.values, columns=matrix.columns, provenance=provenance)

    from scipy.sparse import csr_array

    from entailkit.space.building.reduction import reduce_matrix

    counts = csr_array(matrix.values)
    if weighting != "raw" and counts.min() < 0:
        raise InputError(f"{weighting} needs counts, and some values are negative. Use raw.", file)
    fitted = Weighting.fit(counts, weighting)
    weighted = fitted.apply(counts)
    height, width = weighted.shape
    if dimensions is not None:
        dense = reduce_matrix(weighted, dimensions, exponent, seed)
        provenance["seed"] = seed
    elif height * width > MAX_UNREDUCED_CELLS:
        raise LimitError(
            f"{height:,} × {width:,} is too large to keep unreduced. Add --dimensions 300.", file
        )
    else:
        dense = {"vectors": weighted.toarray()}
    columns = matrix.columns or [str(number) for number in range(1, width + 1)]
    sparse: dict[str, Any] = {"columns": columns, "weighted": weighted, "weighting": fitted}
    return Space(matrix.rows, **dense, **sparse, provenance=provenance)
