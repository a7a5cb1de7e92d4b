"""The spectators' screens. An argument is a stage's number, from 1; without one, the latest."""

from collections.abc import Sequence
from itertools import groupby

from django.utils.translation import gettext as _

from ...live.parts import Part
from ...queries.event import load_event
from ...queries.event_state import Event, PoolState, StageState
from ...queries.info import MatchInfo
from ..clock import clock_part
from ..entries.announcement import announcement_part
from ..mirroring.public import as_of_parts
from .crosstables import crosstable_part
from .markup import tile_list
from .parts import (
    PoolParts,
    entrants_part,
    heading_part,
    notice_part,
    stages_part,
    template_part,
)
from .prizes import places_part, podium_part, twenties_part
from .tiles import Tiler


def standings(tournament_id: int, argument: str) -> list[Part]:
    event = load_event(tournament_id)
    stage_state = _chosen(event, argument, event.drawn)
    if event.has_only_places:
        return places(tournament_id, argument)
    if stage_state is None:
        return [*_top(event), announcement_part(event), entrants_part(event), _not_drawn()]
    parts = [
        *_top(event),
        podium_part(event),
        stages_part(event, "standings", stage_state, event.stages),
    ]
    if not stage_state.is_drawn:
        return [*parts, _not_drawn()]
    shown = PoolParts(event)
    for pool in stage_state.pools:
        if stage_state.stage.is_bracket:
            parts += [shown.playing(pool), shown.standings(pool)]
        else:
            parts += [shown.standings(pool), shown.playing(pool, "side-part")]
    return parts


def matches(tournament_id: int, argument: str) -> list[Part]:
    event = load_event(tournament_id)
    stage_state = _chosen(event, argument, event.drawn)
    if stage_state is None or not stage_state.is_drawn:
        return _nothing(event, _not_drawn())
    shown = PoolParts(event)
    return [
        *_top(event),
        stages_part(event, "matches", stage_state, event.drawn),
        *(shown.playing(pool) for pool in stage_state.pools if not pool.is_played_out),
        *(
            _slot_part(event, stage_state.pools[0], slot, tuple(own))
            for slot, own in groupby(stage_state.matches, key=lambda match: match.slot)
        ),
    ]


def _slot_part(event: Event, pool: PoolState, slot: int, in_slot: tuple[MatchInfo, ...]) -> Part:
    # A match being played is shown above, so its rounds do not send its whole slot again.
    rest = tuple(match for match in in_slot if match.state != "playing")
    return template_part(
        f"slot-{pool.stage.pk}-{slot}",
        (pool.stamp[0], rest, len(in_slot)),
        "public/slot.html",
        lambda: {
            "slot": slot,
            "total": len(in_slot),
            "finished": sum(match.is_finished for match in in_slot),
            "tiles": tile_list(Tiler(event).tiles(rest)),
        },
    )


def crosstables(tournament_id: int, argument: str) -> list[Part]:
    event = load_event(tournament_id)
    choices = [stage_state for stage_state in event.drawn if not stage_state.stage.is_bracket]
    stage_state = _chosen(event, argument, choices)
    if stage_state is None or stage_state not in choices:
        return _nothing(event, notice_part("no-pools", _("No pool has been drawn yet.")))
    tables = [crosstable_part(event, pool) for pool in stage_state.pools]
    return [*_top(event), stages_part(event, "crosstables", stage_state, choices), *tables]


def brackets(tournament_id: int, argument: str) -> list[Part]:
    event = load_event(tournament_id)
    pools = [
        pool
        for stage_state in reversed(event.drawn)
        for pool in stage_state.pools
        if pool.stage.is_bracket
    ]
    if not pools:
        return _nothing(event, notice_part("no-bracket", _("No bracket has been drawn yet.")))
    return [*_top(event), *map(PoolParts(event).standings, pools)]


def twenties(tournament_id: int, argument: str) -> list[Part]:
    event = load_event(tournament_id)
    if event.has_only_places:
        return _nothing(event, _not_drawn())
    views: list[StageState | None] = [None, *(event.drawn if len(event.drawn) > 1 else [])]
    return [*_top(event), *(twenties_part(event, stage_state) for stage_state in views)]


def places(tournament_id: int, argument: str) -> list[Part]:
    event = load_event(tournament_id)
    if not (event.drawn or event.has_only_places):
        return [*_top(event), _not_drawn()]
    return [*_top(event), podium_part(event), places_part(event)]


def _top(event: Event) -> list[Part]:
    return [
        heading_part(event),
        clock_part(event),
        *as_of_parts(event.tournament, event.is_complete),
    ]


def _nothing(event: Event, not_yet: Part) -> list[Part]:
    """Where only places are known, nothing more is on its way."""
    never = notice_part("only-places", _("Only the final places of this tournament are known."))
    return [*_top(event), never if event.has_only_places else not_yet]


def _not_drawn() -> Part:
    return notice_part("not-drawn", _("The draw has not been made yet. It will appear here."))


def _chosen(event: Event, argument: str, choices: Sequence[StageState]) -> StageState | None:
    if argument:
        return {str(number): stage_state for number, stage_state in enumerate(event.stages, 1)}[
            argument
        ]
    return choices[-1] if choices else None
