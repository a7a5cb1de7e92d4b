"""Counts the board in a photo, or says why it cannot."""

import numpy as np

from .colours import Palette, in_even_light, palette_of
from .discs import discs_among, is_central, is_doubtful
from .found import Count, FoundDisc
from .pictures import Array, as_jpeg, read, sample
from .retakes import check_exposure, check_uncovered, fit_to_count
from .rings import OUTER, find_board
from .shapes import HALF, Shape, find_shapes, without_markings
from .standard import limits_at, standard_place, straightened

# In mm. A photo cannot settle a call that is closer.
NEAR_A_LINE = 3
# How far what is in the hole may be from a side's colour, by how much else it has of a disc.
COLOURED, ROUND_SHADE, MERE_SHADE = 24, 17, 10


def count(file: bytes) -> Count:
    picture = read(file)
    board = fit_to_count(find_board(picture), picture)
    steps = np.arange(-HALF, HALF + 1, dtype=np.float32)
    above = sample(picture, board.view.to_picture(steps + 1j * steps[:, None]))
    plain = without_markings(above)
    shapes = find_shapes(plain, *board.view.camera(*picture.shape[:2]), OUTER + 8)
    check_exposure(above, shapes)
    shapes = discs_among(shapes, above)
    check_uncovered(board, picture, shapes)
    kept = as_jpeg(straightened(picture, board))
    if not shapes:
        return Count((), None, False, kept)
    colours = in_even_light(above, plain, shapes, OUTER)
    in_play = np.array([not is_central(shape) for shape in shapes])
    palette = palette_of(colours[in_play] if in_play.any() else colours)
    discs, in_hole = [], None
    for shape, colour in zip(shapes, colours, strict=True):
        limits = limits_at(board, shape.foot, shape.radius)
        disc = FoundDisc(
            standard_place(shape.foot, limits),
            palette.is_light(colour),
            near_a_line=any(abs(abs(shape.foot) - limit) < NEAR_A_LINE for limit in limits),
            doubtful=is_doubtful(shape, shapes) or not palette.is_clear(colour),
        )
        if not is_central(shape):
            discs.append(disc)
        elif _may_be_a_twenty(shape, palette, colour):
            in_hole = disc
    return Count(tuple(discs), in_hole, bool(discs) and len(palette.colours) == 1, kept)


def _may_be_a_twenty(shape: Shape, palette: Palette, colour: Array) -> bool:
    """A question too many costs a tap, and one too few costs 20."""
    if len(palette.colours) == 1:
        return True
    if not shape.is_shade:
        return palette.distance(colour) < COLOURED
    # A bare hole looks like shade. It is a little too wide to show a disc's outline all round.
    return palette.distance(colour) < (ROUND_SHADE if shape.weaker_half > 0.4 else MERE_SHADE)
