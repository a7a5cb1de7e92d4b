"""How much of a bracket fits a sheet of Letter, the shorter paper, with every name in full."""

import heapq
import textwrap
import unicodedata
from collections.abc import Collection

# By the steps in a piece: the letters across a match, and the lines that a side may average.
# They follow from the sizes in static/css/paper.css, in DejaVu Sans, a wide fallback font.
_ROOM = {4: (14, 3), 3: (21, 7), 2: (36, 15)}


def steps_on_a_sheet(names: Collection[str]) -> int:
    """
    >>> pair = "Francisco Javier Haya / María José Roble"
    >>> steps_on_a_sheet(["Ane Li"] * 16), steps_on_a_sheet([pair] * 16)
    (4, 3)
    """
    for steps, (across, most_lines) in _ROOM.items():
        sides = 2**steps
        # A side is two lines high at the least, to be written in by hand.
        lines = [*(_lines(name, across) for name in names), *[2] * sides]
        if sum(heapq.nlargest(sides, lines)) <= sides * most_lines:
            return steps
    return 1


def _lines(name: str, across: int) -> int:
    widened = "".join(letter * 2 if _is_wide(letter) else letter for letter in name)
    partners = widened.replace(" / ", " /\n").splitlines()
    return sum(len(textwrap.wrap(partner, across)) for partner in partners)


def _is_wide(letter: str) -> bool:
    return letter.isupper() or letter in "mw" or unicodedata.east_asian_width(letter) in "WF"
