"""Word lists and constructions, as data."""
