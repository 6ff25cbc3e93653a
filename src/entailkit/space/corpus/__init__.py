"""Corpus files of any supported format, read as a stream of tagged text."""
