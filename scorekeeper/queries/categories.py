"""Awards within an event for part of its field, such as the juniors."""

from dataclasses import replace
from itertools import groupby

from ..standings.places import numbered
from .event_state import Event
from .places import Place, places

AWARDED = 3


def categories(event: Event) -> list[str]:
    return sorted({name for team in event.teams.values() for name in team.categories})


def category_awards(event: Event) -> list[tuple[str, list[Place]]]:
    """The best of each category by the event's places, numbered among themselves."""
    awards = []
    names = categories(event)
    placed = {own.team.id: own for own in places(event)} if names else {}
    for name in names:
        members = [own for own in placed.values() if name in own.team.categories]
        level = [
            tuple(own.team.id for own in g) for _place, g in groupby(members, lambda o: o.place)
        ]
        best = [
            replace(placed[team], place=place, shared=shared)
            for team, place, shared in numbered(level)
            if place <= AWARDED
        ]
        awards += [(name, best)] if best else []
    return awards
