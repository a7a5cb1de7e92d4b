"""The standings table: points, then the stage's tie-breaks, then the organizer's decisions.

When a tie-break splits a group, those still level start again from the first tie-break. Teams that
nothing parts share a rank. If teams were scheduled unequal numbers of games, all are compared per
game. Given the teams and results of several pools, it ranks across them.
"""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from typing import Literal, NamedTuple

from scorekeeper.standings.results import Result
from scorekeeper.standings.tally import Tallies
from scorekeeper.standings.tiebreaks import TIEBREAKS


class Decision(NamedTuple):
    """The order, best first, of teams that nothing else parts. It lapses if that tie changes."""

    order: tuple[int, ...]
    kind: Literal["shoot-out", "ruling"]


class Reason(NamedTuple):
    """What split a level group, with each team's value, best first.

    For a decision, `tiebreak` is its kind and the values are places, from 1.
    """

    tiebreak: str
    values: tuple[tuple[int, Fraction], ...]


class Row(NamedTuple):
    """Figures are totals, even where `per_game`. `reasons` is empty if points alone placed it."""

    team: int
    rank: int
    tied: bool
    played: int
    scheduled: int
    wins: int
    draws: int
    losses: int
    points: int
    twenties: int | None
    difference: int
    per_game: bool
    reasons: tuple[Reason, ...]
    games: int = 0  # What figures per game are divided by.

    @property
    def points_per_game(self) -> Fraction:
        return Fraction(self.points, self.games or 1)


def table(
    teams: Sequence[int],
    results: Sequence[Result],
    tiebreaks: Sequence[str],
    decisions: Sequence[Decision] = (),
) -> list[Row]:
    """One row a team, best first. `decisions` run from the oldest to the latest.

    >>> from scorekeeper.rules.sides import Pair
    >>> draw = Result(1, 2, Pair(4, 4), Pair(4, 4), Pair(3, 5), True, True, None)
    >>> [(row.team, row.rank) for row in table([1, 2, 3], [draw], ["twenties"])]
    [(2, 1), (1, 2), (3, 3)]
    >>> [(row.team, row.rank) for row in table([1, 2, 3], [draw], ["head-to-head"])]
    [(1, 1), (2, 1), (3, 3)]
    """
    tallies = Tallies(teams, results)
    decided = {frozenset(decision.order): decision for decision in decisions}
    rows: list[Row] = []
    for level in _by_points(teams, tallies):
        if len(level) == 1:
            rows.append(_row(level[0], len(rows) + 1, False, tallies, ()))
            continue
        for group, reasons in _break_tie(level, tallies, tiebreaks, decided):
            rank = len(rows) + 1
            rows += [_row(team, rank, len(group) > 1, tallies, reasons) for team in group]
    return rows


def ranks(
    teams: Sequence[int], results: Sequence[Result], tiebreaks: Sequence[str]
) -> dict[int, int]:
    """Each team's rank in `table`, without the cost of its figures and reasons."""
    tallies = Tallies(teams, results)
    ranked: dict[int, int] = {}
    waiting = _by_points(teams, tallies)[::-1]
    while waiting:
        level = waiting.pop()
        if len(level) > 1 and (split := _split(level, tallies, tiebreaks)):
            waiting += reversed(split.groups)
        else:
            ranked |= dict.fromkeys(level, len(ranked) + 1)
    return ranked


def _by_points(teams: Sequence[int], tallies: Tallies) -> list[list[int]]:
    return _groups({team: tallies.of[team].points * tallies.weight(team) for team in teams})


def _groups(values: Mapping[int, int]) -> list[list[int]]:
    best_first = sorted(values, key=values.__getitem__, reverse=True)
    return [list(group) for _value, group in groupby(best_first, key=values.__getitem__)]


class _Split(NamedTuple):
    tiebreak: str
    values: Mapping[int, int]
    groups: list[list[int]]


def _split(level: list[int], tallies: Tallies, tiebreaks: Sequence[str]) -> _Split | None:
    """By the first tie-break that parts any of the teams."""
    for name in tiebreaks:
        values = TIEBREAKS[name].measure(level, tallies)
        if values is not None and len(groups := _groups(values)) > 1:
            return _Split(name, values, groups)
    return None


def _break_tie(
    level: list[int],
    tallies: Tallies,
    tiebreaks: Sequence[str],
    decided: Mapping[frozenset[int], Decision],
) -> Iterator[tuple[list[int], tuple[Reason, ...]]]:
    """The groups that `level` falls into, best first, each with the splits that led to it."""
    if len(level) == 1:
        yield level, ()
    elif split := _split(level, tallies, tiebreaks):
        name, values, groups = split
        shown = [(team, Fraction(values[team], tallies.scale)) for g in groups for team in g]
        reason = Reason(name, tuple(shown))
        for group in groups:
            for still_level, later in _break_tie(group, tallies, tiebreaks, decided):
                yield still_level, (reason, *later)
    elif decision := decided.get(frozenset(level)):
        order = list(dict.fromkeys(decision.order))
        places = tuple((team, Fraction(place)) for place, team in enumerate(order, start=1))
        for team in order:
            yield [team], (Reason(decision.kind, places),)
    else:
        yield level, ()


def _row(team: int, rank: int, tied: bool, tallies: Tallies, reasons: tuple[Reason, ...]) -> Row:
    tally = tallies.of[team]
    return Row(
        team=team,
        rank=rank,
        tied=tied,
        played=tally.played,
        scheduled=tally.scheduled,
        wins=tally.wins,
        draws=tally.draws,
        losses=tally.played - tally.wins - tally.draws,
        points=tally.points,
        twenties=None if tally.twenties_missing and not tally.twenties_recorded else tally.twenties,
        difference=tally.difference,
        per_game=tallies.per_game,
        reasons=reasons,
        games=tally.games,
    )
