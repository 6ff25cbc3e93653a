"""Files, stored folders and tables: all that is read from or written to a disk."""
