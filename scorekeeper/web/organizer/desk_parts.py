"""The desk as live parts. Each board is one, so a round re-renders and re-sends only its tile.

Their buttons submit the forms that organizer/desk.html keeps outside the live region.
"""

from collections import defaultdict
from typing import Any

from django.template.loader import render_to_string

from ...live.parts import Part
from ...models import Alert, Incident
from ...queries.cards import MatchCard
from ...queries.desk import boards, settled_ties, slot_counts, slot_to_time, waiting_for_a_board
from ...queries.estimate import estimate
from ...queries.event import load_event
from ...queries.progress import latecomers, next_step
from ...queries.qualifiers import drift
from ...queries.views import Event
from ...services.shortening import can_be_shortened
from ..clock import clock_part
from ..public.parts import pool_part
from .next_action import next_action
from .ties import tie_key

MOST_LISTED = 12
USUAL_MINUTES = 8


def desk_screen(tournament_id: int, argument: str = "") -> list[Part]:
    if argument:
        raise LookupError(argument)
    event = load_event(tournament_id)
    matches = {match.id: match for match in event.matches}
    alerts = Alert.objects.filter(match__tournament=tournament_id, is_open=True)
    raised = [
        (pk, Alert.Kind(kind).label, detail, by, matches[match])
        for pk, kind, detail, by, match in alerts.values_list(
            "pk", "kind", "detail", "raised_by", "match"
        )
        if match in matches
    ]
    calling = defaultdict(list)
    for _pk, label, _detail, _by, match in raised:
        calling[match.board].append(label)
    waiting = waiting_for_a_board(event)
    in_play = boards(event) if event.current and not event.current.is_played_out else []
    return [
        _next_step(event),
        _part(event, "decisions", alerts=raised, **_decisions(event)),
        *_clock(event),
        *(
            _part(event, "board", f"-{board.number}", board=board, alerts=calling[board.number])
            for board in in_play
        ),
        _part(event, "waiting", matches=waiting[:MOST_LISTED], count=len(waiting)),
        _part(event, "incidents", incidents=_incidents(event, matches)),
        *(pool_part(event, pool) for pool in (event.current.pools if event.current else ())),
    ]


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
    view = event.current
    counts = slot_counts(view) if view and not view.stage.boards_float else []
    unfinished = [count for count in counts if count.finished < count.matches]
    return _part(
        event,
        "next",
        action=next_action(event),
        stage=view.stage.name if view else "",
        slots=unfinished[:1] + [count for count in unfinished[1:4] if count.finished],
        estimate=None if view else estimate(event),
        has_playoffs=bool(view and view.stage.is_bracket),
        has_top_four=bool(view and sum(len(pool.playing) for pool in view.pools) >= 4),
        can_be_shortened=can_be_shortened(view),
        has_ties=bool(view and view.is_played_out and settled_ties(event, view)),
    )


def _decisions(event: Event) -> dict[str, Any]:
    step = next_step(event)
    return {
        "ties": [(tie_key(step.stage, tie), event.names(tie)) for tie in step.ties if step.stage],
        "drifts": [
            (view.stage.pk, view.stage.name, changes)
            for view in event.drawn
            if (changes := drift(event, view))
        ],
        "latecomers": latecomers(event),
        "unconfirmed": [match for match in event.matches if match.awaiting],
    }


def _clock(event: Event) -> list[Part]:
    tournament, view = event.tournament, event.current
    controls = _part(
        event,
        "clock",
        is_running=tournament.clock_ends_at is not None,
        is_paused=tournament.clock_seconds_left is not None,
        slot=slot_to_time(event),
        is_timed=bool(view and view.stage.minutes),
        minutes=(view and view.stage.minutes) or USUAL_MINUTES,
    )
    return [clock_part(tournament), controls]


def _incidents(event: Event, matches: dict[int, MatchCard]) -> list[tuple[object, ...]]:
    incidents = Incident.objects.filter(match__tournament=event.tournament, is_current=True)
    latest = incidents.order_by("-pk").values_list("match", "player__name", "breach", "penalty")
    return [
        (matches[match], name, Incident.Breach(breach).label, Incident.Penalty(penalty).label)
        for match, name, breach, penalty in latest[:MOST_LISTED]
        if match in matches
    ]
