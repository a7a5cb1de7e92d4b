"""Deletes an event for good: the one change that no log can take back."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...models import Appearance, Incident, Member, Player, Tournament
from ...rules.refusals import NotAllowed
from ..announcing import announce
from ..change import IsMirror, writing
from ..meetings.membership import leave_meeting
from ..photos import delete_photos_on_commit
from ..registrations.contacts import delete_unused_contacts
from ..seasons.joining import leave_every_season
from .replacing import move_links


def may_delete(actor: Actor, tournament: Tournament) -> bool:
    """An officer may. So may whoever made it, such as by a mistaken Repeat, until it is drawn."""
    if actor.is_officer_of(tournament.organization_id):
        return True
    made_it = tournament.log.filter(action="created", actor=actor.name, version=1).exists()
    return made_it and actor.organizes(tournament) and not tournament.matches.exists()


def check_owns(actor: Actor, tournament: Tournament) -> None:
    if not may_delete(actor, tournament):
        raise NotAllowed(_("Only the event's owner, or an officer of its club, may delete it."))


def players_only_in(tournament: Tournament) -> QuerySet[Player]:
    here = Member.objects.filter(team__tournament=tournament)
    return (
        Player.objects.filter(pk__in=here.values("player"))
        .exclude(memberships__in=Member.objects.exclude(team__tournament=tournament))
        .exclude(appearances__in=Appearance.objects.exclude(match__tournament=tournament))
        .exclude(incidents__in=Incident.objects.exclude(match__tournament=tournament))
    )


def delete_tournament(actor: Actor, tournament: Tournament) -> None:
    """Players who were in no other event leave the roster with it."""
    check_owns(actor, tournament)
    with writing():
        for stored in Tournament.objects.filter(pk=tournament.pk):
            if stored.is_mirror:
                raise IsMirror(stored)
            leave_meeting(stored)
            leave_every_season(stored)
        # After a double tap there is nothing left to find.
        for locked in Tournament.objects.select_for_update().filter(pk=tournament.pk):
            players = list(players_only_in(locked).values_list("pk", flat=True))
            # Printed cards go back to the copy that they came from, in case it is put back.
            if copy := locked.set_aside_copies.order_by("pk").last():
                move_links(locked, copy)
            Tournament.objects.filter(repeats=locked).update(repeats=locked.repeats_id)
            announce(locked.pk, locked.version + 1)
            delete_photos_on_commit(locked.pk)
            locked.delete()
            delete_unused_contacts()
            Player.objects.filter(pk__in=players).delete()
