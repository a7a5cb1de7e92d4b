"""The projector's screen, as panels that static/js/projector.js pages through, and the strip."""

import math
from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeVar

from django.utils.translation import gettext as _

from ...live.parts import Part
from ...models.tournament import MOST_BOARDS
from ...queries.event import load_event
from ...queries.event_state import Event, PoolState, StageState
from ...queries.outlook import prospects
from ...queries.upcoming import next_on_board, on_board
from ..clock import clock_part
from ..mirroring.public import as_of_parts
from .brackets import trees
from .pairings import next_pairings
from .parts import by_name, event_stamp, heading_part, number_in, pool_stamp, template_part
from .prizes import awards, placings, podium_part
from .tables import Tabler, is_per_game
from .tiles import Tiler
from .wording import role_label

T = TypeVar("T")

# What fits a screen in type that reads from the back of a hall.
ROWS_IN_A_PANEL = 12
STEPS_IN_A_PANEL = 3
# With a longer name, panels take the whole width of the screen rather than half.
LONGEST_NAME_IN_HALF = 30


def projector_screen(tournament_id: int, argument: str) -> list[Part]:
    event = load_event(tournament_id)
    as_of = as_of_parts(event.tournament, event.is_complete)
    return [heading_part(event), clock_part(event), *as_of, *panels_of(event)]


def panels_of(event: Event) -> list[Part]:
    stage_state = event.current
    if event.has_only_places:
        return [podium_part(event), awards_part(event), _places(event)]
    if stage_state is None:
        return [_entrants(event)]
    pools = [
        (_bracket if stage_state.stage.is_bracket else _table)(event, pool)
        for pool in stage_state.pools
    ]
    if stage_state.stage.grouping == "same_pools" and (before := event.before(stage_state)):
        # A tier with no playoff was decided by its table.
        playing_on = set(stage_state.teams)
        left = [pool for pool in before.pools if playing_on.isdisjoint(pool.teams)]
        pools += [_table(event, pool) for pool in left if not pool.stage.is_bracket]
    if event.is_complete:
        # The table of an event's only pool is its list of places, with the points as well.
        is_one_table = len(event.pools) == 1 and not stage_state.stage.is_bracket
        return [
            podium_part(event),
            awards_part(event),
            *([] if is_one_table else [_places(event)]),
            *pools,
        ]
    return [*pools, _pairings(event, stage_state)]


def in_panels(rows: Sequence[T]) -> list[Sequence[T]]:
    """As few as will hold the rows, evenly filled."""
    size = math.ceil(len(rows) / math.ceil(len(rows) / ROWS_IN_A_PANEL)) if rows else 1
    return [rows[start : start + size] for start in range(0, len(rows), size)]


def _panel_part(
    event: Event, name: str, stamp: Hashable, template: str, context: Callable[[], dict[str, Any]]
) -> Part:
    def with_width() -> dict[str, Any]:
        longest = max((len(team.name) for team in by_name(event)), default=0)
        is_wide = event.tournament.is_doubles or longest > LONGEST_NAME_IN_HALF
        return {"is_wide": is_wide, **context()}

    return template_part(name, stamp, template, with_width)


def _table(event: Event, pool: PoolState) -> Part:
    def context() -> dict[str, Any]:
        panels = in_panels(Tabler(event).rows(pool, prospects(event, pool)))
        return {"pool": pool, "is_per_game": is_per_game(pool), "panels": panels}

    stamp = pool_stamp(event, pool)
    return _panel_part(event, f"wall-{pool.id}", stamp, "public/wall_table.html", context)


def _bracket(event: Event, pool: PoolState) -> Part:
    def context() -> dict[str, Any]:
        pieces = trees(event, pool, STEPS_IN_A_PANEL)
        return {"pool": pool, "trees": [piece for piece in pieces if piece.has_teams]}

    return template_part(f"wall-{pool.id}", pool.stamp, "public/wall_bracket.html", context)


def _pairings(event: Event, stage_state: StageState) -> Part:
    def context() -> dict[str, Any]:
        own = {"has_partners": True, "is_wide": True} if stage_state.stage.has_partners else {}
        return {"panels": in_panels(next_pairings(event, stage_state)), **own}

    stamp = tuple(pool.stamp for pool in stage_state.pools)
    return _panel_part(event, "wall-pairings", stamp, "public/wall_pairings.html", context)


def _entrants(event: Event) -> Part:
    def context() -> dict[str, Any]:
        return {"title": _("Entrants"), "panels": in_panels(by_name(event))}

    return _panel_part(
        event, "wall-field", event.tournament.stamp, "public/wall_list.html", context
    )


def _places(event: Event) -> Part:
    def context() -> dict[str, Any]:
        return {"title": _("Final places"), "panels": in_panels(placings(event))}

    return _panel_part(event, "wall-places", event_stamp(event), "public/wall_list.html", context)


def awards_part(event: Event) -> Part:
    def context() -> dict[str, Any]:
        return {"awards": [(name, in_panels(best)) for name, best in awards(event)]}

    return _panel_part(event, "wall-awards", event_stamp(event), "public/wall_awards.html", context)


def strip_screen(tournament_id: int, argument: str) -> list[Part]:
    """The argument is a board's number."""
    board = number_in(argument)
    event = load_event(tournament_id)
    if board not in event.tournament.boards(MOST_BOARDS):
        raise LookupError(argument)
    match, following = on_board(event, board), next_on_board(event, board)

    def context() -> dict[str, Any]:
        if match is None:
            return {}
        return {
            "tile": Tiler(event).tile(match),
            "title": role_label(match) or event.pools[match.pool_id].title,
            "following": following.title if following and match.is_finished else "",
        }

    stamp = (event.tournament.stamp, match, following)
    return [template_part(f"strip-{board}", stamp, "public/strip_score.html", context)]
