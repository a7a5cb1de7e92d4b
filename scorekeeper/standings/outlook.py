"""Who is sure to qualify, who cannot, and what would be enough for the rest.

It may be cautious, but is never wrong, provided that points once scored stay, and that an
unfinished match pays a side at most `most_to_come`, and both together at most that or
`shared_to_come`, whichever is more. It may also pay nothing: both sides can be absent. A game
that is not yet drawn, as in Swiss, must be given as an unfinished result with no opponent.
"""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple

from scorekeeper.standings.results import Result
from scorekeeper.standings.table import Row, table
from scorekeeper.standings.tally import Tallies

# Dead ends to try in the search for rivals who can all catch a team, before assuming that they can.
PATIENCE = 100
# In a larger field there is no search: every rival with enough points to come is taken to get them.
LARGEST_FIELD_SEARCHED = 128


class Outlook(NamedTuple):
    """`enough` more points are sure to qualify: 0 once through, None if no number is known to."""

    status: Literal["through", "out", "open"]
    enough: int | None


THROUGH, OUT = Outlook("through", 0), Outlook("out", None)


def outlook(
    teams: Sequence[int], results: Sequence[Result], places: int, rows: Sequence[Row] | None = None
) -> dict[int, Outlook]:
    """Each team's chance of the top `places`. A tie on points is no certainty until all is played;
    then the ranks in `rows`, the table with its tie-breaks, settle it.

    >>> from scorekeeper.rules.sides import Pair
    >>> so_far = Result(1, 2, Pair(3, 1), Pair(3, 1), Pair(0, 0), True, False, None, 4, 4)
    >>> outlook([1, 2], [so_far], places=1)
    {1: Outlook(status='open', enough=2), 2: Outlook(status='open', enough=4)}
    """
    if all(result.finished for result in results):
        return _at_the_end(rows or table(teams, results, tiebreaks=()), places)
    race = _Race(teams, results, places)
    return {team: race.outlook(team) for team in teams}


def _at_the_end(rows: Sequence[Row], places: int) -> dict[int, Outlook]:
    sharing = Counter(row.rank for row in rows)
    outlooks = {}
    for row in rows:
        if row.rank + sharing[row.rank] - 1 <= places:
            outlooks[row.team] = THROUGH
        else:
            outlooks[row.team] = OUT if row.rank > places else Outlook("open", None)
    return outlooks


class _Race:
    def __init__(self, teams: Sequence[int], results: Sequence[Result], places: int) -> None:
        tallies = Tallies(teams, results)
        self.places = places
        self.weight = {team: tallies.weight(team) for team in teams}
        self.points = {team: tallies.of[team].points for team in teams}
        self.to_come: Counter[int] = Counter()
        # Points that two teams each count as still to come, but that only one can have.
        self.contested: defaultdict[int, defaultdict[int, int]] = defaultdict(
            lambda: defaultdict(int)
        )
        for result in results:
            if result.finished:
                continue
            most = result.most_to_come
            self.to_come[result.a] += most
            if result.b is not None:
                self.to_come[result.b] += most
                contested = max(0, 2 * most - max(most, result.shared_to_come))
                self.contested[result.a][result.b] += contested
                self.contested[result.b][result.a] += contested
        self.floor = {team: self.points[team] * self.weight[team] for team in teams}
        self.ceiling = {
            team: self.floor[team] + self.to_come[team] * self.weight[team] for team in teams
        }
        self.by_ceiling = sorted(teams, key=lambda team: (-self.ceiling[team], team))
        self.floors, self.ceilings = sorted(self.floor.values()), sorted(self.ceiling.values())

    def outlook(self, team: int) -> Outlook:
        if len(self.floors) - bisect_right(self.floors, self.ceiling[team]) >= self.places:
            return OUT
        if self._is_safe(team, 0):
            return THROUGH
        too_few, enough = 0, self.to_come[team]
        if not self._is_safe(team, enough):
            return Outlook("open", None)
        while enough - too_few > 1:
            gain = (too_few + enough) // 2
            too_few, enough = (too_few, gain) if self._is_safe(team, gain) else (gain, enough)
        return Outlook("open", enough)

    def _is_safe(self, team: int, gain: int) -> bool:
        """Whether, with `gain` more points, too few rivals can draw level to put `team` out."""
        target = self.floor[team] + gain * self.weight[team]
        rivals_in_reach = len(self.ceilings) - bisect_left(self.ceilings, target) - 1
        if rivals_in_reach < self.places or len(self.ceilings) > LARGEST_FIELD_SEARCHED:
            return rivals_in_reach < self.places
        needed = self.places
        chasers = []
        for rival in self.by_ceiling:
            if self.ceiling[rival] < target:
                break
            if rival == team:
                continue
            if self.floor[rival] >= target:
                needed -= 1
            else:
                chasers.append((rival, (self.ceiling[rival] - target) // self.weight[rival]))
        return not self._can_catch(team, self.to_come[team] - gain, chasers, needed)

    def _can_catch(
        self, team: int, spare: int, chasers: Sequence[tuple[int, int]], needed: int
    ) -> bool:
        """Whether `needed` chasers might all make it. Each comes with the points that it can spare.

        Any set of teams must drop the points that they contest among themselves, so it must have
        that many to spare. Sets grow from their weakest member, where that test bites first.
        """
        own = self.contested[team]
        chosen: list[int] = []
        dead_ends = 0

        def extend(below: int, among_rivals: int, with_team: int) -> bool:
            nonlocal dead_ends
            if len(chosen) >= needed:
                return True
            for index in range(needed - len(chosen) - 1, below):
                rival, left = chasers[index]
                contested = self.contested[rival]
                for other in chosen:
                    left -= contested.get(other, 0)
                apart, together = among_rivals + left, with_team + left - own.get(rival, 0)
                if apart >= 0 and together >= 0:
                    chosen.append(rival)
                    if extend(index, apart, together):
                        return True
                    chosen.pop()
                dead_ends += 1
                if dead_ends > PATIENCE:
                    return True
            return False

        return extend(len(chasers), 0, spare)
