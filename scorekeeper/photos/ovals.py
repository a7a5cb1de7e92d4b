"""Finds the ovals that thin lines make in a picture. Some of them are the board's rings."""

from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np

from .pictures import Array

# In pixels of the longer side. Lines still show at this size, and it is quick.
WORKING_SIZE = 900
MOST_ARCS = 110
# A circle seen from 50 degrees is this much narrower than it is long.
NARROWEST = 0.64
_AROUND = np.exp(2j * np.pi * np.arange(120) / 120)


@dataclass(frozen=True)
class Oval:
    # The line's points that were seen, as across + down * 1j.
    points: Array
    centre: complex
    radius: float
    # The share of the way round that was seen.
    seen: float


def find_ovals(picture: Array) -> list[Oval]:
    """The best seen first."""
    scale = WORKING_SIZE / max(picture.shape)
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    on_line, facing = _thin_lines(small)
    arcs = _arcs(on_line, facing)
    if len(arcs) < 2:
        return []
    lines = _Lines(on_line, facing)
    centres, outlines, normals = _through_pairs(arcs)
    support = lines.near(outlines, normals, 3)[0].mean(axis=1)
    ovals: list[Oval] = []
    radii = abs(outlines - centres[:, None]).mean(axis=1)
    for _ in range(30):
        if not support.any():
            break
        best = support.argmax()
        support[(abs(centres - centres[best]) < 5) & (abs(radii - radii[best]) < 3)] = 0
        oval = _settled(lines, outlines[best], normals[best])
        if oval and oval.seen > 0.3:
            ovals.append(oval)
    distinct: list[Oval] = []
    for oval in sorted(ovals, key=lambda oval: -oval.seen):
        if all(abs(oval.centre - o.centre) + abs(oval.radius - o.radius) > 8 for o in distinct):
            distinct.append(oval)
    return [Oval(o.points / scale, o.centre / scale, o.radius / scale, o.seen) for o in distinct]


def _thin_lines(picture: Array) -> tuple[Array, Array]:
    """Which pixels lie along the middle of a line, and the angle across the line there."""
    across, diagonal = np.zeros((2, *picture.shape[:2]), np.float32)
    for channel in cv2.split(cv2.cvtColor(picture, cv2.COLOR_RGB2YCrCb)):
        soft = cv2.GaussianBlur(channel.astype(np.float32), (0, 0), 1.1)
        xx, xy, yy = (cv2.Sobel(soft, -1, 2 - n, n) for n in range(3))
        # How much more the colour bends one way than the other. A spot bends every way.
        bend = xx + yy
        across += (xx - yy) * bend
        diagonal += 2 * xy * bend
    strength, doubled = cv2.cartToPolar(across, diagonal)
    strength, facing = np.sqrt(strength), doubled / 2
    eighth = np.rint(facing * (4 / np.pi)).astype(np.uint8) % 4
    on_line = np.zeros(strength.shape, bool)
    for number, step in enumerate([(0, 1), (1, 1), (1, 0), (1, -1)]):
        beside = np.zeros((3, 3), np.uint8)
        beside[1 + step[0], 1 + step[1]] = beside[1 - step[0], 1 - step[1]] = 1
        on_line |= (eighth == number) & (strength >= cv2.dilate(strength, beside))
    # A line stands out from the grain around it, whether that is faint or strong.
    on_line &= strength > 1.6 * cv2.blur(strength, (25, 25)) + 1.5
    return on_line, facing


def _arcs(on_line: Array, facing: Array) -> list[Array]:
    """The longest curved pieces of line. None turns by more than 60 degrees."""
    down, across = np.nonzero(on_line)
    points, angles = across + 1j * down, facing[on_line]
    pieces: list[Array] = []
    for middle in np.arange(4) * np.pi / 4:
        chosen = np.cos(2 * (angles - middle)) > 0.5
        mask = np.zeros(on_line.shape, np.uint8)
        mask[down[chosen], across[chosen]] = 1
        labels = cv2.connectedComponents(mask)[1][down, across]
        sizes = np.bincount(labels, minlength=1)
        longest = np.argsort(-sizes[1:])[:120] + 1
        pieces += [points[labels == label] for label in longest if sizes[label] >= 20]
    return sorted(filter(_is_arc, pieces), key=len, reverse=True)[:MOST_ARCS]


