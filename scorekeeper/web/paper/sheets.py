"""The printouts that hold no secret. Whoever may watch an event may print them."""

from itertools import groupby
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from ...live.parts import render_part
from ...queries.event import load_event
from ...queries.event_state import Event, PoolState
from ...queries.info import MatchInfo
from ..lookups import watched
from ..public.brackets import trees
from ..public.pages import frame_context
from ..public.pairings import slot_pairings
from ..public.parts import PoolParts
from ..public.prizes import full_title, results_context
from ..public.rule_sheet import rule_sheet
from ..public.wording import entrant_word, side_name
from .bracket_size import steps_on_a_sheet


@require_safe
def index(request: HttpRequest, slug: str) -> HttpResponse:
    return render(
        request, "paper/index.html", frame_context(request, watched(request, slug), "paper")
    )


@require_safe
def by_name(request: HttpRequest, slug: str) -> HttpResponse:
    event = load_event(watched(request, slug).pk)
    slots, choice = _chosen_slots(request, event)
    stage_state = event.current
    sheets = [
        (slot, slot_pairings(event, stage_state, own)) for slot, own in slots.items() if stage_state
    ]
    return printout(request, event, "by_name", {"sheets": sheets, **choice})


@require_safe
def by_board(request: HttpRequest, slug: str) -> HttpResponse:
    event = load_event(watched(request, slug).pk)
    slots, choice = _chosen_slots(request, event)
    sheets = [
        (slot, [(match, side_name(match, "a"), side_name(match, "b")) for match in matches])
        for slot, matches in slots.items()
    ]
    return printout(request, event, "by_board", {"sheets": sheets, **choice})


def _chosen_slots(
    request: HttpRequest, event: Event
) -> tuple[dict[int, list[MatchInfo]], dict[str, Any]]:
    """?slot=N or ?slot=all. Otherwise, the first slot that has a match to play."""
    drawn = event.current.matches if event.current else []
    matches = [match for match in drawn if match.ending != "annulled"]
    slots = {slot: list(own) for slot, own in groupby(matches, key=lambda match: match.slot)}
    choices = [str(slot) for slot in slots]
    chosen = request.GET.get("slot", "")
    if chosen not in (*choices, "all"):
        chosen = str(next((m.slot for m in matches if not m.is_finished), max(slots, default=0)))
    wanted = {slot: own for slot, own in slots.items() if chosen in (str(slot), "all")}
    return wanted, {"choices": choices, "chosen": chosen}


@require_safe
def standings(request: HttpRequest, slug: str) -> HttpResponse:
    """?stage=N. Otherwise, the latest stage that has tables."""
    event = load_event(watched(request, slug).pk)
    stages = {
        str(number): stage_state
        for number, stage_state in enumerate(event.stages, 1)
        if stage_state.is_drawn and not stage_state.stage.is_bracket
    }
    shown = stages.get(request.GET.get("stage", "")) or next(reversed(stages.values()), None)
    parts = PoolParts(event)
    tables = [
        (full_title(pool), SafeString(render_part(event.tournament.pk, parts.standings(pool))))
        for pool in (shown.pools if shown else ())
    ]
    context = {"stages": stages, "shown": shown, "tables": tables}
    return printout(request, event, "standings", context)


@require_safe
def brackets(request: HttpRequest, slug: str) -> HttpResponse:
    event = load_event(watched(request, slug).pk)
    pools = [pool for pool in event.pools.values() if pool.stage.is_bracket]
    sheets = [(full_title(pool), trees(event, pool, _steps(pool))) for pool in pools]
    return printout(request, event, "brackets", {"sheets": sheets})


def _steps(pool: PoolState) -> int:
    return steps_on_a_sheet({name for m in pool.listed for name in (m.name_a, m.name_b)})


@require_safe
def results(request: HttpRequest, slug: str) -> HttpResponse:
    event = load_event(watched(request, slug).pk)
    return printout(request, event, "results", results_context(event))


@require_safe
def rules(request: HttpRequest, slug: str) -> HttpResponse:
    event = load_event(watched(request, slug).pk)
    return printout(request, event, "rules", rule_sheet(event))


def printout(request: HttpRequest, event: Event, name: str, own: dict[str, Any]) -> HttpResponse:
    tournament = event.tournament
    context = {"event": event, "tournament": tournament, "entrant": entrant_word(tournament)}
    return render(request, f"paper/{name}.html", context | own)
