"""One tournament as versioned JSON: everything in it, and none of the secrets that let anyone in.

Each part is a list of rows, numbered from 1 within the archive.
"""
