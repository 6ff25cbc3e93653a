"""From raw English or Penn brackets to tokens and lexicalised trees."""

from entailkit.syntax.parser import Parser
from entailkit.syntax.tokens import Text, Token
from entailkit.syntax.trees import Tree

__all__ = ["Parser", "Text", "Token", "Tree"]
