"""Photos of made-up boards whose discs are known, for tests and for the benchmark.

A seed chooses the wood or paint, the discs' colours, the rings, the light and the camera.
"""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, cast

import cv2
import numpy as np
from numpy.typing import NDArray

from scorekeeper.photos.found import FoundDisc
from scorekeeper.rules.board import DISC_RADIUS, HOLE_RADIUS, LINE_WIDTH, LINES, SURFACE_RADIUS

Array = NDArray[Any]
Colour = tuple[int, int, int]
# Across and down in mm, and whether it is a light disc.
Disc = tuple[float, float, bool]

SIZE = (1600, 1200)
DISC_HEIGHT, PEG_HEIGHT, PEG_RADIUS, RAIL_RADIUS = 9.5, 19.0, 4.0, 400.0
# The flat drawing that the camera looks at reaches this far, with this many pixels to a mm.
REACH, FINE = 440, 2

MAPLE, BLACK, RED, WHITE = (226, 190, 140), (30, 28, 30), (178, 30, 36), (240, 238, 230)
WALNUT, BLUE, GREEN, YELLOW = (78, 54, 40), (36, 66, 150), (30, 112, 66), (236, 200, 50)
# The surface, how strong its grain is, its lines, and pairs of discs that are used on it.
FINISHES: list[tuple[Colour, float, Colour, list[tuple[Colour, Colour]]]] = [
    ((228, 202, 158), 0.04, BLACK, [(RED, BLACK), (WHITE, BLUE), (WHITE, RED), (RED, BLUE)]),
    ((190, 134, 66), 0.09, BLACK, [(MAPLE, WALNUT), (MAPLE, BLACK), (WHITE, GREEN)]),
    ((208, 168, 112), 0.06, WALNUT, [(MAPLE, BLACK), (RED, BLACK), (YELLOW, BLUE)]),
    ((104, 66, 42), 0.10, WHITE, [(MAPLE, BLACK), (WHITE, RED), (YELLOW, GREEN)]),
    ((28, 66, 108), 0.02, (220, 90, 60), [(MAPLE, BLACK), (WHITE, RED)]),
    ((238, 238, 240), 0.0, RED, [(RED, BLACK), (YELLOW, BLUE), (MAPLE, GREEN)]),
    ((40, 96, 62), 0.01, YELLOW, [(WHITE, BLACK), (MAPLE, RED)]),
]


@dataclass(frozen=True)
class Scene:
    seed: int
    surface: Colour
    grain: float
    line: Colour
    light: Colour
    dark: Colour
    # The radii of the 15, 10 and 5 lines.
    rings: tuple[float, float, float]
    tilt: float
    turn: float
    # In pixels.
    focal_length: float
    # How much of the picture's height the board takes.
    fill: float
    disc_height: float = DISC_HEIGHT
    # On the middle of every disc.
    sticker: Colour | None = None
    # Where round lamps are mirrored in the varnish.
    lamps: Sequence[tuple[float, float]] = ()
    # Shadows are this many times as long as under a high lamp.
    low_sun: float = 1


def scene(seed: int, **changes: Any) -> Scene:
    chance = random.Random(seed)
    surface, grain, line, pairs = FINISHES[seed % len(FINISHES)]
    light, dark = chance.choice(pairs)
    chosen = Scene(
        seed,
        surface,
        grain,
        line,
        light,
        dark,
        rings=(LINES[15], LINES[10], LINES[5]),
        tilt=chance.uniform(0, 35),
        turn=chance.uniform(0, 360),
        focal_length=chance.uniform(1150, 1900),
        fill=chance.uniform(0.75, 0.98),
    )
    return replace(chosen, **changes)


