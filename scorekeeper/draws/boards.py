"""Putting matches on boards: planned ahead when there are enough, or else as boards come free.

`pins` maps a team to the board that it stays at. When two pinned teams meet, the lower number wins.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence, Set

from scorekeeper.draws.pairing import Pairing


def plan_boards(
    pools: Sequence[Sequence[Pairing]], boards: Sequence[int], pins: Mapping[int, int]
) -> list[list[int]] | None:
    """A board for each pairing, or None if the matches of some slot cannot all have one.

    Each pool has its own run of boards, one for each table. A match leaves its table's board only
    for a pin, its own or another's, or because the runs do not all fit in the hall.

    >>> pools = [[Pairing(1, 1, 2, 0), Pairing(1, 3, 4, 1)], [Pairing(1, 5, 6, 0)]]
    >>> plan_boards(pools, [7, 8, 9], pins={}), plan_boards(pools, [7, 8, 9], pins={4: 7})
    ([[7, 8], [9]], [[8, 7], [9]])
    """
    runs: list[Sequence[int]] = []
    slots = defaultdict(list)
    for pool, pairings in enumerate(pools):
        start = sum(map(len, runs))
        tables = max((pairing.table + 1 for pairing in pairings), default=0)
        runs.append(boards[start : start + tables])
        for index, pairing in enumerate(pairings):
            slots[pairing.slot].append((pool, index))

    plan = [[0] * len(pairings) for pairings in pools]
    for places in slots.values():
        matches = [(pools[pool][index], runs[pool]) for pool, index in places]
        chosen = _plan_slot(matches, boards, pins)
        if chosen is None:
            return None
        for (pool, index), board in zip(places, chosen, strict=True):
            plan[pool][index] = board
    return plan


def _plan_slot(
    matches: Sequence[tuple[Pairing, Sequence[int]]], boards: Sequence[int], pins: Mapping[int, int]
) -> list[int] | None:
    """`matches` holds each pairing with its pool's run of boards."""
    free = set(boards)
    if len(matches) > len(free):
        return None
    chosen: dict[int, int] = {}

    def give(index: int, board: int) -> None:
        chosen[index] = board
        free.remove(board)

    for index, (pairing, _run) in enumerate(matches):
        if (pin := _pinned_board((pairing.a, pairing.b), pins)) is not None:
            if pin not in free:
                return None
            give(index, pin)
    for index, (pairing, run) in enumerate(matches):
        if index not in chosen and pairing.table < len(run) and run[pairing.table] in free:
            give(index, run[pairing.table])
    for index, (_pairing, run) in enumerate(matches):
        if index not in chosen and (own := free.intersection(run)):
            give(index, min(own))
    for index in range(len(matches)):
        if index not in chosen:
            give(index, min(free))
    return [chosen[index] for index in range(len(matches))]


def next_boards(
    queue: Sequence[tuple[int, ...]],
    free: Sequence[int],
    busy: Set[int],
    pins: Mapping[int, int],
) -> dict[int, int]:
    """The matches to call now, each with its board.

    `queue` holds (match, its teams...), the most urgent first; `busy` the teams now on a board.
    A pinned team's match waits for its board, unless the whole event would then stand still.

    >>> next_boards([(10, 1, 2), (11, 1, 3), (12, 4, 5), (13, 6, 7)], [1, 2], set(), pins={5: 1})
    {10: 2, 12: 1}
    """
    pinned = set(pins.values())
    boards = sorted(free, key=lambda board: board in pinned)
    playing = set(busy)
    called = {}
    for match, *teams in queue:
        if not boards:
            break
        pin = _pinned_board(teams, pins)
        board = boards[0] if pin is None else pin
        if board in boards and playing.isdisjoint(teams):
            called[match] = board
            boards.remove(board)
            playing.update(teams)
    if pins and not playing:
        # Nobody is on a board, so the boards that are waited for will never come free.
        return next_boards(queue, free, busy, pins={})
    return called


def _pinned_board(teams: Sequence[int], pins: Mapping[int, int]) -> int | None:
    return min((pins[team] for team in teams if team in pins), default=None)
