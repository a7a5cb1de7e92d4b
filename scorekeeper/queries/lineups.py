"""Who sits where in one match."""

from dataclasses import dataclass

from ..models import Appearance, Match, Member
from ..rules.sides import SIDES, Pair, Side
from ..rules.turns import side_at
from .cards import PlayerCard, joined_names


@dataclass(frozen=True)
class Lineup:
    names: Pair[str]
    players: Pair[tuple[PlayerCard, ...]]  # in the order of their seats

    def at(self, seat: int) -> PlayerCard | None:
        players = self.players.of(side_at(seat))
        return players[seat // 2] if seat // 2 < len(players) else None

    def name_at(self, seat: int) -> str:
        side = side_at(seat)
        player = self.at(seat) if len(self.players.of(side)) > 1 else None
        return player.name if player else self.names.of(side)


def lineup(match: Match) -> Lineup:
    """Those who played it, once it has begun; until then, each team as it is now."""
    teams = Pair(match.team_a, match.team_b)
    columns = ("player_id", "player__name", "player__club")
    members = Member.objects.filter(team__in=[team for team in teams if team], is_current=True)
    now = list(members.values_list("team_id", *columns))
    played = Appearance.objects.filter(match=match, is_current=True)
    then = list(played.values_list("side", *columns))

    def side_of(side: Side) -> tuple[str, tuple[PlayerCard, ...]]:
        team = teams.of(side)
        if team is None:
            return "", ()
        current = tuple(PlayerCard(*row[1:]) for row in now if row[0] == team.pk)
        players = tuple(PlayerCard(*row[1:]) for row in then if row[0] == side) or current
        name = team.name if players == current else joined_names([p.name for p in players])
        return name, players[::-1] if getattr(match, f"seats_swapped_{side}") else players

    (name_a, players_a), (name_b, players_b) = map(side_of, SIDES)
    return Lineup(Pair(name_a, name_b), Pair(players_a, players_b))
