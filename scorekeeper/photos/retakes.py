"""The photos that are refused, since their count could be wrong without showing it."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from scorekeeper.rules.refusals import Invalid
from scorekeeper.rules.wording import gettext as _

from .pictures import Array, length, sample
from .rings import ANGLES, Board, Ring
from .shapes import Shape, surface_pixels

# In degrees from straight above. From lower down, discs hide one another.
MOST_TILT = 48
LEAST_PIXELS_TO_A_MM = 0.5
LEAST_SHARPNESS = 0.7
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
    # A disc that reaches past this touches the outer line.
    if not _in_picture(board, picture, 0.97 * board.rings[-1].places).all():
        raise Invalid(_("Part of the board is outside this photo. Step back and take it again."))
    if board.view.tilt > MOST_TILT:
        raise Invalid(_("This photo is from too low down. Hold the camera more above the board."))
    if 1 / board.view.scale < LEAST_PIXELS_TO_A_MM:
        raise Invalid(_("The board is too small in this photo. Let it fill the picture."))
    if _sharpness(picture, board) < LEAST_SHARPNESS:
        raise Invalid(_("This photo is blurred. Hold the camera still and take it again."))
    return board


def _in_picture(board: Board, picture: Array, places: Array) -> Array:
    pixels, (height, width) = board.view.to_picture(places), picture.shape[:2]
    return np.asarray(
        (abs(pixels.real - width / 2) < width / 2) & (abs(pixels.imag - height / 2) < height / 2)
    )


def _sharpness(picture: Array, board: Board) -> float:
    """A sharp line differs as much from the surface 4 mm away as from that 12 mm away."""
    line = board.rings[1].places[:, None]
    across = line + line / abs(line) * np.array([-12, -4, 0, 4, 12])
    colours = sample(picture, board.view.to_picture(across)).astype(np.float32)
    near, far = (
        np.median(length(colours[:, sides].mean(axis=1) - colours[:, 2]))
        for sides in ([1, 3], [0, 4])
    )
    return float(near / (far + 1))


def check_exposure(above: Array, shapes: Sequence[Shape]) -> None:
    """White discs vanish where the surface has burnt out too."""
    burnt_out = (np.median(surface_pixels(above, every=4), axis=2) >= 253).mean()
    if burnt_out > 0.1 and any(it.outline > 0.3 and it.colour.min() >= 250 for it in shapes):
        raise Invalid(_("This photo is too bright to show white discs. Take it without a flash."))


def check_uncovered(board: Board, picture: Array, discs: Sequence[Shape]) -> None:
    """Whatever hides a stretch of a line, and is no disc, may hide a disc too."""
    for ring, longest in zip(board.rings, LONGEST_GAPS, strict=True):
        beyond_the_edge = ~_in_picture(board, picture, 1.015 * ring.places)
        if _longest_gap(ring, beyond_the_edge, discs) > longest:
            raise Invalid(
                _(
                    "A hand, glare or something else hides part of the board. Take the photo "
                    "again with the board clear, or from another side."
                )
            )


def _longest_gap(ring: Ring, beyond_the_edge: Array, discs: Sequence[Shape]) -> float:
    explained = ring.uncovered | beyond_the_edge
    for disc in discs:
        explained |= abs(ring.places - (disc.foot + disc.top) / 2) < disc.radius + 8
    runs = [len(list(run)) for shown, run in groupby(np.tile(explained, 2)) if not shown]
    return float(max(runs, default=0) * ANGLES[1] * ring.radius)
