"""Who plays whom, in the order in which people look for their own name."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from ...queries.event_state import Event, StageState
from ...queries.info import MatchInfo
from ...queries.upcoming import next_matches
from ...rules.sides import other
from .parts import by_name
from .wording import side_name


class Pairing(NamedTuple):
    """A match from one team's side."""

    name: str
    slot: str
    board: str
    opponent: str
    starts: bool
    note: str = ""  # why there is no board to go to
    partner: str = ""  # one given by the draw


def pairing(match: MatchInfo, team: int) -> Pairing:
    """A result that was given, such as a walkover, has no board and nobody who starts."""
    side = match.side_of(team)
    is_given = match.is_finished and not match.was_played
    starts = match.starter == side and match.state != "waiting" and not is_given
    board = "" if is_given else str(match.board or "")
    names = side_name(match, side), side_name(match, other(side))
    shown = Pairing(names[0], str(match.slot), board, names[1], starts)
    if not (people := match.people.of(side)):
        return shown
    own = match.sides.of(side).index(team)
    return shown._replace(name=people[own], partner=people[1 - own])


def next_pairings(event: Event, stage_state: StageState) -> list[tuple[Pairing, bool]]:
    """Each with whether another match has its board first."""
    own = next_matches(stage_state.matches)
    first_on: dict[int, MatchInfo] = {}
    for match in sorted(stage_state.matches, key=lambda match: match.state != "playing"):
        if match.board and not match.is_finished:
            first_on.setdefault(match.board, match)

    def is_later(match: MatchInfo) -> bool:
        return match.state != "playing" and first_on.get(match.board or 0, match) is not match

    byes = {
        match.team_a_id: Pairing(match.name_a, str(match.slot), "", match.ending_label, False)
        for pool in stage_state.pools
        for match in pool.matches
        if match.ending == "bye" and match.slot == stage_state.slots_drawn and own
    }
    return [
        (pairing(own[team.id], team.id), is_later(own[team.id]))
        if team.id in own
        else (byes[team.id], False)
        for team in by_name(event)
        if team.id in own or team.id in byes
    ]


def slot_pairings(
    event: Event, stage_state: StageState, matches: Sequence[MatchInfo]
) -> list[Pairing]:
    """`matches` are one slot's. Outside a bracket, teams that sit it out are listed too."""
    own = {team: match for match in matches for team in match.everyone}
    pools = [] if stage_state.stage.is_bracket else stage_state.pools
    expected = {team for pool in pools for team in pool.playing}
    byes = {
        match.team_a_id: match.ending_label
        for pool in pools
        for match in pool.matches
        if match.ending == "bye" and match.slot == matches[0].slot
    }
    return [
        _where_to_go(own[team.id], team.id)
        if team.id in own
        else Pairing(team.name, "", "", "", False, byes.get(team.id) or _("No match in this slot"))
        for team in by_name(event)
        if team.id in own or team.id in expected
    ]


def _where_to_go(match: MatchInfo, team: int) -> Pairing:
    """Nobody is sent to a match that is over: its board may be another's by now."""
    shown = pairing(match, team)
    if match.is_finished:
        note = _("Already played") if match.was_played else match.ending_label
        return shown._replace(board="", starts=False, note=note)
    if match.state == "ready" and not match.board:
        return shown._replace(note=_("Waiting for a free board"))
    return shown
