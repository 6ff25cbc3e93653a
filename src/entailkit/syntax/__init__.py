"""From raw English or Penn brackets to tokens, sentences and lexicalised trees."""

from entailkit.syntax.backend import Backend
from entailkit.syntax.document import Document, Sentence, Text, Token
from entailkit.syntax.language import is_english
from entailkit.syntax.parser import Parser
from entailkit.syntax.trees import Tree

__all__ = ["Backend", "Document", "Parser", "Sentence", "Text", "Token", "Tree", "is_english"]
