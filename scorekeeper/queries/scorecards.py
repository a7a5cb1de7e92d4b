"""One match's stored rounds and shots, read back as the values that the rules work on."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, cast

from .. import models
from ..models import Match
from ..rules.board import Point
from ..rules.entries import Counts, Discs, Entry, Points, Total, WholeGame
from ..rules.rounds import Round
from ..rules.score import Score, fold
from ..rules.shots import Place, Shot, Table
from ..rules.sides import Pair, Side
from .ids import among


@dataclass(frozen=True)
class Scorecard:
    """A match with its current rounds and shots. `rows` are the stored rounds behind `rounds`."""

    match: Match
    team_size: int  # how many play on a side
    rows: Sequence[models.Round]
    rounds: Sequence[Round]
    shots: Sequence[models.Shot]

    def __post_init__(self) -> None:
        if self.match.has_partners:  # It is doubles, though the event's entries are single.
            object.__setattr__(self, "team_size", 2)

    @property
    def start(self) -> Score:
        match = self.match
        return Score(match.match_format, self.team_size, bool(match.section), match.first_seat)

    @cached_property
    def score(self) -> Score:
        return fold(self.start, self.rounds, self.match.horn_after)

    @property
    def next_round(self) -> int:
        return len(self.rounds) + 1

    def with_round(self, row: models.Round, round: Round) -> "Scorecard":
        return replace(self, rows=[*self.rows, row], rounds=[*self.rounds, round])

    def shots_of(self, round_number: int) -> list[models.Shot]:
        return [shot for shot in self.shots if shot.round_number == round_number]

    def boards(self, round_number: int) -> list[Table]:
        """The board before that round's first shot, and after each one that was kept."""
        shots = self.shots_of(round_number)
        starter = shots[0].seat if shots else self.score.starter
        boards = [Table(self.match.match_format.discs, self.team_size, starter)]
        for shot in shots:
            boards.append(boards[-1].shoot(shot_value(shot)))
        return boards

    @property
    def board(self) -> Table:
        """The board as it lies in the round being played."""
        return self.boards(self.next_round)[-1]


def scorecard(match: Match, team_size: int) -> Scorecard:
    return scorecards([match], team_size)[0]


def scorecards(matches: Collection[Match], team_size: int) -> list[Scorecard]:
    """At most three queries, however many matches there are."""
    of_these = among("match_id", (match.pk for match in matches))
    stored = models.Round.objects.current().filter(of_these)
    rows, values = _by_match(stored), round_values(stored)
    shots = _by_match(models.Shot.objects.current().filter(of_these))
    return [
        Scorecard(
            match,
            team_size,
            rows[match.pk],
            [values[row.pk] for row in rows[match.pk]],
            shots[match.pk],
        )
        for match in matches
    ]


def round_values(rows: Collection[models.Round]) -> dict[int, Round]:
    """By the rows' ids."""
    places: dict[tuple[int, str], list[Point]] = defaultdict(list)
    if on_board := [row.pk for row in rows if "discs" in (row.form_a, row.form_b)]:
        discs = models.Disc.objects.filter(among("round_id", on_board), in_hole=False)
        for round_id, side, x, y in discs.values_list("round_id", "side", "x", "y"):
            places[round_id, side].append(Point(cast(float, x), cast(float, y)))

    def value(row: models.Round) -> Round:
        a, b = _entry(row, "a", places[row.pk, "a"]), _entry(row, "b", places[row.pk, "b"])
        return Round(Pair(a, b), row.starter)

    return {row.pk: value(row) for row in rows}


def _by_match(rows: Iterable[Any]) -> dict[int, list[Any]]:
    grouped = defaultdict(list)
    for row in rows:
        grouped[row.match_id].append(row)
    return grouped


def _entry(row: models.Round, side: Side, places: list[Point]) -> Entry:
    def column(name: str) -> Any:
        return getattr(row, f"{name}_{side}")

    twenties = column("twenties")
    match column("form"):
        case "discs":
            return Discs(tuple(places), twenties)
        case "counts":
            return Counts(twenties, column("fifteens"), column("tens"), column("fives"))
        case "total":
            return Total(column("total"), twenties)
        case "points":
            return Points(column("points"), twenties)
        case _:
            return WholeGame(column("points"), twenties)


def shot_value(row: models.Shot) -> Shot:
    moved: dict[int, Place] = {
        int(disc): cast(Place, place) if isinstance(place, str) else Point(*place)
        for disc, place in row.moved.items()
    }
    return Shot(moved, row.contact, frozenset(row.touched), row.penalised)


def is_only_recorded(incident: models.Incident, card: Scorecard) -> bool:
    """Whether the penalty left the stored score as it was."""
    if incident.penalty == models.Incident.Penalty.SHOT:
        return not any(shot.penalised for shot in card.shots_of(incident.round_number))
    return incident.penalty == models.Incident.Penalty.WARNING
