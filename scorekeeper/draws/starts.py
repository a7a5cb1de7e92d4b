"""Sharing out the first shot, so that each team starts about half of its matches."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Sequence

from scorekeeper.draws.pairing import Pairing


def start_surplus(pairings: Iterable[Pairing]) -> Counter[int]:
    """For each team, the matches that it starts less those that it does not."""
    surplus: Counter[int] = Counter()
    for pairing in pairings:
        surplus[pairing.a] += 1
        surplus[pairing.b] -= 1
    return surplus


def even_starts(pairings: Sequence[Pairing], begun: Sequence[Pairing] = ()) -> list[Pairing]:
    """Swap sides until the starts are as even as `begun` allows. An even draw is left alone.

    >>> even_starts([Pairing(1, 7, 8, 0), Pairing(2, 7, 9, 0)])
    [Pairing(slot=1, a=8, b=7, table=0), Pairing(slot=2, a=7, b=9, table=0)]
    """
    evened = list(pairings)
    surplus = start_surplus([*begun, *evened])
    while chain := _chain_to_swap(evened, surplus):
        for index in chain:
            surplus[evened[index].a] -= 2
            surplus[evened[index].b] += 2
            evened[index] = evened[index].swapped()
    return evened


def _chain_to_swap(pairings: Sequence[Pairing], surplus: Counter[int]) -> list[int]:
    """Pairings that pass one start from a team with too many, through others, to one with few."""
    started_by = defaultdict(list)
    for index, pairing in enumerate(pairings):
        started_by[pairing.a].append(index)

    # A team that a richer giver has reached in vain leads nowhere for a poorer one.
    chains: dict[int, list[int]] = {}
    for giver, excess in surplus.most_common():
        if giver in chains:
            continue
        chains[giver] = []
        frontier = deque([giver])
        while frontier:
            team = frontier.popleft()
            if excess - surplus[team] > 2:
                return chains[team]
            for index in started_by[team]:
                if (opponent := pairings[index].b) not in chains:
                    chains[opponent] = [*chains[team], index]
                    frontier.append(opponent)
    return []
