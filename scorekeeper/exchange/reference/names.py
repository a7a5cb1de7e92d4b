"""The archive knows people by name alone: a pair is `A/B`, whatever its team is called."""

from collections import Counter
from collections.abc import Iterable

from ...queries.info import MatchInfo, PlayerInfo
from ...queries.setup import Players, Setup
from ...rules.names import same_name_key
from ...rules.sides import Side
from ...services.entrants.team_names import told_apart


class Names:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        lineups = (*(team.players for team in setup.teams.values()), *setup.former_lineups.values())
        self._names = _distinct({player for players in lineups for player in players})

    def of(self, players: Iterable[PlayerInfo]) -> str:
        return "/".join(self._names[player.id] for player in players)

    def of_team(self, team: int) -> str:
        return self.of(self._setup.teams[team].players)

    def players_at(self, match: MatchInfo, side: Side) -> Players:
        """Those who really played, though they have since been replaced."""
        _names, players = self._setup.side(match.id, side, match.sides.of(side))
        return players


def _distinct(players: set[PlayerInfo]) -> dict[int, str]:
    """Namesakes have their club or a number, or the archive would take them for one person."""
    counts = Counter(same_name_key(player.name) for player in players)
    taken = {key for key, count in counts.items() if count == 1}
    names = {}
    for player in sorted(players):
        is_shared = counts[same_name_key(player.name)] > 1
        names[player.id] = told_apart(player.name, player.club, taken) if is_shared else player.name
        taken.add(same_name_key(names[player.id]))
    return names
