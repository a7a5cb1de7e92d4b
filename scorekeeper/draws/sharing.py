"""Shares a hall's boards among divisions, so that two which play at once have none in common."""

from collections.abc import Callable, Sequence
from typing import NamedTuple


class Need(NamedTuple):
    """Times are in minutes. `length` gives them for a number of boards: fewer take longer."""

    start: float
    boards: int
    length: Callable[[int], float]
    keeps: range | None = None  # boards that it is playing on already


def share_boards(needs: Sequence[Need], hall: int) -> list[range] | None:
    """A run of boards for each need, or None if there is not even one for each.

    Where boards are short, each division gives up about the same part of what it could use.

    >>> morning, noon = Need(540, 8, lambda boards: 180), Need(780, 12, lambda boards: 180)
    >>> share_boards([morning, noon, noon._replace(boards=6)], hall=12)
    [range(1, 9), range(1, 9), range(9, 13)]
    """
    counts = [len(need.keeps) if need.keeps else min(need.boards, hall) for need in needs]
    order = sorted(range(len(needs)), key=lambda n: (not needs[n].keeps, needs[n].start))
    while True:
        ends = [need.start + need.length(count) for need, count in zip(needs, counts, strict=True)]
        given: dict[int, range] = {}
        for n in order:
            rivals = [m for m in given if needs[m].start < ends[n] and needs[n].start < ends[m]]
            given[n] = needs[n].keeps or _lowest_free(counts[n], [given[m] for m in rivals])
            if given[n][-1] > hall and not needs[n].keeps:
                break
        else:
            return [given[n] for n in range(len(needs))]
        if not (able := [m for m in (*rivals, n) if counts[m] > 1 and not needs[m].keeps]):
            # A rival may be pushed up by one that this division never meets.
            able = [m for m in given if counts[m] > 1 and not needs[m].keeps]
        if not able:
            return None
        counts[max(able, key=lambda m: (counts[m] - 1) / needs[m].boards)] -= 1


def _lowest_free(count: int, taken: list[range]) -> range:
    first = 1
    for run in sorted(taken, key=lambda run: run.start):
        if first + count > run.start:
            first = max(first, run.stop)
    return range(first, first + count)
