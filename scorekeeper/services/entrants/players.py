"""The roster: players as they are kept between events."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...models import Appearance, Incident, Member, Player, Tournament
from ...queries.roster import Entrant, recognise
from ...rules.names import checked_name, tidy
from ...rules.refusals import Conflict, NotAllowed
from ..change import changing, writing
from .team_names import rename_teams


def edit_player(actor: Actor, player: Player, name: str, club: str) -> None:
    """For the roster's owner, or an organizer of every event that the player is in."""
    with writing():
        events = _events_of([player])
        if not (events and all(map(actor.organizes, events))):
            _check_owns(actor, player)
        old = player.name
        player.name, player.club = checked_name(name), checked_name(club) if tidy(club) else ""
        player.remember_names(old)
        player.save(update_fields=["name", "club", "earlier_names"])
        _tell(actor, events, "renamed", old=old, name=player.name)


def fill_in_clubs(actor: Actor, tournament: Tournament, entrants: Sequence[Entrant]) -> None:
    """Known players with no club take the list's, unless they play in somebody else's event."""
    if not any(person.club for entrant in entrants for person in entrant.people):
        return
    with writing():
        actor.check_organizes(tournament)
        clubs = {
            player: checked_name(person.club)
            for found in recognise(tournament.owner_id, tournament, entrants)
            for player, person in zip(found.players, found.entrant.people, strict=True)
            if player and not player.club and tidy(person.club)
        }
        others = [event for event in _events_of(list(clubs)) if not actor.organizes(event)]
        barred = set(Player.objects.filter(memberships__team__tournament__in=others))
        if players := [player for player in clubs if player not in barred]:
            for player in players:
                player.club = clubs[player]
            Player.objects.bulk_update(players, ["club"], batch_size=200)
            events = sorted({tournament, *_events_of(players)}, key=lambda event: event.pk)
            _tell(actor, events, "clubs-filled")


def merge_players(actor: Actor, keep: Player, duplicate: Player) -> None:
    """Everything that the duplicate played becomes the kept player's."""
    with writing():
        _check_owns(actor, keep)
        _check_owns(actor, duplicate)
        if keep.pk == duplicate.pk or keep.owner_id != duplicate.owner_id:
            raise Conflict(_("Choose two different players."))
        entered = Member.objects.current().filter(team__is_current=True)
        entered = entered.filter(team__tournament__is_set_aside=False)
        theirs = entered.filter(player=keep).values("team__tournament")
        if both := entered.filter(player=duplicate, team__tournament__in=theirs).first():
            raise Conflict(
                _("Both are entered in %(event)s. Remove one of them there first.")
                % {"event": both.team.tournament.name}
            )
        events = _events_of([keep, duplicate])
        for model in (Member, Appearance, Incident):
            model._default_manager.filter(player=duplicate).update(player=keep)
        keep.club = keep.club or duplicate.club
        keep.remember_names(*duplicate.earlier_names, duplicate.name)
        keep.save(update_fields=["club", "earlier_names"])
        _tell(actor, events, "merged", old=duplicate.name, name=keep.name)
        Player.objects.filter(pk=duplicate.pk).delete()


def _check_owns(actor: Actor, player: Player) -> None:
    if not actor.is_operator and not (actor.organizer and actor.organizer.pk == player.owner_id):
        raise NotAllowed(_("That player is on another organizer's list."))


def _events_of(players: list[Player]) -> list[Tournament]:
    # Always locked in one order, so that two renames cannot deadlock.
    events = Tournament.objects.filter(teams__members__player__in=players)
    return list(events.distinct().order_by("pk"))


def _tell(actor: Actor, events: list[Tournament], action: str, **details: str) -> None:
    for event in events:
        with changing(actor, event.pk, even_if_set_aside=True) as change:
            rename_teams(event.pk)
            change.log(action, None, **details)
