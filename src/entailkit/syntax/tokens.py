"""The names that `logic` still imports from here."""

from entailkit.syntax.document import Text, Token

__all__ = ["Text", "Token"]
