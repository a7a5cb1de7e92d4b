"""Rotating partners: people enter alone, and play doubles with a new partner in each match.

The promises, in order: games played differ by at most one; no partner comes again before all have
come once; opponents and starts are spread evenly; nobody sits out twice running. Each is kept as
far as the numbers, and those before it, allow.
"""

from .drawing import (
    FEWEST_PLAYERS,
    MOST_PLAYERS,
    full_night,
    on_freed_boards,
    rotating_partners,
    tables_of,
)
from .foursome import Foursome

__all__ = [
    "FEWEST_PLAYERS",
    "MOST_PLAYERS",
    "Foursome",
    "full_night",
    "on_freed_boards",
    "rotating_partners",
    "tables_of",
]
