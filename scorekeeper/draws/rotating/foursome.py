"""One match of rotating partners."""

from collections.abc import Mapping
from typing import NamedTuple

from ..pairing import Pairing


class Foursome(NamedTuple):
    """The first player of side `a` starts. `slot` and `table` count as a Pairing's do."""

    slot: int
    a: tuple[int, int]
    b: tuple[int, int]
    table: int

    @property
    def sides(self) -> frozenset[frozenset[int]]:
        return frozenset((frozenset(self.a), frozenset(self.b)))

    def as_pairing(self, pins: Mapping[int, int]) -> Pairing:
        """To find it a board: each side is the player whose pin counts, if it has one."""
        a, b = (
            min(side, key=lambda player: (player not in pins, pins.get(player, 0)))
            for side in (self.a, self.b)
        )
        return Pairing(self.slot, a, b, self.table)
