"""Recognizers of words, phrases and sentences. All return a `Verdict`."""
