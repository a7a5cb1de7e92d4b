"""A season's table: each player's best few scores, added or averaged."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple


class Score(NamedTuple):
    """`event` is the tournament's position in the season. None: it gave this player no score."""

    event: int
    value: Fraction | None
    weight: Fraction = Fraction(1)


class Counting(NamedTuple):
    best: int | None = None
    averages: bool = False
    least: int = 1

    def worth(self, score: Score) -> Fraction:
        """A weight multiplies a score that is added. In an average it says how often it counts."""
        value = score.value or Fraction()
        return value if self.averages or score.weight == 1 else value * score.weight

    def counted(self, scores: Sequence[Score]) -> list[Score]:
        """Of equal scores, the earlier counts."""
        scored = [score for score in scores if score.value is not None]
        if self.best is None or len(scored) <= self.best:
            return scored
        return sorted(scored, key=self.worth, reverse=True)[: self.best]

    def total(self, scores: Sequence[Score]) -> Fraction:
        """
        >>> scores = [Score(0, Fraction(6)), Score(1, Fraction(3), weight=Fraction(2))]
        >>> int(Counting().total(scores)), int(Counting(averages=True).total(scores))
        (12, 4)
        """
        counted = self.counted(scores)
        if self.averages and counted:
            weighted = sum((self.worth(score) * score.weight for score in counted), Fraction())
            return weighted / sum(score.weight for score in counted)
        return sum(map(self.worth, counted), Fraction())


class Standing(NamedTuple):
    """Somebody with too few tournaments has no rank."""

    player: int
    rank: int | None
    tied: bool
    total: Fraction


def season_table(scores: Mapping[int, Sequence[Score]], counting: Counting) -> list[Standing]:
    """Best first, then the unranked. Equal totals share a rank, in the order of `scores`.

    >>> five, four = [Score(0, Fraction(5))], [Score(0, Fraction(4))]
    >>> [row.rank for row in season_table({7: five, 8: four, 9: five}, Counting())]
    [1, 1, 3]
    """
    level: dict[tuple[bool, Fraction], list[int]] = {}
    for player, own in scores.items():
        level.setdefault((len(own) >= counting.least, counting.total(own)), []).append(player)
    table: list[Standing] = []
    for (is_ranked, total), players in sorted(level.items(), reverse=True):
        rank = len(table) + 1 if is_ranked else None
        table += [Standing(p, rank, is_ranked and len(players) > 1, total) for p in players]
    return table


def rounded(score: Fraction) -> int | Decimal:
    """As it is shown: to two decimals, with a half rounded up. Ranks use the exact value.

    >>> rounded(Fraction(50)), str(rounded(Fraction(37, 8))), str(rounded(Fraction(9, 2)))
    (50, '4.63', '4.5')
    """
    hundredths = (200 * score.numerator + score.denominator) // (2 * score.denominator)
    return Decimal(hundredths) / 100 if hundredths % 100 else hundredths // 100
