"""How far each team has risen or fallen in the latest slot."""

from ..rules.score import NIL
from ..standings.results import Result
from ..standings.table import ranks
from .event_state import PoolState
from .info import NO_TWENTIES


def movement(pool: PoolState) -> dict[int, int]:
    """Places gained, by team. Empty until two slots have points, as all start level."""
    scored = {match.slot for match in pool.listed if match.points_a or match.points_b}
    if len(scored) < 2:
        return {}
    latest = max(scored)
    # A later match stays in, unplayed, so that teams are compared per game just as they are now.
    results = [
        Result(result.a, result.b, NIL, NIL, NO_TWENTIES, True, False, None, 0, 0, result.partners)
        if match.slot >= latest
        and match.state != "ready"
        and (match.is_finished or match.has_score)
        else result
        for match, result in pool.counted
    ]
    now = {row.team: row.rank for row in pool.rows}
    before = ranks(list(now), results, pool.stage.tiebreaks)
    return {team: rank - now[team] for team, rank in before.items()}
