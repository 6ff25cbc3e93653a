"""A tagger and lemmatiser for whole corpora, which imitates spaCy and is far faster."""

from entailkit.syntax.tagger.tagged import TaggedText, TaggedWord, TextBuilder

__all__ = ["TaggedText", "TaggedWord", "TextBuilder"]
