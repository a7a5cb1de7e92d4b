"""What has been played, which the rest of a night must make up for."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, count, product

from .foursome import Foursome

# For each slot, who is in each seat: four to a table, with partners side by side. Players are
# numbered from 0, in seed order.
Slots = list[list[int]]


class Past:
    """`partnered` and `opposed` count from the least that any two have: 0 is still to come."""

    def __init__(self, players: Sequence[int], begun: Sequence[Foursome]) -> None:
        self.size = len(players)
        self.last_slot = max((match.slot for match in begun), default=0)
        games = Counter(player for match in begun for player in (*match.a, *match.b))
        self.games = [games[player] for player in players]
        latest = {p for match in begun if match.slot == self.last_slot for p in match.a + match.b}
        self.just_played = {n for n, player in enumerate(players) if player in latest or not begun}
        sides = {side for match in begun for side in match.sides}
        self.all_have_partnered = sides.issuperset(map(frozenset, combinations(players, 2)))
        self.partnered = _counted(players, [side for m in begun for side in (m.a, m.b)])
        self.opposed = _counted(players, [two for m in begun for two in product(m.a, m.b)])
        # How many partners each has yet to have.
        self.owed = [row.count(0) - 1 for row in self.partnered]

    def first_free_slot(self, strong_with_weak: bool) -> int:
        """Strong with weak opens with the first seed and the last, which no search may alter."""
        return int(strong_with_weak and not self.last_slot)

    def cycle_of(self, place: int) -> int:
        """How often all will have partnered all, before the side at that place in the draw."""
        owed, whole = sum(self.owed) // 2, self.size * (self.size - 1) // 2
        return 0 if place < owed else 1 + (place - owed) // whole

    def cycles(self, widths: Sequence[int]) -> list[list[int]]:
        """For each slot of so many tables, the cycle of each side."""
        places = count()
        return [[self.cycle_of(next(places)) for _side in range(2 * width)] for width in widths]

    def closing_slot(self, widths: Sequence[int]) -> int:
        """Where all should have partnered all, or the night ends. A repeat before it is early."""
        return sum(cycles[0] == 0 for cycles in self.cycles(widths)) - 1


def _counted(players: Sequence[int], twos: Sequence[tuple[int, ...]]) -> list[list[int]]:
    times = Counter(map(frozenset, twos))
    least = min(times[frozenset(two)] for two in combinations(players, 2))
    return [[x != y and times[frozenset((x, y))] - least for y in players] for x in players]
