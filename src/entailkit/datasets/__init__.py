"""Pairs: reading them from files, and building the thesis's sets from a space."""
