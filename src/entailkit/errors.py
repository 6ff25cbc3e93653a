"""The errors that entailkit raises on purpose. Each names the offending value and the fix."""

from __future__ import annotations

from os import PathLike

__all__ = [
    "EntailkitError",
    "InputError",
    "LimitError",
    "SetupError",
    "StoreError",
    "UnknownWordError",
]


class EntailkitError(Exception):
    """Base of every error that entailkit raises on purpose."""


class InputError(EntailkitError, ValueError):
    """A text, file or option cannot be used as given."""

    def __init__(
        self, reason: str, source: str | PathLike[str] | None = None, line: int | None = None
    ) -> None:
        # All three go into args, so that the error crosses process boundaries whole.
        super().__init__(reason, source, line)
        self.reason, self.source, self.line = reason, source, line

    def __str__(self) -> str:
        place = [str(self.source)] if self.source is not None else []
        if self.line is not None:
            place.append(f"line {self.line}")
        return f"{', '.join(place)}: {self.reason}" if place else self.reason


class LimitError(InputError):
    """The input is past a stated limit of size, nesting or memory."""


class UnknownWordError(InputError):
    """A word or phrase has no entry where one is needed."""


class StoreError(EntailkitError):
    """A model or space is missing, damaged or too new, or an output cannot be written."""


class SetupError(EntailkitError):
    """A parser, an optional extra or a cluster is not available."""


def missing_extra(feature: str, extra: str) -> SetupError:
    return SetupError(
        f"{feature} needs the extra '{extra}'. "
        f'Install it from the entailkit folder: pip install ".[{extra}]"'
    )


def excerpt(text: str, width: int = 60) -> str:
    """Quote a user's text in a message: short, and with control characters escaped."""
    return repr(text if len(text) <= width else text[: width - 1] + "…")
