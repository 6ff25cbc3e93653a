"""The two calls that most programs need."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

from entailkit._io.files import StrPath
from entailkit.recognizers.model import SHIPPED, Model, load_model
from entailkit.recognizers.verdict import Level, Verdict

if TYPE_CHECKING:
    from entailkit.datasets.pairs import Pair
    from entailkit.recognizers.streaming import Prediction

_shipped = cache(load_model)


def as_model(model: Model | StrPath | None) -> Model:
    if isinstance(model, Model):
        return model
    return _shipped(model or "default") if model is None or model in SHIPPED else load_model(model)


def check(
    premise: str,
    hypothesis: str,
    *,
    model: Model | StrPath | None = None,
    level: Level | None = None,
    explain: bool = False,
) -> Verdict:
    """Decide whether the premise entails the hypothesis.

    >>> check("dog", "animal").label
    'entailment'
    """
    return as_model(model).check(premise, hypothesis, level=level, explain=explain)


def predict(
    data: StrPath | Iterable[Pair | tuple[str, str]] | Any,
    *,
    model: Model | StrPath | None = None,
    level: Level | None = None,
    scheduler: str | None = None,
) -> Iterator[Prediction]:
    """Stream a prediction for each pair of a file, a data frame or an iterable, in order.

    A pair that cannot be decided gets an `error` in place of a verdict, and the rest go on.
    """
    from entailkit.datasets.reader import as_pairs
    from entailkit.recognizers.streaming import stream_predictions

    return stream_predictions(as_model(model), as_pairs(data), level, scheduler)
