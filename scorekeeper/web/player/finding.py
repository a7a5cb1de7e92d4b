"""The list in which a person looks for their own name. Each of a pair has a row."""

from typing import NamedTuple

from ...queries.event_state import Event
from ...queries.info import TeamInfo, joined_names
from ...queries.name_order import in_name_order
from ...rules.searching import is_found, spellings
from ..public.parts import by_name
from ..public.paths import Paths


class Finding(NamedTuple):
    name: str
    detail: str
    url: str
    key: str
    is_found: bool


def findings(event: Event, typed: str) -> list[Finding]:
    paths = Paths(event.tournament)
    rows = [row for team in by_name(event) for row in _rows(team, paths.team(team.id), typed)]
    return in_name_order(rows)


def _rows(team: TeamInfo, url: str, typed: str) -> list[Finding]:
    def row(name: str, detail: str, claim: str, *found_by: str) -> Finding:
        key = spellings(" ".join(found_by))
        return Finding(name, detail, f"{url}#{claim}", key, is_found(typed, key))

    names = [player.name for player in team.players]
    if len(names) < 2:
        return [row(team.name, team.club, "me", team.name, *names, team.club)]
    # Never by the partner's name, or the first row found could be the wrong one of the two.
    title = team.name.removeprefix(joined_names(names))
    return [
        row(
            player.name,
            " · ".join(filter(None, (team.name, player.club))),
            f"me-{player.id}",
            *(player.name, title, player.club),
        )
        for player in team.players
    ]
