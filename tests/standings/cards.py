"""Results as they would stand on a scorecard."""

from scorekeeper.rules.sides import Pair, leader
from scorekeeper.standings.results import Result

NIL = Pair(0, 0)


def game(a, b, points_a, points_b, twenties=(0, 0), score=None):
    points = Pair(points_a, points_b)
    shown = Pair(*score) if score else points
    return Result(a, b, points, shown, Pair(*twenties), None not in twenties, True, leader(points))


def under_way(a, b, points_a, points_b, to_come):
    points = Pair(points_a, points_b)
    return Result(a, b, points, points, NIL, True, False, None, to_come, to_come)


def unplayed(a, b, worth=8):
    return under_way(a, b, 0, 0, worth)


def walkover(a, b):
    """A win for `a`; with no opponent, a Swiss bye."""
    return Result(a, b, Pair(8, 0), NIL, NIL, True, True, "a")


def both_absent(a, b):
    return Result(a, b, NIL, NIL, NIL, True, True, None)
