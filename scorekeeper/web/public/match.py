"""One match: its score, its rounds as they lay, and the round being kept shot by shot."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

from django.urls import reverse

from ...live.parts import Part
from ...models import Incident, Match
from ...queries.event import load_event
from ...queries.lineups import Lineup, lineup
from ...queries.photos import photo_file
from ...queries.scorecards import Scorecard, scorecard
from ...rules.score import Line
from ...rules.shots import Table
from ...rules.sides import SIDES, Pair, Side, other
from ...rules.turns import hammer, side_at
from ..clock import clock_part
from ..mirroring.public import as_of_parts
from .board_pictures import as_it_lay, on_the_board
from .chart import chart
from .parts import number_in, template_part
from .paths import Paths
from .prizes import full_title
from .tiles import Tiler
from .wording import colour, role_label


class WatchedMatch:
    """Raises LookupError for a match that this event does not list. Rounds are read when asked."""

    def __init__(self, tournament_id: int, match_id: int) -> None:
        self.event = load_event(tournament_id)
        listed = (match for pool in self.event.pools.values() for match in pool.listed)
        self.info = [match for match in listed if match.id == match_id].pop()
        self.pool = self.event.pools[self.info.pool_id]
        self.stored = Match.objects.select_related("team_a", "team_b").get(pk=self.info.id)
        self.colours = Pair(*(colour(side, self.info.light_side) for side in SIDES))
        # Those who watch a kitchen game may open nothing else of it.
        self.has_other_pages = not self.event.tournament.is_kitchen_game

    @cached_property
    def scorecard(self) -> Scorecard:
        return scorecard(self.stored, self.event.tournament.team_size)

    @cached_property
    def lineup(self) -> Lineup:
        return lineup(self.stored)

    def scoreboard(self) -> dict[str, Any]:
        paths, tile = Paths(self.event.tournament), Tiler(self.event).tile(self.info)
        score = self.scorecard.score
        starter = self.scorecard.board.starter
        return {
            "tile": tile,
            "sides": [
                (shown, self._links(side, shown.name, paths))
                for side, shown in zip(SIDES, tile.sides, strict=True)
            ],
            "is_quick_match": self.event.tournament.is_quick_match,
            "where": full_title(self.pool),
            "role": role_label(self.info),
            "games": score.games if score.format.games > 1 else (),
            "starter": self.lineup.name_at(starter),
            "hammer": self.lineup.names.of(hammer(starter)),
        }

    def _links(self, side: Side, name: str, paths: Paths) -> list[tuple[str, str]]:
        """Partners given by the draw have a page each."""
        teams = self.info.sides.of(side) if self.has_other_pages else ()
        return list(zip(self.info.people.of(side) or [name], map(paths.team, teams), strict=False))

    def rounds(self) -> dict[str, Any]:
        score = self.scorecard.score
        return {
            "match": self.info,
            "sides": list(zip(self.lineup.names, self.colours, strict=True)),
            "chart": chart(score, self.info.light_side) if score.lines else None,
            "rows": [(row, _figures(row)) for row in score.lines],
        }

    def finished_round(self, number: int) -> dict[str, Any]:
        row = self._row(number)
        discs = as_it_lay(row.round, self.info.light_side) if row else None
        if row is None or discs is None:
            return {}
        replay = reverse("public:replay", args=[self.event.tournament.slug, self.info.id, number])
        return {
            "number": number,
            "discs": discs,
            "photo": self._photo(number),
            "tally": self._tally(row.round.entries),
            "replay": replay if self.scorecard.shots_of(number) and self.has_other_pages else "",
        }

    def _photo(self, number: int) -> str:
        """Its address, if spectators may see it."""
        tournament, name = self.event.tournament, self.scorecard.rows[number - 1].photo
        if not (tournament.shows_photos and photo_file(self.stored, name)):
            return ""
        return reverse("public:photo", args=[tournament.slug, self.info.id, name])

    def round_in_play(self) -> dict[str, Any]:
        board = self.scorecard.board
        if not board.rulings or self.info.is_finished:
            return {}
        return {
            "number": self.scorecard.next_round,
            "frames": self.frames(self.scorecard.next_round),
            "shooter": self.lineup.name_at(board.shooter),
            "must_hit": board.must_hit,
        }

    def frames(self, round_number: int) -> list[dict[str, Any]]:
        """The board after each shot of a round, with the ruling on that shot."""
        return [self._frame(board) for board in self.scorecard.boards(round_number)[1:]]

    def correction(self, round_number: int) -> list[tuple[str, str, dict[str, Any]]]:
        """What a round counts as for each side, if that is not what its shots came to."""
        row = self._row(round_number)
        shot = self.scorecard.boards(round_number)[-1].as_it_lies()
        if row is None or (row.round.totals, row.round.twenties) == (shot.totals, shot.twenties):
            return []
        return list(zip(self.lineup.names, self.colours, _figures(row), strict=True))

    def incidents(self) -> dict[str, Any]:
        current = Incident.objects.current().filter(match=self.info.id)
        return {"incidents": current.select_related("player")}

    def _row(self, number: int) -> Line | None:
        """None for a round that is being played, or was undone since the event was read."""
        return next((own for own in self.scorecard.score.lines if own.number == number), None)

    def _frame(self, board: Table) -> dict[str, Any]:
        ruling = board.rulings[-1]
        side = side_at(ruling.seat)
        return {
            "ruling": ruling,
            "shooter": self.lineup.name_at(ruling.seat),
            "colour": self.colours.of(side),
            "twenties": ruling.twenties.of(side),
            "twenties_given": ruling.twenties.of(other(side)),
            "opponent": self.lineup.names.of(other(side)),
            "discs": on_the_board(board, self.info.light_side),
            "tally": self._tally(board.as_it_lies().entries),
        }

    def _tally(self, entries: Pair[Any]) -> list[tuple[str, str, Any]]:
        return list(zip(self.lineup.names, self.colours, entries, strict=True))


def _figures(row: Line) -> list[dict[str, Any]]:
    totals = row.round.totals
    return [
        {
            "award": row.award.of(side),
            "total": totals.of(side) if totals else None,
            "twenties": row.round.twenties.of(side),
            "has_hammer": hammer(row.starter) == side and not row.round.is_whole_game,
        }
        for side in SIDES
    ]


def match_screen(tournament_id: int, argument: str) -> list[Part]:
    match = WatchedMatch(tournament_id, number_in(argument))
    info, stored = match.info, match.stored
    stamp = (
        match.pool.stamp[0],
        info,
        stored.version,
        stored.seats_swapped_a,
        stored.seats_swapped_b,
    )

    def part(
        name: str, template: str, context: Callable[[], dict[str, Any]], css: str = ""
    ) -> Part:
        return template_part(f"match-{info.id}-{name}", stamp, f"public/{template}", context, css)

    return [
        *as_of_parts(match.event.tournament, info.is_finished),
        part("score", "match_score.html", match.scoreboard),
        *([] if info.is_finished else [clock_part(match.event)]),
        part("shots", "match_shots.html", match.round_in_play),
        part("rounds", "match_rounds.html", match.rounds),
        # A warning changes no score, so the match's own version does not tell of it.
        template_part(
            f"match-{info.id}-incidents",
            (stamp, match.event.tournament.version),
            "public/match_incidents.html",
            match.incidents,
        ),
        *(
            part(f"board-{n}", "match_board.html", partial(match.finished_round, n), "board-part")
            for n in range(1, info.rounds_played + 1)
        ),
    ]