def _is_arc(piece: Array) -> bool:
    about = piece - piece.mean()
    level = about * np.exp(-0.5j * np.angle((about**2).sum()))
    terms = np.vander(level.real, 3)
    curve = np.linalg.lstsq(terms, level.imag)[0]
    return bool(abs(curve[0]) > 0.35 / WORKING_SIZE and (terms @ curve - level.imag).std() < 0.9)


def _terms(points: Array) -> Array:
    """An oval is where some sum of the first five of these equals the last."""
    x, y = points.real / WORKING_SIZE, points.imag / WORKING_SIZE
    return np.stack([x * x - y * y, 2 * x * y, x, y, np.ones_like(x), -x * x - y * y], axis=-1)


def _fitted(products: Array) -> tuple[Array, Array, Array, Array]:
    """Least-squares ovals: centres, outlines, normals, and how far their points stray, squared."""
    sums = np.linalg.solve(products[:, :5, :5] + 1e-12 * np.eye(5), products[:, :5, 5:])[..., 0]
    stretch, linear = sums[:, 0] + 1j * sums[:, 1], sums[:, 2] + 1j * sums[:, 3]
    round_enough = abs(stretch) < (1 - NARROWEST**2) / (1 + NARROWEST**2)
    stretch = np.where(round_enough, stretch, 0)
    centres = (stretch * linear.conj() - linear) / (2 * (1 - abs(stretch) ** 2))
    squared = -sums[:, 4] - (linear * centres.conj()).real / 2
    good = round_enough & (squared > 0.025**2) & (squared < 0.7**2)
    squared = np.where(good, squared, 1)
    reach = np.sqrt(squared[:, None] / (1 + (stretch[:, None] * _AROUND.conj() ** 2).real))
    normals = np.angle(_AROUND + stretch[:, None] * _AROUND.conj())
    left = products[:, 5, 5] - (sums * products[:, :5, 5]).sum(axis=1)
    stray = np.where(good, left / products[:, 4, 4] / (4 * squared) * WORKING_SIZE**2, np.inf)
    outlines = centres[:, None] + reach * _AROUND
    return centres * WORKING_SIZE, outlines * WORKING_SIZE, normals, stray


def _through_pairs(arcs: list[Array]) -> tuple[Array, Array, Array]:
    products = np.array([terms.T @ terms for terms in map(_terms, arcs)])
    pairs = np.array(list(combinations(range(len(arcs)), 2)))
    centres, outlines, normals, stray = _fitted(products[pairs].sum(axis=1))
    return centres[stray < 1], outlines[stray < 1], normals[stray < 1]


class _Lines:
    """Finds the nearest point of a line to any place."""

    def __init__(self, on_line: Array, facing: Array) -> None:
        down, across = np.nonzero(on_line)
        self.points, self.facing = across + 1j * down, facing[on_line]
        # OpenCV numbers the pixels from 1, in the order of `nonzero`.
        self.nearest = cv2.distanceTransformWithLabels(
            (~on_line).astype(np.uint8), cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL
        )[1]

    def near(self, places: Array, normals: Array, within: float) -> tuple[Array, Array]:
        """Whether a line runs the same way near each place, and its nearest point."""
        height, width = self.nearest.shape
        down, across = places.imag.clip(0, height - 1), places.real.clip(0, width - 1)
        number = self.nearest[np.rint(down).astype(int), np.rint(across).astype(int)] - 1
        points = self.points[number]
        along = abs(np.cos(self.facing[number] - normals)) > 0.97
        return along & (abs(points - places) < within), points


def _settled(lines: _Lines, outline: Array, normals: Array) -> Oval | None:
    """Draws a rough oval onto the line that it is near."""
    for within in (6, 6, 4, 3, 2, 2):
        seen, points = lines.near(outline, normals, within)
        if seen.sum() < 15:
            return None
        terms = _terms(points[seen])
        centre, outline, normals, stray = (part[0] for part in _fitted((terms.T @ terms)[None]))
        if np.isinf(stray):
            return None
    return Oval(points[seen], centre, abs(outline - centre).mean(), seen.mean())
