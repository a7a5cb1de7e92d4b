"""Who plays whom, in the order in which people look for their own name."""

from collections.abc import Sequence
from typing import NamedTuple

from ...queries.cards import MatchCard
from ...queries.upcoming import next_matches
from ...queries.views import Event
from ...rules.sides import Side, other
from .parts import by_name
from .wording import side_name


class Pairing(NamedTuple):
    """A match from one team's side."""

    name: str
    slot: str
    board: str
    opponent: str
    starts: bool


def pairing(match: MatchCard, team: int) -> Pairing:
    side = side_of(match, team)
    starts = match.starter == side and match.state != "waiting"
    names = side_name(match, side), side_name(match, other(side))
    return Pairing(names[0], str(match.slot), str(match.board or ""), names[1], starts)


def side_of(match: MatchCard, team: int) -> Side:
    return "a" if match.team_a_id == team else "b"


def pairings_by_name(
    event: Event, matches: Sequence[MatchCard], *, only_next: bool = False
) -> list[Pairing]:
    """Either `matches` are one slot's, or each team's next is taken from among them."""
    own = next_matches(matches) if only_next else {t: m for m in matches for t in m.teams if t}
    return [pairing(own[team.id], team.id) for team in by_name(event) if team.id in own]
