"""Puts entrants into categories, such as the juniors, which have awards of their own."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...models import Tournament
from ...rules.names import checked_name, same_name_key
from ...rules.refusals import TooLarge
from ..change import organizing

MOST_CATEGORIES = 12


def set_category(
    actor: Actor, tournament: Tournament, name: str, team_ids: Collection[int], *, was: str = ""
) -> None:
    """Exactly those teams are in the category that `was` so called. A new one adds to a namesake.

    A category that has no team is gone.
    """
    name = checked_name(name)
    with organizing(actor, tournament.pk) as change:
        teams = list(tournament.teams.current())
        others = {each for team in teams for each in team.categories} - {was}
        name = next((each for each in others if same_name_key(each) == same_name_key(name)), name)
        if len({name, *others}) > MOST_CATEGORIES:
            message = _("An event has at most %(most)d categories.")
            raise TooLarge(message % {"most": MOST_CATEGORIES})
        for team in teams:
            own = set(team.categories) - {was} | ({name} if team.pk in team_ids else set())
            change.set(team, categories=sorted(own))
        if change.has_written:
            change.log("categorised", name=name)
