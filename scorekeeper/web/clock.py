"""The clock as a live part. static/js/clock.js makes it tick."""

from django.template.loader import render_to_string

from ..live.parts import Part
from ..queries.event_state import Event


def clock_part(event: Event) -> Part:
    """Empty once there is nothing left to time."""
    if event.is_complete:
        return Part("clock", None, str)
    tournament = event.tournament
    ends_at = tournament.clock_ends_at
    context = {
        "ends_at": round(ends_at.timestamp() * 1000) if ends_at else None,
        "seconds_left": tournament.clock_seconds_left,
        "slot": tournament.clock_slot,
    }
    return Part(
        "clock", tuple(context.values()), lambda: render_to_string("parts/clock.html", context)
    )
