"""Sorts discs into two colours, whatever those are."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np

from .pictures import Array, length
from .shapes import HALF, Shape

# Distances are in CIELAB, where about 2 is the least that an eye can tell. Shadows change
# lightness more than hue, so lightness counts for less.
WEIGHTS = np.array([0.7, 1, 1])
# Discs that are nearer than the first are of one colour. Up to the second they may be, since
# discs of bare wood differ that much.
APART, SURELY_APART = 18, 25
# Red and blue can be equally light. The warmer is called light, so that every photo agrees.
_LIGHTNESS = np.array([1, 0.13, 0.17]) / WEIGHTS
_MID_TONE = 42
# Two colours that are nearer than this in lightness could change places in the next photo.
_SURELY_LIGHTER = 7


@dataclass(frozen=True)
class Palette:
    # One colour or two, the darker first.
    colours: Array

    def is_light(self, colour: Array) -> bool:
        if len(self.colours) == 2:
            return bool(length(self.colours - colour).argmin())
        known = self.colours[0] @ _LIGHTNESS
        return bool(known > _MID_TONE if self.is_clear(colour) else colour @ _LIGHTNESS > known)

    def distance(self, colour: Array) -> float:
        return float(length(self.colours - colour).min())

    def is_clear(self, colour: Array) -> bool:
        """Whether it is near one of the colours, and well away from the other."""
        near, *far = sorted(length(self.colours - colour))
        apart = self.colours[-1] - self.colours[0]
        if far and (length(apart) < SURELY_APART or apart @ _LIGHTNESS < _SURELY_LIGHTER):
            return False
        return bool(near < SURELY_APART and all(other > 2 * near for other in far))


def palette_of(colours: Array) -> Palette:
    """The split into two groups that leaves each most alike, if they are far enough apart."""
    splits = []
    for pair in combinations(colours, 2):
        second = length(colours - pair[1]) < length(colours - pair[0])
        if second.any():
            groups = colours[~second], colours[second]
            spread = sum(length(group - group.mean(axis=0)).sum() for group in groups)
            splits.append((spread, np.array([np.median(group, axis=0) for group in groups])))
    if splits:
        two = min(splits, key=lambda split: split[0])[1]
        if length(two[0] - two[1]) > APART:
            return Palette(two[np.argsort(two @ _LIGHTNESS)])
    return Palette(np.median(colours, axis=0, keepdims=True))


def in_even_light(above: Array, plain: Array, shapes: Sequence[Shape], within: float) -> Array:
    """Each shape's colour, with the light evened out by how bright the surface is around it."""
    steps = np.arange(-HALF, HALF + 1, 5)
    places = steps + 1j * steps[:, None]
    bare = abs(places) < within
    for shape in shapes:
        bare &= abs(places - shape.top) > shape.radius + 8
    places, brightness = places[bare], plain[::5, ::5][bare].max(axis=1) + 1.0
    usual = np.median(brightness)
    colours = []
    for shape in shapes:
        around = np.median(brightness[np.argsort(abs(places - shape.top))[:70]])
        colours.append(shape.colour * np.clip(usual / around, 0.8, 1.7) ** 0.8)
    # A dim photo shows the same colours as a bright one.
    exposure = np.clip(200 / np.quantile(above[::5, ::5].max(axis=2), 0.98), 1, 3)
    rgb = (np.array([colours], np.float32) * np.float32(exposure / 255)).clip(0, 1)
    return np.asarray(cv2.cvtColor(rgb, cv2.COLOR_RGB2Lab)[0] * WEIGHTS)
