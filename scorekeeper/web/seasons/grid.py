"""A season's table as it is shown: a row for each player, and a column for each tournament."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple

from django.urls import reverse
from django.utils.formats import number_format
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from ...queries.info import PlayerInfo
from ...queries.name_order import in_name_order
from ...queries.seasons.state import Held, SeasonState
from ...standings.season import Standing, rounded
from ..public.wording import place_text

ROWS_ON_A_PAGE = 200
# A year of weekly nights. Exports have every tournament.
MOST_COLUMNS = 60


class Column(NamedTuple):
    number: int
    event: Held
    is_in_play: bool


class Row(NamedTuple):
    rank: str
    climb: int
    player: PlayerInfo
    url: str
    events: int
    total: str
    cells: SafeString

    @property
    def fall(self) -> int:
        return -self.climb


def score_text(score: Fraction) -> str:
    return _in_language(score, get_language())


@lru_cache(maxsize=4096)
def _in_language(score: Fraction, language: str) -> str:
    return number_format(rounded(score))


class Grid:
    def __init__(self, state: SeasonState) -> None:
        self._table = state.table
        self._in_play = {each.event.pk: each for each in state.in_play}
        begun = [*self._table.events, *(each.event for each in state.in_play)]
        self.every_column = [
            Column(number, event, event.pk in self._in_play)
            for number, event in enumerate(begun, 1)
        ]
        self.columns = self.every_column[-MOST_COLUMNS:]

    @cached_property
    def _newcomers(self) -> dict[int, tuple[PlayerInfo, Held]]:
        """Those who are in their first tournament now."""
        return {
            player.id: (player, each.event)
            for each in self._in_play.values()
            for player in in_name_order(each.players.values())
            if player.id not in self._table.scores
        }

    @cached_property
    def standings(self) -> list[Standing]:
        newcomers = [Standing(player, None, False, Fraction()) for player in self._newcomers]
        return self._table.rows_as_shown() + newcomers

    def rows(self, standings: Sequence[Standing], columns: Sequence[Column] = ()) -> list[Row]:
        return [self._row(standing, columns) for standing in standings]

    def _row(self, standing: Standing, columns: Sequence[Column]) -> Row:
        table, pk = self._table, standing.player
        scores = table.scores.get(pk, ())
        player, last = self._newcomers.get(pk) or (
            table.players[pk],
            table.events[scores[-1].event],
        )
        return Row(
            place_text(standing.rank, standing.tied) if standing.rank else "–",
            table.climbs.get(pk, 0),
            player,
            f"{_records(last.slug)}{pk}/",
            len(scores),
            self._total_text(standing.total) if scores else "–",
            self._cells(pk, columns),
        )

    def _total_text(self, total: Fraction) -> str:
        """All totals have as many decimals, so that they line up."""
        return number_format(rounded(total), self._decimals)

    @cached_property
    def _decimals(self) -> int:
        return 2 * any(row.total.denominator > 1 for row in self._table.rows)

    def _cells(self, pk: int, columns: Sequence[Column]) -> SafeString:
        """Made without a template, since a page can have thousands. They hold only figures."""
        counting, scores = self._table.counting, self._table.scores.get(pk, ())
        counted, cells = {score.event for score in counting.counted(scores)}, {}
        for score in scores:
            text = "–" if score.value is None else score_text(counting.worth(score))
            is_dimmed = score.value is not None and score.event not in counted
            cells[score.event + 1] = f'<td class="spare">({text})' if is_dimmed else f"<td>{text}"
        for number, event, is_in_play in columns:
            if is_in_play and (so_far := self._in_play[event.pk].scores.get(pk)) is not None:
                cells[number] = f'<td class="so-far">{score_text(so_far)}?'
        return SafeString("".join(f"{cells.get(each.number, '<td>')}</td>" for each in columns))


@lru_cache(maxsize=1024)
def _records(slug: str) -> str:
    return reverse("player:record", args=[slug, 0]).removesuffix("0/")
