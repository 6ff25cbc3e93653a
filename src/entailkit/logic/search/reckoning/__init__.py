"""The parts of `arithmetic`: what numbers are said of, and what follows from them loosely."""
