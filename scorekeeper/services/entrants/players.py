"""The roster: players as they are kept between events."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from copy import copy

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ...access.actors import Actor
from ...models import Appearance, Incident, Member, Mirror, Player, Registration, Tournament
from ...queries.roster import Entrant, recognise
from ...rules.names import checked_name, tidy
from ...rules.refusals import Conflict, NotAllowed
from ..change import Change, IsMirror, changing, writing
from .team_names import rename_teams

_MOST_NAMED = 10


def edit_player(
    actor: Actor,
    player: Player,
    name: str,
    club: str,
    *,
    within: Tournament | None = None,
    remembers: bool = True,
    is_from_the_hall: bool = False,
) -> None:
    """For an officer, or an organizer of every event that the player is in.

    Somebody who works `within` one event is asked before others change. Unless the old name was
    a mistake, the player `remembers` it, for files that still have it.
    """
    if within and within.is_mirror:
        raise IsMirror(within)
    events = _events_of([player])
    if not (events and all(map(actor.organizes, events))):
        _check_owns(actor, player)
    edited = {"name": checked_name(name), "club": checked_name(club) if tidy(club) else ""}
    with _changing_all(actor, events) as changes:
        player.refresh_from_db()
        if edited == {"name": player.name, "club": player.club}:
            return
        for change in changes:
            if not is_from_the_hall:
                _check_is_not_being_mirrored(change, player)
            change.set(copy(player), **edited)
            change.log("renamed", old=player.name, name=edited["name"])
            if change.tournament == within:
                _warn_of_other_events(change, player, events)
        old = player.name
        player.name, player.club = edited["name"], edited["club"]
        player.remember_names(*[old] * remembers)
        player.save(update_fields=[*edited, "earlier_names"])


def _check_is_not_being_mirrored(change: Change, player: Player) -> None:
    """One that is over may stay a mirror for good, and must not fix a name for good."""
    if change.tournament.is_mirror and not change.event().is_complete:
        sentence = _("%(name)s is in %(event)s, which is run on another computer. Change it there.")
        raise Conflict(sentence % {"name": player.name, "event": change.tournament.name})


def _warn_of_other_events(change: Change, player: Player, events: list[Tournament]) -> None:
    others = [event for event in events if event != change.tournament and not event.is_set_aside]
    if others:
        named = [f"{event.name} ({date_format(event.date)})" for event in others[-_MOST_NAMED:]]
        sentence = ngettext(
            "%(name)s is changed in %(count)d other event too: %(events)s.",
            "%(name)s is changed in %(count)d other events too: %(events)s.",
            len(others),
        )
        listed = ", ".join(["…"] * (len(others) > _MOST_NAMED) + named)
        change.warn(sentence % {"name": player.name, "count": len(others), "events": listed})


def fill_in_clubs(actor: Actor, tournament: Tournament, entrants: Sequence[Entrant]) -> None:
    """Known players with no club take the list's, unless they play in somebody else's event."""
    if not any(person.club for entrant in entrants for person in entrant.people):
        return
    with writing():
        actor.check_organizes(tournament)
        clubs = {
            player: checked_name(person.club)
            for found in recognise(tournament.organization_id, tournament, entrants)
            for player, person in zip(found.players, found.entrant.people, strict=True)
            if player and not player.club and tidy(person.club)
        }
        others = [event for event in _events_of(list(clubs)) if not actor.organizes(event)]
        barred = set(Player.objects.filter(memberships__team__tournament__in=others))
        if players := [player for player in clubs if player not in barred]:
            events = sorted({tournament, *_events_of(players)}, key=lambda event: event.pk)
            with _changing_all(actor, events) as changes:
                for player in players:
                    player.club = clubs[player]
                Player.objects.bulk_update(players, ["club"], batch_size=200)
                for change in changes:
                    change.log("clubs-filled")


def merge_players(actor: Actor, keep: Player, duplicate: Player) -> None:
    """Everything that the duplicate played becomes the kept player's."""
    _check_owns(actor, keep)
    _check_owns(actor, duplicate)
    if keep.pk == duplicate.pk or keep.organization_id != duplicate.organization_id:
        raise Conflict(_("Choose two different players."))
    with _changing_all(actor, _events_of([keep, duplicate])) as changes:
        entered = Member.objects.current().filter(team__is_current=True)
        entered = entered.filter(team__tournament__is_set_aside=False)
        theirs = entered.filter(player=keep).values("team__tournament")
        if both := entered.filter(player=duplicate, team__tournament__in=theirs).first():
            raise _both_entered(both.team.tournament, [keep, duplicate])
        played = Appearance.objects.current().filter(match__is_current=True)
        shared = played.filter(player=keep).values("match")
        if met := played.filter(player=duplicate, match__in=shared).first():
            raise Conflict(
                _("They played in the same match at %(event)s, so they are two people.")
                % {"event": met.match.tournament.name}
            )
        for model in (Member, Appearance, Incident, Registration):
            model._default_manager.filter(player=duplicate).update(player=keep)
        for mirror in Mirror.objects.filter(tournament__in=[each.tournament for each in changes]):
            known = mirror.ids.get("player", {})
            known |= {theirs: keep.pk for theirs, pk in known.items() if pk == duplicate.pk}
            mirror.save(update_fields=["ids"])
        keep.club = keep.club or duplicate.club
        keep.remember_names(*duplicate.earlier_names, duplicate.name)
        keep.save(update_fields=["club", "earlier_names"])
        for change in changes:
            # A copy that is set aside cannot be mended, and must not stand in the way.
            change.has_altered_the_event = True
            change.checks_invariants = not change.tournament.is_set_aside
            change.log("merged", old=duplicate.name, name=keep.name)
        Player.objects.filter(pk=duplicate.pk).delete()


def _both_entered(event: Tournament, players: list[Player]) -> Conflict:
    """Somebody who has been drawn cannot be removed."""
    members = Member.objects.current().filter(player__in=players, team__is_current=True)
    if members.filter(team__tournament=event).exclude(team__entries__is_current=True).exists():
        sentence = _("Both are entered in %(event)s. Remove one of them there first.")
    else:
        sentence = _(
            "Both are entered in %(event)s, and have been drawn. Open the entry that was a "
            "mistake, and substitute another name for it first."
        )
    return Conflict(sentence % {"event": event.name})


def _check_owns(actor: Actor, player: Player) -> None:
    if not actor.is_officer_of(player.organization_id):
        raise NotAllowed(_("That player is on another organizer's list."))


def _events_of(players: list[Player]) -> list[Tournament]:
    # Always locked in one order, so that two renames cannot deadlock.
    events = Tournament.objects.filter(teams__members__player__in=players)
    return list(events.distinct().order_by("pk"))


@contextmanager
def _changing_all(actor: Actor, events: list[Tournament]) -> Iterator[list[Change]]:
    """Players are shared, so every event that they are in is locked before one is written."""
    with writing(), ExitStack() as stack:
        yield [
            stack.enter_context(changing(actor, event.pk, even_if_read_only=True))
            for event in events
        ]
        for event in events:
            rename_teams(event.pk)
