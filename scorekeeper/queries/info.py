"""Teams and matches as light, frozen values, for pages that show hundreds of them."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import gettext as _

from ..models import Match, Team
from ..models.match import sides_of
from ..rules.formats import Format, parse_format
from ..rules.score import NIL
from ..rules.sides import Pair, Side
from ..rules.turns import side_at
from ..standings.results import Result

NO_TWENTIES: Pair[int | None] = Pair(0, 0)
# The same few scores recur, and finding a pair takes a quarter of the time of making one.
_pair = lru_cache(maxsize=4096)(Pair)
_AT_THE_BOARD = ("played", "time")  # endings
_WINNERS: dict[str, Side] = {"a": "a", "b": "b"}


class PlayerInfo(NamedTuple):
    id: int
    name: str
    club: str


class TeamInfo(NamedTuple):
    id: int
    name: str
    seed: int
    attendance: str
    pinned_board: int | None
    players: tuple[PlayerInfo, ...]
    categories: tuple[str, ...] = ()
    final_place: int | None = None
    final_tier: str = ""

    @property
    def is_gone(self) -> bool:
        return self.attendance in (Team.Attendance.ABSENT, Team.Attendance.LEFT)

    @property
    def club(self) -> str:
        return " / ".join(dict.fromkeys(player.club for player in self.players if player.club))


class MatchInfo(NamedTuple):
    """A Match's columns, and the names of those who play it."""

    id: int
    pool_id: int
    version: int
    slot: int
    board: int | None
    format: str
    team_a_id: int | None
    team_b_id: int | None
    partner_a_id: int | None
    partner_b_id: int | None
    first_seat: int
    light_side: Side
    declared: str
    awaiting: str
    state: str
    ending: str
    winner: str
    rounds_played: int
    score_a: int
    score_b: int
    running_a: int
    running_b: int
    points_a: int
    points_b: int
    twenties_a: int | None
    twenties_b: int | None
    twenties_complete: bool
    key: str
    section: str
    step: int
    position: int
    role: str
    source_a: str
    source_b: str
    name_a: str
    name_b: str
    # Where a side is two entrants, their own names.
    people: Pair[tuple[str, ...]]

    @property
    def teams(self) -> Pair[int | None]:
        """Without partners, where there are any: see `sides`."""
        return Pair(self.team_a_id, self.team_b_id)

    @property
    def sides(self) -> Pair[tuple[int, ...]]:
        return sides_of(self.team_a_id, self.partner_a_id, self.team_b_id, self.partner_b_id)

    @property
    def everyone(self) -> tuple[int, ...]:
        """The teams known to be in it, partners included."""
        teams = (self.team_a_id, self.team_b_id, self.partner_a_id, self.partner_b_id)
        return tuple(filter(None, teams))

    def side_of(self, team: int) -> Side:
        return "a" if team in (self.team_a_id, self.partner_a_id) else "b"

    @property
    def match_format(self) -> Format:
        return parse_format(self.format)

    @property
    def starter(self) -> Side:
        return side_at(self.first_seat)

    @property
    def is_finished(self) -> bool:
        return self.state == "finished"

    @property
    def is_open(self) -> bool:
        """It can be played now."""
        return self.state in ("ready", "playing")

    @property
    def was_played(self) -> bool:
        """It ended at the board, so it counts in a player's statistics."""
        return self.ending in _AT_THE_BOARD

    @property
    def has_score(self) -> bool:
        """Somebody has entered something for it."""
        given = self.declared and self.team_b_id is not None
        return bool(self.rounds_played or given) or self.state == "playing" or self.was_played

    @property
    def is_listed(self) -> bool:
        """False for byes, missed Swiss slots and a second final that may not be needed."""
        if self.role == "reset":
            return self.state != "waiting" and self.ending != "unneeded"
        return self.team_b_id is not None or bool(self.section)

    @property
    def ending_label(self) -> str:
        """Empty for a match that was simply played."""
        return "" if self.ending in ("", "played") else str(Match.Ending(self.ending).label)

    @property
    def title(self) -> str:
        return match_title(self.name_a, self.name_b)

    def as_results(self) -> tuple[Result, ...]:
        """What the standings make of it, if it counts there. Partners get what their side does."""
        if (result := self._as_result()) is None:
            return ()
        if not (self.partner_a_id and self.partner_b_id and result.b):
            return (result,)
        a, b = self.partner_a_id, self.partner_b_id
        return (
            result._replace(partners=Pair(a, b)),
            result._replace(a=a, b=b, partners=Pair(result.a, result.b)),
        )

    def _as_result(self) -> Result | None:
        a, b, state, ending = self.team_a_id, self.team_b_id, self.state, self.ending
        if a is None or ending in ("annulled", "unneeded") or (b is None and self.section):
            return None
        if state == "ready":
            full = parse_format(self.format).full_win
            return Result(a, b, NIL, NIL, NO_TWENTIES, True, False, None, full, full)
        is_over = state == "finished"
        left = 0 if is_over else max(self.match_format.full_win - self.points_a - self.points_b, 0)
        return Result(
            a,
            b,
            _pair(self.points_a, self.points_b),
            _pair(self.score_a, self.score_b) if ending in _AT_THE_BOARD or not is_over else NIL,
            _pair(self.twenties_a, self.twenties_b),
            self.twenties_complete,
            # A missed Swiss slot was scheduled, but never played.
            is_over and (b is not None or self.winner != ""),
            _WINNERS.get(self.winner),
            left,
            left,
        )


MATCH_COLUMNS = MatchInfo._fields[:-3]
BRACKET_COLUMNS = MATCH_COLUMNS[MATCH_COLUMNS.index("key") :]


def match_title(name_a: str, name_b: str) -> str:
    unknown = _("to be decided")
    return _("%(a)s v %(b)s") % {"a": name_a or unknown, "b": name_b or unknown}


def joined_names(names: Iterable[str]) -> str:
    return " / ".join(names)
