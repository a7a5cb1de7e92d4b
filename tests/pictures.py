"""Photos of made-up boards, and rounds that were saved with one."""

import io
from functools import cache

from PIL import Image

from benchmarks.boards import render
from scorekeeper.rules.board import Point
from scorekeeper.rules.entries import Discs
from scorekeeper.rules.rounds import Round
from scorekeeper.rules.sides import Pair
from scorekeeper.services.matches import scoring
from scorekeeper.services.photos import hold_photo
from tests.events import command

# Light has 15 and 10, and dark has 10 and 5. None is near a line.
LIGHT = ((50, 20, True), (-150, 30, True))
DARK = ((20, -150, False), (170, 170, False))
ON_THE_BOARD = Round(Pair(Discs((Point(50, 20),)), Discs((Point(20, -150),))))


@cache
def photo_of(*discs):
    """Each is mm across and down, and whether it is light."""
    return render(discs)


def blank(size=(800, 600), kind="JPEG", mode="RGB"):
    file = io.BytesIO()
    Image.new(mode, size, "grey").save(file, kind)
    return file.getvalue()


def play_with_photo(actor, match, picture=b"a straightened board"):
    """Gives the photo's name."""
    photo = hold_photo(match, picture)
    scoring.record_round(actor, match, command(match), ON_THE_BOARD, photo=photo)
    return photo
