"""The sentence systems: haLF's two, the aligned one, the prover, and their joins."""
