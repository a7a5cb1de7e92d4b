"""Which division a meeting's board card scores for."""

from collections.abc import Collection

from ...models.tournament import MOST_BOARDS
from ..event_state import Event
from ..info import MatchInfo
from .state import MeetingState, is_due


def open_on(event: Event, boards: Collection[int]) -> list[MatchInfo]:
    """No `boards` means all of them."""
    matches = event.current.matches if event.current else []
    return [match for match in matches if match.is_open and (not boards or match.board in boards)]


def divisions_on(state: MeetingState, boards: Collection[int]) -> list[Event]:
    """Those with a match to play there now. If none has, the one that will be there next.

    So a board stays with the morning's division between its stages, whatever else is drawn.
    """
    waiting = [event for event in state.divisions if open_on(event, boards)]
    if due := [event for event in waiting if is_due(event)]:
        return due
    day = state.day
    for event in state.divisions:
        current = event.current
        has_draws_left = not current or event.after(current) or current.swiss_slots_to_come
        own = event.tournament.boards(MOST_BOARDS)
        may_come = has_draws_left and (not boards or any(board in own for board in boards))
        if event in waiting or (may_come and event.tournament.date >= day):
            return [event]
    return []
