"""An event's clock. It is stored as the moment it ends, so a restart cannot disturb it.

Divisions that share a clock each store the same, so nothing that shows one knows of meetings.
"""

import math
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...models import Tournament
from ...queries.desk import slot_to_time
from ...queries.event import load_event
from ...queries.event_state import Event
from ...queries.meetings.state import has_begun, has_open_matches, is_due, start_of
from ...queries.meetings.timetable import boards_needed
from ...rules.refusals import Conflict, Invalid
from ..change import Change, changing, writing

LONGEST_MINUTES = 600
_COLUMNS = ("clock_ends_at", "clock_seconds_left", "clock_slot")


def start(actor: Actor, tournament: Tournament, minutes: int, slot: int | None = None) -> None:
    _check_minutes(minutes)
    with _with_those_sharing(actor, tournament) as (own, others):
        is_again, event = slot == own.tournament.clock_slot, load_event(tournament.pk)
        playing = [c for c in others if _plays_beside(event, load_event(c.tournament.pk))]
        for change in playing:
            other = change.tournament
            is_running = other.clock_ends_at and other.clock_ends_at > timezone.now()
            if is_running and other.clock_ends_at != own.tournament.clock_ends_at:
                sentence = _("The clock of %(name)s is running, and starts again too.")
                own.warn(sentence % {"name": other.name})
            other.clock_slot = slot and _slot_beside(load_event(other.pk), is_again=is_again)
        own.tournament.clock_slot = slot
        _store([own, *playing], minutes * 60, "clock-started", running=True, minutes=minutes)


def pause(actor: Actor, tournament: Tournament) -> None:
    with _with_those_in_step(actor, tournament) as (clock, changes):
        if clock.clock_ends_at:
            _store(changes, _seconds_left(clock), "clock-paused", running=False)


def resume(actor: Actor, tournament: Tournament) -> None:
    with _with_those_in_step(actor, tournament) as (clock, changes):
        if not clock.clock_ends_at:
            _store(changes, _seconds_left(clock), "clock-resumed", running=True)


def extend(actor: Actor, tournament: Tournament, minutes: int) -> None:
    _check_minutes(minutes)
    with _with_those_in_step(actor, tournament) as (clock, changes):
        seconds, running = _seconds_left(clock) + minutes * 60, clock.clock_ends_at is not None
        _store(changes, seconds, "clock-extended", running=running, minutes=minutes)


def clear(actor: Actor, tournament: Tournament) -> None:
    with _with_those_in_step(actor, tournament) as (_clock, changes):
        for change in changes:
            put_away(change)
            change.log("clock-cleared")


def put_away(change: Change) -> None:
    tournament = change.tournament
    tournament.clock_slot = tournament.clock_ends_at = tournament.clock_seconds_left = None
    tournament.save(update_fields=_COLUMNS)


@contextmanager
def _with_those_sharing(
    actor: Actor, tournament: Tournament
) -> Iterator[tuple[Change, list[Change]]]:
    """Whoever organizes one division that shares the clock works it for them all."""
    with writing(), ExitStack() as stack:
        sharing = Tournament.objects.filter(shares_clock=True)
        meeting = sharing.filter(pk=tournament.pk).values("meeting")
        ids = {tournament.pk, *sharing.filter(meeting__in=meeting).values_list("pk", flat=True)}
        changes = {pk: stack.enter_context(changing(actor, pk)) for pk in sorted(ids)}
        own = changes.pop(tournament.pk)
        actor.check_organizes(own.tournament)
        yield own, list(changes.values())


@contextmanager
def _with_those_in_step(
    actor: Actor, tournament: Tournament
) -> Iterator[tuple[Tournament, list[Change]]]:
    def reading(change: Change) -> object:
        return change.tournament.clock_ends_at, change.tournament.clock_seconds_left

    with _with_those_sharing(actor, tournament) as (own, others):
        in_step = [each for each in others if reading(each) == reading(own) != (None, None)]
        yield own.tournament, [own, *in_step]


def _plays_beside(own: Event, other: Event) -> bool:
    """The afternoon's division hears no horn in the morning, though it be drawn already."""
    if not has_open_matches(other) or has_begun(other):
        return has_open_matches(other)
    has_room = boards_needed(own).isdisjoint(boards_needed(other))
    return has_room and (is_due(other) or start_of(other.tournament) <= start_of(own.tournament))


def _slot_beside(event: Event, *, is_again: bool) -> int | None:
    """Divisions are not all in the same slot, so each goes on from its own once that is played."""
    slot = event.tournament.clock_slot
    matches = event.current.matches if event.current else []
    was_played = any(match.has_score for match in matches if match.slot == slot)
    return slot if slot and (is_again or not was_played) else slot_to_time(event)


def _check_minutes(minutes: int) -> None:
    if not 1 <= minutes <= LONGEST_MINUTES:
        raise Invalid(_("The clock takes from 1 to %(most)d minutes.") % {"most": LONGEST_MINUTES})


def _seconds_left(tournament: Tournament) -> float:
    if tournament.clock_ends_at:
        return max((tournament.clock_ends_at - timezone.now()).total_seconds(), 0)
    if tournament.clock_seconds_left is None:
        raise Conflict(_("The clock has not been started."))
    return tournament.clock_seconds_left


def _store(
    changes: list[Change], seconds: float, action: str, *, running: bool, **details: int
) -> None:
    ends_at = timezone.now() + timedelta(seconds=seconds) if running else None
    for change in changes:
        tournament = change.tournament
        tournament.clock_ends_at = ends_at
        tournament.clock_seconds_left = None if running else math.ceil(seconds)
        tournament.save(update_fields=_COLUMNS)
        change.log(action, **details)
