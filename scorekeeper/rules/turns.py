"""Who shoots when.

Seats are numbered clockwise. Side a has the even seats and side b the odd ones, so singles has
seats 0 and 1, and in doubles partners sit opposite each other.
"""

from random import Random

from .sides import Side, other


def seat_count(team_size: int) -> int:
    return 2 * team_size


def side_at(seat: int) -> Side:
    return "b" if seat % 2 else "a"


def draw_lots(team_size: int, lot: Random) -> int:
    """The seat that starts the first round."""
    return lot.randrange(seat_count(team_size))


def seat_after(seat: int, team_size: int, turns: int = 1) -> int:
    """Turns go clockwise, and so does the start from one round to the next.

    >>> [seat_after(3, team_size=2, turns=turns) for turns in range(5)]
    [3, 0, 1, 2, 3]
    """
    return (seat + turns) % seat_count(team_size)


def hammer(starter: int) -> Side:
    """The last shot belongs to the side that did not start."""
    return other(side_at(starter))
