"""The columns and rows of each export, made from the same Event that the pages show."""

from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy

from ..models import Tournament
from ..queries.consistent import consistent_read
from ..queries.event import load_event
from ..queries.event_state import Event, StageState, playing_order
from ..queries.info import MatchInfo
from ..queries.places import places, pool_winners, twenties_race, twenties_stages
from ..services.importing.result_stages import distinct_names
from .results import roles
from .results.export import result_records

Cell = str | int | Decimal | None
Record = Mapping[str, Cell]


class Export(NamedTuple):
    label: Promise
    columns: tuple[str, ...]
    records: Callable[[Event], Iterable[Record]]


def entrant_records(event: Event) -> list[Record]:
    """In the order in which they were entered."""
    records: list[Record] = []
    for _id, team in sorted(event.teams.items()):
        first, second = (*team.players, None, None)[:2]
        records.append(
            {
                "name": team.name,
                "seed": team.seed,
                "attendance": team.attendance,
                "player_1": first.name if first else None,
                "club": first.club if first else None,
                "player_2": second.name if second else None,
                "club_2": second.club if second else None,
            }
        )
    return records


def schedule_records(event: Event) -> list[Record]:
    pools = event.pools
    return [
        {
            "stage": pools[match.pool_id].stage.name,
            "pool": pools[match.pool_id].name,
            "slot": match.slot,
            "board": match.board,
            "side_a": match.name_a,
            "side_b": match.name_b,
            "state": match.state,
            "score_a": match.score_a if match.has_score or match.is_finished else None,
            "score_b": match.score_b if match.has_score or match.is_finished else None,
            "winner": match.winner,
            "ending": match.ending,
        }
        for stage_state in event.drawn
        for match in _with_byes(stage_state)
    ]


def _with_byes(stage_state: StageState) -> list[MatchInfo]:
    """A Swiss bye is no match, but it has a slot and is worth points."""
    matches = (match for pool in stage_state.pools for match in pool.matches)
    return sorted((m for m in matches if m.is_listed or m.ending == "bye"), key=playing_order)


def standings_records(event: Event) -> list[Record]:
    """Of every stage that has been drawn, or else the final places that stand for them."""
    if event.has_only_places:
        unknown: Record = {"stage": "", "played": 0, "points": 0, "twenties": None}
        return [
            {**unknown, "pool": own.reached.name, "rank": own.place, "name": own.team.name}
            for own in places(event)
        ]
    names = distinct_names(event)
    return [
        {
            "stage": names[stage_state.stage.pk],
            "pool": pool.name,
            "rank": row.rank,
            "name": event.teams[row.team].name,
            "played": row.played,
            "points": row.points,
            "twenties": row.twenties,
        }
        for stage_state in event.drawn
        for pool in stage_state.pools
        for row in pool.rows
    ]


def place_records(event: Event) -> list[Record]:
    return [
        {
            "place": place.place,
            "name": place.team.name,
            "club": place.team.club,
            "stage": place.reached.stage.name,
            "pool": place.reached.name,
        }
        for place in places(event)
    ]


def winner_records(event: Event) -> list[Record]:
    return [
        {"stage": pool.stage.name, "pool": pool.name, "name": team.name, "club": team.club}
        for pool, teams in pool_winners(event)
        for team in teams
    ]


def twenties_records(event: Event) -> list[Record]:
    stages = ", ".join(stage_state.stage.name for stage_state in twenties_stages(event))
    return [
        {
            "place": own.place,
            "name": own.team.name,
            "club": own.team.club,
            "twenties": own.twenties,
            "stages": stages,
        }
        for own in twenties_race(event)
    ]


EXPORTS = {
    "entrants": Export(
        gettext_lazy("Entrants"),
        ("name", "seed", "attendance", "player_1", "club", "player_2", "club_2"),
        entrant_records,
    ),
    "schedule": Export(
        gettext_lazy("Schedule"),
        (*roles.USUAL[:6], "state", "score_a", "score_b", "winner", "ending"),
        schedule_records,
    ),
    "results": Export(gettext_lazy("Every round"), roles.ROLES, result_records),
    "standings": Export(
        gettext_lazy("Standings"),
        ("stage", "pool", "rank", "name", "played", "points", "twenties"),
        standings_records,
    ),
    "places": Export(
        gettext_lazy("Final places"), ("place", "name", "club", "stage", "pool"), place_records
    ),
    "winners": Export(
        gettext_lazy("Pool winners"), ("stage", "pool", "name", "club"), winner_records
    ),
    "twenties": Export(
        gettext_lazy("The twenties race"),
        ("place", "name", "club", "twenties", "stages"),
        twenties_records,
    ),
}


def export_records(tournament: Tournament, name: str) -> list[Record]:
    """Read from one snapshot, so that a save part-way through cannot tear it."""
    with consistent_read():
        return list(EXPORTS[name].records(load_event(tournament.pk)))


# The label and the header of each blank sheet.
BLANKS = {
    "singles": (gettext_lazy("Entry list, singles"), ("name", "club")),
    "doubles": (gettext_lazy("Entry list, doubles"), ("player_1", "player_2", "club", "team")),
    "points": (gettext_lazy("Results, 2/1/0 points"), roles.USUAL),
    "totals": (
        gettext_lazy("Results, board totals"),
        tuple(column.replace("points", "total") for column in roles.USUAL),
    ),
}
