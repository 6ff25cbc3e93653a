"""How close two rows are, and which rows are closest to one."""

from __future__ import annotations

from collections.abc import Collection
from typing import Literal, NamedTuple, TypeAlias, get_args

import numpy as np

from entailkit.errors import InputError
from entailkit.space.names import RowKind
from entailkit.space.space import Space

Measure: TypeAlias = Literal["cosine", "euclidean", "manhattan", "lin"]

DISTANCES = ("euclidean", "manhattan")
_BLOCK_ROWS = 4096


class Neighbour(NamedTuple):
    row: str
    score: float


def _check(measure: str) -> None:
    if measure not in get_args(Measure):
        raise InputError(f"unknown measure {measure!r}. Use {', '.join(get_args(Measure))}.")


def _dense_scores(vector: np.ndarray, others: np.ndarray, measure: Measure) -> np.ndarray:
    vector, others = vector.astype(np.float64), others.astype(np.float64)
    if measure in DISTANCES:
        return np.linalg.norm(others - vector, 1 if measure == "manhattan" else 2, axis=1)
    with np.errstate(invalid="ignore"):
        cosines = others @ vector / (np.linalg.norm(others, axis=1) * np.linalg.norm(vector))
    return cosines.clip(-1, 1)


def _lin_scores(space: Space, name: str, others: list[str]) -> np.ndarray:
    """Lin (1998): the weights of the features that two rows share, over all of their weights."""
    if space.weighted is None:
        raise InputError(
            "Lin's measure needs the sparse matrix, which a compact space and imported vectors "
            "lack. Use a space from `entailkit space build`."
        )
    own = space.weighted[[space.index(name)]].toarray()[0].clip(0).astype(np.float64)
    rows = space.weighted[[space.index(other) for other in others]].maximum(0).astype(np.float64)
    shared = rows @ (own > 0) + rows.sign() @ own
    with np.errstate(invalid="ignore"):
        return shared / (rows.sum(axis=1) + own.sum())


def scores(space: Space, query: str | np.ndarray, names: list[str], measure: Measure) -> np.ndarray:
    """A row's or a vector's score with each named row. It is NaN where it is undefined."""
    _check(measure)
    blocks = [names[start : start + _BLOCK_ROWS] for start in range(0, len(names), _BLOCK_ROWS)]
    if measure != "lin":
        vector = space.vector(query) if isinstance(query, str) else query
        parts = [_dense_scores(vector, space.vectors(block), measure) for block in blocks]
    elif isinstance(query, str):
        parts = [_lin_scores(space, query, block) for block in blocks]
    else:
        raise InputError("Lin's measure compares rows of the space. Use cosine for a vector.")
    return np.concatenate([np.empty(0), *parts])


def _no_contexts(what: str, measure: str) -> InputError:
    return InputError(f"{what} is all zeros, so its {measure} is undefined. Build from more text.")


def similarity(space: Space, first: str, second: str, *, measure: Measure = "cosine") -> float:
    """The score of two words or phrases as typed. Euclidean and Manhattan are distances.

    >>> space = Space(["dog-n", "cat-n"], [[3, 4], [4, 3]])
    >>> similarity(space, "Dogs", "cat"), similarity(space, "dog", "cat", measure="manhattan")
    (0.96, 2.0)
    """
    first, second = space.resolve(first), space.resolve(second)
    score = float(scores(space, first, [second], measure)[0])
    if np.isnan(score):
        empty = second if space.vector(first).any() else first
        raise _no_contexts(f"the vector of {empty}", measure)
    return score


def neighbours(
    space: Space,
    query: str | np.ndarray,
    *,
    count: int = 10,
    measure: Measure = "cosine",
    kinds: Collection[RowKind] | None = None,
) -> list[Neighbour]:
    """The rows closest to a word or phrase as typed, or to a vector, the closest first.

    Without `kinds`, a word's neighbours are words, and anything else may have any row.
    """
    if unknown := set(kinds or ()) - set(get_args(RowKind)):
        raise InputError(f"unknown kind {min(unknown)!r}. Use {', '.join(get_args(RowKind))}.")
    own = None
    if isinstance(query, str):
        query = own = space.resolve(query)
        if not kinds and not space.kind(own).endswith("-noun"):
            kinds = ("noun", "adjective", "verb", "quantifier", "other")
    names = [
        name for name in space.rows if name != own and (not kinds or space.kind(name) in kinds)
    ]
    found = scores(space, query, names, measure)
    if measure not in DISTANCES and not np.any(query if own is None else space.vector(own)):
        raise _no_contexts(f"the vector of {own}" if own else "the vector", measure)
    order = np.argsort(found if measure in DISTANCES else -found, kind="stable")[: max(count, 0)]
    return [Neighbour(names[n], float(found[n])) for n in order if not np.isnan(found[n])]
