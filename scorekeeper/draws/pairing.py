"""One scheduled meeting, as the draws for pools give it."""

from typing import NamedTuple


class Pairing(NamedTuple):
    """Side `a` starts. Slots count from 1; `table` is the place within the pool's slot, from 0."""

    slot: int
    a: int
    b: int
    table: int

    @property
    def teams(self) -> frozenset[int]:
        return frozenset((self.a, self.b))

    def swapped(self) -> "Pairing":
        return Pairing(self.slot, self.b, self.a, self.table)


def in_playing_order(pairings: list[Pairing]) -> list[Pairing]:
    return sorted(pairings, key=lambda pairing: (pairing.slot, pairing.table))
