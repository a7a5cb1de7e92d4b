"""The hall's one clock. It is stored as the moment it ends, so a restart cannot disturb it."""

import math
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...models import Tournament
from ...rules.refusals import Conflict, Invalid
from ..change import Change, organizing

LONGEST_MINUTES = 600


def start(actor: Actor, tournament: Tournament, minutes: int, slot: int | None = None) -> None:
    _check_minutes(minutes)
    with organizing(actor, tournament.pk) as change:
        change.tournament.clock_slot = slot
        _store(change, minutes * 60, running=True)
        change.log("clock-started", minutes=minutes)


def pause(actor: Actor, tournament: Tournament) -> None:
    with organizing(actor, tournament.pk) as change:
        if change.tournament.clock_ends_at:
            _store(change, _seconds_left(change.tournament), running=False)
            change.log("clock-paused")


def resume(actor: Actor, tournament: Tournament) -> None:
    with organizing(actor, tournament.pk) as change:
        if not change.tournament.clock_ends_at:
            _store(change, _seconds_left(change.tournament), running=True)
            change.log("clock-resumed")


def extend(actor: Actor, tournament: Tournament, minutes: int) -> None:
    _check_minutes(minutes)
    with organizing(actor, tournament.pk) as change:
        seconds = _seconds_left(change.tournament) + minutes * 60
        _store(change, seconds, running=change.tournament.clock_ends_at is not None)
        change.log("clock-extended", minutes=minutes)


def clear(actor: Actor, tournament: Tournament) -> None:
    with organizing(actor, tournament.pk) as change:
        put_away(change)
        change.log("clock-cleared")


def put_away(change: Change) -> None:
    change.tournament.clock_slot = None
    _store(change, None, running=False)


def _check_minutes(minutes: int) -> None:
    if not 1 <= minutes <= LONGEST_MINUTES:
        raise Invalid(_("The clock takes from 1 to %(most)d minutes.") % {"most": LONGEST_MINUTES})


def _seconds_left(tournament: Tournament) -> float:
    if tournament.clock_ends_at:
        return max((tournament.clock_ends_at - timezone.now()).total_seconds(), 0)
    if tournament.clock_seconds_left is None:
        raise Conflict(_("The clock has not been started."))
    return tournament.clock_seconds_left


def _store(change: Change, seconds: float | None, *, running: bool) -> None:
    tournament = change.tournament
    tournament.clock_ends_at = tournament.clock_seconds_left = None
    if seconds is not None and running:
        tournament.clock_ends_at = timezone.now() + timedelta(seconds=seconds)
    elif seconds is not None:
        tournament.clock_seconds_left = math.ceil(seconds)
    tournament.save(update_fields=["clock_ends_at", "clock_seconds_left", "clock_slot"])
