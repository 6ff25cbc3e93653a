"""The fitted weights that turn a statement's features into probabilities."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from entailkit._io.files import DATA_FOLDER
from entailkit._runtime.once import once
from entailkit.datasets.pairs import LABELS

WEIGHTS = DATA_FOLDER / "verify.json"
# The weights for an encoder that has none of its own, and for a model with no encoder.
ANY_ENCODER, NO_ENCODER = "any encoder", "no encoder"
BIAS = "bias"
_HOW = ("pooled", "best", "proved", "sure", "loose")
_ASSENT = [f"{how} entailment" for how in _HOW]
_DISSENT = ["missing figures", *(f"{how} contradiction" for how in _HOW)]
_WITHHELD = 0.45


def _chance(weights: Mapping[str, float], features: Mapping[str, float]) -> float:
    odds = weights[BIAS] + sum(weights.get(name, 0) * value for name, value in features.items())
    return float(np.exp(-np.logaddexp(0, -odds)))


@dataclass(frozen=True)
class Combiner:
    """Two logistic models: is the statement supported and, if not, is it contradicted?"""

    read_alone: int  # How many of the best sentences are also read one by one.
    support: Mapping[str, float]
    contradiction: Mapping[str, float]
    # With no encoder, shared words would decide alone. So the model itself must find entailment,
    # and a contradiction needs its finding or a figure that the passages lack.
    needs_assent: bool = False

    def weigh(self, features: Mapping[str, float]) -> tuple[float, float]:
        def chance(weights: Mapping[str, float], grounds: Sequence[str]) -> float:
            withheld = self.needs_assent and not any(features.get(name, 0) > 0 for name in grounds)
            return min(_chance(weights, features), _WITHHELD if withheld else 1)

        return chance(self.support, _ASSENT), chance(self.contradiction, _DISSENT)


def probabilities_of(support: float, contradiction: float) -> dict[str, float]:
    """Three probabilities, of which entailment leads exactly when `support` reaches a half.

    An even split of the rest would let a claim that is probably false come out on top. So the
    doubt between its two ways of being false fades as the claim nears a half.
    """
    rest = 1 - support
    share = max(contradiction, 1 - contradiction)
    if support < 0.5:
        share = max(share, min(1, support / rest + 1e-6))
    pair = (share, 1 - share) if contradiction > 0.5 else (1 - share, share)
    return dict(zip(LABELS, (support, rest * pair[0], rest * pair[1]), strict=True))


@once
def combiner_for(encoder_name: str | None) -> Combiner:
    stored = json.loads(WEIGHTS.read_bytes())
    return Combiner(**stored.get(encoder_name or NO_ENCODER, stored[ANY_ENCODER]))
