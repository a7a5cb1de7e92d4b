"""Lines for templates/public/line_chart.html. Coordinates are text, so get no decimal comma."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 392, 12, 196
_LEVELS = 5

Line = Sequence[tuple[float, float]]


def line_chart(
    lines: Sequence[Line], labels: Mapping[float, object], least_rise: float = 1
) -> dict[str, Any]:
    """`labels` go along the foot, by their place on the horizontal axis.

    With `least_rise`, a small change is not stretched to look like a large one.
    """
    xs, ys = zip(*(point for line in lines for point in line), strict=True)
    first, width = min(xs), (max(xs) - min(xs)) or 1
    levels = _levels(min(ys), max(*ys, min(ys) + least_rise))

    def across(x: float) -> str:
        return f"{_LEFT + (_RIGHT - _LEFT) * (x - first) / width:.1f}"

    def up(y: float) -> str:
        return f"{_BOTTOM - (_BOTTOM - _TOP) * (y - levels[0]) / (levels[-1] - levels[0]):.1f}"

    return {
        "lines": [
            (" ".join(f"{across(x)},{up(y)}" for x, y in line), across(end[0]), up(end[1]))
            for line in lines
            for end in line[-1:]
        ],
        "levels": [(up(level), level) for level in levels],
        "labels": [(across(x), label) for x, label in labels.items()],
    }


def _levels(low: float, high: float) -> range:
    """Round numbers that take in both.

    >>> list(_levels(1462, 1618))
    [1450, 1500, 1550, 1600, 1650]
    """
    rough = max((high - low) / _LEVELS, 1)
    unit = 10 ** math.floor(math.log10(rough))
    step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough)
    start = math.floor(low / step) * step
    return range(start, max(math.ceil(high / step) * step, start + step) + 1, step)
