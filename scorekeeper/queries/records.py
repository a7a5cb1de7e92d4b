"""What a player's record has beside their matches: places, and ranks in seasons."""

from typing import NamedTuple

from django.db.models import Case, Q, When

from ..models import Member, Season, SeasonEvent, Tournament
from ..standings.season import Standing
from .finishes import finishes_of
from .seasons.state import load_seasons


class Placing(NamedTuple):
    """`place` is None while the tournament is in play, and for somebody who was substituted."""

    tournament: Tournament
    place: int | None
    is_shared: bool
    field: int


class SeasonRank(NamedTuple):
    season: Season
    standing: Standing
    events: int


def events_of(player_id: int) -> list[Tournament]:
    """Every one that the player was entered in, the latest first, with a public `meeting_name`."""
    entered = Member.objects.filter(player=player_id).values("team__tournament")
    events = Tournament.objects.filter(pk__in=entered, is_set_aside=False)
    meeting_name = Case(When(meeting__is_private=False, then="meeting__name"))
    return list(events.annotate(meeting_name=meeting_name))


def placing(player_id: int, tournament: Tournament) -> Placing:
    finishes = finishes_of(tournament)
    if finishes.is_final and (finish := finishes.by_player.get(player_id)):
        is_shared = finishes.is_shared(finish.place)
        return Placing(tournament, finish.place, is_shared, len(finishes.finishers))
    return Placing(tournament, None, False, len(finishes.finishers))


def season_ranks(player_id: int, viewer_id: int | None) -> list[SeasonRank]:
    """The latest first. A private season is shown only to its officers."""
    entered = Member.objects.filter(player=player_id).values("team__tournament")
    joined = SeasonEvent.objects.filter(tournament__in=entered).values("season")
    is_seen = Q(is_private=False) | Q(organization__officers=viewer_id or 0)
    seasons = list(Season.objects.filter(is_seen, pk__in=joined).distinct())
    states = [state for state in load_seasons(seasons) if player_id in state.table.scores]
    states.sort(key=lambda state: state.table.events[-1].date, reverse=True)
    return [
        SeasonRank(each.season, each.table.by_player[player_id], len(each.table.scores[player_id]))
        for each in states
    ]
