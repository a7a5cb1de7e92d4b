"""Whole nights that are known to keep the promises, for a draw from the start."""

from collections.abc import Iterator
from itertools import count, islice

from .past import Slots

# The first slot of a whist tournament, in which everyone partners each other player once and
# opposes them twice. Adding 1 to every number gives the next slot. With an even number of players
# the highest stays put, and with an odd number it is 0 who sits out first.
_WHIST = {
    4: (0, 1, 2, 3),
    5: (4, 1, 2, 3),
    8: (4, 6, 5, 2, 1, 0, 7, 3),
    9: (1, 2, 3, 6, 4, 8, 5, 7),
    12: (8, 11, 7, 5, 6, 10, 1, 2, 0, 3, 4, 9),
    13: (8, 2, 4, 1, 11, 6, 3, 12, 9, 10, 5, 7),
    16: (14, 2, 15, 3, 5, 4, 9, 11, 10, 0, 12, 8, 13, 6, 7, 1),
    17: (5, 8, 16, 15, 6, 1, 14, 3, 10, 12, 11, 7, 9, 2, 4, 13),
    20: (12, 16, 17, 9, 3, 4, 6, 18, 2, 8, 14, 0, 7, 10, 1, 11, 15, 13, 5, 19),
    21: (6, 9, 7, 2, 17, 11, 1, 20, 12, 8, 4, 18, 5, 13, 19, 10, 15, 16, 14, 3),
}

# Full nights for small fields that have no whist tournament, a match to a word and a player to a
# hexadecimal digit. Everyone opposes everyone from once to three times. They come from a longer
# search than a draw has time for.
_SEARCHED = {
    6: "2534 2150 4103 1523 4210 5340 0213 5410",
    7: "0361 4215 6034 5012 4632 0145 3625 0431 5620 5341 6201",
    10: """4068 5793 1728 9436 8923 1605 8095 1427 5162 4370 4813 6792 7458 0321 9024 5637
        1945 7860 1896 3520 1097 2564 8310""",
    11: """401a 6852 7894 653a 0742 8913 2167 0a95 80a9 1543 6218 7953 7360 41a2 a582 9674
        5817 3920 6a91 8403 0564 a732 1038 4592 72a8 9016 63a4 7501""",
}


def searched(size: int, widths: list[int]) -> Slots | None:
    """None unless there is one for so many, and it is played whole, with a board for every four."""
    matches = _SEARCHED.get(size, "").split()
    if (widths[0], sum(widths)) != (size // 4, len(matches)):
        return None
    queue = (int(seat, 16) for match in matches for seat in match)
    return [list(islice(queue, 4 * width)) for width in widths]


def whist(size: int, widths: list[int]) -> Slots | None:
    """None unless there is a design for so many, that can be played on so many boards."""
    tables, width = size // 4, widths[0]
    # Where some sit out each of its slots, splitting those would let others get two games ahead.
    if size not in _WHIST or tables % width or (size % 2 and width < tables):
        return None
    queue = (_moved(seat, turn, size) for turn in count() for seat in _WHIST[size])
    return [list(islice(queue, 4 * own)) for own in widths]


def _moved(player: int, by: int, size: int) -> int:
    if size == 9:  # No design for nine turns as one ring, so it turns as three rings of three.
        return (player // 3 + by // 3) % 3 * 3 + (player + by) % 3
    ring = size if size % 2 else size - 1
    return player if player == ring else (player + by) % ring


def in_turn(size: int, widths: list[int]) -> Slots:
    """For any number of players and boards. It sees to everything but the opponents.

    All partnerships stand in one endless queue, and each slot takes the next few. Each player's
    turns in the queue are as evenly spaced as they can be.
    """
    queue = _odd_queue(size) if size % 2 else _even_queue(size)
    return [list(islice(queue, 4 * width)) for width in widths]


def _even_queue(size: int) -> Iterator[int]:
    """The circle method."""
    ring = size - 1
    for turn in count():
        yield from (ring, turn % ring)
        for distance in range(1, size // 2):
            yield from ((turn + distance) % ring, (turn - distance) % ring)


def _odd_queue(size: int) -> Iterator[int]:
    """Walecki's zigzags. Going twice through an odd number pairs each with both neighbours."""
    ring = size - 1
    for turn in count():
        steps = ((place + 1) // 2 * (1 if place % 2 else -1) for place in range(ring))
        yield from [ring, *((turn + step) % ring for step in steps)] * 2
