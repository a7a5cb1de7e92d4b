"""Past results that came into a private season, and so are private, are made public together."""

from django.db.models import QuerySet
from django.utils.translation import ngettext

from ...access.actors import Actor
from ...models import Season, Tournament
from ...rules.names import short_list
from ..change import check_consent
from ..events.tournaments import edit_tournament

_MOST_NAMED = 10


def unpublished_history(season: Season) -> QuerySet[Tournament]:
    """What a public season leaves out. A division's privacy is its meeting's business."""
    if season.is_private:
        return Tournament.objects.none()
    private = season.tournaments.filter(is_private=True, is_set_aside=False, meeting=None)
    return private.exclude(places_key="")


def publish_history(actor: Actor, season: Season) -> None:
    """Each is a change of its own, so that hundreds of them hold up no referee."""
    actor.check_is_officer_of(season.organization_id)
    if not (found := list(unpublished_history(season))):
        return
    sentence = ngettext(
        "%(count)d tournament becomes public, with its players' names: %(names)s.",
        "%(count)d tournaments become public, with their players' names: %(names)s.",
        len(found),
    )
    names = short_list([each.name for each in found], _MOST_NAMED)
    check_consent(actor, [sentence % {"count": len(found), "names": names}])
    for tournament in found:
        edit_tournament(actor, tournament, is_private=False)
