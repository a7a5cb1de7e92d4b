"""One Swiss slot at a time.

The bye goes to the lowest team among those with the fewest byes, unless another bye avoids a
rematch. The first slot sets the top half against the bottom half. Later ones want, in this order:
the fewest rematches, close scores, even starts, close ranks.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations, islice
from random import Random
from typing import NamedTuple

from scorekeeper.draws.matching import cheapest_matching
from scorekeeper.draws.pairing import Pairing
from scorekeeper.draws.starts import start_surplus

# Offering each team only this many new opponents below it keeps a large field quick.
NEAREST = 32


class SwissSlot(NamedTuple):
    """`rematches` are those of the `pairings` whose teams have met; no draw has fewer."""

    pairings: list[Pairing]
    bye: int | None
    rematches: list[Pairing]


def swiss_slot(
    slot: int,
    ranked: Sequence[int],
    points: Mapping[int, int],
    history: Sequence[Pairing],
    byes: Mapping[int, int],
    seed: int,
) -> SwissSlot:
    """Pair `ranked`, which runs from best to worst. The leaders get the first table.

    >>> drawn = swiss_slot(1, [1, 2, 3, 4, 5], points={}, history=[], byes={}, seed=1)
    >>> [sorted(pairing.teams) for pairing in drawn.pairings], drawn.bye
    ([[1, 3], [2, 4]], 5)
    """
    lowest_first = ranked[::-1]
    due = sorted(lowest_first, key=lambda team: byes.get(team, 0))
    drawn = _with_bye(due[0] if len(ranked) % 2 else None, slot, ranked, points, history, seed)
    if drawn.bye is not None and drawn.rematches:
        bye = _bye_with_fewest_rematches(due, history)
        if bye != drawn.bye:
            return _with_bye(bye, slot, ranked, points, history, seed)
    return drawn


def _bye_with_fewest_rematches(due: Sequence[int], history: Sequence[Pairing]) -> int:
    """The first in `due` of those that allow the fewest. The bye is paired as one more team."""
    met, size = {pairing.teams for pairing in history}, len(due)
    costs = {(a, b): size * ({due[a], due[b]} in met) for a, b in combinations(range(size), 2)}
    costs |= {(place, size): place for place in range(size)}
    return next(due[a] for a, b in cheapest_matching(costs) if b == size)


def _with_bye(
    bye: int | None,
    slot: int,
    ranked: Sequence[int],
    points: Mapping[int, int],
    history: Sequence[Pairing],
    seed: int,
) -> SwissSlot:
    field = [team for team in ranked if team != bye]
    met: dict[int, Counter[int]] = {team: Counter() for team in field}
    for _slot, a, b, _table in history:
        if a in met and b in met:
            met[a][b] += 1
            met[b][a] += 1
    surplus = start_surplus(history)

    if history:
        pairs = _closest_pairs(field, points, met, surplus)
    else:
        pairs = list(zip(field, field[len(field) // 2 :], strict=False))

    lot = Random(seed).randrange(2) + slot
    pairings = []
    for table, (higher, lower) in enumerate(pairs):
        pairing = Pairing(slot, higher, lower, table)
        lower_is_due = surplus[higher] - surplus[lower] or (lot + table) % 2
        pairings.append(pairing.swapped() if lower_is_due > 0 else pairing)
    return SwissSlot(pairings, bye, [pairing for pairing in pairings if met[pairing.a][pairing.b]])


def _closest_pairs(
    field: Sequence[int],
    points: Mapping[int, int],
    met: Mapping[int, Counter[int]],
    surplus: Counter[int],
) -> list[tuple[int, int]]:
    size = len(field)
    scores = [points.get(team, 0) for team in field]
    starts = [surplus[team] for team in field]

    # Each unit outweighs all that the lesser aims can cost over the whole slot.
    start_unit = size * size
    score_unit = start_unit * size * (max(map(abs, starts), default=0) ** 2 + 1)
    repeat_unit = score_unit * size * (max(scores, default=0) - min(scores, default=0) + 1) ** 2
    rematch_unit = repeat_unit * size * max((max(m.values()) for m in met.values() if m), default=1)

    def cost(high: int, low: int) -> int:
        meetings = met[field[high]].get(field[low], 0)
        return (
            (rematch_unit + meetings * repeat_unit if meetings else 0)
            + (scores[high] - scores[low]) ** 2 * score_unit
            + max(0, starts[high] * starts[low]) * start_unit
            + (low - high)
        )

    nearby = {}
    for high, team in enumerate(field):
        unmet = (low for low in range(high + 1, size) if field[low] not in met[team])
        nearby.update({(high, low): cost(high, low) for low in islice(unmet, NEAREST)})
    places = cheapest_matching(nearby)
    if 2 * len(places) < size:
        places = cheapest_matching({pair: cost(*pair) for pair in combinations(range(size), 2)})
    return [(field[high], field[low]) for high, low in places]
