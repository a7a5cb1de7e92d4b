"""Lets one copy of an event take another's place: its address, its staff and its printed cards.

The other is set aside. It can be read, exported and put back, but it takes no change and counts in
nobody's record.
"""

from collections import defaultdict

from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...models import Member, Tournament
from ...rules.refusals import Conflict
from ..change import changing, organizing, writing
from .tournaments import free_slug


def set_aside(actor: Actor, tournament: Tournament) -> None:
    """Frees its address."""
    with organizing(actor, tournament.pk) as change:
        Tournament.objects.filter(pk=tournament.pk).update(
            slug=free_slug(f"{tournament.slug[:45]}-earlier"),
            name=_("%(name)s (earlier copy)") % {"name": tournament.name[:150]},
            is_private=True,
            is_set_aside=True,
        )
        change.log("copy-set-aside")


def hand_over(old: Tournament, new: Tournament) -> None:
    """From an event that has been set aside, to the one that has its address now."""
    old.set_aside_copies.exclude(pk=new.pk).update(replaced_by=new)
    Tournament.objects.filter(pk=old.pk).update(replaced_by=new)
    Tournament.objects.filter(pk=new.pk).update(printed_address=old.printed_address)
    new.organizers.set(old.organizers.all())
    old.invitations.update(tournament=new)
    old.links.filter(team=None).update(tournament=new)
    # A team's card follows its players. If they are no team there, it stays and is refused.
    players_of, teams = _players_by_team(old), _players_by_team(new)
    team_of = {players: team for team, players in teams.items()}
    for link in old.links.all():
        if team := team_of.get(players_of.get(link.team_id or 0, frozenset())):
            link.tournament, link.team_id = new, team
            link.save(update_fields=["tournament", "team"])


def put_back(actor: Actor, copy: Tournament) -> Tournament:
    """The event that replaced it is set aside in its turn."""
    with writing():
        with changing(actor, copy.pk, even_if_set_aside=True) as change:
            copy = change.tournament
            actor.check_organizes(copy)
            if not copy.is_set_aside:
                raise Conflict(_("This event is not set aside."))
            if current := copy.replaced_by:
                set_aside(actor, current)
                hand_over(current, copy)
                copy.slug, copy.name = current.slug, current.name
                copy.is_private = current.is_private
            copy.is_set_aside, copy.replaced_by = False, None
            copy.save(update_fields=["slug", "name", "is_private", "is_set_aside", "replaced_by"])
            change.log("copy-put-back")
        return copy


def _players_by_team(tournament: Tournament) -> dict[int, frozenset[int]]:
    members = Member.objects.filter(team__tournament=tournament, team__is_current=True)
    players: dict[int, frozenset[int]] = defaultdict(frozenset)
    for team, player in members.current().values_list("team", "player"):
        players[team] |= {player}
    return dict(players)
