"""From a ranked list to the pools or the bracket seeds of the next stage."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise

from scorekeeper.draws.brackets import seed_order


def snake(ranked: Sequence[int], pools: int) -> list[list[int]]:
    """Pools of like strength.

    >>> snake([1, 2, 3, 4, 5, 6, 7], pools=3)
    [[1, 6, 7], [2, 5], [3, 4]]
    """
    dealt: list[list[int]] = [[] for _pool in range(pools)]
    for index, team in enumerate(ranked):
        lap, place = divmod(index, pools)
        dealt[-1 - place if lap % 2 else place].append(team)
    return dealt


def even_tiers(ranked: Sequence[int], pools: int) -> list[list[int]]:
    """The best together, then the next best.

    >>> even_tiers([1, 2, 3, 4, 5, 6, 7], pools=3)
    [[1, 2, 3], [4, 5], [6, 7]]
    """
    size, larger = divmod(len(ranked), pools)
    edges = [pool * size + min(pool, larger) for pool in range(pools + 1)]
    return [list(ranked[start:end]) for start, end in pairwise(edges)]


def snake_into(ranked: Sequence[int], sizes: Sequence[int]) -> list[list[int]]:
    """As `snake`, passing over the pools that are full.

    >>> snake_into([1, 2, 3, 4, 5, 6, 7], sizes=[2, 3, 2])
    [[1, 6], [2, 5, 7], [3, 4]]
    """
    dealt: list[list[int]] = [[] for _size in sizes]
    teams = iter(ranked)
    for lap in range(max(sizes, default=0)):
        for pool in range(len(sizes))[:: -1 if lap % 2 else 1]:
            if lap < sizes[pool]:
                dealt[pool].append(next(teams))
    return dealt


def tiers_of(ranked: Sequence[int], sizes: Sequence[int]) -> list[list[int]]:
    """The best together, then the next best. The last tier takes whoever is left.

    >>> tiers_of([1, 2, 3, 4, 5, 6], sizes=[3, 2]), tiers_of([1, 2, 3], sizes=[2, 2, 2])
    ([[1, 2, 3], [4, 5, 6]], [[1, 2], [3]])
    """
    edges = [0, *accumulate(sizes[:-1]), len(ranked)]
    return [tier for start, end in pairwise(edges) if (tier := list(ranked[start:end]))]


def keep_apart(ranked: Sequence[int], origin: Mapping[int, int]) -> list[int]:
    """Bracket seeds, changed so that teams from one pool (`origin`) do not meet at once.

    Any swap may be made to part an opening match, except that a pool winner keeps its bye. To
    put off later meetings, only teams that finished in the same place below first are swapped.

    >>> keep_apart([11, 21, 22, 12], origin={11: 1, 12: 1, 21: 2, 22: 2})
    [11, 21, 12, 22]
    """
    seeding = _Seeding(ranked, origin)
    equals = defaultdict(list)
    for team in ranked:
        equals[seeding.finish[team]].append(team)
    for finish in sorted(equals, reverse=True):
        seeding.improve(equals[finish])
    seeding.improve(ranked)
    return sorted(ranked, key=seeding.seat.__getitem__)


class _Seeding:
    """Teams in seats (seeds, from 0), and what is wrong with that as one number to bring down."""

    def __init__(self, ranked: Sequence[int], origin: Mapping[int, int]) -> None:
        self.size = len(ranked)
        self.earned = {team: seat for seat, team in enumerate(ranked)}
        self.seat = dict(self.earned)
        pools: defaultdict[int, list[int]] = defaultdict(list)
        self.finish, self.pool = {}, {}
        for team in ranked:
            self.pool[team] = pools[origin[team]] if team in origin else []
            self.finish[team] = len(self.pool[team])
            self.pool[team].append(team)
        self.finish_due = [self.finish[team] for team in ranked]

        line = [seed for pair in seed_order(self.size) for seed in pair]
        self.byes = len(line) - self.size
        places = [line.index(seat + 1) for seat in range(self.size)]
        # From the least fault to the worst; no number of one kind outweighs one of the next.
        (
            self.early_meeting,
            self.winner_moved,
            self.place_changed,
            self.bye_lost,
            self.meeting_after_byes,
            self.opening_meeting,
            self.winners_bye_lost,
        ) = (len(line) ** (4 * level) for level in range(1, 8))
        self.meeting = [
            [self._meeting(seat, other, places) for other in range(self.size)]
            for seat in range(self.size)
        ]

    def _meeting(self, seat: int, other: int, places: Sequence[int]) -> int:
        step = (places[seat] ^ places[other]).bit_length()
        if step == 0:
            return 0
        if step == 1:
            return int(self.opening_meeting)
        if step == 2 and max(seat, other) < self.byes:
            return int(self.meeting_after_byes)
        return int(self.early_meeting) * ((self.size + self.byes) >> step) ** 2

    def _fault(self, team: int) -> int:
        seat, earned, winner = self.seat[team], self.earned[team], self.finish[team] == 0
        meeting = self.meeting[seat]
        fault = sum(meeting[self.seat[mate]] for mate in self.pool[team])
        if seat != earned:
            # Of two moves as far, the one among lower seeds matters less.
            fault += (seat - earned) ** 2 * self.size + self.size - earned
            fault += self.winner_moved * winner
            fault += self.place_changed * abs(self.finish[team] - self.finish_due[seat])
            if earned < self.byes <= seat:
                fault += self.winners_bye_lost if winner else self.bye_lost
        return fault

    def _swap(self, team: int, other: int) -> None:
        self.seat[team], self.seat[other] = self.seat[other], self.seat[team]

    def _gain(self, team: int, other: int) -> int:
        before = self._fault(team) + self._fault(other)
        self._swap(team, other)
        after = self._fault(team) + self._fault(other)
        self._swap(team, other)
        return before - after

    def improve(self, teams: Sequence[int]) -> None:
        """Swap among `teams`, the lowest first, until no swap helps."""
        swapped = True
        while swapped:
            swapped = False
            for team in reversed(teams):
                gain, other = max((self._gain(team, other), other) for other in teams)
                if gain > 0:
                    self._swap(team, other)
                    swapped = True
