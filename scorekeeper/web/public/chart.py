"""A match's running score as two lines. Coordinates are text, so that no language alters them."""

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
    format, lines = score.format, score.lines
    goal = format.target or format.full_win
    highest = max(goal, *(max(line.running) for line in lines))
    rounds = max(len(lines), format.rounds, 4)

    def x(number: int) -> str:
        return f"{_LEFT + (_RIGHT - _LEFT) * number / rounds:.1f}"

    def y(points: int) -> str:
        return f"{_BOTTOM - (_BOTTOM - _TOP) * points / highest:.1f}"

    games = [list(own) for _game, own in groupby(lines, key=lambda line: line.game)]
    runs = [
        {
            "colour": colour(side, light_side),
            "start": f"{x(game[0].number - 1)},{y(0)}",
            "points": [(x(line.number), y(line.running.of(side))) for line in game],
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
