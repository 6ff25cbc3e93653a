"""Decide whether one word, phrase or sentence entails another, and see why."""

from entailkit._version import __version__
from entailkit.errors import EntailkitError

__all__ = ["EntailkitError", "__version__"]
