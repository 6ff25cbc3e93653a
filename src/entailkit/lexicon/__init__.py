"""What is known about single words: WordNet, vectors, alignment and token similarity."""

from entailkit.lexicon.wordnet import WordNet

__all__ = ["WordNet"]
