"""Finds the board: three lines about one centre, in about the usual proportions."""

from dataclasses import dataclass
from itertools import combinations, product

import cv2
import numpy as np

from scorekeeper.rules.board import LINE_WIDTH, LINES

from .ovals import Oval, find_ovals
from .pictures import Array, length, sample
from .view import View, fit_view

# Every board is measured as if its outer line had the standard radius.
OUTER = LINES[5]
# The 15 and 10 lines of real boards, as shares of the outer line.
FIFTEEN_SHARE, TEN_SHARE = (0.22, 0.45), (0.55, 0.78)
ANGLES = np.radians(np.arange(0, 360, 2))
_RAYS = np.exp(1j * ANGLES)
_STEP = 0.5


@dataclass(frozen=True)
class Ring:
    # In each of the directions of ANGLES. Lenses and painters both bend a circle a little.
    radii: Array
    # Whether it shows there on that curve, and whether it shows there at all.
    seen: Array
    uncovered: Array
    # How far its colour is from the surface's.
    contrast: float
    width: float

    def radius_at(self, places: Array) -> Array:
        return np.asarray(np.interp(np.angle(places), ANGLES, self.radii, period=2 * np.pi))

    @property
    def radius(self) -> float:
        return float(self.radii.mean())

    @property
    def places(self) -> Array:
        return np.asarray(self.radii * _RAYS)


@dataclass(frozen=True)
class Board:
    view: View
    # The 15, 10 and 5 lines.
    rings: tuple[Ring, ...]

    @property
    def seen(self) -> float:
        return float(np.mean([ring.seen.mean() for ring in self.rings]))


def find_board(picture: Array) -> Board | None:
    boards: list[Board] = []
    views = (_view_of(*pair) for pair in combinations(find_ovals(picture)[:8], 2))
    for tried, view in enumerate(filter(None, views)):
        if board := _board_in(picture, view):
            boards.append(board)
        if tried == 5 or (board and board.seen > 0.8):
            break
    return max(boards, key=lambda board: board.seen, default=None)


def _view_of(one: Oval, other: Oval) -> View | None:
    """The view in which two ovals are circles about one centre, if there is one."""
    inner, outer = sorted((one, other), key=lambda oval: oval.radius)
    share = inner.radius / outer.radius
    if not 0.2 < share < 0.8 or abs(inner.centre - outer.centre) > 0.35 * outer.radius:
        return None
    start = View(inner.centre, OUTER / outer.radius)
    view, miss = fit_view(start, [inner.points, outer.points], OUTER)
    if miss > 2 or abs(view.stretch) > 0.3 or abs(view.lean) * OUTER > 0.5:
        return None
    return view


def _board_in(picture: Array, view: View) -> Board | None:
    # The larger oval may have been the 10 line, so look well beyond it.
    radii = np.arange(50, 1.7 * OUTER, 2 * _STEP)
    profile = np.quantile(cv2.dilate(_lines(picture, view, radii)[0], np.ones((1, 5))), 0.4, axis=0)
    # Smoothed, so that a line has one highest point.
    profile = np.convolve(profile, [0.1, 0.19, 0.4, 0.21, 0.1], "same")
    peaks = profile == cv2.dilate(profile[None], np.ones((1, 13)))[0]
    strongest = sorted(np.flatnonzero(peaks).tolist(), key=lambda peak: -profile[peak])[:8]
    threes = [list(three) for three in combinations(sorted(strongest), 3)]
    threes = [three for three in threes if _in_proportion(*radii[three])]
    if not threes:
        return None

    def likelihood(three: list[int]) -> float:
        # The ditch or the rail may show more than the outer line does, but it lies further out.
        alike = profile[three].clip(0, 1.3 * profile[three[1]])
        return float(np.log(alike + 0.1).sum() - 3 * np.log(radii[three[2]] / radii[three[1]]))

    fifteen, ten, five = three = max(threes, key=likelihood)
    # An archer's target has these three rings too, and many more.
    between = [peak for peak in strongest if fifteen < peak < five and abs(peak - ten) > 12]
    if sum(profile[between] > 0.6 * profile[ten]) > 1:
        return None
    rough = radii[three]
    for within in (9, 5):
        rings = [_traced(picture, view, radius, within * rough[2] / OUTER) for radius in rough]
        if min(ring.seen.mean() for ring in rings) < 0.3:
            return None
        pixels = [view.to_picture(ring.places[ring.seen]) for ring in rings]
        shrink = OUTER / rough[2]
        start = View(view.centre, view.scale * shrink, view.stretch, view.lean / shrink)
        view = fit_view(start, pixels, OUTER)[0]
        rough = np.array([abs(view.to_board(ring)).mean() for ring in pixels])
    rings = [_traced(picture, view, radius, 5) for radius in rough]
    # A board's three lines are painted alike. Its edge, its ditch and its rail are not.
    contrasts = [ring.contrast for ring in rings]
    if min(contrasts) < 0.3 * max(contrasts) or min(ring.seen.mean() for ring in rings) < 0.35:
        return None
    return Board(view, tuple(rings)) if _in_proportion(*rough) else None


