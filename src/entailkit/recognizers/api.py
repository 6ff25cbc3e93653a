"""The two calls that most programs need."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from entailkit._io.files import StrPath
from entailkit._runtime.once import once
from entailkit.recognizers.model import Model, chosen_name, load_model
from entailkit.recognizers.registry import is_shipped
from entailkit.recognizers.verdict import Explain, Level, Verdict

if TYPE_CHECKING:
    from entailkit.datasets.pairs import Pair
    from entailkit.recognizers.streaming import Prediction

_shipped = once(load_model)


def as_model(model: Model | StrPath | None) -> Model:
    if isinstance(model, Model):
        return model
    name = chosen_name(model)
    return _shipped(name) if is_shipped(name) else load_model(model)


def check(
    premise: str,
    hypothesis: str,
    *,
    model: Model | StrPath | None = None,
    level: Level | None = None,
    explain: Explain = False,
    strict: bool = False,
    min_confidence: float | None = None,
) -> Verdict:
    """Decide whether the premise entails the hypothesis.

    >>> check("dog", "animal").label
    'entailment'
    """
    return as_model(model).check(
        premise,
        hypothesis,
        level=level,
        explain=explain,
        strict=strict,
        min_confidence=min_confidence,
    )


def predict(
    data: StrPath | Iterable[Pair | tuple[str, str]] | Any,
    *,
    model: Model | StrPath | None = None,
    level: Level | None = None,
    scheduler: str | None = None,
    explain: bool = False,
    strict: bool = False,
    min_confidence: float | None = None,
) -> Iterator[Prediction]:
    """Stream a prediction for each pair of a file, a data frame or an iterable, in order.

    A pair that cannot be decided gets an `error` in place of a verdict, and the rest go on.
    `explain` gives each verdict its `reason`, and an explanation without trees or weighed words.
    """
    from entailkit.datasets.reader import as_pairs
    from entailkit.recognizers.streaming import Request, stream_predictions

    chosen, request = as_model(model), Request(level, "brief" if explain else False)
    caution = chosen._caution(strict, min_confidence)
    return stream_predictions(chosen, as_pairs(data), request, caution, scheduler)
