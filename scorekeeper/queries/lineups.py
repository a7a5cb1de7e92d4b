"""Who sits where in one match."""

from dataclasses import dataclass

from ..models import Match
from ..rules.sides import Pair
from ..rules.turns import side_at
from .info import PlayerInfo, joined_names
from .setup import setup_of


@dataclass(frozen=True)
class Lineup:
    names: Pair[str]
    players: Pair[tuple[PlayerInfo, ...]]  # in the order of their seats

    def at(self, seat: int) -> PlayerInfo | None:
        players = self.players.of(side_at(seat))
        return players[seat // 2] if seat // 2 < len(players) else None

    def name_at(self, seat: int) -> str:
        side = side_at(seat)
        player = self.at(seat) if len(self.players.of(side)) > 1 else None
        return player.name if player else self.names.of(side)


def lineup(match: Match) -> Lineup:
    """Those who played it, once it has begun; until then, each team as it is now."""
    setup = setup_of(match.tournament)
    names_a, players_a = setup.side(match.pk, "a", match.sides.a)
    names_b, players_b = setup.side(match.pk, "b", match.sides.b)
    return Lineup(
        Pair(joined_names(names_a), joined_names(names_b)),
        Pair(
            players_a[::-1] if match.seats_swapped_a else players_a,
            players_b[::-1] if match.seats_swapped_b else players_b,
        ),
    )
