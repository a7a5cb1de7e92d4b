"""Finds what is shaped like a disc in a board's picture from above, at one pixel to the mm."""

from dataclasses import dataclass

import cv2
import numpy as np

from scorekeeper.rules.board import DISC_RADIUS

from .pictures import Array, length, sample

# The picture reaches this far from the centre.
HALF = 345
# Small boards have large discs for their size.
RADII = np.arange(13, 25.5, 1.0)
DISC_HEIGHT = 9.5
MOST_SHAPES = 70
_MIDDLE = complex(HALF, HALF)
_AROUND = np.exp(2j * np.pi * (np.arange(48) + 0.5) / 48)


@dataclass(frozen=True)
class Shape:
    # Where it stands. Its top is seen further from the camera.
    foot: complex
    top: complex
    radius: float
    # From 0 to 1: how much of a disc's outline shows there.
    outline: float
    # The least of that in any half of the outline. A shadow or a gap has only one round side.
    weaker_half: float
    sharpness: float
    colour: Array
    around: Array
    # How far its colour is from most of those just outside it.
    contrast: float

    @property
    def is_shade(self) -> bool:
        """Whether it has the colour around it, only darker, as a shadow or a bare hole has."""
        dimmed = (self.colour + 8) / (self.around + 8)
        return bool(dimmed.max() < min(0.92, 1.2 * dimmed.min()) and dimmed.min() > 0.3)


@dataclass(frozen=True)
class Model:
    """How a disc looks in this picture: a circle, drawn out away from the camera by its height."""

    radius: float
    below_camera: complex
    lean: float

    def rise(self, places: Array) -> Array:
        return (places - self.below_camera) * self.lean

    def face(self, middles: Array) -> Array:
        tops = middles + self.rise(middles) / 2
        return np.asarray(tops[..., None] + self.radius * _AROUND)

    def outline(self, middles: Array) -> Array:
        rise = self.rise(middles)[..., None]
        far_side = np.sign((_AROUND * rise.conj()).real)
        return np.asarray(middles[..., None] + self.radius * _AROUND + far_side * rise / 2)


def without_markings(above: Array) -> Array:
    """The median wipes out lines, numbers and grain, and leaves a disc's edge where it was."""
    return cv2.medianBlur(above, 5)


