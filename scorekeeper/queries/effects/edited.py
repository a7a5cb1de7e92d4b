from dataclasses import dataclass, field


@dataclass
class Edited:
    """The ids of what an organizer set out to change, of which they need not be told."""

    # Its score, or its board.
    matches: set[int] = field(default_factory=set)
    # Whether they are in the draw, and whether they qualify.
    teams: set[int] = field(default_factory=set)
    # Whether it is drawn, and its matches that have no score.
    stages: set[int] = field(default_factory=set)
    # Scores are being entered, so whatever they settle for the first time is ordinary.
    is_scoring: bool = False
