"""Works out what importing a places file would change, without writing anything."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext as _

from ....models import Tournament
from ....queries.info import joined_names
from ....rules.names import short_list
from ..parsed_results import BadRows, NearMiss, Problem
from .parsed import FilePlace, FileTournament, first_few
from .people import People, Who
from .stored import Stored, StoredTeam, StoredTournaments


class Entry(NamedTuple):
    place: int
    tier: str
    lineup: tuple[Who, ...]

    @property
    def name(self) -> str:
        return joined_names([who.player.name for who in self.lineup])


@dataclass
class TournamentPlan:
    given: FileTournament
    stored: Tournament | None
    is_run_here: bool = False
    added: list[Entry] = field(default_factory=list)
    moved: list[tuple[StoredTeam, Entry]] = field(default_factory=list)
    removed: list[StoredTeam] = field(default_factory=list)
    kept: list[StoredTeam] = field(default_factory=list)  # though the file does not have them

    @property
    def is_corrected(self) -> bool:
        return bool(self.stored and (self.added or self.moved or self.removed))

    @property
    def changes(self) -> list[str]:
        """To one that is stored."""
        added = _("%(name)s is added, in place %(place)s.")
        moved = _("%(name)s moves from place %(old)s to %(place)s.")
        removed = _("%(name)s is removed from place %(place)s.")
        return [
            *(removed % {"name": team.name, "place": _shown(team)} for team in self.removed),
            *(
                moved % {"name": team.name, "old": _shown(team), "place": _shown(entry)}
                for team, entry in self.moved
            ),
            *(added % {"name": e.name, "place": _shown(e)} for e in self.added if self.stored),
        ]


def _shown(own: StoredTeam | Entry) -> str:
    return f"{own.place} ({own.tier})" if own.tier else str(own.place or "–")


@dataclass
class Plan:
    tournaments: list[TournamentPlan]
    new_players: list[Who]
    respelled: list[tuple[Who, str]]
    near_misses: list[NearMiss]
    notes: list[str]

    @property
    def changes(self) -> list[str]:
        return [f"{own.given}: {change}" for own in self.tournaments for change in own.changes]

    @property
    def any_has_only_places(self) -> bool:
        """Whether any of its tournaments will have no games."""
        return not all(own.is_run_here for own in self.tournaments)

    @property
    def counts(self) -> dict[str, int]:
        new = sum(own.stored is None for own in self.tournaments)
        corrected = sum(own.is_corrected for own in self.tournaments)
        return {
            "new": new,
            "corrected": corrected,
            "known": len(self.tournaments) - new - corrected,
            "places": sum(len(own.added) for own in self.tournaments),
            "players": len(self.new_players),
        }

    @property
    def fingerprint(self) -> str:
        shown = [(own.given, own.stored and own.stored.pk) for own in self.tournaments]
        respelled = [(who.player.name, name) for who, name in self.respelled]
        seen = repr((shown, self.changes, self.counts, respelled))
        return hashlib.sha256(seen.encode()).hexdigest()[:16]

    def __str__(self) -> str:
        return (
            _(
                "New tournaments: %(new)d. Corrected: %(corrected)d. Stored already: %(known)d. "
                "New places: %(places)d. New players: %(players)d."
            )
            % self.counts
        )


def plan_places(
    organization_id: int | None,
    given: Sequence[FileTournament],
    answers: Mapping[str, str],
    *,
    replaces: bool = False,
) -> Plan:
    """`answers` say who a near miss is. If the file `replaces`, what it lacks is removed."""
    people, stored = People(organization_id), StoredTournaments(organization_id, given)
    present = [
        [people.by_id[pk] for team in found.teams for pk in team.players] if found else []
        for found in stored.found
    ]
    each = list(zip(given, stored.found, present, strict=True))
    people.learn([(own, here) for own, found, here in each if not _is_run_here(found)], answers)
    plans, notes, problems = [], [], []
    for own, found, here in each:
        plan = TournamentPlan(own, found.tournament if found else None, _is_run_here(found))
        if not plan.is_run_here:
            lineups, teams = people.lineups(own, here), found.teams if found else []
            problems += _problems(plan, lineups, teams)
            _compare(plan, lineups, teams, replaces)
        plans.append(plan)
        if note := _note(plan, stored):
            notes.append(Problem(own.row, note))
    if problems:
        raise BadRows(problems)
    told = first_few([str(note) for note in (*notes, *sorted(people.notes))])
    if people.has_unchecked_names:
        told.append(_("There are so many new names that not all were checked for misspellings."))
    return Plan(plans, people.new, people.respelled, people.near_misses, told)


def _is_run_here(found: Stored | None) -> bool:
    return found is not None and found.is_run_here


def _problems(
    plan: TournamentPlan, lineups: Sequence[tuple[Who, ...]], teams: Sequence[StoredTeam]
) -> list[Problem]:
    problems = []
    if plan.stored and plan.stored.team_size < plan.given.team_size:
        cause = _("%(name)s is stored as singles. Delete it first, or give the pairs a division.")
        problems.append(Problem(plan.given.row, cause % {"name": plan.given}))
    if plan.given.team_size == 1 and any(team.players[1:] for team in teams):
        cause = _(
            "%(name)s is stored as doubles. Give the singles a division, "
            "or write an unknown partner as “?”."
        )
        problems.append(Problem(plan.given.row, cause % {"name": plan.given}))
    first: dict[Who, FilePlace] = {}
    for place, lineup in zip(plan.given.places, lineups, strict=True):
        for who in lineup:
            if who in first:  # Under two spellings, since the reader lets no name in twice.
                cause = _("%(name)s has a place in row %(row)d too, under another spelling.")
                words = {"name": who.player.name, "row": first[who].row}
                problems.append(Problem(place.row, cause % words))
            first[who] = place
    return problems


def _compare(
    plan: TournamentPlan,
    lineups: Sequence[tuple[Who, ...]],
    teams: Sequence[StoredTeam],
    replaces: bool,
) -> None:
    unlisted = {frozenset(team.players): team for team in teams}
    taken = set()
    for place, lineup in zip(plan.given.places, lineups, strict=True):
        team = unlisted.pop(frozenset(who.player.pk for who in lineup), None)
        tier = team.tier if team and place.tier is None else place.tier or ""
        entry = Entry(place.place, tier, lineup)
        if team is None:
            plan.added.append(entry)
        elif (team.place, team.tier) != (entry.place, entry.tier):
            plan.moved.append((team, entry))
        if team is None or team.place != entry.place:
            taken.add(entry.place)
    listed = {who.player.pk for lineup in lineups for who in lineup}
    # A file with most of the tournament corrects it. A few rows only add to it.
    is_correction = 2 * len(unlisted) <= len(teams)
    for team in unlisted.values():
        is_displaced = listed.intersection(team.players) or (is_correction and team.place in taken)
        (plan.removed if replaces or is_displaced else plan.kept).append(team)


def _note(plan: TournamentPlan, stored: StoredTournaments) -> str:
    if plan.stored is None and (other := stored.on_another_day(plan.given)):
        note = _(
            "%(name)s has the same places as the one of %(date)s, which is stored already. "
            "If they are one tournament, delete one of them."
        )
        return note % {"name": plan.given, "date": other.date}
    if plan.stored is None:
        other = stored.lookalike(plan.given)
        note = _(
            "%(name)s has the day and the players of %(other)s, which is stored already. "
            "If they are one tournament, delete one of them."
        )
        return note % {"name": plan.given, "other": other.name} if other else ""
    if plan.is_run_here:
        note = _(
            "%(name)s is run on this installation, so its own results count and not the file's."
        )
        return note % {"name": plan.stored.name}
    if plan.kept:
        note = _("%(name)s keeps places that the file does not have: %(names)s.")
        names = [f"{team.name} ({team.place or '–'})" for team in plan.kept]
        return note % {"name": plan.given, "names": short_list(names, 10)}
    return ""
