"""What a change did beyond the thing that was edited, from the event before and after it."""

from ..event_state import Event
from .edited import Edited
from .imports import import_effects
from .outcomes import outcome_effects
from .schedule import schedule_effects

__all__ = ["Edited", "effects"]


def effects(before: Event, after: Event, edited: Edited) -> list[str]:
    """Sentences, the weightiest first. The same change always gives the same ones."""
    return [
        *outcome_effects(before, after, edited),
        *(import_effects(before, after) if edited.is_scoring else ()),
        *schedule_effects(before, after, edited),
    ]
