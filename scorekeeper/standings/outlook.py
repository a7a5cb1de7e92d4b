"""Who is sure to qualify, who cannot, and what would be enough for the rest.

It may be cautious, but is never wrong, provided that points once scored stay, and that an
unfinished match pays a side at most `most_to_come`, and both together at most that or
`shared_to_come`, whichever is more. It may also pay nothing: both sides can be absent. A game
that is not yet drawn, as in Swiss, must be given as an unfinished result with no opponent.
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from scorekeeper.standings.results import Result
from scorekeeper.standings.table import Row, table
from scorekeeper.standings.tally import weights

# Dead ends to try in the search for rivals who can all catch a team, before assuming that they can.
PATIENCE = 100
# In a larger field there is no search: every rival with enough points to come is taken to get them.
LARGEST_FIELD_SEARCHED = 128


class Outlook(NamedTuple):
    """`enough` more points are sure to qualify: 0 once through, None if no number is known to."""

    status: Literal["through", "out", "open"]
    enough: int | None


THROUGH, OUT = Outlook("through", 0), Outlook("out", None)
_UNSURE = Outlook("open", None)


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
            outlooks[row.team] = OUT if row.rank > places else _UNSURE
    return outlooks


class _Race:
    def __init__(self, teams: Sequence[int], results: Sequence[Result], places: int) -> None:
        self.places = places
        scheduled: defaultdict[int | None, int] = defaultdict(int)
        points: defaultdict[int | None, int] = defaultdict(int)
        self.to_come: defaultdict[int | None, int] = defaultdict(int)
        # Points that two teams each count as still to come, but that only one can have.
        self.contested: defaultdict[int, dict[int, int]] = defaultdict(dict)
        for a, b, (points_a, points_b), _, _, _, finished, _, most, shared, _ in results:
            scheduled[a] += 1
            scheduled[b] += 1
            points[a] += points_a
            points[b] += points_b
            if finished:
                continue
            self.to_come[a] += most
            self.to_come[b] += most
            if b is not None:
                contested = most if shared <= most else max(0, 2 * most - shared)
                contested += self.contested[a].get(b, 0)
                self.contested[a][b] = self.contested[b][a] = contested
        self.weight = weights({team: scheduled[team] for team in teams})
        self.floor = {team: points[team] * self.weight[team] for team in teams}
        self.ceiling = {
            team: self.floor[team] + self.to_come[team] * self.weight[team] for team in teams
        }
        self.by_ceiling = [
            (team, self.floor[team], self.ceiling[team], self.weight[team])
            for team in sorted(sorted(teams), key=self.ceiling.__getitem__, reverse=True)
        ]
        self.floors, self.ceilings = sorted(self.floor.values()), sorted(self.ceiling.values())

    def outlook(self, team: int) -> Outlook:
        places, floor, weight = self.places, self.floor[team], self.weight[team]
        if len(self.floors) - bisect_right(self.floors, self.ceiling[team]) >= places:
            return OUT
        if places >= len(self.floors):
            return THROUGH
        # Up to `hopeless`, enough rivals are level already. From `certain`, too few are in reach.
        hopeless = (_nth_best_rival(self.floors, floor, places) - floor) // weight
        certain = (_nth_best_rival(self.ceilings, self.ceiling[team], places) - floor) // weight + 1
        is_searched = len(self.floors) <= LARGEST_FIELD_SEARCHED

        def is_safe(gain: int) -> bool:
            if gain >= certain:
                return True
            return gain > hopeless and is_searched and not self._can_be_caught(team, gain)

        if is_safe(0):
            return THROUGH
        too_few, enough = 0, self.to_come[team]
        if not is_safe(enough):
            return _UNSURE
        while enough - too_few > 1:
            gain = (too_few + enough) // 2
            too_few, enough = (too_few, gain) if is_safe(gain) else (gain, enough)
        return Outlook("open", enough)

    def _can_be_caught(self, team: int, gain: int) -> bool:
        """Whether, with `gain` more points, enough rivals might draw level to put `team` out."""
        target = self.floor[team] + gain * self.weight[team]
        needed = self.places
        chasers = []
        for rival, floor, ceiling, weight in self.by_ceiling:
            if ceiling < target:
                break
            if rival == team:
                continue
            if floor >= target:
                needed -= 1
            else:
                chasers.append((rival, (ceiling - target) // weight))
        spare = self.to_come[team] - gain
        return _can_all_catch(chasers, needed, self.contested, self.contested[team], spare)


def _nth_best_rival(ascending: Sequence[int], own: int, n: int) -> int:
    """The nth highest value, once the team's `own` is left out."""
    return ascending[-n - 1] if own >= ascending[-n] else ascending[-n]


def _can_all_catch(
    chasers: Sequence[tuple[int, int]],
    needed: int,
    contested: Mapping[int, Mapping[int, int]],
    contested_with_team: Mapping[int, int],
    team_can_spare: int,
) -> bool:
    """Whether `needed` chasers might all make it. Each comes with the points that it can spare.

    Any set of teams must drop the points that they contest among themselves, so it must have
    that many to spare. Sets grow from their weakest member, which is likeliest to fail that test.
    """
    chosen: list[int] = []
    # For each of `chosen`, where the search stood before it was added.
    trail: list[tuple[int, int, int, int]] = []
    index, below, among_rivals, with_team = needed - 1, len(chasers), 0, team_can_spare
    for _dead_end in range(PATIENCE + 1):
        while index < below:
            rival, left = chasers[index]
            own = contested[rival]
            for other in chosen:
                left -= own.get(other, 0)
            apart = among_rivals + left
            together = with_team + left - contested_with_team.get(rival, 0)
            if apart < 0 or together < 0:
                break
            chosen.append(rival)
            if len(chosen) == needed:
                return True
            trail.append((index, below, among_rivals, with_team))
            index, below, among_rivals, with_team = needed - len(chosen) - 1, index, apart, together
        else:
            if not trail:
                return False
            chosen.pop()
            index, below, among_rivals, with_team = trail.pop()
        index += 1
    return True
