"""Packing a pool's unplayed pairings into few slots, around the matches that have begun."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import count
from random import Random

from scorekeeper.draws.pairing import Pairing

# How long to try for one length of day, in moves per pairing, before allowing one slot more.
PATIENCE = 200


def repacked(
    unplayed: Sequence[Pairing], begun: Sequence[Pairing], first: int, lot: Random
) -> list[Pairing]:
    """The same pairings in the same order, in slots from `first` on. Tables are not looked at."""
    last = _earliest_end(unplayed, begun, first)
    taken = {(team, pairing.slot) for pairing in begun for team in pairing.teams}
    free = {
        team: [slot for slot in range(first, last + 1) if (team, slot) not in taken]
        for pairing in unplayed
        for team in (pairing.a, pairing.b)
    }
    packed = list(unplayed)
    holder: dict[tuple[int, int], int] = {}
    waiting: list[int] = []

    def place(index: int, slot: int) -> None:
        packed[index] = packed[index]._replace(slot=slot)
        for team in (packed[index].a, packed[index].b):
            if (team, slot) in holder:
                evict(holder[team, slot])
            holder[team, slot] = index
            free[team].remove(slot)

    def evict(index: int) -> None:
        slot, a, b, _table = packed[index]
        for team in (a, b):
            del holder[team, slot]
            free[team].append(slot)
        waiting.append(index)

    for index, pairing in enumerate(unplayed):
        if pairing.slot <= last:
            place(index, pairing.slot)
        else:
            waiting.append(index)

    # A waiting pairing takes a slot that suits both teams, or else one that suits either, and
    # then the pairing in its way waits instead. The queue never grows, and soon empties.
    moves = 0
    while waiting:
        moves += 1
        if moves % (PATIENCE * len(packed)) == 0:
            last += 1
            for team, slots in free.items():
                if (team, last) not in taken:
                    slots.append(last)
        turn = lot.randrange(len(waiting))
        _slot, a, b, _table = packed[waiting[turn]]
        choices = [slot for slot in free[a] if slot in free[b]] or [
            slot for slot in free[a] + free[b] if (a, slot) not in taken and (b, slot) not in taken
        ]
        if choices:
            place(waiting.pop(turn), lot.choice(choices))
    return packed


def _earliest_end(unplayed: Sequence[Pairing], begun: Sequence[Pairing], first: int) -> int:
    """The first slot by which there is room for each team's matches, and for all of them."""
    owed = Counter(team for pairing in unplayed for team in pairing.teams)
    playing = set(owed)
    busy: defaultdict[int, set[int]] = defaultdict(set)
    for pairing in begun:
        busy[pairing.slot] |= pairing.teams
    slot, room = first - 1, 0
    while room < len(unplayed) or +owed:
        slot += 1
        idle = playing - busy[slot]
        if len(idle) > 1:
            room += len(idle) // 2
            owed.subtract(idle)
    return slot


def with_tables(pairings: Sequence[Pairing], settled: Sequence[Pairing]) -> list[Pairing]:
    """Give each of `pairings` the lowest table of its slot that `settled` leaves free."""
    taken = {(pairing.slot, pairing.table) for pairing in settled}
    seated = []
    for pairing in pairings:
        table = next(table for table in count() if (pairing.slot, table) not in taken)
        taken.add((pairing.slot, table))
        seated.append(pairing._replace(table=table))
    return seated
