"""How the camera saw the board. Places are complex numbers: across + down * 1j."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .pictures import Array


@dataclass(frozen=True)
class View:
    """A perspective between the picture, in pixels, and the board, in mm from its centre."""

    centre: complex
    scale: float
    # Undoes the squashing of a circle into an oval.
    stretch: complex = 0
    # Points to the side that is nearer the camera.
    lean: complex = 0

    @property
    def tilt(self) -> float:
        """In degrees from straight above."""
        return float(np.degrees(np.arccos((1 - abs(self.stretch)) / (1 + abs(self.stretch)))))

    def to_board(self, pixels: Array) -> Array:
        about = (pixels - self.centre) * self.scale
        even = about + self.stretch * about.conj()
        return np.asarray(even / (1 + (even * self.lean.conjugate()).real))

    def to_picture(self, places: Array) -> Array:
        even = places / (1 - (places * self.lean.conjugate()).real)
        about = (even - self.stretch * even.conj()) / (1 - abs(self.stretch) ** 2)
        return np.asarray(self.centre + about / self.scale)

    def camera(self, height: int, width: int) -> tuple[complex, float]:
        """The place that the camera was above, and how high, for a picture of this size."""
        longer, middle = max(height, width), complex(width, height) / 2
        corners = np.array([0, 200, 200j])
        depths = 1 - (corners * self.lean.conjugate()).real
        seen = (self.to_picture(corners) - middle) * depths
        # The lens is unknown. The right one keeps the board's axes square and of one length.
        # From straight above every lens does, and that of a usual phone is taken.
        poses = []
        for lens in np.geomspace(0.5, 3, 40):
            origin, *ends = np.c_[seen.real, seen.imag, depths * lens * longer]
            x, y = ((end - origin) / 200 for end in ends)
            size = np.sqrt((x @ x + y @ y) / 2)
            skew = abs(complex(x @ x - y @ y, 2 * x @ y)) / size**2
            axes = np.array([x, y, np.cross(x, y) / size]) / size
            poses.append((skew + 0.04 * np.log(lens / 0.85) ** 2, -axes @ origin / size))
        across, down, up = min(poses, key=lambda pose: pose[0])[1]
        return complex(across, down), abs(up)


def fit_view(start: View, rings: Sequence[Array], outer: float) -> tuple[View, float]:
    """The view in which each ring's pixels lie on a circle about the centre, and the usual miss.

    The last ring is the largest, and gets the radius `outer`.
    """

    def moved(by: Array) -> View:
        return View(
            start.centre + complex(by[0], by[1]) * outer / start.scale,
            start.scale * (1 + by[2]),
            start.stretch + complex(by[3], by[4]),
            start.lean + complex(by[5], by[6]) / outer,
        )

    def misses(by: Array) -> Array:
        view = moved(by)
        *inner, last = (abs(view.to_board(ring)) for ring in rings)
        return np.concatenate([*(radii - radii.mean() for radii in inner), last - outer])

    by = np.zeros(7)
    for _ in range(6):
        miss = misses(by)
        slopes = np.array([misses(by + nudge) - miss for nudge in 1e-5 * np.eye(7)]).T / 1e-5
        weight = 1 / np.hypot(miss, 2 * np.median(abs(miss)) + 0.1)
        by -= np.linalg.lstsq(slopes * weight[:, None], miss * weight)[0].clip(-0.15, 0.15)
    return moved(by), float(np.median(abs(misses(by))))
