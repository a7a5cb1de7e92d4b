"""Changes the part of a pool's schedule that has not begun."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ...draws.pairing import Pairing
from ...models import Match, Stage
from ...queries.event_state import PoolState
from ...queries.info import MatchInfo
from ...queries.plans import pairing_of
from ..change import Change
from .boards import float_boards
from .drawing import new_match


def schedule_of(
    pool: PoolState, *, with_walkovers: bool
) -> tuple[list[Pairing], dict[Pairing, MatchInfo]]:
    """What has begun, and what may move: `with_walkovers`, a withdrawn team's games too."""

    def is_movable(match: MatchInfo) -> bool:
        # With floating boards, a match that has one is sitting down to play.
        if match.has_score or (pool.stage.boards_float and match.board and match.is_open):
            return False
        return match.is_open or with_walkovers

    paired = [(pairing, match) for match in pool.matches if (pairing := pairing_of(match))]
    begun = [pairing for pairing, match in paired if not is_movable(match)]
    return begun, {pairing: match for pairing, match in paired if is_movable(match)}


def reschedule(
    change: Change,
    stage: Stage,
    pool: PoolState,
    unplayed: Mapping[Pairing, MatchInfo],
    wanted: Sequence[Pairing],
) -> list[MatchInfo]:
    """Turn `unplayed` into `wanted`, and return the matches that were dropped."""
    old = {frozenset((pairing.a, pairing.b)): match for pairing, match in unplayed.items()}
    added: list[Pairing] = []
    moved = 0
    for pairing in wanted:
        match = old.pop(frozenset((pairing.a, pairing.b)), None)
        if match is None:
            added.append(pairing)
            continue
        first_seat = int(match.team_a_id != pairing.a)
        if match.slot != pairing.slot:
            change.set(Match.objects.get(pk=match.id), slot=pairing.slot, board=None)
            moved += 1
        if match.first_seat % 2 != first_seat:
            change.set(Match.objects.get(pk=match.id), first_seat=first_seat)
    if moved:
        sentence = ngettext(
            "%(count)d match not yet begun moves to another slot. Print the cards again.",
            "%(count)d matches not yet begun move to other slots. Print the cards again.",
            moved,
        )
        change.warn(sentence % {"count": moved})
    change.retire(Match.objects.filter(pk__in=[match.id for match in old.values()]))
    change.add_all([new_match(stage, pool.id, p.slot, team_a_id=p.a, team_b_id=p.b) for p in added])
    return list(old.values())


def find_boards(change: Change, stage: Stage) -> None:
    """Give each new match a board that is free in its slot, or else let the boards float."""
    if stage.boards_float:
        return
    event = change.event()
    matches = event.state_of(stage.pk).matches
    taken = defaultdict(set)
    for match in matches:
        taken[match.slot].add(match.board)

    def pins(match: MatchInfo) -> list[int]:
        return sorted(pin for t in match.teams if t and (pin := event.teams[t].pinned_board))[:1]

    boardless = [match for match in matches if match.board is None and not match.has_score]
    for match in sorted(boardless, key=lambda match: not pins(match)):
        boards = pins(match) or event.tournament.boards(needed=len(event.teams))
        board = next((board for board in boards if board not in taken[match.slot]), None)
        if board is None:
            change.warn(_("Matches not yet begun lose their boards, and take the next free one."))
            float_boards(change, stage)
            return
        taken[match.slot].add(board)
        change.set(Match.objects.get(pk=match.id), board=board)
