"""A match's running score as a chart. Coordinates are text, so they get no decimal comma."""

import math
from itertools import groupby
from typing import Any

from ...rules.score import Score
from ...rules.sides import SIDES
from .wording import colour

_LEFT, _RIGHT, _TOP, _BOTTOM = 40, 400, 14, 196
_MOST_LABELS = 12


def chart(score: Score, light_side: str) -> dict[str, Any]:
    """Each game of a best-of starts again from nothing."""
    format, rows = score.format, score.lines
    goal = format.target or format.full_win
    highest = max(goal, *(max(row.running) for row in rows))
    rounds = max(len(rows), format.rounds, 4)

    def x(number: int) -> str:
        return f"{_LEFT + (_RIGHT - _LEFT) * number / rounds:.1f}"

    def y(points: int) -> str:
        return f"{_BOTTOM - (_BOTTOM - _TOP) * points / highest:.1f}"

    games = [list(own) for _game, own in groupby(rows, key=lambda row: row.game)]
    runs = [
        {
            "colour": colour(side, light_side),
            "start": f"{x(game[0].number - 1)},{y(0)}",
            "points": [(x(row.number), y(row.running.of(side))) for row in game],
        }
        for game in games
        for side in SIDES
    ]
    every = math.ceil(rounds / _MOST_LABELS)
    return {
        "runs": runs,
        "levels": [
            (y(level), level, level == format.target and level > 0)
            for level in sorted({0, goal // 2, goal})
        ],
        "rounds": [(x(number), number) for number in range(every, rounds + 1, every)],
    }
