"""Which matches a tablet follows: those on some boards, those of some teams, or all."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ...access.actors import Actor
from ...live.region import LONGEST_ARGUMENT
from ...models.tournament import MOST_BOARDS
from ...queries.event_state import Event, PoolState
from ...queries.info import MatchInfo
from ...rules.board_runs import board_ranges
from ...rules.sides import Pair
from .short_names import name_lines

# How many of a board's matches a tablet fetches, and so can score without the server.
MATCHES_AHEAD = 6


@dataclass(frozen=True)
class Seat:
    """A board, or a team wherever it plays, with its next matches in order."""

    board: int | None
    matches: tuple[MatchInfo, ...]

    @property
    def next_names(self) -> list[str]:
        match = self.matches[0]
        return [" / ".join(lines) for lines in name_lines(Pair(match.name_a, match.name_b))]


@dataclass(frozen=True)
class Scope:
    """With neither boards nor teams, it is the whole event."""

    boards: frozenset[int] = frozenset()
    teams: frozenset[int] = frozenset()

    @classmethod
    def of(cls, actors: Sequence[Actor]) -> "Scope":
        links = [actor.link for actor in actors if actor.link]
        if not all(link.boards or link.team_id for link in links):
            return cls()
        boards = frozenset(board for link in links for board in link.boards)
        scope = cls(boards, frozenset(link.team_id for link in links if link.team_id))
        # Following more than it may score does a tablet no harm.
        return scope if len(str(scope)) <= LONGEST_ARGUMENT else cls()

    def __str__(self) -> str:
        """As a stream's argument, such as `b1-8xb12xt40`."""
        runs = board_ranges(list(self.boards)).replace("–", "-").split(", ") if self.boards else []
        return "x".join([*(f"b{r}" for r in runs), *(f"t{t}" for t in sorted(self.teams))]) or "all"

    @classmethod
    def parse(cls, text: str) -> "Scope":
        boards: set[int] = set()
        teams: set[int] = set()
        for word in text.split("x") if text != "all" else ():
            if run := re.fullmatch(r"b([0-9]{1,4})(?:-([0-9]{1,4}))?", word):
                boards.update(range(int(run[1]), min(int(run[2] or run[1]), 2 * MOST_BOARDS) + 1))
            elif re.fullmatch(r"t[0-9]{1,18}", word):
                teams.add(int(word[1:]))
            else:
                raise LookupError(word)
        return cls(frozenset(boards), frozenset(teams))

    @property
    def is_everything(self) -> bool:
        return not self.boards and not self.teams

    def covers(self, match: MatchInfo) -> bool:
        is_ours = match.board in self.boards or not self.teams.isdisjoint(match.everyone)
        return is_ours or self.is_everything

    def pools(self, event: Event) -> list[PoolState]:
        """Those of the stage being played in which it has a match."""
        return [
            pool
            for pool in (event.current.pools if event.current else ())
            if self.is_everything
            or not pool.by_board.keys().isdisjoint(self.boards)
            or (self.teams and not self.teams.isdisjoint(pool.statuses))
        ]

    def seats(self, pools: list[PoolState]) -> list[Seat]:
        seats = [Seat(None, _for_team(team, pools)) for team in sorted(self.teams)]
        in_use = (board for pool in pools for board in pool.by_board)
        for board in sorted(set(in_use) if self.is_everything else self.boards):
            on_it = [m for pool in pools for m in pool.by_board.get(board, ()) if m.is_open]
            seats.append(Seat(board, _next_few(on_it)))
        return seats

    def next_match(self, event: Event, board: int | None = None) -> MatchInfo | None:
        """On one board, or on the first that has one."""
        seats = (seat for seat in self.seats(self.pools(event)) if board in (None, seat.board))
        return next((seat.matches[0] for seat in seats if seat.matches), None)


def _for_team(team: int, pools: list[PoolState]) -> tuple[MatchInfo, ...]:
    def needs_them(match: MatchInfo) -> bool:
        return team in match.everyone and (match.is_open or match.awaiting == match.side_of(team))

    return _next_few([m for pool in pools for m in pool.listed if needs_them(m)])


def _next_few(matches: list[MatchInfo]) -> tuple[MatchInfo, ...]:
    """A result to confirm comes first, then a match under way. The order is otherwise kept."""
    return tuple(
        sorted(matches, key=lambda m: (not m.awaiting, m.state != "playing", m.slot))[
            :MATCHES_AHEAD
        ]
    )
