"""Organizers, and the links and tokens that let others in."""
