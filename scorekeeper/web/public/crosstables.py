"""Every result of a pool in one grid: by opponent in a round robin, and otherwise by slot."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from django.utils.html import escape
from django.utils.safestring import SafeString

from ...live.parts import Part
from ...models import Stage
from ...queries.event_state import Event, PoolState
from ...queries.info import MatchInfo
from ...rules.sides import SIDES, Pair, Side, other
from .parts import template_part
from .paths import Paths
from .wording import entrant_word


def crosstable_part(event: Event, pool: PoolState) -> Part:
    return template_part(
        f"cross-{pool.id}", pool.stamp, "public/crosstable.html", lambda: _context(event, pool)
    )


def _context(event: Event, pool: PoolState) -> dict[str, Any]:
    paths = Paths(event.tournament)
    numbers: dict[int | None, int] = {row.team: n for n, row in enumerate(pool.rows, 1)}
    by_slot = pool.stage.kind != Stage.Kind.ROUND_ROBIN
    width = max((match.slot for match in pool.matches), default=0) if by_slot else len(numbers)
    cells: dict[tuple[int | None, int | None], str] = defaultdict(str)
    for match in pool.matches:
        if match.ending == "annulled":
            continue
        for side in SIDES:
            own = match.sides.of(side)
            opponents = [numbers.get(team) for team in match.sides.of(other(side))]
            for team in own:
                partners = [numbers.get(each) for each in own if each != team]
                cell = _cell(
                    match, side, _rows(partners, opponents) if by_slot else "", paths.match
                )
                cells[team, match.slot if by_slot else next(iter(opponents), None)] += cell

    # A large pool has tens of thousands of cells, too many for a template's loop.
    def row_cells(team: int) -> SafeString:
        return SafeString(
            "".join(
                '<td class="self"></td>'
                if not by_slot and column == numbers[team]
                else f"<td>{cells.get((team, column), '')}</td>"
                for column in range(1, width + 1)
            )
        )

    return {
        "pool": pool,
        "by_slot": by_slot,
        "has_unplayed": any(m.is_finished and not m.was_played for m in pool.matches),
        "entrant": entrant_word(event.tournament),
        "columns": range(1, width + 1),
        "rows": [
            (event.teams[row.team].name, paths.team(row.team), row_cells(row.team), row.points)
            for row in pool.rows
        ],
    }


def _rows(partners: list[int | None], opponents: list[int | None]) -> str:
    """Whom a match was with and against, by their rows. One who was annulled has none."""
    labels = [f"+{row}" for row in partners if row]
    labels += filter(None, [" ".join(f"#{row}" for row in opponents if row)])
    return "".join(f"<small>{label}</small>" for label in labels)


def _cell(match: MatchInfo, side: Side, against: str, path: Callable[[int], str]) -> str:
    if not match.has_score and not match.is_finished:
        return against
    if match.is_finished and not match.was_played:
        points = Pair(match.points_a, match.points_b).of(side)
        text = f'<abbr title="{escape(match.ending_label)}">{points}*</abbr>'
    else:
        score = Pair(match.score_a, match.score_b)
        text = f"{score.of(side)}–{score.of(other(side))}"
    if not match.is_listed:
        return text
    css = "won" if match.winner == side else "lost" if match.winner else match.state
    return f'<a class="{css}" href="{path(match.id)}">{text}{against}</a>'