def _in_proportion(fifteen: float, ten: float, five: float) -> bool:
    return (
        FIFTEEN_SHARE[0] < fifteen / five < FIFTEEN_SHARE[1]
        and TEN_SHARE[0] < ten / five < TEN_SHARE[1]
    )


def _lines(picture: Array, view: View, radii: Array) -> tuple[Array, Array]:
    """By direction and radius: how much a place is like a line that runs round the centre.

    A line differs from both its sides, which are alike. An edge does not count.
    """
    step = radii[1] - radii[0]
    aside = round(4 / step)
    wider = radii[0] + step * np.arange(-aside, len(radii) + aside)
    rays = np.exp(1j * (ANGLES[:, None] + np.radians([-0.6, 0, 0.6]))).astype(np.complex64)
    places = view.to_picture(rays.reshape(-1, 1) * wider.astype(np.float32))
    colours: Array = sample(picture, places).astype(np.float32)
    colours = cv2.resize(colours, (len(wider), len(ANGLES)), interpolation=cv2.INTER_AREA)
    colours = cv2.GaussianBlur(colours, (5, 1), 0.6 / step)
    inside, on, outside = (
        colours[:, : -2 * aside],
        colours[:, aside:-aside],
        colours[:, 2 * aside :],
    )
    differs = on - (inside + outside) / 2
    return (length(differs) - length(inside - outside) / 2).clip(0), differs


def _traced(picture: Array, view: View, radius: float, within: float) -> Ring:
    radii = radius + np.arange(-within, within + _STEP, _STEP)
    likeness, differs = _lines(picture, view, radii)
    every = np.arange(len(ANGLES))
    paint = np.median(differs[every, likeness.argmax(axis=1)], axis=0)
    # Beside a dark line the surface looks like a light one.
    likeness *= differs @ paint > 0
    strength = likeness.max(axis=1)
    peak = (likeness - 0.6 * strength[:, None]).clip(0)
    peak *= abs(radii - radii[likeness.argmax(axis=1)][:, None]) < 2.5
    found = peak @ radii / (peak.sum(axis=1) + 1e-9)
    clear = strength > max(3, 0.2 * np.median(strength))
    waves = np.array([wave(n * ANGLES) for n, wave in product((1, 2, 3), (np.sin, np.cos))])
    terms = np.c_[np.ones(len(ANGLES)), waves.T]
    smooth = np.full(len(ANGLES), np.median(found[clear]) if clear.any() else radius)
    for slack in (within / 2, 2, 1, 0.6, 0.6):
        weight = clear / (1 + ((found - smooth) / slack) ** 2) ** 2
        # Where a line is hidden it stays a circle.
        held = np.diag([1e-6] + [0.3] * len(waves))
        fit = np.linalg.solve(terms.T * weight @ terms + held, terms.T * weight @ (found - radius))
        smooth = radius + terms @ fit
    # Blur, the lens's and ours, makes a line look about this much wider than it is.
    width = max(LINE_WIDTH, np.median((likeness > strength[:, None] / 2).sum(axis=1)) * _STEP - 0.9)
    seen, uncovered = (clear & (abs(found - smooth) < mm) for mm in (1, 3.5))
    return Ring(smooth, seen, uncovered, float(np.median(strength)), float(width))
