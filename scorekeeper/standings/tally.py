"""Each team's results added up, and the means to compare them per game without fractions."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import lcm

from scorekeeper.standings.results import Result


@dataclass(slots=True)
class Tally:
    scheduled: int = 0
    # Not yet begun, where partners rotate.
    waiting: int = 0
    played: int = 0
    wins: int = 0
    draws: int = 0
    points: int = 0
    difference: int = 0
    twenties: int = 0
    twenties_recorded: bool = False
    twenties_missing: bool = False
    # The opponent and the points taken from it, for each finished match.
    meetings: list[tuple[int, int]] = field(default_factory=list)

    @property
    def games(self) -> int:
        """What its figures per game are divided by.

        Where partners rotate, one who has left has no games to come. Counting those of the
        others would put the leaver above them all until late in the night.
        """
        return self.scheduled - self.waiting


class Tallies:
    """The tallies of `teams`, and of any opponent from outside them.

    A total times the team's `weight` is a whole number that can be compared with any other
    team's. Divided by `scale` it is the total per game if `per_game`, and else the total itself.
    """

    def __init__(self, teams: Sequence[int], results: Iterable[Result]) -> None:
        self.of = _add_up(results)
        self.per_game = len({self.of[team].scheduled for team in teams} - {0}) > 1
        self.scale = lcm(*{self.of[team].games or 1 for team in teams}) if self.per_game else 1

    def weight(self, team: int) -> int:
        return self.scale // (self.of[team].games or 1) if self.per_game else 1


def weights(scheduled: Mapping[int, int]) -> dict[int, int]:
    """What `Tallies.weight` gives in the end, from each team's number of games alone.

    >>> weights({1: 4, 2: 6})
    {1: 3, 2: 2}
    """
    counts = set(scheduled.values()) - {0}
    scale = lcm(*counts)
    return {team: scale // (own or 1) if len(counts) > 1 else 1 for team, own in scheduled.items()}


def _add_up(results: Iterable[Result]) -> defaultdict[int, Tally]:
    """Every page of standings runs this over every match, so both sides are spelled out."""
    tallies: defaultdict[int, Tally] = defaultdict(Tally)
    for a, b, points, score, twenties, is_complete, finished, winner, _, _, partners in results:
        # A bye's other side is added up too, and thrown away.
        first, second = tallies[a], Tally() if b is None else tallies[b]
        first.scheduled += 1
        second.scheduled += 1
        if partners and not finished and points == (0, 0):
            first.waiting += 1
            second.waiting += 1
        if not finished and points == score == twenties == (0, 0):
            continue
        (points_a, points_b), (score_a, score_b), (twenties_a, twenties_b) = points, score, twenties
        first.points += points_a
        second.points += points_b
        first.difference += score_a - score_b
        second.difference += score_b - score_a
        if twenties_a is None:
            first.twenties_missing = True
        elif twenties_a or score_a or score_b:
            first.twenties += twenties_a
            first.twenties_recorded = True
            first.twenties_missing |= not is_complete
        if twenties_b is None:
            second.twenties_missing = True
        elif twenties_b or score_a or score_b:
            second.twenties += twenties_b
            second.twenties_recorded = True
            second.twenties_missing |= not is_complete
        if not finished:
            continue
        first.played += 1
        second.played += 1
        if winner:
            (first if winner == "a" else second).wins += 1
        elif points_a or points_b:
            first.draws += 1
            second.draws += 1
        if b is not None:
            first.meetings.append((b, points_a))
            second.meetings.append((a, points_b))
        if partners:
            first.meetings.append((partners.b, points_a))
            second.meetings.append((partners.a, points_b))
    return tallies
