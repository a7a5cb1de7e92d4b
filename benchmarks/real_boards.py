"""Real photos of boards with their totals. They are not in the repository."""

import csv
import math
from pathlib import Path

import cv2
import numpy as np

from scorekeeper.photos.found import Count
from scorekeeper.rules.board import disc_value

FOLDER = Path(__file__).parents[2] / "shared" / "data" / "photos"
# The collection's own notes allow either call on one red disc.
ALSO_RIGHT = {"white-1": (25, 30)}


def right_totals() -> dict[str, set[tuple[int, ...]]]:
    """By photo, the lower total first. Empty where the photos are missing."""
    if not FOLDER.exists():
        return {}
    right: dict[str, set[tuple[int, ...]]] = {}
    for row in csv.DictReader((FOLDER / "totals.csv").read_text().splitlines()):
        name, given = Path(row["photo"]).stem, (int(row["lower_total"]), int(row["higher_total"]))
        right[name] = {given, ALSO_RIGHT.get(name, given)}
    return right


def totals(count: Count) -> tuple[int, int]:
    """The light discs' and the dark discs'."""
    light = sum(disc_value(disc.place) for disc in count.discs if disc.light)
    return light, sum(disc_value(disc.place) for disc in count.discs) - light


def photo(name: str, tilt: float = 0, towards: float = 0) -> bytes:
    """As a camera would see a print of it, leaning by `tilt` degrees. Its discs stay flat."""
    file = (FOLDER / f"{name}.jpg").read_bytes()
    if not tilt:
        return file
    picture = np.asarray(cv2.imdecode(np.frombuffer(file, np.uint8), cv2.IMREAD_COLOR))
    height, width = picture.shape[:2]
    axis = np.array([math.cos(math.radians(towards)), math.sin(math.radians(towards)), 0])
    corners = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
    turned = (corners - corners.mean(axis=0)) @ cv2.Rodrigues(axis * math.radians(tilt))[0].T[:2]
    seen = turned[:, :2] / (1 + turned[:, 2:] / max(height, width))
    seen = (seen - seen.min(axis=0)).astype(np.float32)
    size = [int(side) for side in seen.max(axis=0)]
    tilted = cv2.warpPerspective(picture, cv2.getPerspectiveTransform(corners, seen), size)
    return cv2.imencode(".jpg", tilted, [cv2.IMWRITE_JPEG_QUALITY, 88])[1].tobytes()
