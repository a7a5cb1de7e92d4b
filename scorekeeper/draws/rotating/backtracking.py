"""Tries the ways to finish a small night in turn, for one that exchanges cannot reach.

Who sits out in one slot settles who must play in the next, so a repeat late in the night can hang
on several earlier slots at once.
"""

from collections.abc import Iterator
from itertools import combinations
from random import Random
from typing import NamedTuple

from .past import Past, Slots

MOST_PLAYERS_TO_BACKTRACK = 16
_MOST_SLOTS = 40
# A wrong turn near the start is seldom undone, so it starts afresh several times.
_STARTS, _STEPS_A_START = 4, 2500

# A cycle of partners, and two who are partners in it.
_Side = tuple[int, int, int]


class Limits(NamedTuple):
    """The first three of a draw's `Faults`."""

    early: int
    repeats: int
    rests: int


def bettered(past: Past, widths: list[int], limits: Limits, lot: Random) -> Slots | None:
    """A draw with lesser faults and no more repeats, if it finds one. Opponents are not chosen."""
    best = None
    for fault in Limits._fields if len(widths) <= _MOST_SLOTS else ():
        while own := getattr(limits, fault):
            loose = limits._replace(rests=past.size * len(widths))
            aims = (loose._replace(**{fault: most}) for most in sorted({0, own - 1}))
            tries = (_Search(past, widths, aim, lot).run() for aim in aims for _ in range(_STARTS))
            if not (found := next(filter(None, tries), None)):
                break
            best, limits = found
    return best


class _Search:
    def __init__(self, past: Past, widths: list[int], limits: Limits, lot: Random) -> None:
        self.past, self.limits, self.lot, self.steps = past, limits, lot, _STEPS_A_START
        self.cycles = past.cycles(widths)
        self.closing = past.closing_slot(widths)
        self.dead_ends: set[object] = set()

    def run(self) -> tuple[Slots, Limits] | None:
        past = self.past
        twos = combinations(range(past.size), 2)
        had = frozenset((0, x, y) for x, y in twos if past.partnered[x][y])
        return self._from(0, tuple(past.games), frozenset(past.just_played), had, Limits(0, 0, 0))

    def _from(
        self,
        slot: int,
        games: tuple[int, ...],
        played: frozenset[int],
        had: frozenset[_Side],
        used: Limits,
    ) -> tuple[Slots, Limits] | None:
        if slot == len(self.cycles):
            return [], used
        if (state := (games, played, had, used)) in self.dead_ends:
            return None
        self.dead_ends.add(state)
        is_early, spare = slot < self.closing, self.limits.repeats - used.repeats
        spare = min(spare, self.limits.early - used.early) if is_early else spare
        for playing in self._fields(2 * len(self.cycles[slot]), games, played):
            present = frozenset(playing)
            rests = used.rests + len(games) - len(played | present)
            if rests > self.limits.rests:
                continue
            after = tuple(own + (x in present) for x, own in enumerate(games))
            for sides in self._sides(playing, self.cycles[slot], had, spare):
                again = len(had.intersection(sides))
                now = Limits(used.early + again * is_early, used.repeats + again, rests)
                if found := self._from(slot + 1, after, present, had.union(sides), now):
                    return [[x for side in sides for x in side[1:]], *found[0]], found[1]
        return None

    def _fields(
        self, seats: int, games: tuple[int, ...], played: frozenset[int]
    ) -> Iterator[list[int]]:
        """Those with the fewest games play. Of equals, it first tries those who just sat out."""
        queue = self.lot.sample(range(len(games)), len(games))
        queue.sort(key=lambda x: (games[x], x in played))
        level = games[queue[seats - 1]]
        sure = [x for x in queue if games[x] < level]
        for others in combinations([x for x in queue if games[x] == level], seats - len(sure)):
            if not self._step():
                return
            yield [*sure, *others]

    def _sides(
        self, free: list[int], cycles: list[int], had: frozenset[_Side], spare: int
    ) -> Iterator[tuple[_Side, ...]]:
        """Each way to pair them with at most `spare` repeats."""
        if not free:
            yield ()
            return
        # Where a cycle ends within the slot, it matters which side comes first.
        ends = cycles[0] != cycles[-1]
        for x, y in combinations(free, 2) if ends else ((free[0], y) for y in free[1:]):
            side = (cycles[0], min(x, y), max(x, y))
            if (left := spare - (side in had)) >= 0:
                if not self._step():
                    return
                others = [z for z in free if z not in (x, y)]
                for rest in self._sides(others, cycles[1:], had, left):
                    yield (side, *rest)

    def _step(self) -> bool:
        self.steps -= 1
        return self.steps > 0
