"""Cutting a drawn pool down to so many games each. Matches that have begun are untouched."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations_with_replacement
from random import Random

from scorekeeper.draws.pairing import Pairing, in_playing_order
from scorekeeper.draws.slotting import repacked
from scorekeeper.draws.starts import even_starts


def shortened(
    begun: Sequence[Pairing], unplayed: Sequence[Pairing], games: int, seed: int
) -> list[Pairing]:
    """The unplayed pairings that stay: the earliest, as far as that gives everyone `games`.

    Nobody is taken past `games`, so where the numbers do not work out somebody has fewer.

    >>> from scorekeeper.draws.round_robin import round_robin
    >>> len(shortened([], round_robin(range(11), seed=1), games=4, seed=1))
    22
    """
    owed = Counter({team: games for pairing in unplayed for team in pairing.teams})
    owed.subtract(team for pairing in begun for team in pairing.teams)
    kept: list[Pairing] = []
    spare: dict[frozenset[int], Pairing] = {}
    for pairing in in_playing_order(list(unplayed)):
        if owed[pairing.a] > 0 and owed[pairing.b] > 0:
            kept.append(pairing)
            owed.subtract(pairing.teams)
        else:
            spare[pairing.teams] = pairing
    while _split_one(kept, spare, owed):
        pass
    if not kept:
        return []
    first = min(pairing.slot for pairing in unplayed)
    return in_playing_order(even_starts(repacked(kept, begun, first, Random(seed)), begun))


def _split_one(
    kept: list[Pairing], spare: dict[frozenset[int], Pairing], owed: Counter[int]
) -> bool:
    """Trade one kept pairing for two, in which its teams each meet one that is a game short."""
    for short in combinations_with_replacement(sorted(+owed), 2):
        if short[0] == short[1] and owed[short[0]] < 2:
            continue
        for pairing in reversed(kept):
            for freed in ((pairing.a, pairing.b), (pairing.b, pairing.a)):
                meetings = {frozenset(teams) for teams in zip(short, freed, strict=True)}
                if len(meetings) == 2 and meetings <= spare.keys():
                    kept.remove(pairing)
                    kept += sorted(spare.pop(teams) for teams in meetings)
                    spare[pairing.teams] = pairing
                    owed.subtract(short)
                    return True
    return False
