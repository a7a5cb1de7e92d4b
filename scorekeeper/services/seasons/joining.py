"""Which tournaments count in a season, and for how much."""

from collections.abc import Iterable
from decimal import Decimal

from django.utils.translation import gettext as _

from ...access.actors import OPERATOR, Actor
from ...models import Season, SeasonEvent, Tournament
from ...models.season import MOST_TOURNAMENTS_IN_A_SEASON
from ...rules.refusals import Conflict, Invalid, TooLarge
from .seasons import changing_season, outdate_pages

LEAST_WEIGHT, MOST_WEIGHT = Decimal("0.01"), Decimal(99)


def join(
    actor: Actor, season: Season, tournaments: Iterable[Tournament], weight: Decimal = Decimal(1)
) -> None:
    """One that is in it already keeps its weight."""
    _check_weight(weight)
    with changing_season(actor, season.pk) as season:
        joined = set(season.events.values_list("tournament", flat=True))
        new = [each for each in dict.fromkeys(tournaments) if each.pk not in joined]
        for tournament in new:
            if tournament.is_quick_match:
                raise Invalid(_("A quick match cannot count in a season."))
            if tournament.organization_id != season.organization_id:
                message = _("%(name)s belongs to another organization.")
                raise Invalid(message % {"name": tournament.name})
        if len(joined) + len(new) > MOST_TOURNAMENTS_IN_A_SEASON:
            message = _("A season has at most %(most)d tournaments.")
            raise TooLarge(message % {"most": MOST_TOURNAMENTS_IN_A_SEASON})
        SeasonEvent.objects.bulk_create(
            SeasonEvent(season=season, tournament=each, weight=weight) for each in new
        )
        outdate_pages(season.tournaments.exclude(pk__in=joined))


def leave(actor: Actor, season: Season, tournament: Tournament) -> None:
    with changing_season(actor, season.pk) as season:
        if season.events.filter(tournament=tournament).delete()[0]:
            # Its streams count the tournaments' versions in, and that sum must never fall.
            season.version += Tournament.objects.get(pk=tournament.pk).version
            outdate_pages(Tournament.objects.filter(pk=tournament.pk))


def weigh(actor: Actor, season: Season, tournament: Tournament, weight: Decimal) -> None:
    _check_weight(weight)
    with changing_season(actor, season.pk) as season:
        if not season.events.filter(tournament=tournament).update(weight=weight):
            raise Conflict(_("%(name)s is no longer in this season.") % {"name": tournament.name})


def _check_weight(weight: Decimal) -> None:
    if not (LEAST_WEIGHT <= weight <= MOST_WEIGHT and weight % LEAST_WEIGHT == 0):
        raise Invalid(_("A weight must be from 0.01 to 99, with at most two decimals."))


def leave_every_season(tournament: Tournament) -> None:
    for season in tournament.seasons.order_by("pk"):
        leave(OPERATOR, season, tournament)


def follow(earlier: Tournament, later: Tournament) -> None:
    """`later` counts wherever `earlier` does, and for as much."""
    for joined in earlier.season_events.select_related("season").order_by("season_id"):
        join(OPERATOR, joined.season, [later], joined.weight)