def scatter(seed: int, fifteen: float = LINES[15]) -> list[Disc]:
    """Up to eight discs a side, anywhere that a disc can stop. One in four touches another."""
    chance = random.Random(seed)
    discs: list[Disc] = []
    for light in [True] * chance.randint(1, 8) + [False] * chance.randint(1, 8):
        while True:
            x, y, far = 0.0, 0.0, chance.uniform(25, 300)
            if discs and chance.random() < 0.25:
                (x, y, _), far = chance.choice(discs), 2 * DISC_RADIUS + 0.1
            angle = chance.uniform(0, math.tau)
            place = x + far * math.cos(angle), y + far * math.sin(angle)
            if (
                25 <= math.hypot(*place) <= 300
                and all(math.dist(place, other[:2]) > 2 * DISC_RADIUS for other in discs)
                and all(math.dist(place, peg) > DISC_RADIUS + PEG_RADIUS for peg in _pegs(fifteen))
            ):
                discs.append((*place, light))
                break
    return discs


def render(discs: Sequence[Disc], seed: int = 0, **changes: Any) -> bytes:
    """A JPEG. `changes` replace what the seed chose for the fields of `Scene`."""
    view = scene(seed, **changes)
    chance = np.random.default_rng(seed)
    camera, eye = _camera(view, chance)
    in_ditch = [
        (*_towards(angle, 356), bool(chance.integers(2)))
        for angle in chance.choice(np.arange(0, 360, 6), 8, replace=False)
    ]
    flat = _flat_board(view, chance)
    _cast_shadows(flat, [*discs, *in_ditch], view, chance)
    for lamp in view.lamps:
        glow = np.zeros(flat.shape, np.uint8)
        cv2.fillConvexPoly(glow, _drawn(_circle(lamp, 17)), (120, 130, 140), shift=4)
        flat = cv2.add(flat, cv2.GaussianBlur(glow, (0, 0), 5))
    from_flat = camera[:, [0, 1, 3]] @ [[1 / FINE, 0, -REACH], [0, 1 / FINE, -REACH], [0, 0, 1]]
    flat = cv2.GaussianBlur(flat, (0, 0), 0.6)
    board = cv2.warpPerspective(flat, from_flat, SIZE)
    floor = _grained(cast(Colour, tuple(chance.integers(70, 200, 3))), 0.12, SIZE, chance)
    rail = np.zeros(SIZE[::-1], np.uint8)
    sides = int(chance.choice([8, 90]))
    outline = _seen(camera, _circle((0, 0), RAIL_RADIUS / math.cos(math.pi / sides), sides), 0)
    cv2.fillConvexPoly(rail, outline, (255,), shift=4)
    picture = np.where(rail[..., None] > 0, board, floor)
    cv2.polylines(picture, [outline], True, (150, 96, 44), 18, cv2.LINE_AA, shift=4)

    peg = [(190, 160, 90), BLACK, WHITE][chance.integers(3)]
    standing = [(at, PEG_RADIUS, PEG_HEIGHT, peg) for at in _pegs(view.rings[0])] + [
        ((x, y), DISC_RADIUS, view.disc_height, view.light if light else view.dark)
        for x, y, light in [*discs, *in_ditch]
    ]
    side_light = chance.uniform(0.55, 0.95)
    for at, radius, height, colour in sorted(standing, key=lambda it: -math.dist(it[0], eye[:2])):
        # A disc that lies in the hole is sunk in it.
        height = 3.5 if math.hypot(*at) < 2 else height
        bottom, top = (_seen(camera, _circle(at, radius), z) for z in (0, height))
        paint = np.array(colour) * chance.uniform(0.92, 1.05)
        hull = cv2.convexHull(np.vstack([bottom, top]))
        _paint(picture, hull[:, 0], paint * side_light)
        _paint(picture, top, paint)
        if view.sticker and radius == DISC_RADIUS:
            _paint(picture, _seen(camera, _circle(at, 9), height), np.array(view.sticker))
    lit = cv2.cvtColor(_photographed(picture, chance), cv2.COLOR_RGB2BGR)
    return cv2.imencode(".jpg", lit, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes()


def misses(discs: Sequence[Disc], found: Sequence[FoundDisc]) -> list[float]:
    """In mm, from each disc to the nearest found of its colour, with the boards turned alike."""
    if not found:
        return [math.inf] * len(discs)
    true = np.array([complex(x, y) for x, y, _ in discs])
    seen = np.array([complex(*disc.place) for disc in found])
    other_colour = np.not_equal.outer([light for *_, light in discs], [it.light for it in found])
    turned = np.exp(1j * np.radians(np.arange(0, 360, 0.05)))[:, None, None] * seen
    apart = np.where(other_colour, np.inf, abs(turned - true[:, None])).min(axis=2)
    return [float(mm) for mm in apart[(apart.clip(0, 8) ** 2).sum(axis=1).argmin()]]


def _towards(degrees: float, far: float) -> tuple[float, float]:
    return far * math.cos(math.radians(degrees)), far * math.sin(math.radians(degrees))


def _pegs(fifteen: float) -> list[tuple[float, float]]:
    return [_towards(22.5 + 45 * number, fifteen) for number in range(8)]


def _circle(centre: tuple[float, float], radius: float, corners: int = 48) -> Array:
    return np.add(centre, [_towards(360 * (n + 0.5) / corners, radius) for n in range(corners)])


def _seen(camera: Array, points: Array, height: float) -> Array:
    """In sixteenths of a pixel, as OpenCV draws."""
    seen = np.c_[points, np.full(len(points), -height), np.ones(len(points))] @ camera.T
    return np.asarray(np.rint(16 * seen[:, :2] / seen[:, 2:]), np.int32)


def _paint(picture: Array, outline: Array, colour: Array) -> None:
    """Drawn large and shrunk, since OpenCV makes what it fills half a pixel larger."""
    (left, top), (right, bottom) = outline.min(axis=0) // 16 - 1, outline.max(axis=0) // 16 + 2
    if left < 0 or top < 0 or right > SIZE[0] or bottom > SIZE[1]:
        return
    cover = np.zeros((16 * (bottom - top), 16 * (right - left)), np.uint8)
    cv2.fillConvexPoly(cover, outline - 16 * np.array([left, top]) + 8, (255,))
    share = cv2.resize(cover, None, fx=1 / 16, fy=1 / 16, interpolation=cv2.INTER_AREA) / 255
    under = picture[top:bottom, left:right]
    under[:] = (under + (colour - under) * share[..., None]).clip(0, 255)


def _drawn(points: Array) -> Array:
    return np.asarray(np.rint(16 * FINE * (points + REACH)), np.int32)


def _camera(view: Scene, chance: np.random.Generator) -> tuple[Array, Array]:
    """The matrix from the board to the picture, and where the camera is."""
    tilt, turn, roll = math.radians(view.tilt), math.radians(view.turn), chance.uniform(-0.3, 0.3)
    turns = [cv2.Rodrigues(np.array(by))[0] for by in ([0, 0, roll], [-tilt, 0, 0], [0, 0, turn])]
    rotation = turns[0] @ turns[1] @ turns[2]
    far = view.focal_length * 2 * RAIL_RADIUS / (view.fill * SIZE[1])
    shift = np.array([chance.uniform(-60, 60), chance.uniform(-15, 15) - 60 * math.sin(tilt), far])
    lens = [[view.focal_length, 0, SIZE[0] / 2], [0, view.focal_length, SIZE[1] / 2], [0, 0, 1]]
    return lens @ np.c_[rotation, shift], -rotation.T @ shift


def _noise(size: tuple[int, int], cells: tuple[int, int], chance: np.random.Generator) -> Array:
    coarse = chance.standard_normal(cells, np.float32)
    return cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC)


