"""Improves a draw by exchanging players at random, and keeps the best that it comes across.

No exchange alters how many games anybody has, or lets them get ahead of the others.
"""

import math
from random import Random
from typing import NamedTuple

from .partnering import are_alike
from .past import Past, Slots

_TRIES_A_MATCH, _MOST_TRIES = 1000, 10_000
# In a larger draw, a partner repeated on the way to something better is seldom parted again.
_MOST_MATCHES_TO_SHAKE = 30
# What two strong or two weak partners cost, where meeting an opponent again costs 1.
_ALIKE = 6

# One seat, or a side's two, each with the seat that it is exchanged for.
Seats = tuple[tuple[int, int], ...]


class Faults(NamedTuple):
    """The weightiest first, so that the lesser of two is the better draw."""

    early: int  # repeats that come before the closing slot
    repeats: int  # of partners
    rests: int  # sitting out twice running
    unevenness: int  # of opponents and, if asked for, of partners' strength


def polished(slots: Slots, past: Past, strong_with_weak: bool, lot: Random) -> tuple[Faults, Slots]:
    matches = sum(map(len, slots)) // 4
    tries = min(_TRIES_A_MATCH * matches, _MOST_TRIES)
    if matches <= _MOST_MATCHES_TO_SHAKE:
        _faults, slots = _Draw(slots, past, strong_with_weak).search(2 * tries, 2, lot)
    return _Draw(slots, past, strong_with_weak).search(tries, 1000, lot)


class _Draw:
    def __init__(self, slots: Slots, past: Past, strong_with_weak: bool) -> None:
        size = past.size
        self.slots = [list(seats) for seats in slots]
        self.strong_with_weak = strong_with_weak
        self.first = past.first_free_slot(strong_with_weak)
        self.alike = [[are_alike(x, y, size) for y in range(size)] for x in range(size)]
        self.opposed = [list(row) for row in past.opposed]
        # Who is in each slot. The last two stand for what follows the draw, and what came before.
        self.present = [*map(set, slots), set(range(size)), past.just_played]
        self.early = self.repeats = self.unevenness = 0
        widths = [len(seats) // 4 for seats in slots]
        self.closing = past.closing_slot(widths)
        self.partnered_early = [list(row) for row in past.partnered]
        self.rests = sum(
            size - len(self.present[slot - 1] | self.present[slot]) for slot in range(len(slots))
        )
        # By slot: everyone's games before it, and the count of partners that each side goes into.
        self.games: list[list[int]] = []
        self.partnered: list[list[list[list[int]]]] = []
        games, cycles = list(past.games), [[list(row) for row in past.partnered]]
        for slot, (seats, own) in enumerate(zip(slots, past.cycles(widths), strict=True)):
            while len(cycles) <= own[-1]:
                cycles.append([[0] * size for _x in range(size)])
            self.partnered.append([cycles[cycle] for cycle in own])
            self.games.append(list(games))
            for x in seats:
                games[x] += 1
            for table in range(len(seats) // 4):
                self._count(slot, table, 1)
        # Opponents cannot be spread better than this.
        each, more = divmod(4 * sum(widths), size * (size - 1) // 2)
        least = size * (size - 1) * each * (each - 1) // 4 + more * each
        self.best_possible = Faults(0, 0, 0, least)

    @property
    def faults(self) -> Faults:
        return Faults(self.early, self.repeats, self.rests, self.unevenness)

    def search(self, tries: int, weight: int, lot: Random) -> tuple[Faults, Slots]:
        """Simulated annealing, in which a repeat or a second rest costs `weight`."""
        slots, first, chance = self.slots, self.first, lot.random
        best = self.faults
        since_best: list[tuple[int, int, Seats]] = []
        for left in range(tries if len(slots) > first else 0, 0, -1):
            if best <= self.best_possible:
                break
            s = first + int(chance() * (len(slots) - first))
            t = s + (
                chance() < 0.4 and s + 1 < len(slots) and self.present[s] != self.present[s + 1]
            )
            i, j = int(chance() * len(slots[s])), int(chance() * len(slots[t]))
            seats = ((i, j), (i ^ 1, j ^ 1)) if chance() < 0.5 else ((i, j),)
            if (s, i // 2) == (t, j // 2) or (s != t and not self._may_cross(s, t, seats)):
                continue
            before = weight * (self.early + self.repeats + self.rests) + self.unevenness
            self._exchange(s, t, seats)
            worse = weight * (self.early + self.repeats + self.rests) + self.unevenness - before
            if worse > 0 and chance() >= math.exp(-worse / (0.1 + 0.6 * left / tries)):
                self._exchange(s, t, seats)
            elif self.faults < best:
                best, since_best = self.faults, []
            else:
                since_best.append((s, t, seats))
        for exchange in reversed(since_best):
            self._exchange(*exchange)
        return best, slots

    def _may_cross(self, s: int, t: int, seats: Seats) -> bool:
        for i, j in seats:
            x, y = self.slots[s][i], self.slots[t][j]
            if x in self.present[t] or y in self.present[s] or self.games[s][x] != self.games[s][y]:
                return False
        return True

    def _exchange(self, s: int, t: int, seats: Seats) -> None:
        tables = {(s, seats[0][0] // 4), (t, seats[0][1] // 4)}
        for slot, table in tables:
            self._count(slot, table, -1)
        for i, j in seats:
            x, y = self.slots[s][i], self.slots[t][j]
            self.slots[s][i], self.slots[t][j] = y, x
            if s != t:
                before, after = self.present[s - 1], self.present[t + 1]
                self.rests += (y in before) - (x in before) + (x in after) - (y in after)
                self.present[s] ^= {x, y}
                self.present[t] ^= {x, y}
                self.games[t][x] -= 1
                self.games[t][y] += 1
        for slot, table in tables:
            self._count(slot, table, 1)

    def _count(self, slot: int, table: int, by: int) -> None:
        """Adds a table, or takes it away. A meeting costs as many as there have been before."""
        a, b, c, d = self.slots[slot][4 * table : 4 * table + 4]
        opposed, own, repeats, unevenness = self.opposed, by < 0, 0, 0
        for side, x, y in ((2 * table, a, b), (2 * table + 1, c, d)):
            partnered = self.partnered[slot][side]
            repeats += partnered[x][y] - own
            partnered[x][y] = partnered[y][x] = partnered[x][y] + by
            if slot < self.closing:
                early = self.partnered_early
                self.early += by * (early[x][y] - own)
                early[x][y] = early[y][x] = early[x][y] + by
            if self.strong_with_weak and self.alike[x][y]:
                unevenness += _ALIKE * (len(self.slots) - slot)  # so that such pairs come last
        for x, y in ((a, c), (a, d), (b, c), (b, d)):
            unevenness += opposed[x][y] - own
            opposed[x][y] = opposed[y][x] = opposed[x][y] + by
        self.repeats += by * repeats
        self.unevenness += by * unevenness
