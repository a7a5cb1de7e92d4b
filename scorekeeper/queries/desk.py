"""The hall as the desk sees it: what is on each board, and what waits for an organizer."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ..rules.searching import is_found, spellings
from .event_state import Event, StageState
from .info import MatchInfo
from .qualifiers import Tie, open_ties


class Board(NamedTuple):
    """`match` is the one to be played there now; with none left, the last that was."""

    number: int
    match: MatchInfo | None
    # Most of its slot has finished, and this match has not.
    is_late: bool
    # Earlier matches here with no result, although the hall has moved on.
    missing: tuple[MatchInfo, ...]


class SlotCount(NamedTuple):
    slot: int
    finished: int
    matches: int


def boards(event: Event) -> list[Board]:
    stage_state = event.current
    if stage_state is None:
        return []
    overtaken = _overtaken(stage_state, event.tournament.clock_slot)
    closing = {
        count.slot for count in slot_counts(stage_state) if 2 * count.finished > count.matches
    }
    by_board = defaultdict(list)
    for match in stage_state.matches:
        if match.board is not None:
            by_board[match.board].append(match)
    found = []
    for number, matches in sorted(by_board.items()):
        due = [match for match in matches if match.is_open and match.id not in overtaken]
        playing = [match for match in due if match.state == "playing"]
        finished = [match for match in reversed(matches) if match.is_finished]
        shown = next(iter(playing + due + finished), None)
        is_late = bool(
            shown and due and shown.slot in closing and not stage_state.stage.boards_float
        )
        missing = tuple(match for match in matches if match.id in overtaken)
        found.append(Board(number, shown, is_late, missing))
    return found


def _overtaken(stage_state: StageState, clock_slot: int | None) -> set[int]:
    """Open matches that one of their teams has played on from, or that the clock has passed."""
    if stage_state.stage.boards_float:
        return set()
    reached = {
        team: match.slot
        for match in stage_state.matches
        if match.was_played or match.state == "playing"
        for team in match.everyone
    }
    # A clock far ahead of every score was left over from the stage before.
    clocked = clock_slot if clock_slot and clock_slot <= max(reached.values(), default=0) + 1 else 0
    return {
        match.id
        for match in stage_state.matches
        if match.is_open
        and match.slot < max(clocked, *(reached.get(team, 0) for team in match.everyone))
    }


def slot_counts(stage_state: StageState) -> list[SlotCount]:
    matches = Counter(match.slot for match in stage_state.matches)
    finished = Counter(match.slot for match in stage_state.matches if match.is_finished)
    return [SlotCount(slot, finished[slot], count) for slot, count in matches.items()]


def slot_to_time(event: Event) -> int | None:
    """The slot that the clock would be started for next."""
    counts = slot_counts(event.current) if event.current else []
    unfinished = [count.slot for count in counts if count.finished < count.matches]
    later = [slot for slot in unfinished if slot > (event.tournament.clock_slot or 0)]
    return next(iter(later + unfinished), None)


def waiting_for_a_board(event: Event) -> list[MatchInfo]:
    matches = event.current.matches if event.current else []
    return [match for match in matches if match.is_open and match.board is None]


def settled_ties(event: Event, stage_state: StageState) -> list[Tie]:
    """The open ties of a stage that no match still to be played can break."""
    if stage_state.swiss_slots_to_come:
        return []
    done = {team for pool in stage_state.pools if pool.is_played_out for team in pool.teams}
    return [tie for tie in open_ties(event, stage_state) if done.issuperset(tie)] if done else []


def find_matches(
    matches: Sequence[MatchInfo], board: int | None = None, slot: int | None = None, name: str = ""
) -> list[MatchInfo]:
    """Every word of `name` must be part of either side's, whatever the case and accents."""
    found = [m for m in matches if board in (None, m.board) and slot in (None, m.slot)]
    names = {side for match in found for side in (match.name_a, match.name_b)} if name else set()
    keys = {side: spellings(side) for side in names}
    return [m for m in found if not name or is_found(name, f"{keys[m.name_a]} {keys[m.name_b]}")]
