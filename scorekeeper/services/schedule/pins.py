"""Moves matches when a team is pinned to a board after the draw."""

from ...models import Match, Stage
from ..change import Change
from .boards import fill_boards


def move_to_pinned_board(change: Change, team_id: int) -> None:
    """Each of the team's matches that has not begun trades boards with the one in its way."""
    event = change.event()
    stage_state = event.current
    if stage_state is None:
        return
    stage = Stage.objects.get(pk=stage_state.stage.pk)
    ready = [match for match in stage_state.matches if match.state == Match.State.READY]
    for match in (match for match in ready if team_id in match.everyone and match.board):
        pins = [event.teams[team].pinned_board for team in match.everyone]
        board = min(pin for pin in pins if pin)
        if match.board == board:
            continue
        if stage.boards_float:
            _move(change, match.id, None)
            continue
        in_the_way = [m for m in stage_state.matches if (m.slot, m.board) == (match.slot, board)]
        if any(other.state == Match.State.PLAYING for other in in_the_way):
            continue
        for other, new_board in [(match, board), *((other, match.board) for other in in_the_way)]:
            if not other.has_score:
                _move(change, other.id, new_board)
    fill_boards(change, stage)


def _move(change: Change, match_id: int, board: int | None) -> None:
    change.set(Match.objects.get(pk=match_id), board=board)
