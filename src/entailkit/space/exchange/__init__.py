"""Other tools' files of vectors and counts, in and out."""
