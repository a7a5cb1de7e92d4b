"""The boxes on a tournament's own form that put it in seasons. Only an officer has them."""

from typing import NamedTuple

from django.http import HttpRequest

from ...access.actors import Actor
from ...models import Season, Tournament
from ...services.seasons.joining import join, leave
from ..organizer.form_handling import posted_numbers, signed_in, whole_number

# An older season takes a tournament on its own settings page.
LATEST_OFFERED = 6


class Tick(NamedTuple):
    season: Season
    was_in: bool
    is_ticked: bool


def season_ticks(
    request: HttpRequest, actor: Actor, tournament: Tournament | None = None
) -> list[Tick]:
    if tournament and tournament.is_quick_match:
        return []
    own = Season.objects.filter(organization__officers=signed_in(actor))
    if tournament:
        own = own.filter(organization=tournament.organization_id)
    joined = list(own.filter(tournaments=tournament)) if tournament else []
    # A season's own page leads here with its box ticked.
    sent = own.filter(pk__in=map(whole_number, (request.POST or request.GET).getlist("season")))
    ticked = [*sent] if request.POST else [*sent, *joined]
    offered = dict.fromkeys([*joined, *ticked, *own[:LATEST_OFFERED]])
    return [Tick(each, each in joined, each in ticked) for each in offered]


def apply_ticks(request: HttpRequest, actor: Actor, tournament: Tournament) -> None:
    """Only the boxes that were changed, so that an old page undoes nothing done since."""
    ticked, was_in = (set(posted_numbers(request, name)) for name in ("season", "was_in_season"))
    for season in Season.objects.filter(pk__in=ticked ^ was_in).order_by("pk"):
        if season.pk in ticked:
            join(actor, season, [tournament])
        else:
            leave(actor, season, tournament)
