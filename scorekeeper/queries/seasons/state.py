"""A whole season at one moment: its tournaments, and the table that they add up to."""

import datetime
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from django.db.models import F
from django.utils.translation import get_language

from ...models import Season, SeasonEvent
from ...rules.names import sort_key
from ...standings.scales import Scale, parse_scale
from ...standings.season import Counting, Score, Standing, season_table
from ..finishes import Finishes, finishes_of
from ..info import PlayerInfo
from ..kept import Kept
from ..name_order import in_name_order
from .scores import scores_in


class Held(NamedTuple):
    """A tournament, as a season knows it."""

    pk: int
    slug: str
    name: str
    date: datetime.date
    is_private: bool
    stamp: int
    version: int
    meeting_name: str
    weight: Decimal

    @property
    def title(self) -> str:
        is_apart = self.meeting_name and self.meeting_name not in self.name
        return f"{self.meeting_name}: {self.name}" if is_apart else self.name


@dataclass(frozen=True, eq=False)
class Table:
    """From finished tournaments alone, so that a round in play does not outdate it."""

    events: tuple[Held, ...]  # oldest first
    counting: Counting
    players: Mapping[int, PlayerInfo]
    scores: Mapping[int, Sequence[Score]]  # by player, in the order of their names
    _shown: dict[str | None, list[Standing]] = field(default_factory=dict, init=False)

    @cached_property
    def rows(self) -> list[Standing]:
        """In one order for every language, since seedings and files follow it."""
        return season_table(self.scores, self.counting)

    def rows_as_shown(self) -> list[Standing]:
        """Those who are level follow the reader's alphabet."""
        if (language := get_language()) not in self._shown:
            self._shown[language] = [
                row
                for _level, rows in groupby(self.rows, lambda row: (row.rank, row.total))
                for row in in_name_order(rows, lambda row: self.players[row.player].name)
            ]
        return self._shown[language]

    @cached_property
    def by_player(self) -> dict[int, Standing]:
        return {row.player: row for row in self.rows}

    @cached_property
    def climbs(self) -> dict[int, int]:
        """Ranks gained since before the last tournament, by those who had one then."""
        last = len(self.events) - 1
        before = {p: [s for s in own if s.event < last] for p, own in self.scores.items()}
        return {
            row.player: row.rank - now
            for row in season_table(before, self.counting)
            if row.rank and (now := self.by_player[row.player].rank)
        }

    def race(self, player: int) -> list[tuple[int, Fraction]]:
        """The total after each tournament that the player was in."""
        own = self.scores[player]
        return [(score.event, self.counting.total(own[: n + 1])) for n, score in enumerate(own)]


class InPlay(NamedTuple):
    event: Held
    # By player: what they would get if it ended now.
    scores: Mapping[int, Fraction]
    players: Mapping[int, PlayerInfo]


@dataclass(frozen=True, eq=False)
class SeasonState:
    season: Season
    events: tuple[Held, ...]  # oldest first; those not begun too
    table: Table
    in_play: tuple[InPlay, ...]

    @property
    def stamp(self) -> int:
        return hash((self.season.stamp, self.events))


_tables: Kept[Table] = Kept(most=200)


def load_season(season: Season) -> SeasonState:
    return load_seasons([season])[0]


def load_seasons(seasons: Sequence[Season]) -> list[SeasonState]:
    """In one query, where nothing has changed. A public season leaves private tournaments out."""
    held = held_in(seasons)
    return [
        _state(season, tuple(e for e in held[season.pk] if season.is_private or not e.is_private))
        for season in seasons
    ]


def held_in(seasons: Sequence[Season]) -> dict[int, list[Held]]:
    """By season, oldest first, with the private ones."""
    joined = SeasonEvent.objects.filter(season__in=seasons, tournament__is_set_aside=False)
    own = (*Held._fields[:-2], "meeting__name", "meeting__is_private")
    starts_at = F("tournament__starts_at").asc(nulls_first=True)
    rows = joined.order_by("tournament__date", starts_at, "tournament_id").values_list(
        "season", *(f"tournament__{name}" for name in own), "weight"
    )
    held: dict[int, list[Held]] = defaultdict(list)
    for season, *columns, meeting, is_private, weight in rows:
        held[season].append(Held._make((*columns, "" if is_private else meeting or "", weight)))
    return held


def _state(season: Season, events: tuple[Held, ...]) -> SeasonState:
    finishes = {event: finishes_of(event) for event in events}
    over = {event: own for event, own in finishes.items() if own.is_final and own.finishers}
    table = _tables.get(season.pk, (season.stamp, tuple(over)), lambda: _table(season, over))
    in_play = tuple(
        _in_play(event, own, parse_scale(season.scale, season.tier_bonus), table.counting)
        for event, own in finishes.items()
        if own.finishers and not own.is_final
    )
    return SeasonState(season, events, table, in_play)


def _table(season: Season, over: Mapping[Held, Finishes]) -> Table:
    scale = parse_scale(season.scale, season.tier_bonus)
    players: dict[int, PlayerInfo] = {}
    scores: dict[int, list[Score]] = defaultdict(list)
    for position, (event, finishes) in enumerate(over.items()):
        weight = Fraction(event.weight)
        players |= _players(finishes)
        for player, value in scores_in(finishes, scale).items():
            scores[player].append(Score(position, value, weight))
    by_name = sorted(scores, key=lambda player: sort_key(players[player].name))
    counting = Counting(season.best, season.averages, season.least)
    return Table(tuple(over), counting, players, {player: scores[player] for player in by_name})


def _in_play(event: Held, finishes: Finishes, scale: Scale, counting: Counting) -> InPlay:
    weight = Fraction(event.weight)
    scores = {
        player: counting.worth(Score(0, value, weight))
        for player, value in scores_in(finishes, scale).items()
    }
    return InPlay(event, scores, _players(finishes))


def _players(finishes: Finishes) -> dict[int, PlayerInfo]:
    return {player.id: player for each in finishes.finishers for player in each.players}
