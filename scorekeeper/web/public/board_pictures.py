"""The discs on a board, ready for templates/public/position.html."""

from typing import NamedTuple

from ...rules.board import Point, disc_value
from ...rules.entries import Discs
from ...rules.rounds import Round
from ...rules.shots import Table
from ...rules.sides import SIDES
from .wording import colour


class PlacedDisc(NamedTuple):
    place: Point
    colour: str
    value: int
    number: int = 0  # of the shot that brought it into play, where that is known
    is_latest: bool = False


def as_it_lay(round: Round, light_side: str) -> list[PlacedDisc] | None:
    """The discs at the end of a round. None unless both sides were entered disc by disc."""
    entries = [entry for entry in round.entries if isinstance(entry, Discs)]
    if len(entries) < len(SIDES):
        return None
    return [
        PlacedDisc(place, colour(side, light_side), disc_value(place))
        for side, entry in zip(SIDES, entries, strict=True)
        for place in entry.places
    ]


def on_the_board(board: Table, light_side: str) -> list[PlacedDisc]:
    return [
        PlacedDisc(
            place,
            colour(board.owner(number), light_side),
            disc_value(place),
            number,
            number == len(board.rulings),
        )
        for number, place in board.on_board.items()
    ]
