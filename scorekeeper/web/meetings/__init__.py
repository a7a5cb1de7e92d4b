"""A meeting: its public pages, and the pages on which its staff run it."""
