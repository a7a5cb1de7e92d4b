"""How far each team has risen or fallen in the latest slot."""

from ..rules.score import NIL
from ..rules.sides import Pair
from ..standings.table import table
from .event_state import PoolState


def movement(pool: PoolState) -> dict[int, int]:
    """Places gained, by team. Empty until two slots have points, as all start level."""
    scored = {match.slot for match in pool.listed if match.points_a or match.points_b}
    if len(scored) < 2:
        return {}
    latest = max(scored)
    # A later match stays in, unplayed, so that teams are compared per game just as they are now.
    results = [
        result._replace(points=NIL, score=NIL, twenties=Pair(0, 0), finished=False, winner=None)
        if match.slot >= latest and (match.has_score or match.is_finished)
        else result
        for match, result in pool.counted
    ]
    now = {row.team: row.rank for row in pool.rows}
    before = table(list(now), results, pool.stage.tiebreaks)
    return {row.team: row.rank - now[row.team] for row in before}
