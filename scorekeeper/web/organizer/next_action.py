"""The event's next step, as a sentence and the button that takes it."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from ...queries.event_state import Event
from ...queries.progress import next_step


class Action(NamedTuple):
    kind: str
    sentence: str
    label: str
    url: str


def next_action(event: Event) -> Action:
    """On a mirror, a step that would change something has no button."""
    step = next_step(event)
    if event.tournament.is_mirror and step.kind != "done":
        return Action(step.kind, step.sentence, "", "")
    label, page = {
        "stages": (_("Add a stage"), "organizer:add-stage"),
        "entrants": (_("Add entrants"), "organizer:entrants"),
        "partners": (_("Pair them up"), "organizer:entrants"),
        "draw": (_("Preview the draw"), "organizer:draw"),
        "play": (_("Keep score"), "referee:boards"),
        "confirm": (_("See the result"), "organizer:match"),
        "decide": (_("Decide the tie"), "organizer:ties"),
        "done": (_("See the final places"), "public:places"),
    }[step.kind]
    arguments: list[str | int] = [event.tournament.slug]
    if step.kind == "confirm":
        arguments.append(next(match.id for match in event.matches if match.awaiting))
    # Whichever of a meeting's cards this device has scanned.
    query = {"boards": "all"} if step.kind == "play" and event.tournament.meeting_id else {}
    return Action(step.kind, step.sentence, label, reverse(page, args=arguments, query=query))
