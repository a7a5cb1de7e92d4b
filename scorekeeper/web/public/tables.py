"""A pool's standings, with every figure and reason as text that is ready to show."""

from functools import cache
from typing import NamedTuple

from django.utils.translation import gettext as _

from ...queries.event_state import Event, PoolState
from ...queries.movement import movement
from ...queries.outlook import Prospects
from ...queries.stage_names import stage_name
from ...standings.table import Reason, Row
from ...standings.tiebreaks import tiebreak_label
from .paths import Paths
from .wording import decimals, enough_sentence, figure, place_text

# In a larger tie, a team's reason names only its neighbours.
_MOST_NAMED = 5


class TableRow(NamedTuple):
    team: int
    url: str
    name: str
    rank: str
    css: str
    move: str
    move_css: str
    status: str
    status_css: str
    enough: str
    tie: str
    reasons: list[str]
    played: str
    record: str
    twenties: str
    difference: str
    points: str
    per_game: str


class Tabler:
    """Looks up its words once, for all the tables of a screen. They are in one language."""

    def __init__(self, event: Event) -> None:
        self._event = event
        self._paths = Paths(event.tournament)
        self._statuses = {"through": _("Through"), "out": _("Out"), "left": _("Withdrawn")}
        self._ties = _TieExplainer(event)
        self._enough = cache(enough_sentence)

    def rows(self, pool: PoolState, ahead: Prospects) -> list[TableRow]:
        moves = movement(pool)
        cuts = dict.fromkeys(ahead.cuts, "lower-cut") | dict.fromkeys(ahead.cuts[:1], "cut")

        def shown(row: Row) -> TableRow:
            team = row.team
            outlook, move = ahead.outlooks.get(team), moves.get(team, 0)
            status = outlook.status if outlook else ""
            status_css = "left" if pool.statuses[team] != "playing" else status
            is_late = row.played and 2 * row.played >= row.scheduled
            tie, reasons = self._ties.explain(row)
            return TableRow(
                team=team,
                url=self._paths.team(team),
                name=self._event.teams[team].name,
                rank=place_text(row.rank, row.tied),
                css=cuts.get(team, ""),
                move=f"{'▲' if move > 0 else '▼'}{abs(move)}" if move else "",
                move_css="up" if move > 0 else "down",
                status=self._statuses.get(status_css, ""),
                status_css=status_css,
                enough=self._enough(outlook) if is_late else "",
                tie=tie,
                reasons=reasons,
                played=str(row.played),
                record=f"{row.wins}–{row.draws}–{row.losses}",
                twenties="–" if row.twenties is None else str(row.twenties),
                difference=f"{row.difference:+}".replace("-", "−") if row.difference else "0",
                points=str(row.points),
                per_game=decimals(row.points_per_game) if row.per_game else "",
            )

        return [shown(row) for row in pool.rows]


def is_per_game(pool: PoolState) -> bool:
    return any(row.per_game for row in pool.rows)


def goal_sentence(event: Event, pool: PoolState, ahead: Prospects) -> str:
    following = event.after(event.state_of(pool.stage.pk))
    if following is None or not (ahead.cuts or ahead.outlooks):
        return ""
    if ahead.has_tiers:
        sentence = _("Lines divide the groups of %(stage)s. To qualify is to reach the top one.")
    else:
        sentence = _("Those above the line qualify for %(stage)s.")
    return sentence % {"stage": stage_name(following.stage)}


class _TieExplainer:
    def __init__(self, event: Event) -> None:
        self._event = event
        self._level = _("Level"), [_("Level on points, and no tie-break parts them.")]
        self._label = cache(tiebreak_label)
        # Level teams share their Reason, so each is put into words once.
        self._worded: dict[int, tuple[str, str, dict[int, int], list[str]]] = {}

    def explain(self, row: Row) -> tuple[str, list[str]]:
        """What settled the team's place, and a line for each step that led there."""
        if not row.reasons:
            return self._level if row.tied and row.played else ("", [])
        lines = []
        for reason in row.reasons:
            if id(reason) not in self._worded:
                self._worded[id(reason)] = self._words(reason, row.per_game)
            label, heading, places, values = self._worded[id(reason)]
            first = max(min(places[row.team] - _MOST_NAMED // 2, len(values) - _MOST_NAMED), 0)
            last = first + _MOST_NAMED
            named = ["…"] * (first > 0) + values[first:last] + ["…"] * (last < len(values))
            lines.append(f"{heading}: {' · '.join(named)}")
        return (self._level[0], lines + self._level[1]) if row.tied else (label, lines)

    def _words(self, reason: Reason, per_game: bool) -> tuple[str, str, dict[int, int], list[str]]:
        heading = label = self._label(reason.tiebreak)
        is_decision = reason.tiebreak in ("shoot-out", "ruling")
        if per_game and not is_decision and reason.tiebreak != "head-to-head":
            heading = _("%(tiebreak)s, per game") % {"tiebreak": label}
        named = [(self._event.teams[team].name, figure(value)) for team, value in reason.values]
        values = [
            f"{value}. {name}" if is_decision else f"{name} ({value})" for name, value in named
        ]
        places = {team: index for index, (team, _value) in enumerate(reason.values)}
        return label, heading, places, values
