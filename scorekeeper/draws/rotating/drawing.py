"""A whole night of rotating partners, or what is left of one."""

import math
from collections.abc import Sequence
from random import Random

from .backtracking import MOST_PLAYERS_TO_BACKTRACK, Limits, bettered
from .designs import in_turn, searched, whist
from .foursome import Foursome
from .partnering import choose_opponents, slot_by_slot
from .past import Past, Slots
from .polishing import polished
from .starting import with_even_starts

FEWEST_PLAYERS, MOST_PLAYERS = 4, 64


def full_night(size: int) -> int:
    """The matches in which all partner all. Where that leaves a side over, one pair repeats.

    >>> [full_night(size) for size in (4, 7, 8, 9)]
    [3, 11, 14, 18]
    """
    return math.ceil(size * (size - 1) / 4)


def tables_of(sizes: Sequence[int], boards: int | None) -> list[int]:
    """How many matches each pool plays at once. Each has one, even if it must wait for a board.

    >>> tables_of([13, 9], None), tables_of([13, 9], boards=3)
    ([3, 2], [2, 1])
    """
    tables = [size // 4 for size in sizes]
    while boards and sum(tables) > boards and max(tables) > 1:
        wide = (pool for pool, own in enumerate(tables) if own > 1)
        tables[min(wide, key=lambda pool: sizes[pool] / tables[pool])] -= 1
    return tables


def rotating_partners(
    players: Sequence[int],
    seed: int,
    *,
    slots: int | None = None,
    boards: int | None = None,
    strong_with_weak: bool = False,
    begun: Sequence[Foursome] = (),
) -> list[Foursome]:
    """`players` are in seed order. Without `slots`, it goes on until all have partnered all.

    With matches that have `begun`, it gives only the slots after theirs. Those matches may hold
    people who have left, and `players` people who have only now come.

    >>> draw = rotating_partners(range(9), seed=1)
    >>> len(draw), draw[-1].slot, len({side for match in draw for side in match.sides})
    (18, 9, 36)
    """
    if len(players) < FEWEST_PLAYERS:
        return []
    past, lot = Past(players, begun), Random(seed)
    width = min(len(players) // 4, boards or len(players))
    widths = [width] * (slots - past.last_slot) if slots else _until_all_have(past, width)
    if not widths:
        return []
    matches = []
    for slot, seats in enumerate(_seats(past, widths, strong_with_weak, lot), past.last_slot + 1):
        tables = [[players[x] for x in seats[i : i + 4]] for i in range(0, len(seats), 4)]
        lot.shuffle(tables)
        matches += [Foursome(slot, (a, b), (c, d), n) for n, (a, b, c, d) in enumerate(tables)]
    return with_even_starts(matches, begun, lot)


def on_freed_boards(
    players: Sequence[int], seed: int, *, slot: int, boards: int, begun: Sequence[Foursome]
) -> list[Foursome]:
    """Those whom a leaver has left idle in a slot that goes on play with those who sat it out.

    Nobody repeats a partner for that. If nothing of the slot goes on, it is drawn with the rest.
    """
    busy = {player for match in begun if match.slot == slot for player in match.a + match.b}
    if not (busy and boards):
        return []
    idle = [player for player in players if player not in busy]
    drawn = rotating_partners(idle, seed, slots=slot + 1, boards=boards, begun=begun)
    partnered = {side for match in begun for side in match.sides}
    return [match._replace(slot=slot) for match in drawn if partnered.isdisjoint(match.sides)]


def _until_all_have(past: Past, width: int) -> list[int]:
    """Each slot's tables. Others do not repeat partners just so that a latecomer has them all."""
    if past.all_have_partnered:
        return []
    owed = sum(past.owed) // 2

    def new_sides(matches: int) -> int:
        return owed - sum(max(own - math.ceil(matches / width), 0) for own in past.owed)

    counts = range(math.ceil(owed / 2), 0, -1)
    matches = next((count for count in counts if 2 * count <= new_sides(count) + 1), 1)
    return [min(width, left) for left in range(matches, 0, -width)]


def _seats(past: Past, widths: list[int], strong_with_weak: bool, lot: Random) -> Slots:
    drafts = []
    if strong_with_weak or past.last_slot:
        slots = slot_by_slot(past, widths, strong_with_weak, lot)
        choose_opponents(slots, past)
        faults, slots = polished(slots, past, strong_with_weak, lot)
        drafts.append((faults, slots))
        if past.last_slot:
            is_small = past.size <= MOST_PLAYERS_TO_BACKTRACK
            if is_small and (found := bettered(past, widths, Limits(*faults[:3]), lot)):
                choose_opponents(found, past)
                drafts.append(polished(found, past, strong_with_weak, lot))
            return min(drafts)[1]
        if not (faults.repeats or faults.rests):
            return slots
    designed = _designed(past, widths, strong_with_weak, lot)
    return min([*drafts, polished(designed, past, strong_with_weak, lot)])[1]


def _designed(past: Past, widths: list[int], strong_with_weak: bool, lot: Random) -> Slots:
    """Its places are filled by lot, or so that it opens with the first seed and the last."""
    slots = whist(past.size, widths) or searched(past.size, widths)
    if slots is None:
        choose_opponents(slots := in_turn(past.size, widths), past)
    order = lot.sample(range(past.size), past.size)
    if strong_with_weak:
        playing = sorted(order[: len(slots[0])])
        inwards = zip(playing[: len(playing) // 2], reversed(playing), strict=False)
        order[: len(playing)] = [x for pair in inwards for x in pair]
    player_at = dict(zip(dict.fromkeys([*slots[0], *range(past.size)]), order, strict=True))
    return [[player_at[place] for place in seats] for seats in slots]
