"""Teams and matches as light, frozen values, for pages that show hundreds of them."""

from typing import NamedTuple, cast

from django.utils.translation import gettext as _

from ..models import Match, Team
from ..rules.formats import Format, parse_format
from ..rules.score import NIL
from ..rules.sides import Pair, Side
from ..rules.turns import side_at
from ..standings.results import Result

_NONE: Pair[int | None] = Pair(0, 0)  # twenties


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
    key: str
    section: str
    step: int
    position: int
    role: str
    source_a: str
    source_b: str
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
    name_a: str
    name_b: str

    @property
    def teams(self) -> Pair[int | None]:
        return Pair(self.team_a_id, self.team_b_id)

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
        return self.ending in ("played", "time")

    @property
    def has_score(self) -> bool:
        """Somebody has entered something for it."""
        given = self.declared and self.team_b_id is not None
        return bool(self.rounds_played or given) or self.state == "playing" or self.was_played

    @property
    def is_listed(self) -> bool:
        """Byes, missed Swiss slots and a reset that is not needed are no matches to anyone."""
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

    def as_result(self) -> Result | None:
        """What the standings make of it, if it counts there."""
        if self.team_a_id is None or self.ending in ("annulled", "unneeded"):
            return None
        if self.team_b_id is None and self.section:
            return None
        if self.state == "ready":
            full = self.match_format.full_win
            return Result(
                self.team_a_id, self.team_b_id, NIL, NIL, _NONE, True, False, None, full, full
            )
        is_over = self.state == "finished"
        left = 0 if is_over else max(self.match_format.full_win - self.points_a - self.points_b, 0)
        return Result(
            self.team_a_id,
            self.team_b_id,
            Pair(self.points_a, self.points_b),
            Pair(self.score_a, self.score_b) if self.was_played or not is_over else NIL,
            Pair(self.twenties_a, self.twenties_b),
            self.twenties_complete,
            # A missed Swiss slot was scheduled, but never played.
            is_over and (self.team_b_id is not None or bool(self.winner)),
            cast("Side | None", self.winner or None),
            left,
            left,
        )


MATCH_COLUMNS = MatchInfo._fields[:-2]


def match_title(name_a: str, name_b: str) -> str:
    unknown = _("to be decided")
    return _("%(a)s v %(b)s") % {"a": name_a or unknown, "b": name_b or unknown}


def joined_names(names: list[str]) -> str:
    return " / ".join(names)
