"""A match as a small scoreboard, for lists and brackets. Figures are text, ready to show."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _

from ...queries.event_state import Event
from ...queries.info import MatchInfo
from ...rules.sides import Side
from .paths import Paths
from .wording import colour, side_name


class TileSide(NamedTuple):
    team: int | None
    name: str
    colour: str
    score: str
    css: str
    run: str  # towards the tile's target
    game: str  # the score in the game being played, in a best-of


class Tile(NamedTuple):
    match: MatchInfo
    url: str
    place: str
    status: str
    target: str  # empty unless the match is being played
    sides: list[TileSide]


class Tiler:
    """Looks up its words once, for all the tiles of a part."""

    def __init__(self, event: Event) -> None:
        self._paths = Paths(event.tournament)
        self._board, self._round = _("Board %(board)d"), _("Round %(number)d")
        self._unconfirmed = _("Not confirmed")

    def tile(self, match: MatchInfo) -> Tile:
        format = match.match_format
        is_playing = match.state == "playing"
        is_scored = is_playing or match.was_played
        shows_game = is_playing and format.games > 1

        def shown(side: Side, team: int | None, score: int, run: int) -> TileSide:
            has_won = match.winner == side
            return TileSide(
                team=team,
                name=side_name(match, side),
                colour=colour(side, match.light_side),
                score=str(score) if is_scored else "✓" if has_won else "",
                css="won" if has_won else "" if team else "unknown",
                run=str(run),
                game=f"({run})" if shows_game else "",
            )

        sides = [
            shown("a", match.team_a_id, match.score_a, match.running_a),
            shown("b", match.team_b_id, match.score_b, match.running_b),
        ]
        board = self._board % {"board": match.board} if match.board else ""
        target = str(format.target or format.full_win) if is_playing else ""
        return Tile(match, self._paths.match(match.id), board, self._status(match), target, sides)

    def tiles(self, matches: Iterable[MatchInfo]) -> list[Tile]:
        return [self.tile(match) for match in matches]

    def _status(self, match: MatchInfo) -> str:
        if match.state == "playing":
            return self._round % {"number": match.rounds_played + 1}
        return self._unconfirmed if match.awaiting else match.ending_label
