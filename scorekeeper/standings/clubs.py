"""The table by club: the sum of each club's best few scores."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from scorekeeper.rules.names import search_key


class Score(NamedTuple):
    player: int
    name: str
    club: str
    points: Fraction


class ClubRow(NamedTuple):
    rank: int
    tied: bool
    club: str
    points: Fraction
    counted: tuple[Score, ...]


def club_table(scores: Iterable[Score], best: int) -> list[ClubRow]:
    """A player counts once, with their best score. Case and accents do not part two clubs.

    >>> mill = [Score(n, "", "Mill", Fraction(points)) for n, points in [(1, 9), (1, 8), (2, 5)]]
    >>> [(row.club, int(row.points)) for row in club_table(mill, best=2)]
    [('Mill', 14)]
    """
    clubs: dict[str, dict[int, Score]] = defaultdict(dict)
    for score in sorted(scores, key=lambda score: (-score.points, score.name)):
        if score.club:
            clubs[search_key(score.club)].setdefault(score.player, score)
    teams = [tuple(clubs[key].values())[:best] for key in sorted(clubs)]
    rows: list[ClubRow] = []
    for points, group in groupby(sorted(teams, key=_total, reverse=True), key=_total):
        level, rank = list(group), len(rows) + 1
        rows += [ClubRow(rank, len(level) > 1, own[0].club, points, own) for own in level]
    return rows


def _total(counted: tuple[Score, ...]) -> Fraction:
    return sum((score.points for score in counted), Fraction())
