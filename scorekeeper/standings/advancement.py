"""The order in which teams go on to the next stage, with ties kept in view."""

from collections import defaultdict
from collections.abc import Iterable, Sequence, Set
from itertools import groupby

from scorekeeper.standings.table import Row

# Groups of level teams, best first.
Ranking = list[tuple[int, ...]]


def ranking(rows: Iterable[Row]) -> Ranking:
    return [
        tuple(row.team for row in level) for _rank, level in groupby(rows, key=lambda row: row.rank)
    ]


def by_pool_rank(
    pools: Sequence[Ranking], overall: Ranking, runners_up: Set[int] = frozenset()
) -> Ranking:
    """All pool winners, then all seconds, and so on; within one place, as in `overall`.

    Teams that are level in their pool stay together, where the best of them would stand. So before
    taking so many from each pool, look for ties across that cut in each pool's own ranking.
    `runners_up` head a bracket that nobody won, and stand with the seconds.

    >>> by_pool_rank([[(1,), (2,)], [(3,), (4,)]], overall=[(3,), (4,), (1,), (2,)])
    [(3,), (1,), (4,), (2,)]
    """
    strength = {team: index for index, group in enumerate(overall) for team in group}
    merged: defaultdict[tuple[int, int], tuple[int, ...]] = defaultdict(tuple)
    for pool in pools:
        place = 0
        for group in pool:
            stands = place if runners_up.isdisjoint(group) else 1
            merged[stands, min(strength.get(team, len(overall)) for team in group)] += group
            place += len(group)
    return [merged[key] for key in sorted(merged)]


def without(ranking: Ranking, teams: Set[int]) -> Ranking:
    """The ranking once `teams` have gone home.

    >>> without([(1,), (2, 3), (4,)], {1, 3})
    [(2,), (4,)]
    """
    groups = (tuple(team for team in group if team not in teams) for group in ranking)
    return [group for group in groups if group]


def ties_across(ranking: Ranking, cuts: Iterable[int]) -> list[tuple[int, ...]]:
    """The groups that need a decision before the ranking can be cut after so many teams.

    >>> ties_across([(1, 2), (3,), (4, 5)], cuts=[2, 4])
    [(4, 5)]
    """
    ends = set(cuts)
    ties = []
    above = 0
    for group in ranking:
        if not ends.isdisjoint(range(above + 1, above + len(group))):
            ties.append(group)
        above += len(group)
    return ties
