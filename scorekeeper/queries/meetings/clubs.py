"""The scores behind a meeting's table by club."""

from collections.abc import Iterator
from fractions import Fraction

from ...standings.clubs import ClubRow, Score, club_table
from ..event_state import Event
from .state import MeetingState


def clubs(state: MeetingState) -> list[ClubRow]:
    if not (best := state.meeting.club_best):
        return []
    counting = (e for e in state.divisions if e.tournament.counts_for_clubs and e.drawn)
    return club_table((score for event in counting for score in _scores(event)), best)


def _scores(event: Event) -> Iterator[Score]:
    """Points in the first stage, which everyone plays. Both partners get a pair's.

    Whoever was given fewer games is scored per game, as if they had had the most.
    """
    first = event.stages[0]
    rows = [row for pool in first.pools for row in pool.rows if row.scheduled]
    most = max((row.scheduled for row in rows), default=0)
    for row in rows:
        points = Fraction(row.points * (row.scheduled if first.stage.is_bracket else most))
        for player in event.teams[row.team].players:
            yield Score(player.id, player.name, player.club, points / row.scheduled)
