"""Orders for a draw's entrants: by an earlier tournament, a season or the ratings.

Each leaves out the teams that it knows nothing of. A pair goes by the mean of its two players.
"""

from collections.abc import Mapping
from statistics import fmean

from django.db.models import Exists, OuterRef, QuerySet

from ..models import Match, Organizer, Season, Team, Tournament
from ..standings.ratings import START
from .event_state import Event
from .finishes import finishes_of
from .ratings import ratings
from .rights import events_run_by, is_officer
from .seasons.state import load_season


def tournaments_to_seed_by(tournament: Tournament, organizer: Organizer) -> QuerySet[Tournament]:
    """The organization's that have a result or places, and that the organizer may see."""
    own = Tournament.objects.filter(organization=tournament.organization_id or 0)
    seen = own.filter(is_private=False) | own.filter(pk__in=events_run_by(organizer))
    played = Match.objects.current().filter(tournament=OuterRef("pk"), rounds_played__gt=0)
    placed = Team.objects.current().filter(tournament=OuterRef("pk"), final_place__isnull=False)
    known = seen.filter(Exists(played) | Exists(placed), is_quick_match=False, is_set_aside=False)
    return known.exclude(pk=tournament.pk)


def seasons_to_seed_by(tournament: Tournament, organizer: Organizer) -> QuerySet[Season]:
    own = Season.objects.filter(organization=tournament.organization_id or 0)
    return (
        own if is_officer(organizer, tournament.organization_id) else own.filter(is_private=False)
    )


def order_by_places(event: Event, earlier: Tournament) -> list[int]:
    finishes = finishes_of(earlier).by_player
    return _in_order(event, {player: finish.place for player, finish in finishes.items()})


def order_by_season(event: Event, season: Season) -> list[int]:
    """A partner who is not in the table counts as its last."""
    rows = load_season(season).table.rows
    ranks = {row.player: row.rank or position for position, row in enumerate(rows, 1)}
    return _in_order(event, ranks, unknown=len(rows) + 1)


def order_by_ratings(event: Event, *, doubles: bool, with_private: bool) -> list[int]:
    """A partner with no rating counts as a newcomer."""
    rated = ratings(
        event.tournament.organization_id or 0, doubles=doubles, with_private=with_private
    )
    return _in_order(event, {player: -own.value for player, own in rated.items()}, unknown=-START)


def _in_order(event: Event, of: Mapping[int, float], unknown: float | None = None) -> list[int]:
    """The lowest first. Teams that are level stay as they stood."""
    means = {}
    for team in event.teams.values():
        if any(player.id in of for player in team.players):
            values = (of.get(player.id, unknown) for player in team.players)
            means[team.id] = fmean(value for value in values if value is not None)
    return sorted(means, key=means.__getitem__)
