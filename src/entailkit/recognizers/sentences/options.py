"""The settings of training."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from typing import Any, Literal

from entailkit.errors import InputError

DEFAULT_ENCODER = "cross-encoder/nli-deberta-v3-xsmall"


@dataclass(frozen=True, kw_only=True)
class TrainingOptions:
    """Each system reads the options that concern it. docs/commands.md says which."""

    C: float | None = None
    decay: float = 0.4
    gamma: float = 0.3
    normalize: bool = True
    links: Literal["lemma", "wordnet"] = "wordnet"
    max_variables: int = 8
    distributed: bool = False
    dimension: int = 4096
    operator: Literal["product", "convolution"] = "product"
    solver: Literal["auto", "exact", "linear"] = "auto"
    landmarks: int = 3000
    encoder: str = DEFAULT_ENCODER
    tune: bool = False
    seed: int = 0

    def __post_init__(self) -> None:
        for name in ("C", "gamma", "landmarks"):
            value = getattr(self, name)
            if value is not None and not 0 < value < float("inf"):
                raise InputError(f"{name} is {value}. Give a number above 0.")
        if not 0 < self.decay <= 1:
            raise InputError(f"λ is {self.decay}. Give a decay above 0 and at most 1, such as 0.4.")
        if self.solver not in ("auto", "exact", "linear"):
            raise InputError(f"the solver is {self.solver!r}. Use auto, exact or linear.")

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)
