"""What the standings need to know about a match."""

from typing import NamedTuple

from scorekeeper.rules.sides import Pair, Side


class Result(NamedTuple):
    """One scheduled match, whether played or not.

    An unplayed match holds zeros. So do the score and twenties of a walkover or a bye. A finished
    match with no winner is a draw, or, if it paid no points, was missed by both sides.
    """

    a: int
    b: int | None  # None is a Swiss bye.
    points: Pair[int]  # Standings points so far.
    score: Pair[int]  # The match score, for `difference`.
    twenties: Pair[int | None]  # None where none were recorded.
    twenties_complete: bool  # False if some round lacks them.
    finished: bool
    winner: Side | None
    most_to_come: int = 0  # The most standings points that either side can still gain.
    shared_to_come: int = 0  # The points that the sides will share if it is played out.
    # Where partners are ranked alone, a match is two results. Each names the other's players here.
    partners: Pair[int] | None = None
