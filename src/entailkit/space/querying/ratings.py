"""Scoring a space against people's ratings of word pairs, such as MEN or WordSim-353."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from entailkit._io.files import SAVE_AS_UTF8, StrPath
from entailkit._io.tables import Columns, read_table
from entailkit.errors import InputError, excerpt
from entailkit.space.querying.measures import DISTANCES, Measure, scores
from entailkit.space.space import Space

_COLUMNS = Columns(
    {
        "first": ("word1", "w1", "term1", "first", "word_a", "a"),
        "second": ("word2", "w2", "term2", "second", "word_b", "b"),
        "rating": (
            *("score", "similarity", "human (mean)", "simlex999", "rating", "relatedness"),
            *("sim", "gold", "mean", "avg_score"),
        ),
    },
    required=("first", "second", "rating"),
    positional=True,
    hint="Give two words and a number on each line, or call the columns word1, word2 and score.",
)


@dataclass(frozen=True)
class RatingAgreement:
    """Spearman's ρ over the `covered` pairs. The rest have an `unknown` word or a zero vector."""

    spearman: float
    pairs: int
    covered: int
    unknown: list[str]

    @property
    def coverage(self) -> float:
        return self.covered / self.pairs


def read_ratings(path: StrPath) -> list[tuple[str, str, float]]:
    table = read_table(path, _COLUMNS, fix=SAVE_AS_UTF8)
    ratings = []
    for row in table.checked_rows():
        first, second, text = (row.values.get(role, "") for role in _COLUMNS.required)
        try:
            rating = float(text.replace(",", ".").replace("−", "-"))
        except ValueError:
            rating = math.nan
        if not (first and second and math.isfinite(rating)):
            found = ", ".join(map(excerpt, (first, second, text)))
            raise InputError(f"found {found}. {_COLUMNS.hint}", table.source, row.line)
        ratings.append((first, second, rating))
    if not ratings:
        raise InputError(f"there are no pairs. {_COLUMNS.hint}", table.source)
    return ratings


def evaluate_ratings(
    space: Space, path: StrPath, *, measure: Measure = "cosine"
) -> RatingAgreement:
    """Correlate a measure with a file's ratings. Distances are negated: higher is better."""
    from scipy.stats import spearmanr

    ratings = read_ratings(path)
    rows = {word: space.find(word) for pair in ratings for word in pair[:2]}
    covered = []
    for first, second, rating in ratings:
        if (one := rows[first]) and (other := rows[second]):
            score = scores(space, one, [other], measure)[0]
            if not np.isnan(score):
                covered.append((-score if measure in DISTANCES else score, rating))
    if len(covered) < 3 or not np.ptp(covered, axis=0).all():
        raise InputError(
            f"the space covers {len(covered)} of the {len(ratings)} pairs, and a correlation needs "
            "three or more with differing scores. Give more pairs, or a larger space.",
            path,
        )
    unknown = sorted(word for word, row in rows.items() if row is None)
    return RatingAgreement(float(spearmanr(covered).statistic), len(ratings), len(covered), unknown)
