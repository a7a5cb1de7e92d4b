"""Each team's results added up, and the means to compare them per game without fractions."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from math import lcm

from scorekeeper.standings.results import Result


@dataclass(slots=True)
class Tally:
    scheduled: int = 0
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


class Tallies:
    """The tallies of `teams`, and of any opponent from outside them.

    A total times the team's `weight` is a whole number that can be compared with any other
    team's. Divided by `scale` it is the total per game if `per_game`, and else the total itself.
    """

    def __init__(self, teams: Sequence[int], results: Iterable[Result]) -> None:
        self.of = _add_up(results)
        counts = {self.of[team].scheduled for team in teams} - {0}
        self.per_game = len(counts) > 1
        self.scale = lcm(*counts) if self.per_game else 1

    def weight(self, team: int) -> int:
        return self.scale // (self.of[team].scheduled or 1) if self.per_game else 1


# The points, score, twenties, twenties_complete and finished of most of a day's results.
_NOT_BEGUN = ((0, 0), (0, 0), (0, 0), True, False)


def _add_up(results: Iterable[Result]) -> defaultdict[int, Tally]:
    tallies: defaultdict[int, Tally] = defaultdict(Tally)
    for result in results:
        if result.b is not None and result[2:7] == _NOT_BEGUN:
            tallies[result.a].scheduled += 1
            tallies[result.b].scheduled += 1
            continue
        scored = any(result.score)
        drawn = result.winner is None and any(result.points)
        for index, side, team, opponent in (
            (0, "a", result.a, result.b),
            (1, "b", result.b, result.a),
        ):
            if team is None:
                continue
            tally = tallies[team]
            tally.scheduled += 1
            tally.points += result.points[index]
            tally.difference += result.score[index] - result.score[1 - index]
            twenties = result.twenties[index]
            if twenties is None:
                tally.twenties_missing = True
            elif twenties or scored:
                tally.twenties += twenties
                tally.twenties_recorded = True
                tally.twenties_missing |= not result.twenties_complete
            if result.finished:
                tally.played += 1
                tally.wins += result.winner == side
                tally.draws += drawn
                if opponent is not None:
                    tally.meetings.append((opponent, result.points[index]))
    return tallies
