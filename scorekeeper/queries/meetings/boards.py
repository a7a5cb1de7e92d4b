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
    """Those that may be played there now. If none may, the one that will be there next.

    A division that has begun keeps a board between its matches, until another has begun there.
    """
    day = state.day

    def comes_back(event: Event) -> bool:
        is_on = not event.is_complete and event.tournament.date >= day
        return is_on and (not boards or not boards_needed(event).isdisjoint(boards))

    waiting = [event for event in state.divisions if open_on(event, boards)]
    has_moved_on = any(has_begun(event) and event.tournament.date >= day for event in waiting)
    now = [
        event
        for event in state.divisions
        if (
            is_due(event)
            if event in waiting
            else not has_moved_on and has_begun(event) and comes_back(event)
        )
    ]
    return now or [event for event in state.divisions if event in waiting or comes_back(event)][:1]
