"""Seasons, and which tournaments count in them."""
