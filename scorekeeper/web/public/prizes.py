"""Final places, pool winners and the twenties race."""

import math
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from ...live.parts import Part
from ...queries.categories import category_awards
from ...queries.event_state import Event, PoolState, StageState
from ...queries.name_order import in_name_order
from ...queries.places import Twenties, places, pool_winners, twenties_race, twenties_stages
from ...queries.stage_names import stage_name
from .parts import event_stamp, template_part
from .paths import Paths
from .wording import entrant_word, place_text

MEDALS = {1: "gold", 2: "silver", 3: "bronze"}
ON_A_PODIUM = 4
# More than this is a table that nothing has separated, and the list of places says it better.
MOST_MEDALS = 16


class Placing(NamedTuple):
    place: str
    medal: str
    name: str
    club: str
    url: str
    detail: str
    points: str  # in the pool that was reached; none in a bracket
    # Where there are no games to see, each name leads to that player's record.
    records: tuple[tuple[str, str], ...] = ()


def full_title(pool: PoolState) -> str:
    return f"{stage_name(pool.stage)} · {pool.title}" if pool.name else pool.title


def placings(event: Event) -> list[Placing]:
    if event.has_only_places:
        return _listed_placings(event)
    paths = Paths(event.tournament)
    titles = {pool: full_title(pool) for pool in event.pools.values()}
    points = {
        (pool, row.team): str(row.points)
        for pool in titles
        if not pool.stage.is_bracket
        for row in pool.rows
    }
    return [
        Placing(
            place_text(own.place, own.shared),
            MEDALS.get(own.place, ""),
            own.team.name,
            own.team.club,
            paths.team(own.team.id),
            titles[own.reached],
            points.get((own.reached, own.team.id), ""),
        )
        for own in places(event)
    ]


def _listed_placings(event: Event) -> list[Placing]:
    paths = Paths(event.tournament)
    placed = []
    for own in places(event):
        team = own.team
        records = tuple((player.name, paths.record(player.id)) for player in team.players)
        url = records[0][1] if len(records) == 1 else paths.team(team.id)
        tier = own.reached.title if own.reached.name else ""
        place, medal = place_text(own.place, own.shared), MEDALS.get(own.place, "")
        placed.append(Placing(place, medal, team.name, team.club, url, tier, "", records))
    return placed


def podiums(event: Event) -> list[list[Placing]]:
    """None until the event is complete. Ties can make more medals than one screen holds."""
    medalled = [own for own in placings(event) if own.medal] if event.is_complete else []
    if len(medalled) > MOST_MEDALS:
        medalled = [own for own in medalled if "=" not in own.place]
    size = math.ceil(len(medalled) / math.ceil(len(medalled) / ON_A_PODIUM)) if medalled else 1
    return [medalled[start : start + size] for start in range(0, len(medalled), size)]


class Award(NamedTuple):
    place: str
    name: str
    club: str


def awards(event: Event) -> list[tuple[str, list[Award]]]:
    """By category."""
    return [
        (name, [Award(place_text(o.place, o.shared), o.team.name, o.team.club) for o in best])
        for name, best in in_name_order(category_awards(event), lambda award: award[0])
    ]


def twenties_counted(event: Event) -> str:
    """What the prize counts. In an event of one stage that goes without saying."""
    names = [stage_name(stage_state.stage) for stage_state in twenties_stages(event)]
    if len(names) == len(event.stages):
        return _("Every stage counts for the twenties prize.") if len(names) > 1 else ""
    if not names:
        return _("This event has no twenties prize.")
    return _("The twenties prize counts only: %(stages)s.") % {"stages": ", ".join(names)}


def results_context(event: Event) -> dict[str, Any]:
    leaders = [own for own in twenties_race(event) if own.place == 1 and own.twenties]
    return {
        "is_final": event.is_complete,
        "entrant": entrant_word(event.tournament),
        "placings": (placed := placings(event)),
        "has_points": any(own.points for own in placed),
        "has_details": len({own.detail for own in placed}) > 1,
        "winners": [
            (full_title(pool), ", ".join(team.name for team in teams))
            for pool, teams in pool_winners(event)
        ],
        "awards": awards(event),
        "most_twenties": leaders,
        "twenties_counted": twenties_counted(event),
    }


def podium_part(event: Event) -> Part:
    stamp = event.is_complete and event_stamp(event)
    return template_part("podium", stamp, "public/podium.html", lambda: {"podiums": podiums(event)})


def places_part(event: Event) -> Part:
    stamp = event_stamp(event)
    return template_part("places", stamp, "public/places.html", lambda: results_context(event))


def twenties_part(event: Event, stage_state: StageState | None) -> Part:
    """The race in one stage, or for the prize."""

    def context() -> dict[str, Any]:
        paths = Paths(event.tournament)
        race: list[Twenties] = [own for own in twenties_race(event, stage_state) if own.twenties]
        if twenties_stages(event) == [stage_state]:
            race = []  # It is the race for the prize, which is shown already.
        return {
            "counted": "" if stage_state else twenties_counted(event),
            "has_prize": bool(twenties_stages(event)),
            "stage": stage_state.stage if stage_state else None,
            "most": str(race[0].twenties) if race else "",
            "rows": [
                (place_text(o.place, o.shared), o.team.name, paths.team(o.team.id), str(o.twenties))
                for o in race
            ],
        }

    stamp = tuple(pool.stamp for pool in stage_state.pools) if stage_state else event_stamp(event)
    name = f"twenties-{stage_state.stage.pk}" if stage_state else "twenties"
    return template_part(name, stamp, "public/twenties.html", context)
