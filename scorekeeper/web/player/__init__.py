"""A player's own pages: what is next, their scorecard, and their record across events."""
