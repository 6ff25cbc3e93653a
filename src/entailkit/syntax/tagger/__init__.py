"""A tagger and lemmatiser for whole corpora, which imitates spaCy at a hundred times its speed."""

from entailkit.syntax.tagger.tagged import TaggedText, TextBuilder, Word

__all__ = ["TaggedText", "TextBuilder", "Word"]