def _grained(
    colour: Colour, grain: float, size: tuple[int, int], chance: np.random.Generator
) -> Array:
    waves = np.arange(size[0], dtype=np.float32) / 4 + 5 * _noise(size, (9, 12), chance)
    shade = 0.6 * np.sin(waves) + 0.6 * _noise(size, (30, 500), chance)
    shade += _noise(size, (3, 8), chance)
    # One plank is paler than the rest.
    shade[:, : chance.integers(size[0])] += 1.5
    return np.dstack([cv2.convertScaleAbs(1 + grain * shade, alpha=int(part)) for part in colour])


def _flat_board(view: Scene, chance: np.random.Generator) -> Array:
    size = (2 * REACH * FINE,) * 2
    flat = _grained(view.surface, view.grain, size, chance)
    darker = [part * 0.7 for part in view.surface]
    ditch = [darker, BLACK, (150, 40, 36)][chance.integers(3)]
    whole = [_drawn(_circle((0, 0), radius, 360)) for radius in (SURFACE_RADIUS, 2 * REACH)]
    cv2.fillPoly(flat, whole, ditch, cv2.LINE_AA, 4)
    width = round(LINE_WIDTH * FINE * chance.uniform(0.6, 1.3))
    lines = [_circle((0, 0), radius, 360) for radius in view.rings]
    lines += [np.array([_towards(45 + 90 * n, r) for r in view.rings[1:]]) for n in range(4)]
    cv2.polylines(flat, [_drawn(line) for line in lines], True, view.line, width, cv2.LINE_AA, 4)
    if chance.random() < 0.6:
        for text, far in (("20", 36), ("15", 72), ("10", 152), ("5", 254)):
            for quarter in range(4):
                x, y = _drawn(np.subtract(_towards(90 * quarter, far), (9, -5))) // 16
                cv2.putText(flat, text, (x, y), cv2.FONT_HERSHEY_SIMPLEX, 1, view.line, 2)
    hole = [darker, darker, (110, 24, 40), BLACK][chance.integers(4)]
    cv2.fillConvexPoly(flat, _drawn(_circle((0, 0), HOLE_RADIUS)), hole, cv2.LINE_AA, 4)
    return flat


