"""The chart of a season's leaders: each one's total after every tournament."""

import math
from typing import Any

from ...queries.seasons.state import Table
from ..public.line_chart import Line, line_chart

LEADERS = 6
_MOST_LABELS = 12


def race_context(table: Table) -> dict[str, Any]:
    count = len(table.events)
    if count < 2:
        return {}
    leaders = [row.player for row in table.rows[:LEADERS]]
    every = math.ceil(count / _MOST_LABELS)
    labels: dict[float, object] = {number: number for number in range(every, count + 1, every)}
    return {
        "chart": line_chart([_line(table, player) for player in leaders], labels),
        "leaders": [table.players[player].name for player in leaders],
    }


def _line(table: Table, player: int) -> Line:
    """A sum starts from nothing, and an average from the player's first tournament."""
    totals = {event + 1: float(total) for event, total in table.race(player)}
    total, line = 0.0, []
    for number in range(min(totals) if table.counting.averages else 0, len(table.events) + 1):
        total = totals.get(number, total)
        line.append((float(number), total))
    return line
