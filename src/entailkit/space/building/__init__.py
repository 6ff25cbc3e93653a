"""From a corpus to a space: counting, choosing rows, and reducing."""
