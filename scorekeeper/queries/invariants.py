"""What must be true of any event, however it came to be as it is."""

from collections.abc import Hashable, Iterator

from django.utils.translation import gettext as _

from ..models import Match, Stage, Team
from ..models.tournament import MOST_BOARDS
from ..rules.formats import parse_format
from ..rules.refusals import Invalid
from .event_state import Event, StageState
from .info import MatchInfo
from .stage_names import stage_name

# What tells one breach from another even after a change of name, and its sentence.
Breach = tuple[Hashable, str]


def breaches(event: Event) -> dict[Hashable, str]:
    """Each sentence says what "would" be so, since it explains why a change is refused."""
    found = [*_of_teams(event)]
    for position, stage_state in enumerate(event.stages):
        found += _of_settings(event, stage_state.stage)
        if stage_state.is_drawn:
            found += _of_draw(event, stage_state)
            found += _of_boards(event, stage_state)
            if not all(earlier.is_drawn for earlier in event.stages[:position]):
                sentence = _("%(stage)s would be drawn, but not the stage before it.")
                found.append(
                    (stage_state.stage.pk, sentence % {"stage": stage_name(stage_state.stage)})
                )
    return dict(found)


def _of_teams(event: Event) -> Iterator[Breach]:
    boards, seen = event.tournament.boards(needed=MOST_BOARDS), set()
    for team in event.teams.values():
        words = {"team": team.name, "board": team.pinned_board}
        if len(team.players) > event.tournament.team_size:
            yield ("size", team.id), _("%(team)s would be a pair in a singles event.") % words
        if not team.players:
            yield ("empty", team.id), _("An entry would have no player.")
        if team.pinned_board and team.pinned_board not in boards:
            sentence = _("%(team)s would be pinned to board %(board)d, which the event lacks.")
            yield ("pin", team.id), sentence % words
        for player in team.players:
            if player.id in seen:
                sentence = _("%(name)s would be entered twice.")
                yield ("twice", player.id), sentence % {"name": player.name}
            seen.add(player.id)


def _of_settings(event: Event, stage: Stage) -> Iterator[Breach]:
    settings = [stage, *map(stage.for_pool, stage.tier_playoffs)]
    specs = {spec for s in settings for spec in (s.format, s.semifinal_format, s.final_format)}
    for spec in sorted(specs - {""}):
        try:
            parse_format(spec, stage.side_size(event.tournament.team_size))
        except Invalid as refusal:
            yield ("format", stage.pk), f"{stage_name(stage)}: {refusal}"


def _of_draw(event: Event, stage_state: StageState) -> Iterator[Breach]:
    stage = stage_state.stage
    for pk in stage_state.teams:
        if pk not in event.teams:
            sentence = _("Somebody in the draw of %(stage)s would no longer be entered.")
            yield ("removed", stage.pk, pk), sentence % {"stage": stage_name(stage)}
        elif event.teams[pk].attendance == Team.Attendance.ABSENT:
            sentence = _("%(team)s would be absent, yet in the draw. Withdraw them instead.")
            yield ("absent", pk), sentence % {"team": event.teams[pk].name}
    for pool in stage_state.pools:
        for match in pool.matches:
            if any(team not in pool.statuses for team in match.everyone):
                sentence = _("%(match)s would have a side that is not in its pool.")
                yield ("stranger", match.id), sentence % {"match": match.title}
            if not has_whole_sides(match, stage):
                sentence = _("%(match)s would not have the right number of different players.")
                yield ("sides", match.id), sentence % {"match": match.title}
    if stage.kind == Stage.Kind.SWISS and 0 < (stage.slots or 0) < stage_state.slots_drawn:
        sentence = _("%(stage)s would have fewer slots than the %(drawn)d that are drawn.")
        words = {"stage": stage_name(stage), "drawn": stage_state.slots_drawn}
        yield ("slots", stage.pk, stage.slots), sentence % words


def has_whole_sides(match: MatchInfo, stage: Stage) -> bool:
    """Two different entrants on each known side if the stage has partners, and otherwise one."""
    if not stage.has_partners:
        return not (match.partner_a_id or match.partner_b_id)
    sizes = {2} if stage.is_rotating else {0, 2}
    return set(map(len, match.sides)) <= sizes and len({*match.everyone}) == len(match.everyone)


def _of_boards(event: Event, stage_state: StageState) -> Iterator[Breach]:
    boards = event.tournament.boards(needed=MOST_BOARDS)
    holders: dict[tuple[int, int], MatchInfo] = {}
    for match in stage_state.matches:
        if not (match.board and match.is_open):
            continue
        if match.state == Match.State.READY and match.board not in boards:
            sentence = _("%(match)s would be on board %(board)d, which the event lacks.")
            yield ("no board", match.id), sentence % {"match": match.title, "board": match.board}
        slot = 0 if stage_state.stage.boards_float else match.slot
        if (other := holders.setdefault((slot, match.board), match)) is not match:
            sentence = _("%(match)s and %(other)s would both be on board %(board)d.")
            words = {"match": match.title, "other": other.title, "board": match.board}
            yield ("shared", frozenset((match.id, other.id))), sentence % words
