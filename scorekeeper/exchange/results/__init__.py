"""Results files, in and out."""
