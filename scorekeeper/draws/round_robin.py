"""Everyone meets everyone once, by the circle method.

Teams move one table along after each slot, and turn round at the last table. In an even field one
team stays at the first table; in an odd field each team sits out one slot instead.
"""

from collections.abc import Sequence
from random import Random

from scorekeeper.draws.pairing import Pairing


def round_robin(teams: Sequence[int], seed: int) -> list[Pairing]:
    """The whole schedule. A team that sits out is simply absent from that slot.

    >>> draw = round_robin(range(11), seed=1)
    >>> len(draw), draw[-1].slot, len({pairing.table for pairing in draw})
    (55, 11, 5)
    """
    return circle(by_lot(teams, seed), slots=len(teams))


def by_lot(teams: Sequence[int], seed: int) -> list[int]:
    return Random(seed).sample(list(teams), len(teams))


def circle(seated: Sequence[int], slots: int) -> list[Pairing]:
    """Up to `slots` turns of the circle. In an odd field, the teams sit out in the order given."""
    if len(seated) < 2:
        return []
    ring = list(seated)
    anchor = None if len(ring) % 2 else ring.pop()
    pairings = []
    for turn in range(min(slots, len(ring))):
        meetings = []
        if anchor is not None:
            meetings.append((anchor, ring[turn]) if turn % 2 else (ring[turn], anchor))
        for distance in range(1, len(ring) // 2 + 1):
            ahead, behind = ring[(turn + distance) % len(ring)], ring[turn - distance]
            # The starting seat changes from table to table, so a team starts every other game.
            meetings.append((ahead, behind) if distance % 2 else (behind, ahead))
        pairings += [Pairing(turn + 1, a, b, table) for table, (a, b) in enumerate(meetings)]
    return pairings
