"""Statements compared with one another: conflicts within documents, and changes between two."""
