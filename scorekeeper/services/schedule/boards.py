"""Puts waiting matches on the next free board, in a stage whose boards are not fixed."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...draws.boards import next_boards
from ...models import Match, Stage, Team, Tournament
from ...models.match import SIDE_COLUMNS
from ...models.tournament import MOST_BOARDS
from ...queries.lineups import lineup
from ...rules.refusals import Conflict, Invalid
from ..change import Change, organizing

OPEN = (Match.State.PLAYING, Match.State.READY)
TIME_TO_LEAVE_A_BOARD = timedelta(minutes=2)


def fill_boards(change: Change, stage: Stage) -> None:
    if not stage.boards_float:
        return
    matches = Match.objects.current().filter(pool__stage=stage, state__in=OPEN)
    rows = matches.values_list("state", "pk", "pool_id", "board", *SIDE_COLUMNS)
    teams = Team.objects.current().filter(tournament=change.tournament)
    pins = {pk: pin for pk, pin in teams.values_list("pk", "pinned_board") if pin}
    taken: set[int | None] = set()
    busy: set[int] = set()
    queue, begun = [], []
    was: dict[int, tuple[int, int | None]] = {}
    ours = change.tournament.boards(needed=MOST_BOARDS)
    # Those being played come first: a match that is reopened takes its board and teams back.
    for state, pk, pool_id, board, *seated in sorted(rows, key=lambda row: row[0] != "playing"):
        own = set(filter(None, seated))
        if state == "playing" or (board in ours and board not in taken and not own & busy):
            taken.add(board)
            busy |= own
            if board is None:
                begun.append(pk)
                was[pk] = (pool_id, None)
        else:
            queue.append((pk, *own))
            was[pk] = (pool_id, board)
    highest_pin = max(pins.values(), default=0) - change.tournament.first_board + 1
    boards = change.tournament.boards(max(len(taken - {None}) + len(was), highest_pin))
    free = [board for board in boards if board not in taken]
    given = dict(zip(begun, free, strict=False)) | next_boards(
        queue, free[len(begun) :], busy, pins
    )
    for pk, (pool_id, board) in was.items():
        if given.get(pk) != board:
            change.set_derived(Match(pk=pk, pool_id=pool_id), board=given.get(pk))


def find_boards_for_reopened(change: Change, stage: Stage, reopened: list[Match]) -> None:
    """A match that had ended gives way if its board has been taken since, or has gone."""
    if not (reopened := [match for match in reopened if match.board]):
        return
    ids = {match.pk for match in reopened}
    others = Match.objects.current().filter(pool__stage=stage, state__in=OPEN).exclude(board=None)
    held = {
        (0 if stage.boards_float else slot, board): state
        for pk, slot, board, state in others.values_list("pk", "slot", "board", "state")
        if pk not in ids
    }
    boards = change.tournament.boards(needed=MOST_BOARDS)
    for match in reopened:
        slot = 0 if stage.boards_float else match.slot
        holder = held.get((slot, match.board))
        is_free = holder is None or (
            stage.boards_float and holder == Match.State.READY and _is_still_seated(change, match)
        )
        if not is_free and change.actor.link and change.actor.link.boards:
            raise Conflict(
                _("Another match is on board %(board)d now, so only the desk can reopen this one.")
                % {"board": match.board}
            )
        if not is_free or match.board not in boards:
            free = next((board for board in boards if (slot, board) not in held), None)
            change.set_derived(match, board=free)
        held[slot, match.board] = Match.State.PLAYING


def _is_still_seated(change: Change, match: Match) -> bool:
    """If not, the next match keeps the board: it may have begun on a tablet out of reach."""
    if change.actor.link and change.actor.link.boards:
        return True
    return match.log.filter(at__gt=timezone.now() - TIME_TO_LEAVE_A_BOARD).exists()


def float_boards(change: Change, stage: Stage) -> None:
    """Give up a fixed plan that does not fit any more. Matches being played keep their boards."""
    change.set(stage, boards_float=True)
    ready = Match.objects.current().filter(pool__stage=stage, state=Match.State.READY)
    for match in ready.exclude(board=None):
        change.set(match, board=None)
    fill_boards(change, stage)


def check_board(tournament: Tournament, board: int) -> None:
    boards = tournament.boards(needed=MOST_BOARDS)
    if board not in boards:
        raise Invalid(
            _("This event's boards are %(first)d to %(last)d.")
            % {"first": boards[0], "last": boards[-1]}
        )


def move_match(actor: Actor, match: Match, board: int) -> None:
    """A match that has not begun on that board changes places with this one."""
    with organizing(actor, match.tournament_id) as change:
        match = Match.objects.select_related("pool__stage").get(pk=match.pk)
        stage = match.pool.stage
        check_board(change.tournament, board)
        change.edited.matches.add(match.pk)
        if not match.is_current or match.state not in OPEN:
            raise Conflict(_("Only a match that is ready or being played can be moved."))
        others = Match.objects.current().filter(pool__stage=stage, state__in=OPEN)
        others = others.exclude(pk=match.pk)
        if not stage.boards_float:
            others = others.filter(slot=match.slot)
        for other in others.filter(board=board):
            if other.state == Match.State.PLAYING:
                raise Conflict(_("Board %(board)d is in use.") % {"board": board})
            change.set(other, board=match.board)
        if stage.boards_float:
            teams = {*match.sides.a, *match.sides.b}
            for other in others.exclude(board=None):
                if teams & {*other.sides.a, *other.sides.b}:
                    if other.state == Match.State.PLAYING:
                        raise Conflict(_("One of those teams is playing on another board."))
                    change.set(other, board=None)
        change.set(match, board=board)
        fill_boards(change, stage)
        change.log("moved", match, match=" – ".join(lineup(match).names), board=board)
        change.forget_journal()
