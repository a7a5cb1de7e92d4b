"""Finds the stored tournament that a file means, so that none comes to count twice."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from django.db.models import Exists, OuterRef, QuerySet

from ....models import Match, Member, Stage, Tournament
from ....queries.finishes import finishes_of
from ....rules.names import same_name_key
from .parsed import FileTournament, folded

# Each line-up's names, with its place.
Places = frozenset[tuple[frozenset[str], int]]


@dataclass(eq=False)
class StoredTeam:
    pk: int
    name: str
    place: int | None
    tier: str
    players: list[int] = field(default_factory=list)


@dataclass(eq=False)
class Stored:
    """One that `is_run_here` has its own results, or will have, and a file never changes it."""

    tournament: Tournament
    is_run_here: bool
    teams: list[StoredTeam] = field(default_factory=list)


def candidates(organization_id: int | None) -> QuerySet[Tournament]:
    own = Tournament.objects.filter(organization=organization_id or 0)
    return own.filter(is_set_aside=False, is_quick_match=False).order_by("pk")


class StoredTournaments:
    """`found` has one, or None, for each of the file's tournaments."""

    def __init__(self, organization_id: int | None, given: Sequence[FileTournament]) -> None:
        rows = candidates(organization_id).select_related("meeting")
        rows = rows.annotate(
            is_drawn=Exists(Match.objects.current().filter(tournament=OuterRef("pk")))
        )
        staged = Stage.objects.current().filter(tournament__organization=organization_id or 0)
        with_stages = set(staged.values_list("tournament", flat=True))
        stored = [
            Stored(row, row.is_drawn or (row.pk in with_stages and not row.places_key))
            for row in rows
        ]
        by_key = {each.tournament.places_key: each for each in reversed(stored)}
        self.found = [by_key.get(tournament.key) for tournament in given]
        self._unclaimed: dict[date, list[Stored]] = defaultdict(list)
        self._by_places: dict[str, dict[Places, Tournament]] = {}
        claimed = set(self.found)
        for each in stored:
            if each not in claimed:
                self._unclaimed[each.tournament.date].append(each)
        for test in (_has_its_name, _was_played_so):
            for number, tournament in enumerate(given):
                same_day = [] if self.found[number] else self._unclaimed[tournament.date]
                if fits := [each for each in same_day if test(each, tournament)]:
                    best = max(fits, key=lambda each: _in_common(each, tournament))
                    self.found[number] = best
                    same_day.remove(best)
        _read_teams([each for each in self.found if each and not each.is_run_here])

    def lookalike(self, tournament: FileTournament) -> Tournament | None:
        """One of the same day, with nearly the same people, that the file does not name."""
        for each in self._unclaimed[tournament.date]:
            is_same_size = each.tournament.team_size == tournament.team_size
            if is_same_size and 4 * _in_common(each, tournament) >= 3 * len(tournament.places):
                return each.tournament
        return None

    def on_another_day(self, tournament: FileTournament) -> Tournament | None:
        """One of the same name and places that the file does not name: its date was corrected."""
        name = folded(tournament.name)
        if name not in self._by_places:
            self._by_places[name] = {
                frozenset(_places(each).items()): each.tournament
                for same_day in self._unclaimed.values()
                for each in same_day
                if folded(each.tournament.name) == name
            }
        return self._by_places[name].get(_listed(tournament)) if tournament.places[2:] else None


def _has_its_name(stored: Stored, given: FileTournament) -> bool:
    """A workbook adds Singles or Doubles, and puts a division under its meeting's name."""
    own = stored.tournament
    names = [own.name, f"{own.meeting.name} {own.name}"] if own.meeting else [own.name]
    if not own.places_key:
        names.append(own.slug)
    if folded(given.name) in map(folded, names):
        return True
    return own.team_size == given.team_size and _bare(given.name) in map(_bare, names)


def _bare(name: str) -> str:
    return re.sub(r"( (singles|doubles))+$", "", folded(name))


def _was_played_so(stored: Stored, given: FileTournament) -> bool:
    """Under another name, but with everyone in the very same place."""
    listed = _listed(given)
    return stored.is_run_here and len(listed) > 2 and set(_places(stored).items()) == listed


def _listed(given: FileTournament) -> Places:
    return frozenset((frozenset(map(same_name_key, own.names)), own.place) for own in given.places)


def _in_common(stored: Stored, given: FileTournament) -> int:
    places = _places(stored)
    return sum(frozenset(map(same_name_key, each.names)) in places for each in given.places)


def _places(stored: Stored) -> dict[frozenset[str], int]:
    return {
        frozenset(same_name_key(player.name) for player in players): finish.place
        for players, finish in finishes_of(stored.tournament).finishers
    }


def _read_teams(stored: Sequence[Stored]) -> None:
    by_id = {each.tournament.pk: each for each in stored}
    members = Member.objects.current().filter(team__is_current=True, team__tournament__in=by_id)
    columns = ("team", "team__name", "team__final_place", "team__final_tier")
    teams: dict[int, StoredTeam] = {}
    for tournament, player, *team in members.values_list("team__tournament", "player", *columns):
        if team[0] not in teams:
            teams[team[0]] = StoredTeam(*team)
            by_id[tournament].teams.append(teams[team[0]])
        teams[team[0]].players.append(player)