def _cast_shadows(
    flat: Array, discs: Sequence[Disc], view: Scene, chance: np.random.Generator
) -> None:
    falls = np.array(_towards(chance.uniform(0, 360), view.low_sun * chance.uniform(0, 0.9)))
    shadows = np.zeros(flat.shape[:2], np.uint8)
    for at, radius, height in [((x, y), DISC_RADIUS, DISC_HEIGHT) for x, y, _ in discs] + [
        (peg, PEG_RADIUS, PEG_HEIGHT) for peg in _pegs(view.rings[0])
    ]:
        foot = _circle(at, radius)
        hull = cv2.convexHull(_drawn(np.vstack([foot, foot + height * falls])))
        cv2.fillConvexPoly(shadows, hull, (int(255 * 0.4),), shift=4)
    soft = cv2.GaussianBlur(shadows, (0, 0), chance.uniform(1.5, 6))
    cv2.multiply(flat, cv2.merge([255 - soft] * 3), flat, 1 / 255)


def _photographed(picture: Array, chance: np.random.Generator) -> Array:
    """Uneven and tinted light, the referee's shadow, a patch of glare, a soft lens and noise."""
    small = (SIZE[0] // 8, SIZE[1] // 8)
    shadow, glare = np.ones(small[::-1], np.float32), np.zeros(small[::-1], np.float32)
    for layer, radii, value in ((shadow, (20, 50), (0.6, 1)), (glare, (4, 18), (0, 110))):
        centre = int(chance.integers(40, 160)), int(chance.integers(20, 130))
        cv2.circle(layer, centre, int(chance.integers(*radii)), (chance.uniform(*value),), -1)
        cv2.GaussianBlur(layer, (0, 0), chance.uniform(2, 6), layer)
    light: Array = shadow * (chance.uniform(0.7, 1) + 0.08 * _noise(small, (3, 3), chance))
    light, glare = (cv2.resize(layer, SIZE) for layer in (light, glare))
    tint = np.array([1, chance.uniform(0.94, 1), chance.uniform(0.8, 1.05)], np.float32)
    lit: Array = picture * light[..., None] * tint
    lit += (255 - lit) * (glare[..., None] / 255)
    cv2.GaussianBlur(lit, (0, 0), chance.uniform(0.6, 1.3), lit)
    lit += chance.uniform(1, 5) * chance.standard_normal(lit.shape, np.float32)
    return np.asarray(lit.clip(0, 255), np.uint8)
