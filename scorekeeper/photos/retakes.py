"""The photos that are refused, since their count could be wrong without showing it."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from scorekeeper.rules.refusals import Invalid
from scorekeeper.rules.wording import gettext as _

from .pictures import Array
from .rings import ANGLES, Board, Ring
from .shapes import Shape

# In degrees from straight above. From lower down, discs hide one another.
MOST_TILT = 48
LEAST_PIXELS_TO_A_MM = 0.5
# In mm along the 15, 10 and 5 lines. A wrist is wider than the last two. Pegs stand on the first.
LONGEST_GAPS = (70, 45, 45)


def fit_to_count(board: Board | None, picture: Array) -> Board:
    if board is None or board.seen < 0.55:
        raise Invalid(
            _(
                "No board was found in this photo. Hold the camera still above the board, in good "
                "light, with all three rings in the picture."
            )
        )
    # A disc that is more than this far out touches the outer line.
    edge = board.view.to_picture(0.97 * board.rings[-1].places)
    height, width = picture.shape[:2]
    if min(edge.real.min(), edge.imag.min(), width - edge.real.max(), height - edge.imag.max()) < 0:
        raise Invalid(_("Part of the board is outside this photo. Step back and take it again."))
    if board.view.tilt > MOST_TILT:
        raise Invalid(_("This photo is from too low down. Hold the camera more above the board."))
    if 1 / board.view.scale < LEAST_PIXELS_TO_A_MM:
        raise Invalid(_("The board is too small in this photo. Let it fill the picture."))
    return board


def check_uncovered(board: Board, discs: Sequence[Shape]) -> None:
    """Whatever hides a stretch of a line, and is no disc, may hide a disc too."""
    for ring, longest in zip(board.rings, LONGEST_GAPS, strict=True):
        if _longest_gap(ring, discs) > longest:
            raise Invalid(
                _(
                    "A hand, glare or something else hides part of the board. Take the photo "
                    "again with the board clear, or from another side."
                )
            )


def _longest_gap(ring: Ring, discs: Sequence[Shape]) -> float:
    explained = ring.uncovered.copy()
    for disc in discs:
        explained |= abs(ring.places - (disc.foot + disc.top) / 2) < disc.radius + 8
    runs = [len(list(run)) for shown, run in groupby(np.tile(explained, 2)) if not shown]
    return float(max(runs, default=0) * ANGLES[1] * ring.radius)
