"""Fitting a late team into a pool that has been drawn. Matches that have begun are untouched.

The newcomer plays those who would have sat out, and then in slots added at the end. Other pairings
move only if that shortens the day markedly. A slot that the pool has left behind is not used.
"""

from collections import Counter
from collections.abc import Sequence
from math import comb
from random import Random

from scorekeeper.draws.matching import cheapest_matching
from scorekeeper.draws.pairing import Pairing, in_playing_order
from scorekeeper.draws.round_robin import by_lot, round_robin
from scorekeeper.draws.slotting import repacked, with_tables
from scorekeeper.draws.starts import even_starts, start_surplus

# The share of the day that must be saved to be worth printing everyone's card again.
MARKED_SAVING = 0.1


def fit_in(
    newcomer: int,
    teams: Sequence[int],
    begun: Sequence[Pairing],
    unplayed: Sequence[Pairing],
    games: int | None,
    seed: int,
) -> list[Pairing]:
    """The pool's whole new list of unplayed pairings. `games` is None in a round robin.

    >>> nine = round_robin(range(9), seed=1)
    >>> ten = fit_in(9, range(9), begun=[], unplayed=nine, games=None, seed=1)
    >>> set(nine) < set(ten), ten[-1].slot
    (True, 9)
    """
    drawn = [*begun, *unplayed]
    met = {team for pairing in drawn if newcomer in pairing.teams for team in pairing.teams}
    opponents = [team for team in by_lot(teams, seed) if team != newcomer and team not in met]
    kept = list(unplayed)
    if games is not None:
        opponents, kept = _make_room(newcomer, opponents, begun, unplayed, games)

    latest_begun = max((pairing.slot for pairing in begun), default=1)
    first = min([latest_begun, *(pairing.slot for pairing in unplayed)])
    added = _in_gaps(newcomer, opponents, [*begun, *kept], first)
    patched = [*kept, *added]
    packed = repacked(patched, begun, first, Random(seed))
    if _last_slot(packed) <= _last_slot(patched) * (1 - MARKED_SAVING):
        field = sorted({team for pairing in packed for team in pairing.teams})
        if not begun and len(packed) == comb(len(field), 2):
            return round_robin(field, seed)  # As short, and with simple movement.
        unmoved = set(kept)
        kept = [pairing for pairing in packed if pairing in unmoved]
        added = [pairing for pairing in packed if pairing not in unmoved]
    return in_playing_order(even_starts([*kept, *with_tables(added, [*begun, *kept])], begun))


def _last_slot(pairings: Sequence[Pairing]) -> int:
    return max((pairing.slot for pairing in pairings), default=0)


def _make_room(
    newcomer: int,
    strangers: Sequence[int],
    begun: Sequence[Pairing],
    unplayed: Sequence[Pairing],
    games: int,
) -> tuple[list[int], list[Pairing]]:
    """The newcomer's opponents, and the unplayed pairings that are left.

    First come teams that are a game short. Then pairings are split, both teams meeting the
    newcomer instead. If that leaves the newcomer well short, a few others play one game more.
    """
    scheduled = Counter(team for pairing in [*begun, *unplayed] for team in pairing.teams)
    wanted = max(0, games - scheduled[newcomer])
    neediest = sorted(strangers, key=lambda team: scheduled[team])
    opponents = [team for team in neediest if scheduled[team] < games][:wanted]

    others = {team: lot for lot, team in enumerate(strangers) if team not in opponents}
    splittable = {
        (pairing.a, pairing.b): others[pairing.a] * others[pairing.b]
        for pairing in unplayed
        if pairing.a in others and pairing.b in others
    }
    split = sorted(cheapest_matching(splittable), key=splittable.__getitem__)
    split = split[: (wanted - len(opponents)) // 2]
    opponents += [team for pair in split for team in pair]

    fewest = wanted - 1 if games > 1 else wanted
    spare = [team for team in neediest if team not in opponents]
    opponents += spare[: max(0, fewest - len(opponents))]
    return opponents, [pairing for pairing in unplayed if (pairing.a, pairing.b) not in split]


def _in_gaps(
    newcomer: int, opponents: Sequence[int], settled: Sequence[Pairing], first: int
) -> list[Pairing]:
    """The newcomer's pairings, each in the earliest slot that has both teams free."""
    busy = {(team, pairing.slot) for pairing in settled for team in pairing.teams}
    surplus = start_surplus(settled)
    waiting = list(opponents)
    pairings = []
    slot = first
    while waiting:
        idle = [team for team in waiting if (team, slot) not in busy]
        if idle and (newcomer, slot) not in busy:
            waiting.remove(idle[0])
            pairing = Pairing(slot, newcomer, idle[0], table=0)
            if (surplus[idle[0]] or -surplus[newcomer]) < 0:
                pairing = pairing.swapped()
            surplus[newcomer] += 1 if pairing.a == newcomer else -1
            pairings.append(pairing)
        slot += 1
    return pairings
