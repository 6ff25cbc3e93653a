"""What is known about single words: WordNet, vectors and token similarity."""

from entailkit.lexicon.similarity import token_similarity
from entailkit.lexicon.vectors import SpacyVectors, TableVectors, WordVectors
from entailkit.lexicon.wordnet import WordNet

__all__ = ["SpacyVectors", "TableVectors", "WordNet", "WordVectors", "token_similarity"]
