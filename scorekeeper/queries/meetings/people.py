"""Everyone at a meeting, with their place in each of its divisions."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from ...models import Member, Team
from ..event_state import Event
from ..info import MatchInfo, PlayerInfo, TeamInfo
from ..name_order import in_name_order
from ..upcoming import next_matches
from .state import MeetingState, has_begun


class Entry(NamedTuple):
    event: Event
    team: TeamInfo
    has_arrived: bool

    @property
    def is_drawn(self) -> bool:
        return any(self.team.id in pool.statuses for pool in self.event.pools.values())


class Attendee(NamedTuple):
    player: PlayerInfo
    entries: list[Entry]  # by their start

    def at_the_door(self, day: date) -> list[Entry]:
        """What checking in on that day is for. Coming for the afternoon is not for the morning."""
        own = [
            entry
            for entry in self.entries
            if entry.event.tournament.date == day and not entry.event.is_complete
            if entry.team.attendance != Team.Attendance.LEFT
        ]
        return [entry for entry in own if not entry.event.drawn] or own


def attendees(state: MeetingState) -> dict[int, Attendee]:
    """By player id, in the order of their names."""
    waiting = Member.objects.current().filter(
        team__tournament__meeting=state.meeting, awaits_partner=True
    )
    arrived = set(waiting.values_list("team_id", "player_id"))
    found: dict[int, Attendee] = {}
    for event in state.divisions:
        for team in event.teams.values():
            for player in team.players:
                is_here = team.attendance == Team.Attendance.HERE or (team.id, player.id) in arrived
                attendee = found.setdefault(player.id, Attendee(player, []))
                attendee.entries.append(Entry(event, team, is_here))
    return dict(in_name_order(found.items(), lambda pair: pair[1].player.name))


def entries_of(state: MeetingState, player_id: int) -> Iterator[tuple[Event, TeamInfo]]:
    for event in state.divisions:
        for team in event.teams.values():
            if any(player.id == player_id for player in team.players):
                yield event, team


class NextUp(NamedTuple):
    event: Event
    team: TeamInfo
    match: MatchInfo


def next_up(state: MeetingState) -> dict[int, list[NextUp]]:
    """By player id: their next match in each division that has one, the likeliest first.

    That is one in play, and of those the latest to start, so that a score left untyped in the
    morning does not hide the afternoon's board.
    """
    found = defaultdict(list)
    begun = [event for event in reversed(state.divisions) if has_begun(event)]
    for event in [*begun, *(event for event in state.divisions if event not in begun)]:
        for team_id, match in next_matches(event.matches).items():
            team = event.teams[team_id]
            for player in team.players:
                found[player.id].append(NextUp(event, team, match))
    return dict(found)
