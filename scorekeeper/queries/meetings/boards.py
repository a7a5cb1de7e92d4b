"""Which division a meeting's board card scores for."""

from collections.abc import Collection

from ..event_state import Event
from ..info import MatchInfo
from .state import MeetingState, has_begun, is_due
from .timetable import boards_needed


def open_on(event: Event, boards: Collection[int]) -> list[MatchInfo]:
    """No `boards` means all of them."""
    matches = event.current.matches if event.current else []
    return [match for match in matches if match.is_open and (not boards or match.board in boards)]


def divisions_on(state: MeetingState, boards: Collection[int]) -> list[Event]:
    """Those that may be played there now. If none of today's may, also the one that is next.

    A division that has begun keeps its boards between its matches and stages.
    """
    day = state.day

    def is_on(event: Event) -> bool:
        return not event.is_complete and event.tournament.date >= day

    def comes_back(event: Event) -> bool:
        return is_on(event) and (not boards or not boards_needed(event).isdisjoint(boards))

    waiting = [event for event in state.divisions if open_on(event, boards)]
    now = [
        event
        for event in state.divisions
        if (is_due(event) if event in waiting else has_begun(event) and comes_back(event))
    ]
    later = [e for e in state.divisions if e not in now and (e in waiting or comes_back(e))]
    return now if any(map(is_on, now)) else now + later[:1]


def ready_on(state: MeetingState, boards: Collection[int]) -> dict[str, bool]:
    """By slug, those that have a match to play there, and whether each has begun."""
    ready = (event for event in divisions_on(state, boards) if open_on(event, boards))
    return {event.tournament.slug: has_begun(event) for event in ready}
