"""A season, worked out from its tournaments."""