def surface_pixels(above: Array, every: int) -> Array:
    """From the square in the middle, which keeps off the ditch and the table."""
    return above[HALF // 3 : -(HALF // 3) : every, HALF // 3 : -(HALF // 3) : every]


def find_shapes(plain: Array, below_camera: complex, height: float, within: float) -> list[Shape]:
    edges = _edges(plain)
    middles = _round_places(edges, within)
    if not len(middles):
        return []
    clearest = middles[abs(middles) > 8][:8]
    model = _model(edges, clearest, below_camera, DISC_HEIGHT / height)
    for reach, step in ((6, 1.5), (1, 0.5), (0.3, 0.15)):
        middles = _best_near(edges, model, middles, reach, step, face=0.5)[0]
    outlines = model.outline(middles)
    shown = np.max([_shown(edges, outlines + out * _AROUND) for out in (-1, 0, 1)], axis=0)
    faces = model.face(middles)
    shown = np.maximum(shown, _shown(edges, faces))
    halves = np.array([np.roll(shown, n, axis=1)[:, :24].mean(axis=1) for n in range(0, 48, 4)])
    feet, tops = middles - model.rise(middles) / 2, middles + model.rise(middles) / 2
    # Near the rim, since a sticker or a star may cover the middle.
    colours = np.median(sample(plain, _MIDDLE + faces - 0.25 * model.radius * _AROUND), axis=1)
    outside = sample(plain, _MIDDLE + outlines + 6 * _AROUND)
    contrasts = np.quantile(length(outside - colours[:, None]), 0.4, axis=1)
    sharpness = _sharpness(plain, outlines)
    return [
        Shape(
            feet[n],
            tops[n],
            model.radius,
            float(shown[n].mean()),
            float(halves[:, n].min()),
            float(sharpness[n]),
            colours[n],
            np.median(outside[n], axis=0),
            float(contrasts[n]),
        )
        for n in range(len(middles))
    ]


def _sharpness(plain: Array, outlines: Array) -> Array:
    """The share of the change in colour across each outline that comes within 2 mm."""
    across = np.array(
        [sample(plain, _MIDDLE + outlines + mm * _AROUND) for mm in range(-6, 7)], np.float32
    )
    steepest = length(across[2:] - across[:-2]).max(axis=0)
    whole = length(across.max(axis=0) - across.min(axis=0))
    return np.asarray(np.quantile(steepest / (whole + 3), 0.75, axis=1))


def _edges(plain: Array) -> Array:
    """At each pixel, twice the angle across the edge there, as a vector no longer than 1."""
    soft = cv2.GaussianBlur(plain.astype(np.float32), (0, 0), 0.9)
    across, down = (cv2.Sobel(soft, -1, 1 - n, n, scale=1 / 8) for n in range(2))
    total = np.ones((1, 3), np.float32)
    x = cv2.transform(across * across - down * down, total)
    y = cv2.transform(2 * across * down, total)
    strength = np.sqrt(cv2.magnitude(x, y))
    # A faint edge counts nearly as much as a strong one, if it stands out from the grain.
    grain = 1.0 + 1.5 * float(np.median(strength[::4, ::4]))
    scale = 1 / ((strength + 1e-3) * (grain + cv2.dilate(strength, np.ones((5, 5)))))
    return cv2.merge([x * scale, y * scale])


def _round_places(edges: Array, within: float) -> Array:
    """The places with the most edges running round them, the best first."""
    x, y = cv2.split(cv2.resize(edges, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
    steps = 2 * np.arange(-15, 16)
    about = steps + 1j * steps[:, None]
    roundness = np.zeros_like(x)
    for radius in (14, 16.5, 19, 22):
        band = np.exp(-(((abs(about) - radius) / 2.5) ** 2)) * np.exp(2j * np.angle(about)) / radius
        roundness = np.maximum(
            roundness, cv2.filter2D(x, -1, band.real) + cv2.filter2D(y, -1, band.imag)
        )
    down, across = np.nonzero(roundness == cv2.dilate(roundness, np.ones((7, 7))))
    places = 2 * (across + 1j * down) + (0.5 + 0.5j) - _MIDDLE
    places = places[np.argsort(-roundness[down, across])]
    return np.asarray(places[abs(places) < within][:MOST_SHAPES])


def _shown(edges: Array, outlines: Array) -> Array:
    """How much of an edge runs along each point of each outline."""
    edge = sample(edges, _MIDDLE + outlines.reshape(-1, len(_AROUND)))
    along = edge.view(np.complex64)[..., 0] * (_AROUND.conj() ** 2).astype(np.complex64)
    # An edge counts only if it is within about 20 degrees of the outline.
    return np.asarray((4 * along.real - 3 * abs(along)).clip(0).reshape(outlines.shape))


def _best_near(
    edges: Array, model: Model, middles: Array, reach: float, step: float, face: float = 0
) -> tuple[Array, Array]:
    """The best place near each, and its score. `face` is how much the top's own circle counts."""
    steps = np.arange(-reach, reach + step / 2, step)
    moves = (steps + 1j * steps[:, None]).ravel().astype(np.complex64)
    outlines = model.outline(middles).astype(np.complex64)[:, None] + moves[:, None]
    shown = _shown(edges, outlines).mean(axis=2)
    if face:
        faces = model.face(middles).astype(np.complex64)[:, None] + moves[:, None]
        shown += face * _shown(edges, faces).mean(axis=2)
    return middles + moves[shown.argmax(axis=1)], shown.max(axis=1)


def _model(edges: Array, middles: Array, below_camera: complex, lean: float) -> Model:
    """All discs are of one size, so the clearest settle it for the rest."""
    if not len(middles):
        return Model(DISC_RADIUS, below_camera, lean)

    def fit(model: Model) -> float:
        return float((_best_near(edges, model, middles, 5, 1)[1] ** 3).sum() ** (1 / 3))

    def sized(lean: float) -> Model:
        rough = max((Model(radius, below_camera, lean) for radius in RADII), key=fit)
        return max(
            (Model(rough.radius + by, below_camera, lean) for by in (-0.33, 0, 0.33)), key=fit
        )

    # A picture of a picture has flat discs. Real tops fit that model too, but they have feet.
    solid, flat = sized(lean), sized(0)
    is_flat = fit(flat) > 1.03 * fit(solid) and _feet_shown(edges, flat, middles, lean) < 0.28
    return flat if is_flat else solid


def _feet_shown(edges: Array, flat: Model, middles: Array, lean: float) -> float:
    """How much of a second edge shows on the camera's side of the discs' tops."""
    tops, scores = _best_near(edges, flat, middles, 5, 0.5)
    rise = (tops - flat.below_camera) * lean
    near_side = np.cos(np.angle(_AROUND * rise.conj()[:, None])) < -0.5
    shown = (_shown(edges, flat.outline(tops - rise)) * near_side).sum(axis=1) / near_side.sum(1)
    weights = scores**3 * (abs(rise) > 2.5)
    return float(shown @ weights / (weights.sum() + 1e-9))
