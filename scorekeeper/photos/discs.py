"""Decides which of the round shapes on a board are discs."""

import numpy as np

from .pictures import Array, length
from .rings import OUTER
from .shapes import Shape, surface_pixels

# With this much of a disc's outline a shape is offered as one, and below the second with a doubt.
# Grain and numbers seldom pass 0.27.
MAY_BE_A_DISC, SURELY_A_DISC = 0.33, 0.45
# A disc that differs less from the surface is doubted, as a printed circle looks the same.
LEAST_CONTRAST = 14
# A bright shape whose edge is this much softer than the others' is a lamp's reflection, or may be.
# Between the two it is kept with a doubt, as a white disc out of focus looks the same.
REFLECTION, MAY_BE_A_REFLECTION = 0.38, 0.72
# Where discs of one colour touch, little of their outlines shows.
IN_A_CLUSTER = 0.18
# Of the outline's weaker half: a shadow shows less than the first, and a whole disc the second.
ONE_SIDED, WHOLE = 0.25, 0.35
# In radii, from foot to foot.
OVERLAPPING, TOUCHING, LONGEST_SHADOW = 1.6, (1.8, 2.3), 3.5


def is_central(shape: Shape) -> bool:
    """The hole, or a disc in it."""
    return abs(shape.foot + shape.top) / 2 < 0.55 * shape.radius


def discs_among(shapes: list[Shape], above: Array) -> list[Shape]:
    """The hole is among them, as its outline is a disc's."""
    surface = np.median(surface_pixels(above, every=8), axis=(0, 1))
    shapes = sorted(
        (it for it in shapes if it.outline > IN_A_CLUSTER and abs(it.foot) < OUTER + 2),
        key=lambda shape: -shape.outline,
    )
    discs: list[Shape] = []
    for shape in shapes:
        if shape.outline > MAY_BE_A_DISC and _has_room(shape, discs):
            discs.append(shape)
    discs = [
        disc
        for disc in discs
        if is_central(disc) or not (_is_shadow(disc, discs) or _glows(disc, discs, REFLECTION))
    ]
    # Twice, since a disc that is found by its neighbour may have another.
    for shape in shapes * 2:
        if _has_room(shape, discs) and any(_is_twin(shape, disc, surface) for disc in discs):
            discs.append(shape)
    return discs


def is_doubtful(shape: Shape, discs: list[Shape]) -> bool:
    return (
        shape.outline < SURELY_A_DISC
        or (shape.contrast < LEAST_CONTRAST and shape.outline < 0.6)
        or _glows(shape, discs, MAY_BE_A_REFLECTION)
    )


def _is_shadow(shape: Shape, discs: list[Shape]) -> bool:
    """A long shadow has a round end, and a disc at the other. No whole disc has its colour."""
    whole = [disc for disc in discs if disc.weaker_half > WHOLE and not is_central(disc)]
    return (
        shape.is_shade
        and all(length(shape.colour - disc.colour) > 30 for disc in whole)
        and shape.weaker_half < ONE_SIDED
        and any(
            abs(shape.foot - disc.foot) < LONGEST_SHADOW * shape.radius
            and disc.outline > shape.outline + 0.1
            for disc in discs
        )
    )


def _glows(shape: Shape, discs: list[Shape], softness: float) -> bool:
    usual = np.quantile([disc.sharpness for disc in discs], 0.75)
    return bool((shape.colour >= shape.around).all() and shape.sharpness < softness * usual)


def _has_room(shape: Shape, discs: list[Shape]) -> bool:
    """Discs do not overlap, though one may lie over the hole's edge."""
    rivals = [disc for disc in discs if is_central(disc) == is_central(shape)]
    return all(abs(shape.foot - disc.foot) > OVERLAPPING * shape.radius for disc in rivals)


def _is_twin(shape: Shape, disc: Shape, surface: Array) -> bool:
    """Whether it touches the disc, and has its colour, which is far from the surface's."""
    return bool(
        not (is_central(shape) or is_central(disc))
        and TOUCHING[0] < abs(shape.foot - disc.foot) / shape.radius < TOUCHING[1]
        and length(disc.colour - surface) > max(40, 4 * length(shape.colour - disc.colour))
    )
