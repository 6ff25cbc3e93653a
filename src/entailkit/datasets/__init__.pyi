"""Pairs: reading them from files, and building the thesis's sets from a space."""

from .adjectives import build_adjective_pairs as build_adjective_pairs
from .nouns import build_noun_pairs as build_noun_pairs
from .quantifiers import build_quantifier_pairs as build_quantifier_pairs
