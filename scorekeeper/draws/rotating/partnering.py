"""Chooses who plays and with whom, slot by slot, where no design fits."""

from random import Random

from .past import Past, Slots

_MOST_EXCHANGES = 40_000


def are_alike(x: int, y: int, size: int) -> bool:
    """Both in the stronger half, or both in the weaker. The middle of an odd field is in none."""
    return (2 * x - size + 1) * (2 * y - size + 1) > 0


def slot_by_slot(past: Past, widths: list[int], strong_with_weak: bool, lot: Random) -> Slots:
    size, games, played = past.size, list(past.games), past.just_played
    partnered = [list(row) for row in past.partnered]
    # The games after which each could have partnered everyone.
    enough = [own + owed for own, owed in zip(past.games, past.owed, strict=True)]
    slots = []
    for width in widths:
        queue = lot.sample(range(size), size)
        queue.sort(key=lambda x: (games[x], games[x] >= enough[x], x in played, -enough[x]))
        free = sorted(queue[: 4 * width], reverse=True) if strong_with_weak else queue[: 4 * width]
        played = set(free)
        seats: list[int] = []
        while free:
            # With strong and weak, the strongest chooses first, and from the weakest up.
            x = free.pop()
            y = min(free, key=partnered[x].__getitem__)
            free.remove(y)
            seats += (x, y)
            for one, other in ((x, y), (y, x)):
                games[one] += 1
                partnered[one][other] += 1
        slots.append(seats)
    _part_repeats(slots, past, past.first_free_slot(strong_with_weak), lot)
    return slots


def _part_repeats(slots: Slots, past: Past, first: int, lot: Random) -> None:
    """The last slots are left with partners who have met. Exchanges in any slot can part them.

    One of such a pair takes somebody new from another pair, and the two left over go together.
    That never adds a repeat, and moves it on until it falls where it is none.
    """
    size, owed = past.size, sum(past.owed) // 2
    # For each slot, each player's partner. Those past the first cycle are meant to repeat.
    sides = [
        (s, *seats[i : i + 2]) for s, seats in enumerate(slots) for i in range(0, len(seats), 2)
    ]
    partners: list[dict[int, int]] = [{} for _seats in slots]
    where: list[list[list[int]]] = [[[] for _y in range(size)] for _x in range(size)]
    missing = [{y for y in range(size) if x != y and not past.partnered[x][y]} for x in range(size)]
    repeated: set[tuple[int, int]] = set()

    def note(x: int, y: int) -> None:
        times = len(where[x][y]) + past.partnered[x][y]
        for one, other in ((x, y), (y, x)):
            (missing[one].discard if times else missing[one].add)(other)
            (repeated.add if times > 1 and where[x][y] else repeated.discard)((one, other))

    def join(slot: int, x: int, y: int) -> None:
        partners[slot] |= {x: y, y: x}
        where[x][y] = where[y][x] = [*where[x][y], slot]
        note(x, y)

    def part(slot: int, x: int, y: int) -> None:
        where[x][y].remove(slot)
        note(x, y)

    for slot, x, y in sides[:owed]:
        join(slot, x, y)
    for _exchange in range(min(_MOST_EXCHANGES, 100 * len(sides))):
        if not repeated:
            break
        x, y = lot.choice(tuple(repeated))
        slot = lot.choice(where[x][y])
        if slot >= first and (new := tuple(missing[x] & partners[slot].keys())):
            z = lot.choice(new)
            left = partners[slot][z]
            part(slot, x, y)
            part(slot, z, left)
            join(slot, x, z)
            join(slot, y, left)
    for seats, own in zip(slots, partners, strict=True):
        seats[: len(own)] = [seat for x, y in own.items() if x < y for seat in (x, y)]


def choose_opponents(slots: Slots, past: Past) -> None:
    """Partners stay together. Each pair in turn takes the pair that it has opposed least."""
    opposed, place = [list(row) for row in past.opposed], 0
    for seats in slots:
        pairs = list(zip(seats[::2], seats[1::2], strict=True))
        cycles = {past.cycle_of(place), past.cycle_of(place + len(pairs) - 1)}
        place += len(pairs)
        seats.clear()
        while pairs:
            a = pairs.pop(0)
            met = [x * x + y * y for x, y in zip(opposed[a[0]], opposed[a[1]], strict=True)]
            b = pairs[0] if len(cycles) > 1 else min(pairs, key=lambda p: met[p[0]] + met[p[1]])
            pairs.remove(b)
            seats += (*a, *b)
            for x in a:
                for y in b:
                    opposed[x][y] += 1
                    opposed[y][x] += 1
