"""A team's scorecard for a stage: the same rows on its page and on paper."""

from collections import defaultdict
from typing import NamedTuple

from ...models import Stage
from ...queries.event_state import PoolState, StageState
from ...queries.info import MatchInfo
from ...rules.sides import Pair, other
from ..public.pairings import Pairing, pairing


class ScorecardRow(NamedTuple):
    """Without a match, the team sits that slot out. Figures are empty until there is a score."""

    slot: int
    match: MatchInfo | None = None
    pairing: Pairing | None = None
    outcome: str = ""  # "won", "lost" or nothing
    score: str = ""
    points: str = ""
    twenties: str = ""
    total: str = ""


def scorecard_rows(
    stage_state: StageState, pool: PoolState, teams: list[int]
) -> dict[int, list[ScorecardRow]]:
    """By team. Slots that Swiss has yet to draw are not on them."""
    own: dict[int, list[MatchInfo]] = defaultdict(list)
    for match in pool.matches:
        if match.is_listed or match.ending == "bye":
            for team in match.everyone:
                own[team].append(match)
    has_sit_outs = not stage_state.stage.is_bracket and stage_state.stage.kind != Stage.Kind.SWISS
    slots = {match.slot for match in pool.matches} if has_sit_outs else set()
    return {team: _rows(team, own[team], slots) for team in teams}


def _rows(team: int, matches: list[MatchInfo], slots: set[int]) -> list[ScorecardRow]:
    rows = [ScorecardRow(slot) for slot in slots - {match.slot for match in matches}]
    total = 0
    for match in matches:
        side = match.side_of(team)
        row = ScorecardRow(match.slot, match, pairing(match, team))
        if match.is_finished or match.state == "playing":
            score = Pair(match.score_a, match.score_b)
            points = Pair(match.points_a, match.points_b).of(side)
            twenties = Pair(match.twenties_a, match.twenties_b).of(side)
            is_scored = match.was_played or not match.is_finished
            total += points
            row = row._replace(
                outcome="won" if match.winner == side else "lost" if match.winner else "",
                score=f"{score.of(side)}–{score.of(other(side))}" if is_scored else "",
                points=str(points),
                twenties=str(twenties) if is_scored and twenties is not None else "–",
                total=str(total),
            )
        rows.append(row)
    return sorted(rows, key=lambda row: row.slot)
