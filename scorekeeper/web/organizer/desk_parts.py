"""The desk as live parts. Each board is one, so a round re-renders and re-sends only its tile.

Their buttons submit the forms that organizer/desk.html keeps outside the live region.
"""

from collections import defaultdict
from typing import Any

from django.template.loader import render_to_string

from ...live.parts import Part
from ...models import Alert, Incident
from ...queries.desk import boards, settled_ties, slot_counts, slot_to_time, waiting_for_a_board
from ...queries.estimate import estimate
from ...queries.event import load_event
from ...queries.event_state import Event
from ...queries.info import MatchInfo
from ...queries.progress import latecomers, next_step
from ...queries.qualifiers import qualifier_changes
from ...queries.stage_names import stage_name
from ...services.schedule.shortening import can_be_shortened
from ..clock import clock_part
from ..public.parts import PoolParts
from .next_action import next_action
from .ties import tie_key

MOST_LISTED = 12
USUAL_MINUTES = 8


def desk_screen(tournament_id: int, argument: str = "") -> list[Part]:
    if argument:
        raise LookupError(argument)
    event = load_event(tournament_id)
    raised = open_alerts(event)
    calling = defaultdict(list)
    for _pk, label, _detail, _by, match in raised:
        calling[match.board].append(label)
    waiting = waiting_for_a_board(event)
    in_play = boards(event) if event.current and not event.current.is_played_out else []
    return [
        _next_step(event),
        decisions_part(event, raised),
        *clock_parts(event),
        *(
            _part(event, "board", f"-{board.number}", board=board, alerts=calling[board.number])
            for board in in_play
        ),
        _part(event, "waiting", matches=waiting[:MOST_LISTED], count=len(waiting)),
        _part(event, "incidents", incidents=_incidents(event)),
        *map(PoolParts(event).standings, event.current.pools if event.current else ()),
    ]


Raised = list[tuple[int, object, str, str, MatchInfo]]


def open_alerts(event: Event) -> Raised:
    matches = {match.id: match for match in event.matches}
    alerts = Alert.objects.filter(match__tournament=event.tournament.pk, is_open=True)
    return [
        (pk, Alert.Kind(kind).label, detail, by, matches[match])
        for pk, kind, detail, by, match in alerts.values_list(
            "pk", "kind", "detail", "raised_by", "match"
        )
        if match in matches
    ]


def decisions_part(event: Event, raised: Raised) -> Part:
    is_mirror = event.tournament.is_mirror
    return _part(event, "decisions", alerts=raised, is_mirror=is_mirror, **_decisions(event))


def _part(event: Event, template: str, suffix: str = "", /, **values: Any) -> Part:
    """What a part is rendered from is also its stamp, so all of it must compare by value."""
    context = {"slug": event.tournament.slug, **values}
    return Part(
        f"desk-{template}{suffix}",
        tuple(context.values()),
        lambda: render_to_string(f"organizer/desk/{template}.html", context),
        css=f"desk-{template}",
    )


def _next_step(event: Event) -> Part:
    stage_state = event.current
    counts = slot_counts(stage_state) if stage_state and not stage_state.stage.boards_float else []
    unfinished = [count for count in counts if count.finished < count.matches]
    return _part(
        event,
        "next",
        action=next_action(event),
        is_mirror=event.tournament.is_mirror,
        stage=stage_name(stage_state.stage) if stage_state else "",
        slots=unfinished[:1] + [count for count in unfinished[1:4] if count.finished],
        estimate=None if stage_state else estimate(event),
        has_playoffs=bool(stage_state and stage_state.stage.is_bracket),
        has_top_four=bool(
            stage_state and sum(len(pool.playing) for pool in stage_state.pools) >= 4
        ),
        is_rotating=bool(stage_state and stage_state.stage.is_rotating),
        can_be_shortened=can_be_shortened(stage_state),
        has_ties=bool(
            stage_state and stage_state.is_played_out and settled_ties(event, stage_state)
        ),
    )


def _decisions(event: Event) -> dict[str, Any]:
    unconfirmed = [match for match in event.matches if match.awaiting]
    if event.tournament.is_mirror:  # The rest are questions, which only the hall can answer.
        return {"unconfirmed": unconfirmed}
    step = next_step(event)
    return {
        "ties": [(tie_key(step.stage, tie), event.names(tie)) for tie in step.ties if step.stage],
        "drifts": [
            (stage_state.stage.pk, stage_name(stage_state.stage), changes)
            for stage_state in event.drawn
            if (changes := qualifier_changes(event, stage_state))
        ],
        "latecomers": latecomers(event),
        "unconfirmed": unconfirmed,
    }


def clock_parts(event: Event) -> list[Part]:
    tournament, stage_state = event.tournament, event.current
    controls = _part(
        event,
        "clock",
        is_running=tournament.clock_ends_at is not None,
        is_paused=tournament.clock_seconds_left is not None,
        slot=slot_to_time(event),
        is_timed=bool(stage_state and stage_state.stage.minutes),
        minutes=(stage_state and stage_state.stage.minutes) or USUAL_MINUTES,
    )
    if event.is_complete:
        return []
    return [clock_part(event)] if tournament.is_mirror else [clock_part(event), controls]


def _incidents(event: Event) -> list[tuple[object, ...]]:
    matches = {match.id: match for match in event.matches}
    incidents = Incident.objects.current().filter(match__tournament=event.tournament)
    latest = incidents.order_by("-pk").values_list("match", "player__name", "breach", "penalty")
    return [
        (matches[match], name, Incident.Breach(breach).label, Incident.Penalty(penalty).label)
        for match, name, breach, penalty in latest[:MOST_LISTED]
        if match in matches
    ]
