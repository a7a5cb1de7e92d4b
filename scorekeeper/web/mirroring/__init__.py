"""Mirroring, as the desk sets it up and as a mirror's viewers see it."""
