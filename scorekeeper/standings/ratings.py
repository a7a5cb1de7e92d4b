"""Ratings, from the share of rounds won. The method and its measurement are in docs/ratings.md.

Each player has a value, and a doubt about it. A day's games are taken together: the values move to
where they best explain those games, each held back by how little it was in doubt.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, Protocol, TypeVar

START = 1500.0
FEW_GAMES = 20

# These four were chosen on real games from before 2018. A doubt is a variance.
_FIRST_DOUBT = 70.0**2
_DOUBT_IN_A_YEAR = 35.0**2
# Regulars beat newcomers, so experience is worth this much, half of it after so many games.
_EXPERIENCE = 120.0
_HALF_EXPERIENCED = 25

_PASSES = 5
_SLOPE = math.log(10) / 400


class _Date(Protocol):
    """All that is asked of a date, since a pure module imports no clock."""

    def toordinal(self) -> int: ...


Day = TypeVar("Day", bound=_Date)


class Game(NamedTuple):
    """Each side's players, and its round points: 2 for a round won, and 1 for a tied one."""

    side_a: tuple[int, ...]
    side_b: tuple[int, ...]
    points_a: float
    points_b: float


@dataclass(frozen=True, slots=True)
class Rating(Generic[Day]):
    """A player's, at the end of a day on which they played."""

    value: float
    doubt: float
    games: int
    last_played: Day
    before: "Rating[Day] | None" = field(compare=False, repr=False)

    @property
    def is_provisional(self) -> bool:
        return self.games < FEW_GAMES

    @property
    def history(self) -> tuple[tuple[Day, float], ...]:
        """The value after each day of play, oldest first."""
        days = [self]
        while earlier := days[-1].before:
            days.append(earlier)
        return tuple((each.last_played, each.value) for each in reversed(days))


def expected_share(lead: float) -> float:
    """Of the round points. A pair's rating is the mean of its players'.

    >>> [round(expected_share(lead), 2) for lead in (0, 100, 200, -400)]
    [0.5, 0.64, 0.76, 0.09]
    """
    return 1 / (1 + math.exp(-_SLOPE * lead))


def ranks(ratings: Mapping[int, Rating[Day]]) -> dict[int, int]:
    """By player, best first. Those who are level in whole points, as printed, share a rank."""
    first_with: dict[int, int] = {}
    best_first = sorted(ratings, key=lambda player: -ratings[player].value)
    return {
        player: first_with.setdefault(round(ratings[player].value), place)
        for place, player in enumerate(best_first, 1)
    }


class Ladder(Generic[Day]):
    """Everybody's ratings, in singles or in doubles. Days are added in order of date."""

    def __init__(self) -> None:
        self.ratings: dict[int, Rating[Day]] = {}
        self._days: list[tuple[Day, tuple[int, ...]]] = []

    def add_day(self, day: Day, games: Iterable[Game]) -> None:
        rated = _after_day(self.ratings, day, list(games))
        self.ratings.update(rated)
        self._days.append((day, tuple(rated)))

    def go_back_to(self, day: Day) -> None:
        """To its morning, so that a correction costs only the days since."""
        while self._days and self._days[-1][0].toordinal() >= day.toordinal():
            for player in self._days.pop()[1]:
                if before := self.ratings.pop(player).before:
                    self.ratings[player] = before


def _after_day(
    ratings: Mapping[int, Rating[Day]], day: Day, games: Sequence[Game]
) -> dict[int, Rating[Day]]:
    # A surprise in a game counts for one side's players and against the other's, shared equally.
    parts: dict[int, list[tuple[int, float]]] = defaultdict(list)
    for index, game in enumerate(games):
        for side, sign in ((game.side_a, 1), (game.side_b, -1)):
            for player in side:
                parts[player].append((index, sign / len(side)))
    morning = {player: ratings[player].value if player in ratings else START for player in parts}
    doubts = {player: _doubt_on(day, ratings.get(player)) for player in parts}
    values = _best_fit(games, parts, morning, doubts)
    told = [
        _most_told(game) * (1 - margin * margin)
        for game, margin in zip(games, _expected_margins(games, values), strict=True)
    ]
    rated = {}
    for player, own in parts.items():
        before = ratings.get(player)
        played = before.games if before else 0
        value = values[player] + _experience(played + len(own)) - _experience(played)
        certainty = 1 / doubts[player] + math.fsum([told[index] * part**2 for index, part in own])
        rated[player] = Rating(value, 1 / certainty, played + len(own), day, before)
    return rated


def _best_fit(
    games: Sequence[Game],
    parts: Mapping[int, Sequence[tuple[int, float]]],
    morning: Mapping[int, float],
    doubts: Mapping[int, float],
) -> Mapping[int, float]:
    """All players step at once and sums are exact, so no order of games or players can matter."""
    # The others at the board step too, so a step is short enough for all of them not to overshoot.
    stiffness = [2 * _most_told(game) for game in games]
    steps = {
        player: 1 / (1 / doubts[player] + math.fsum([stiffness[i] * abs(part) for i, part in own]))
        for player, own in parts.items()
    }
    values = morning
    for _ in range(_PASSES):
        surprises = [
            _SLOPE / 4 * (a - b - (a + b) * margin)
            for (_a, _b, a, b), margin in zip(games, _expected_margins(games, values), strict=True)
        ]
        pulls = {
            player: math.fsum([surprises[index] * part for index, part in own])
            - (values[player] - morning[player]) / doubts[player]
            for player, own in parts.items()
        }
        values = {player: values[player] + steps[player] * pulls[player] for player in parts}
    return values


def _expected_margins(games: Sequence[Game], values: Mapping[int, float]) -> list[float]:
    """Side a's expected share less side b's. A lone player is both first and last of their side."""
    return [
        math.tanh(_SLOPE / 4 * ((values[a[0]] + values[a[-1]]) - (values[b[0]] + values[b[-1]])))
        for a, b, _points_a, _points_b in games
    ]


def _most_told(game: Game) -> float:
    """What a game tells of the lead, which is most between equals, and grows with its rounds."""
    return _SLOPE**2 / 8 * (game.points_a + game.points_b)


def _doubt_on(day: Day, rating: Rating[Day] | None) -> float:
    if rating is None:
        return _FIRST_DOUBT
    years = (day.toordinal() - rating.last_played.toordinal()) / 365
    return min(rating.doubt + _DOUBT_IN_A_YEAR * years, _FIRST_DOUBT)


def _experience(games: int) -> float:
    return _EXPERIENCE * games / (games + _HALF_EXPERIENCED)
