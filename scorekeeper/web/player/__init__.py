"""A player's own pages: what is next, their card, and their record across events."""
