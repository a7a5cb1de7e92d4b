"""Meetings: tournaments that share a hall, a staff and a check-in."""
