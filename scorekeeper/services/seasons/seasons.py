"""Creates a season, changes its settings, and deletes it. Its row is locked before any event's."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...models import Organization, Season, Tournament
from ...models.fields import new_stamp
from ...models.season import MOST_TOURNAMENTS_IN_A_SEASON
from ...rules.names import tidy
from ...rules.refusals import Conflict, Invalid
from ...standings.scales import spelled_out
from ..announcing import announce
from ..change import check_consent, writing
from ..slugs import free_slug
from ..validation import check_fields, check_range

SETTINGS = ("name", "scale", "tier_bonus", "best", "averages", "least", "is_private")
_MOST_NAMED = 10


def create_season(
    actor: Actor,
    organization: Organization,
    name: str,
    *,
    slug: str = "",
    scale: str = "tour",
    **settings: Any,
) -> Season:
    """Without a slug, one is made from the name."""
    actor.check_is_officer_of(organization.pk)
    season = Season(organization=organization)
    _apply(season, {"name": name, "scale": scale, **settings})
    with writing():
        season.slug = slug or free_slug(season.name, Season)
        check_fields(season, ["slug"])
        try:
            with transaction.atomic():
                season.save()
        except IntegrityError as error:
            message = _("There is already a season at “%(slug)s”.")
            raise Conflict(message % {"slug": season.slug}) from error
    return season


def change_season(actor: Actor, season: Season, **settings: Any) -> Season:
    with changing_season(actor, season.pk) as season:
        was = (season.name, season.is_private)
        _apply(season, settings)
        if was[1] and not season.is_private:
            check_consent(actor, _left_out(season))
        if was != (season.name, season.is_private):
            outdate_pages(season.tournaments.all())
    return season


def _left_out(season: Season) -> list[str]:
    private = season.tournaments.filter(is_private=True, is_set_aside=False)
    names = ", ".join(private.values_list("name", flat=True)[:_MOST_NAMED])
    sentence = _("These are private, and stop counting once the season is public: %(names)s.")
    return [sentence % {"names": names}] if names else []


def outdate_pages(tournaments: QuerySet[Tournament]) -> None:
    """A tournament's public pages link to its seasons, and are kept under its stamp."""
    tournaments.update(stamp=new_stamp())


def _apply(season: Season, settings: dict[str, Any]) -> None:
    """A new scale brings its own bonus, unless one is given."""
    for name, value in settings.items():
        setattr(season, name, value)
    bonus = settings.get("tier_bonus") if "scale" in settings else season.tier_bonus
    season.scale, season.tier_bonus = spelled_out(season.scale, bonus)
    season.name = tidy(season.name)
    if not season.name:
        raise Invalid(_("A name cannot be empty."))
    most = MOST_TOURNAMENTS_IN_A_SEASON
    check_range(season.best, 1, most, _("The number of scores that count"))
    check_range(season.least, 1, most, _("The least number of tournaments"))
    check_fields(season, SETTINGS)


@contextmanager
def changing_season(actor: Actor, season_id: int) -> Iterator[Season]:
    """Gives the season as it is now, to an officer alone, and saves it afterwards."""
    with writing():
        season = Season.objects.select_for_update(no_key=True).filter(pk=season_id).first()
        if season is None:
            raise Conflict(_("That season has been deleted."))
        actor.check_is_officer_of(season.organization_id)
        yield season
        season.version, season.stamp = season.version + 1, new_stamp()
        season.save()
        announce(season.live_id, season.version)


def delete_season(actor: Actor, season: Season) -> None:
    actor.check_is_officer_of(season.organization_id)
    sentence = _("The table of %(name)s is deleted. Its tournaments and their results are kept.")
    check_consent(actor, [sentence % {"name": season.name}])
    with writing():
        announce(season.live_id, season.version + 1)
        outdate_pages(season.tournaments.all())
        Season.objects.filter(pk=season.pk).delete()
