"""A season's public pages, and its officers'."""
