"""Shares out the start: first which side has it, and then which of its partners shoots first."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from random import Random

from ..pairing import Pairing
from ..starts import even_starts
from .foursome import Foursome

_MOST_TURNS = 1500


def with_even_starts(
    matches: Sequence[Foursome], begun: Sequence[Foursome], lot: Random
) -> list[Foursome]:
    turned = _with_even_sides(matches, begun, lot)
    # Between partners it is the same problem as between two singles players.
    new, old = ([Pairing(m.slot, *m.a, m.table) for m in own] for own in (turned, begun))
    return [
        match._replace(a=(first.a, first.b))
        for match, first in zip(turned, even_starts(new, old), strict=True)
    ]


def _with_even_sides(
    matches: Sequence[Foursome], begun: Sequence[Foursome], lot: Random
) -> list[Foursome]:
    """Somebody who starts too often or too seldom has a match turned round, until nobody does."""
    turned, own = list(matches), defaultdict(list)
    surplus: Counter[int] = Counter()

    def lean(match: Foursome) -> int:
        (a, b), (c, d) = match.a, match.b
        return surplus[a] + surplus[b] - surplus[c] - surplus[d]

    def add(match: Foursome, times: int) -> None:
        for x, y in zip(match.a, match.b, strict=True):
            surplus[x] += times
            surplus[y] -= times

    for match in begun:
        add(match, 1)
    for index, match in enumerate(matches):
        add(match, 1)
        for player in match.a + match.b:
            own[player].append(index)
    best, least = turned, None
    for _turn in range(_MOST_TURNS):
        uneven = [player for player in own if abs(surplus[player]) > 1]
        spread = sum(surplus[player] ** 2 for player in uneven)
        if least is None or spread < least:
            best, least = list(turned), spread
        if not uneven:
            break
        player = lot.choice(uneven)
        helpful = [i for i in own[player] if (player in turned[i].a) == (surplus[player] > 0)]
        if helpful:
            index = max(helpful, key=lambda i: lean(turned[i]) + 4 * lot.random())
            turned[index] = turned[index]._replace(a=turned[index].b, b=turned[index].a)
            add(turned[index], 2)
    return best
