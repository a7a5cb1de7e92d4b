"""So many games each against drawn opponents: no repeats, even starts and the fewest slots."""

from collections.abc import Sequence

from scorekeeper.draws.pairing import Pairing
from scorekeeper.draws.round_robin import by_lot, circle, round_robin
from scorekeeper.draws.starts import even_starts


def fixed_games(teams: Sequence[int], games: int, seed: int) -> list[Pairing]:
    """When both the field and `games` are odd, one team, drawn by lot, plays one game fewer.

    >>> draw = fixed_games(range(11), games=5, seed=1)
    >>> sorted(sum(team in pairing.teams for pairing in draw) for team in range(11))
    [4, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5]
    """
    if games >= len(teams) - 1:
        return round_robin(teams, seed)
    seated = by_lot(teams, seed)
    pairings = circle(seated, slots=games)
    if len(seated) % 2:
        # Those who sat out catch up in one more slot. Paired from the outside in, they all come
        # from one later turn of the circle, so they have not met.
        tables = games // 2
        pairings += [
            Pairing(games + 1, seated[table], seated[2 * tables - 1 - table], table)
            for table in range(tables)
        ]
    return even_starts(pairings)
