"""Scores, hold-out regimes and the papers' experiments."""
