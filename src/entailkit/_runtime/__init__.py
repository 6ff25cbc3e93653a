"""Where work runs, and how it shows progress."""
