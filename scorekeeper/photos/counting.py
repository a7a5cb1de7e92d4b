"""Counts the board in a photo, or says why it cannot."""

import numpy as np

from scorekeeper.rules.refusals import Invalid
from scorekeeper.rules.wording import gettext as _

from .colours import in_even_light, palette_of
from .found import Count, FoundDisc
from .pictures import Array, as_jpeg, read, sample
from .rings import OUTER, Board, find_board
from .shapes import HALF, Shape, find_shapes
from .standard import limits_at, standard_place, straightened

# A shape with this much of a disc's outline is offered as one. Below the second, with a doubt.
MAY_BE_A_DISC, SURELY_A_DISC = 0.33, 0.45
LEAST_CONTRAST = 14
# In mm. A photo cannot settle a call that is closer.
NEAR_A_LINE = 3


def count(file: bytes) -> Count:
    picture = read(file)
    board = _whole_board(picture)
    steps = np.arange(-HALF, HALF + 1, dtype=np.float32)
    above = sample(picture, board.view.to_picture(steps + 1j * steps[:, None]))
    shapes = _discs_among(find_shapes(above, *board.view.camera(*picture.shape[:2]), OUTER + 8))
    kept = as_jpeg(straightened(picture, board))
    if not shapes:
        return Count((), None, False, kept)
    colours = in_even_light(above, shapes, OUTER)
    in_play = np.array([not _is_central(shape) for shape in shapes])
    palette = palette_of(colours[in_play] if in_play.any() else colours)
    discs, in_hole = [], None
    for shape, colour in zip(shapes, colours, strict=True):
        limits = limits_at(board, shape.foot, shape.radius)
        disc = FoundDisc(
            standard_place(board, shape.foot, shape.radius),
            palette.is_light(colour),
            near_a_line=any(abs(abs(shape.foot) - limit) < NEAR_A_LINE for limit in limits),
            doubtful=shape.outline < SURELY_A_DISC or not palette.is_clear(colour),
        )
        if not _is_central(shape):
            discs.append(disc)
        elif len(palette.colours) == 1 or palette.is_clear(colour):
            in_hole = disc
    return Count(tuple(discs), in_hole, bool(discs) and len(palette.colours) == 1, kept)


def _whole_board(picture: Array) -> Board:
    board = find_board(picture)
    if board is None or board.seen < 0.6:
        raise Invalid(
            _(
                "No board was found in this photo. Hold the camera still above the board, in good "
                "light, with all three rings in the picture."
            )
        )
    return board


def _is_central(shape: Shape) -> bool:
    """The hole, or a disc in it."""
    return abs(shape.foot + shape.top) / 2 < 0.55 * shape.radius


def _discs_among(shapes: list[Shape]) -> list[Shape]:
    """Discs do not overlap, though one may lie over the hole's edge."""
    discs: list[Shape] = []
    for shape in sorted(shapes, key=lambda shape: -shape.outline):
        rivals = [disc for disc in discs if _is_central(disc) == _is_central(shape)]
        if (
            shape.outline > MAY_BE_A_DISC
            and shape.contrast > LEAST_CONTRAST
            and abs(shape.foot) < OUTER + 2
            and all(abs(shape.foot - disc.foot) > 1.6 * shape.radius for disc in rivals)
        ):
            discs.append(shape)
    return discs
