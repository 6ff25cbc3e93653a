"""A semantic space: named rows, each with a vector. Loading one imports NumPy and no more."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from entailkit._io.files import DATA_FOLDER, StrPath
from entailkit._io.store import Folder, open_folder, write_folder
from entailkit._runtime.once import once_property
from entailkit.errors import InputError, excerpt
from entailkit.space.lookup import Lookup
from entailkit.space.names import QUANTIFIERS, RowKind, quantifier_name, row_kind, split_phrase
from entailkit.space.settings import Scheme
from entailkit.space.weighting import Weighting

if TYPE_CHECKING:
    from scipy.sparse import csr_array

KIND, FORMAT_VERSION = "space", 1
SHIPPED = DATA_FOLDER / "space"
_SPARSE_PARTS = ("data", "indices", "indptr")


class Space:
    """Vectors of words and phrases, and what is known of how they were made.

    A built space's vectors are U·Σ^`exponent`, where U·Σ·`components` approximates `weighted`.
    What a space lacks is None: a compact one has no `weighted` or `components`, and imported
    vectors have no `frequencies` or `singular_values` either.

    >>> space = Space(["dog-n", "all", "all_dog-n"], [[1, 0], [0, 1], [1, 1]])
    >>> space.resolve("All dogs"), space.quantifiers
    ('all_dog-n', ['all'])
    >>> space.vector("dog-n").tolist()
    [1.0, 0.0]
    """

    def __init__(
        self,
        rows: Sequence[str],
        vectors: ArrayLike,
        *,
        frequencies: ArrayLike | None = None,
        quantifiers: Sequence[str] | None = None,
        columns: Sequence[str] = (),
        weighted: Any = None,
        weighting: Weighting | None = None,
        singular_values: ArrayLike | None = None,
        exponent: float = 1.0,
        components: ArrayLike | None = None,
        forms: Mapping[str, str] | None = None,
        provenance: Mapping[str, Any] | None = None,
    ) -> None:
        self.rows, self.columns = list(rows), list(columns)
        self.frequencies = None if frequencies is None else np.asarray(frequencies)
        self.singular_values = None if singular_values is None else np.asarray(singular_values)
        self.components = None if components is None else np.asarray(components)
        self.exponent, self.weighting = float(exponent), weighting
        self.forms, self.provenance = dict(forms or {}), dict(provenance or {})
        self._dense, self._weighted = np.asarray(vectors), weighted
        self._scales: np.ndarray | None = None
        self._folder: Folder | None = None
        self._lookup = Lookup(self.rows, self.frequencies, self.forms)
        if quantifiers is None:
            heads = {(split_phrase(name) or (name,))[0] for name in self.rows}
            quantifiers = [name for name in QUANTIFIERS if name in heads]
        self.quantifiers = [quantifier_name(name) for name in quantifiers]
        self._check_shapes()

    def _check_shapes(self) -> None:
        height = len(self.rows)
        if self._dense.ndim != 2 or len(self._dense) != height:
            raise InputError(f"{height} rows need as many vectors, not shape {self._dense.shape}.")
        if len(self._lookup.positions) != height:
            twice = Counter(self.rows).most_common(1)[0][0]
            raise InputError(f"two rows are called {excerpt(twice)}. Rename or drop one.")
        for name, value, shape in (
            ("frequencies", self.frequencies, (height,)),
            ("singular_values", self.singular_values, (self.dimensions,)),
            ("weighted", self._weighted, (height, len(self.columns))),
            ("components", self.components, (self.dimensions, len(self.columns))),
        ):
            if value is not None and np.shape(value) != shape:
                raise InputError(
                    f"{name} has shape {np.shape(value)}, and the rows, columns and vectors call "
                    f"for {shape}."
                )

    def __repr__(self) -> str:
        return f"<Space of {len(self):,} rows in {self.dimensions:,} dimensions>"

    def __len__(self) -> int:
        return len(self.rows)

    def __contains__(self, name: object) -> bool:
        return name in self._lookup.positions

    @property
    def path(self) -> Path | None:
        """The folder that it was loaded from, if any."""
        return self._folder.path.resolve() if self._folder else None

    @property
    def dimensions(self) -> int:
        return int(self._dense.shape[1])

    @once_property
    def weighted(self) -> csr_array | None:
        """The sparse rows × columns matrix before the SVD, if the space has kept it."""
        stored = self._folder if self._folder and self._folder.has("weighted_data") else None
        if stored is None and self._weighted is None:
            return None
        from scipy.sparse import csr_array

        if stored is None:
            return csr_array(self._weighted)
        parts = tuple(stored.array(f"weighted_{part}") for part in _SPARSE_PARTS)
        return csr_array(parts, shape=(len(self), len(self.columns)))

    def index(self, name: str) -> int:
        """The position of the row with exactly this name. See `resolve` for typed text."""
        if name not in self:
            raise self._lookup.unknown(name)
        return self._lookup.positions[name]

    def find(self, text: str, *, word_class: Literal["n", "j", "v"] | None = None) -> str | None:
        """Like `resolve`, but None where there is no such row."""
        return self._lookup.find(text, word_class)

    def resolve(self, text: str, *, word_class: Literal["n", "j", "v"] | None = None) -> str:
        """The name of the row for a word or phrase in any case or inflection, or a row's name.

        Without `word_class`, a word is a noun unless another class is ten times as frequent.
        """
        if (name := self.find(text, word_class=word_class)) is None:
            raise self._lookup.unknown(text)
        return name

    def kind(self, name: str) -> RowKind:
        return row_kind(name, self.quantifiers)

    def frequency(self, name: str) -> int:
        """How often the corpus had this word or phrase."""
        position = self.index(name)
        if self.frequencies is None:
            raise InputError("this space has no frequencies. Use one from `entailkit space build`.")
        return int(self.frequencies[position])

    def vector(self, name: str) -> np.ndarray:
        return self.vectors([name])[0]

    def vectors(self, names: Iterable[str] | None = None) -> np.ndarray:
        """A new float32 matrix with a vector for each name, or for every row."""
        chosen = slice(None) if names is None else [self.index(name) for name in names]
        vectors = self._dense[chosen].astype(np.float32)
        if self._scales is not None:
            vectors *= self._scales[chosen][:, None]
        return vectors

    def project(self, counts: Any) -> np.ndarray:
        """Vectors for new rows, from a matrix of their counts over this space's columns."""
        from scipy.sparse import csr_array

        if self.weighting is None or self.components is None or self.singular_values is None:
            raise InputError(
                "this space has no fitted weighting and SVD to project with. Use a full one from "
                "`entailkit space build`."
            )
        counts = csr_array(counts)
        if counts.ndim != 2 or counts.shape[1] != len(self.columns):
            raise InputError(
                f"the counts have shape {counts.shape}. Give a matrix with one column for each of "
                f"the space's {len(self.columns):,}."
            )
        reduced = self.weighting.apply(counts) @ self.components.T
        return (reduced * self.singular_values ** (self.exponent - 1)).astype(np.float32)

    def save(self, path: StrPath, *, compact: bool = False) -> None:
        """Write a folder, whole or not at all. `compact` keeps 8-bit vectors and no matrices."""
        arrays = {"frequencies": self.frequencies, "singular_values": self.singular_values}
        documents: dict[str, Any] = {"rows": self.rows, "forms": self.forms}
        info: dict[str, Any] = {"exponent": self.exponent, "quantifiers": self.quantifiers}
        if self._scales is not None:
            arrays |= {"vectors": self._dense, "scales": self._scales}
        elif compact:
            vectors = self.vectors()
            scales = np.abs(vectors).max(axis=1) / 127
            steps = np.rint(vectors / np.where(scales > 0, scales, 1)[:, None])
            arrays |= {"vectors": steps.astype(np.int8), "scales": scales}
        else:
            arrays["vectors"] = np.ascontiguousarray(self._dense, np.float32)
        if not compact:
            documents["columns"] = self.columns
            arrays["components"] = self.components
            if self.weighted is not None:
                arrays |= {f"weighted_{p}": getattr(self.weighted, p) for p in _SPARSE_PARTS}
            if self.weighting is not None:
                info["weighting"] = self.weighting.scheme
                arrays["column_statistics"] = self.weighting.column_statistics
        info["provenance"] = self.provenance
        present = {name: array for name, array in arrays.items() if array is not None}
        write_folder(path, KIND, FORMAT_VERSION, info, present, documents)

    @classmethod
    def load(cls, path: StrPath | None = None) -> Space:
        """Open a saved space, or else the shipped one. Its arrays are memory-mapped."""
        folder = open_folder(SHIPPED if path is None else path, KIND, FORMAT_VERSION)

        def optional(name: str) -> np.ndarray | None:
            return folder.array(name) if folder.has(name) else None

        folder.require(
            exponent=int | float, quantifiers=list, provenance=dict, weighting=str | None
        )
        scheme = folder.info.get("weighting")
        if folder.has("column_statistics") != (scheme in get_args(Scheme)):
            raise folder.damage(f"the weighting {scheme!r} does not go with its files")
        vectors = folder.array("vectors")
        if (vectors.dtype == np.int8) != folder.has("scales"):
            raise folder.damage("8-bit vectors need their scales")
        if vectors.ndim != 2 or len(vectors) != len(rows := folder.document("rows")):
            raise folder.damage("it has not one vector for each row")
        space = cls(
            rows,
            vectors,
            frequencies=optional("frequencies"),
            quantifiers=folder.info["quantifiers"],
            columns=folder.document("columns") if folder.has("columns") else (),
            weighting=Weighting(scheme, folder.array("column_statistics")) if scheme else None,
            singular_values=optional("singular_values"),
            exponent=folder.info["exponent"],
            components=optional("components"),
            forms=folder.document("forms"),
            provenance=folder.info["provenance"],
        )
        space._scales, space._folder = optional("scales"), folder
        return space
