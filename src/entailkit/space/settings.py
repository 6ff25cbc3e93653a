"""The choices that make a space. The defaults follow Gutierrez Vasques (2012), appendix A."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Literal, TypeAlias, get_args

from entailkit.errors import InputError
from entailkit.space.names import QUANTIFIERS, quantifier_name

CorpusFormat: TypeAlias = Literal["auto", "text", "wrapped", "vertical", "conllu"]
TaggerName: TypeAlias = Literal["fast", "spacy"]
Context: TypeAlias = Literal["sentence", "window", "dependency"]
Scheme: TypeAlias = Literal["ppmi", "smoothed-ppmi", "lmi", "tfidf", "raw"]

# Nouns, adjectives and verbs of a compact space: with its phrases, under 11 MB at 300 dimensions.
COMPACT_LIMITS = (19_000, 5_000, 4_000)

_CHOICES = {"format": CorpusFormat, "tagger": TaggerName, "context": Context, "weighting": Scheme}
_POSITIVE = ("window", "min_count", "min_phrase_count", "dimensions")


@dataclass(frozen=True, kw_only=True)
class SpaceSettings:
    """How a corpus is read, counted, weighted and reduced. See docs/spaces.md for each.

    `row_limits` and `column_limits` are the numbers of nouns, adjectives and verbs to keep.
    `rows` and `columns` are lists to use in their place, and `extra_rows` one to add.
    """

    format: CorpusFormat = "auto"
    encoding: str | None = None
    tagger: TaggerName = "fast"
    parser: str | None = None
    proper_nouns: bool = False
    quantifiers: Sequence[str] = QUANTIFIERS
    rows: Sequence[str] | None = None
    extra_rows: Sequence[str] = ()
    columns: Sequence[str] | None = None
    row_limits: tuple[int, int, int] = (30_000, 10_000, 9_600)
    column_limits: tuple[int, int, int] = (9_800, 8_100, 9_600)
    min_count: int = 2
    min_phrase_count: int = 10
    context: Context = "sentence"
    window: int = 5
    weighting: Scheme = "ppmi"
    dimensions: int = 300
    svd_rows: int | None = 15_000
    exponent: float = 0.5

    def __post_init__(self) -> None:
        for name, choices in _CHOICES.items():
            if getattr(self, name) not in get_args(choices):
                raise InputError(
                    f"unknown {name} {getattr(self, name)!r}. "
                    f"Choose from {', '.join(get_args(choices))}."
                )
        for name in _POSITIVE:
            if getattr(self, name) < 1:
                raise InputError(f"{name} is {getattr(self, name)}. It must be 1 or more.")
        if self.svd_rows is not None and self.svd_rows < self.dimensions:
            raise InputError(
                f"{self.dimensions} dimensions are above the rank of the {self.svd_rows} rows that "
                "the SVD is fitted on. Lower --dimensions, or raise --svd-rows."
            )
        for name in ("row_limits", "column_limits"):
            if len(limits := getattr(self, name)) != 3 or min(limits) < 0:
                raise InputError(f"{name} is {limits}. Give counts of nouns, adjectives and verbs.")
        if not (math.isfinite(self.exponent) and 0 <= self.exponent <= 2):
            raise InputError(f"the exponent is {self.exponent}. It must be from 0 to 2.")
        for name in ("quantifiers", "rows", "extra_rows", "columns"):
            if isinstance(getattr(self, name), str):
                raise InputError(f"{name} is one string. Give a list of them.")
        names = tuple(dict.fromkeys(map(quantifier_name, self.quantifiers)))
        if "" in names:
            raise InputError("a quantifier is empty. Give its words, as in 'a few'.")
        object.__setattr__(self, "quantifiers", names)

    def summary(self) -> dict[str, object]:
        """The settings for a space's provenance, in which a word list is only its length."""
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        for name in ("rows", "extra_rows", "columns"):
            values[name] = None if values[name] is None else len(values[name])
        return {name: list(v) if isinstance(v, tuple) else v for name, v in values.items()}
