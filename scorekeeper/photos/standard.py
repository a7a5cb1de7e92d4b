"""Carries a photographed board over to the standard one, ring by ring."""

import cv2
import numpy as np

from scorekeeper.rules.board import LIMITS, LINES, Point

from .found import STRAIGHTENED_RADIUS
from .pictures import Array, sample
from .rings import Board

STRAIGHTENED_SIZE = 900
_BEYOND = 2 * STRAIGHTENED_RADIUS


def limits_at(board: Board, place: complex, disc_radius: float) -> list[float]:
    """How far out, in the direction of a place, a disc begins to touch each line."""
    return [
        float(ring.radius_at(np.array(place))) - ring.width / 2 - disc_radius
        for ring in board.rings
    ]


def standard_place(place: complex, limits: list[float]) -> Point:
    """Where a standard disc is as far through its zone as this one is through the photo's."""
    far = np.interp(abs(place), [0, *limits, _BEYOND], [0, *LIMITS.values(), _BEYOND])
    moved = far * np.exp(1j * np.angle(place))
    return Point(round(float(moved.real), 1), round(float(moved.imag), 1))


def straightened(picture: Array, board: Board) -> Array:
    """The playing surface from above, with its lines on the standard ones, and nothing else."""
    steps = (np.arange(STRAIGHTENED_SIZE, dtype=np.float32) + 0.5) / STRAIGHTENED_SIZE * 2 - 1
    places = STRAIGHTENED_RADIUS * (steps + 1j * steps[:, None])
    far = np.interp(
        abs(places),
        [0, *LINES.values(), _BEYOND],
        [0, *(ring.radius for ring in board.rings), _BEYOND],
    )
    above = sample(picture, board.view.to_picture(places * (far / abs(places))))
    above[abs(places) > STRAIGHTENED_RADIUS] = cv2.mean(above)[:3]
    return above
