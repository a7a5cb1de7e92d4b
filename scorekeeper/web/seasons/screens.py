"""A season's live screens. The argument of `standings` is a page's number."""

from typing import Any

from django.core.paginator import EmptyPage, Page, Paginator

from ...live.parts import Part
from ...models import Season
from ...models.season import LIVE_IDS_BELOW
from ...queries.seasons.state import SeasonState, load_season
from ...standings.season import Standing
from ..public.parts import number_in, template_part
from ..public.projector import LONGEST_NAME_IN_HALF, in_panels
from .grid import ROWS_ON_A_PAGE, Grid
from .race import race_context
from .wording import rule_sentences

MOST_ON_THE_WALL = 96


def _state(live_id: int) -> SeasonState:
    seasons = Season.objects.select_related("organization")
    return load_season(seasons.get(pk=LIVE_IDS_BELOW - live_id))


def page_of(grid: Grid, number: int) -> Page[Standing]:
    try:
        return Paginator(grid.standings, ROWS_ON_A_PAGE).page(number)
    except EmptyPage as error:
        raise LookupError(number) from error


def standings(live_id: int, argument: str) -> list[Part]:
    state = _state(live_id)
    season, grid = state.season, Grid(state)
    page = page_of(grid, number_in(argument or "1"))

    def heading() -> dict[str, Any]:
        return {"season": season, "count": len(state.table.events), "is_live": state.in_play}

    def table() -> dict[str, Any]:
        # The latest stands beside the total, so that a phone shows it without scrolling.
        columns = grid.columns[::-1]
        return {
            "season": season,
            "columns": columns,
            "rows": grid.rows(list(page), columns),
            "page": page,
            "is_live": state.in_play,
            "is_cut": len(grid.every_column) > len(columns),
            "rules": rule_sentences(season),
        }

    def tournaments() -> dict[str, Any]:
        begun = {column.event for column in grid.every_column}
        coming = [event for event in state.events if event not in begun]
        return {"columns": grid.columns[::-1], "coming": coming}

    of_the_table = (season.stamp, state.table.events)
    return [
        template_part(
            "heading",
            (state.stamp, str(season.organization)),
            "season/heading.html",
            heading,
            "heading-part",
        ),
        template_part(f"table-{page.number}", state.stamp, "season/table.html", table),
        template_part(
            "race", of_the_table, "season/race.html", lambda: race_context(state.table), "main-part"
        ),
        template_part("events", state.stamp, "season/events.html", tournaments, "side-part"),
    ]


def projector(live_id: int, argument: str) -> list[Part]:
    state = _state(live_id)

    def table() -> dict[str, Any]:
        grid = Grid(state)
        now = [column for column in grid.columns if column.is_in_play][-1:]
        rows = grid.rows(grid.standings[:MOST_ON_THE_WALL], now)
        is_wide = any(len(row.player.name) > LONGEST_NAME_IN_HALF for row in rows)
        return {"panels": in_panels(rows), "is_wide": is_wide or now, "is_live": now}

    title = {"name": state.season.name}
    return [
        template_part(
            "wall-title",
            state.season.stamp,
            "meeting/wall_title.html",
            lambda: title,
            "heading-part",
        ),
        template_part("wall-table", state.stamp, "season/wall_table.html", table),
        template_part(
            "wall-race",
            (state.season.stamp, state.table.events),
            "season/wall_race.html",
            lambda: race_context(state.table),
        ),
    ]
