"""The places that a list of matches gives, where it is a knockout though nothing says so."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.standings.advancement import Ranking


class Bout(NamedTuple):
    """`for_place` is 3 in a match that is called the third-place match, and 0 in most."""

    winner: int
    loser: int
    for_place: int = 0


def knockout_ranking(bouts: Sequence[Bout]) -> Ranking | None:
    """None unless one team is unbeaten, and losers met only those who went out with them.

    >>> semifinals = [Bout(4, 1), Bout(2, 3)]
    >>> knockout_ranking([*semifinals, Bout(4, 2)])
    [(4,), (2,), (1, 3)]
    >>> knockout_ranking([*semifinals, Bout(4, 2), Bout(3, 1)])
    [(4,), (2,), (3,), (1,)]
    >>> knockout_ranking(semifinals), knockout_ranking([Bout(1, 2), Bout(2, 3), Bout(1, 3)])
    (None, None)
    """
    # Each team's losses, as how many more matches the winner's way had. Fewer is better.
    losses: dict[int, tuple[int, ...]] = {}
    for bout, to_go in zip(bouts, matches_to_go(bouts), strict=True):
        # The matches that led to one for a lower place may not be on record.
        before = (len(bouts) + bout.for_place,) if bout.for_place else ()
        if losses.setdefault(bout.winner, before) != losses.setdefault(bout.loser, before):
            return None
        losses[bout.loser] += (to_go,)
    level = defaultdict(list)
    for team, own in losses.items():
        level[own].append(team)
    return [tuple(level[own]) for own in sorted(level)] if len(level[()]) == 1 else None


def matches_to_go(bouts: Sequence[Bout]) -> list[int]:
    """For each, how many more lie on its winner's way: 0 for a final, 1 for a semifinal."""
    ahead: dict[int, int] = {}
    counts = []
    for bout in reversed(bouts):
        counts.append(ahead.get(bout.winner, 0))
        ahead[bout.winner] = ahead[bout.loser] = counts[-1] + 1
    return counts[::-1]
