"""What a model is opened with."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from entailkit._io.files import StrPath
from entailkit.logic import Fact, Knowledge, read_facts
from entailkit.recognizers.lexical import LexicalRecognizer


@dataclass(frozen=True)
class Settings:
    """All that another process needs to open the same model. `model` is empty if unsaved."""

    model: str = ""
    facts: tuple[Fact, ...] = ()
    parser: str | None = None
    space: str | None = None
    encoder: str | None = None

    def knowledge(self) -> Knowledge:
        """What the prover knows: the facts, WordNet, and the word classifier for the rest."""
        return Knowledge(self.facts, LexicalRecognizer(space=self.space).guess)

    def kept(self) -> dict[str, Any]:
        """The part that stays in a saved model."""
        facts = [[fact[0], fact[1], fact[2].value] for fact in self.facts]
        encoder = {"encoder": self.encoder} if self.encoder else {}
        return {"facts": facts, "parser": self.parser, **encoder}


def absolute(path: StrPath | None) -> str | None:
    return None if path is None else str(Path(path).absolute())


def encoder_name(encoder: StrPath | None) -> str | None:
    """A folder by its whole path, so that a saved model finds it from anywhere."""
    if encoder is None or (isinstance(encoder, str) and encoder in ("tuned", "small", "large")):
        return encoder
    return absolute(encoder) if Path(encoder).is_dir() else str(encoder)


def as_facts(facts: StrPath | Iterable[Fact | tuple[str, str]] | None) -> tuple[Fact, ...]:
    if isinstance(facts, str | os.PathLike):
        return tuple(read_facts(facts))
    return tuple(Fact(*fact) for fact in facts or ())
