"""From the raw corpus and data sets to every results table of both papers."""

from entailkit.evaluation.reproduction.runner import reproduce

__all__ = ["reproduce"]
