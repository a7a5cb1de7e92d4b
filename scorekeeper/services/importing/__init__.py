"""Storing results and archives that were read from a file."""
