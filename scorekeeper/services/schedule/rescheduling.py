"""Drafts changes to the part of a stage's schedule that has not begun."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from ...draws.pairing import Pairing
from ...models import Match, Stage
from ...queries.event_state import Event, PoolState, StageState
from ...queries.info import MatchInfo
from ...queries.plans import pairing_of
from ...queries.scorecards import Scorecard
from ..change import Change
from ..draft import Draft
from ..matches.recomputing import derive
from .boards import fill_boards
from .drawing import new_match


def schedule_of(
    pool: PoolState, *, with_walkovers: bool
) -> tuple[list[Pairing], dict[Pairing, MatchInfo]]:
    """The pairings that have begun, and those that may be moved or dropped.

    `with_walkovers` counts the games that a withdrawn team gave away among those that may.
    """

    def is_movable(match: MatchInfo) -> bool:
        # With floating boards, a match that has one is sitting down to play.
        if match.has_score or (pool.stage.boards_float and match.board and match.is_open):
            return False
        return match.is_open or with_walkovers

    paired = [(pairing, match) for match in pool.matches if (pairing := pairing_of(match))]
    begun = [pairing for pairing, match in paired if not is_movable(match)]
    return begun, {pairing: match for pairing, match in paired if is_movable(match)}


class ScheduleDraft(Draft):
    """Lapses if a match that it alters begins, or is called to a board."""

    def __init__(self, event: Event, stage_state: StageState) -> None:
        super().__init__(event.tournament, watched=("version", "board"))
        self.stage = Stage.objects.get(pk=stage_state.stage.pk)
        self._teams = event.teams
        self._scored = {match.id for match in stage_state.matches if match.has_score}
        stored = Match.objects.current().filter(pool__stage=self.stage)
        self._matches = {match.pk: match for match in stored}

    def add_match(self, pool: PoolState, match: Match) -> None:
        card = Scorecard(self.add(match), self.tournament.team_size, [], [], [])
        self.set_derived(match, **derive(card, self.stage, pool.statuses))
        self._matches[match.pk] = match

    def drop(self, matches: Sequence[MatchInfo]) -> None:
        self.retire([self._matches.pop(match.id) for match in matches])

    def reschedule(
        self, pool: PoolState, unplayed: Mapping[Pairing, MatchInfo], wanted: Sequence[Pairing]
    ) -> list[MatchInfo]:
        """Turn `unplayed` into `wanted`, and return the matches that were dropped."""
        old = {pairing.teams: match for pairing, match in unplayed.items()}
        for pairing in wanted:
            if (info := old.pop(pairing.teams, None)) is None:
                teams = {"team_a_id": pairing.a, "team_b_id": pairing.b}
                self.add_match(pool, new_match(self.stage, pool.id, pairing.slot, "", **teams))
                continue
            match = self._matches[info.id]
            if match.slot != pairing.slot:
                self.set(match, slot=pairing.slot, board=None)
            if match.first_seat % 2 != (first_seat := int(match.team_a_id != pairing.a)):
                self.set(match, first_seat=first_seat)
        self.drop([*old.values()])
        return [*old.values()]

    def find_boards(self) -> None:
        """Give each new match a board that is free in its slot, or else let the boards float."""
        if self.stage.boards_float:
            return
        matches = [match for match in self._matches.values() if match.team_b_id]
        taken = defaultdict(set)
        for match in matches:
            taken[match.slot].add(match.board)
        boards = self.tournament.boards(needed=len(self._teams))
        # One pass through the boards serves a whole slot.
        untried: dict[int, Iterator[int]] = defaultdict(lambda: iter(boards))
        boardless = [m for m in matches if m.board is None and m.pk not in self._scored]
        for match in sorted(boardless, key=lambda match: not self._pins(match)):
            choices = self._pins(match) or untried[match.slot]
            board = next((board for board in choices if board not in taken[match.slot]), None)
            if board is None:
                self._float_boards()
                return
            taken[match.slot].add(board)
            self.set(match, board=board)

    def write(self, change: Change, ids: Mapping[int, int] | None = None) -> None:
        super().write(change, ids)
        fill_boards(change, self.stage)

    def _pins(self, match: Match) -> list[int]:
        teams = (self._teams[team] for team in (*match.sides.a, *match.sides.b))
        return sorted(team.pinned_board for team in teams if team.pinned_board)[:1]

    def _float_boards(self) -> None:
        self.set(self.stage, boards_float=True)
        for match in self._matches.values():
            if match.state == Match.State.READY:
                self.set(match, board=None)
