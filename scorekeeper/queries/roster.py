"""Matches names on an entry list to the players that an organizer already knows."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ..models import Member, Organizer, Player, Tournament
from ..rules.names import same_name_key
from .rights import roster_seen_by


@dataclass(frozen=True)
class Person:
    """`player_id` picks a known player; `is_new` says this is somebody else of the same name."""

    name: str
    club: str = ""
    player_id: int | None = None
    is_new: bool = False


@dataclass(frozen=True)
class Entrant:
    people: tuple[Person, ...]
    title: str = ""


@dataclass(frozen=True)
class Recognised:
    """`entered`: this very team is in already. `clash`: one of its players is in another."""

    entrant: Entrant
    players: tuple[Player | None, ...]
    status: Literal["new", "entered", "clash"]


def recognise(
    organization_id: int | None,
    tournament: Tournament | None,
    entrants: Sequence[Entrant],
    viewer: Organizer | None = None,
) -> list[Recognised]:
    """A name that stands twice in a list is two people, and the same two each time it is read.

    A `viewer` who is no officer finds nobody of whom they could not know: to them, a player of
    private events alone is a new person.
    """
    team_of: dict[int, int] = {}
    if tournament is not None:
        members = Member.objects.current().filter(
            team__tournament=tournament, team__is_current=True
        )
        team_of = dict(members.values_list("player_id", "team_id"))
    known = roster_seen_by(viewer, organization_id, with_public=True)
    roster = sorted(known, key=lambda p: (p.pk not in team_of, p.pk))
    found = iter(_find([person for entrant in entrants for person in entrant.people], roster))
    recognised = []
    for entrant in entrants:
        players = tuple(next(found) for _person in entrant.people)
        teams = {team_of.get(player.pk) if player else None for player in players}
        status: Literal["new", "entered", "clash"] = (
            "new" if teams == {None} else "entered" if len(teams) == 1 else "clash"
        )
        recognised.append(Recognised(entrant, players, status))
    return recognised


def _find(people: list[Person], roster: list[Player]) -> list[Player | None]:
    by_id = {player.pk: player for player in roster}
    found = [by_id.pop(person.player_id, None) if person.player_id else None for person in people]
    unclaimed = defaultdict(list)
    for player in by_id.values():
        unclaimed[same_name_key(player.name)].append(player)
    # Those whose clubs agree are paired first. Then a missing club, on either side, is no bar.
    for exact in (True, False):
        for index, person in enumerate(people):
            if found[index] or person.is_new:
                continue
            namesakes = unclaimed[same_name_key(person.name)]
            for player in namesakes:
                clubs = same_name_key(person.club), same_name_key(player.club)
                if clubs[0] == clubs[1] or (not exact and not all(clubs)):
                    found[index] = player
                    namesakes.remove(player)
                    break
    return found
