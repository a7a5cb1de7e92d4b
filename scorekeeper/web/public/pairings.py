"""Who plays whom, in the order in which people look for their own name."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from ...queries.event_state import Event, StageState
from ...queries.info import MatchInfo
from ...queries.upcoming import next_matches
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


def pairing(match: MatchInfo, team: int) -> Pairing:
    side = side_of(match, team)
    starts = match.starter == side and match.state != "waiting"
    names = side_name(match, side), side_name(match, other(side))
    return Pairing(names[0], str(match.slot), str(match.board or ""), names[1], starts)


def side_of(match: MatchInfo, team: int) -> Side:
    return "a" if match.team_a_id == team else "b"


def next_pairings(event: Event, stage_state: StageState) -> list[Pairing]:
    own = next_matches(stage_state.matches)
    return [pairing(own[team.id], team.id) for team in by_name(event) if team.id in own]


def slot_pairings(
    event: Event, stage_state: StageState, matches: Sequence[MatchInfo]
) -> list[Pairing]:
    """`matches` are one slot's. Outside a bracket, teams that sit it out are listed too."""
    own = {team: match for match in matches for team in match.teams}
    pools = [] if stage_state.stage.is_bracket else stage_state.pools
    expected = {team for pool in pools for team in pool.playing}
    return [
        pairing(own[team.id], team.id)
        if team.id in own
        else Pairing(team.name, "", "", _("No match in this slot"), starts=False)
        for team in by_name(event)
        if team.id in own or team.id in expected
    ]
