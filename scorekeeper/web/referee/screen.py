"""The live parts of the referee's page: its boards, the clock, and its pools' standings."""

import zlib
from collections import defaultdict
from dataclasses import replace
from functools import partial

from django.template.loader import render_to_string
from django.utils.html import format_html

from ...live.parts import Part
from ...models import Alert, Match
from ...queries.event import load_event
from ...queries.event_state import Event, PoolState
from ...queries.info import MatchInfo
from ...rules.sides import Pair
from ..clock import clock_part
from ..public.parts import pool_part
from .scope import Scope


def referee_screen(tournament_id: int, argument: str) -> list[Part]:
    return referee_parts(load_event(tournament_id), Scope.parse(argument))


def referee_parts(event: Event, scope: Scope) -> list[Part]:
    pools = scope.pools(event)
    parts = [_seats_part(event, scope, pools), clock_part(event)]
    for pool in pools:
        standings = pool_part(event, pool)
        parts += [replace(standings, css=f"own-pool of-pool-{pool.id}"), _marks_part(pool)]
    return parts


def mark(match: Match | MatchInfo, names: Pair[str], alerts: list[bool]) -> str:
    """Changes when a tablet's copy of the match should be fetched again.

    `alerts` says of each whether it is open. Closed ones count too, or one that came and went
    between two frames would leave the mark as it was.
    """
    if isinstance(match, Match) and not match.is_current:
        # So that it is fetched again if the change that set it aside is taken back.
        return "gone"
    shown = (match.board, match.format, match.light_side, match.first_seat, match.awaiting, *names)
    return f"{match.version}.{len(alerts)}-{sum(alerts)}.{zlib.crc32(repr(shown).encode()):x}"


def _seats_part(event: Event, scope: Scope, pools: list[PoolState]) -> Part:
    seats = tuple(scope.seats(pools))
    context = {"seats": seats, "slug": event.tournament.slug}
    render = partial(render_to_string, "referee/seats.html", context)
    return Part(f"seats-{scope}", seats, render, css="seats")


def _marks_part(pool: PoolState) -> Part:
    def render() -> str:
        raised, alerts = Alert.objects.filter(match__pool=pool.id), defaultdict(list)
        for match_id, is_open in raised.values_list("match_id", "is_open"):
            alerts[match_id].append(is_open)
        marks = (f"{m.id}={mark(m, Pair(m.name_a, m.name_b), alerts[m.id])}" for m in pool.listed)
        return format_html('<i data-marks="{}"></i>', " ".join(marks))

    return Part(f"marks-{pool.id}", pool.stamp, render, css="marks")
