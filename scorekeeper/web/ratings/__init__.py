"""An organization's public ratings: the lists, how they work, and their downloads."""
