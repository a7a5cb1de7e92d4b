"""Carries out a plan, all or nothing. It is made before the lock, and again if it is outdated."""

from collections.abc import Callable, Sequence
from itertools import chain, count

from django.db import IntegrityError
from django.utils.text import slugify
from django.utils.translation import gettext as _

from ....access.actors import Actor
from ....models import LogEntry, Member, Organization, Player, Season, Team, Tournament
from ....rules.refusals import Conflict
from ...accounts.organizations import locked
from ...bulk import insert_rows
from ...change import organizing, writing
from ...entrants.team_names import rename_teams
from ...seasons.joining import join
from .plan import Entry, Plan, TournamentPlan
from .stored import candidates


class PlacesImport:
    """`plan` is what a preview shows, and after `save` it is what was done."""

    def __init__(self, organization_id: int | None, planner: Callable[[int | None], Plan]) -> None:
        self._planner = planner
        self._basis = _basis(organization_id)
        self.plan = planner(organization_id)

    def save(
        self,
        actor: Actor,
        organization: Organization,
        season: Season | None,
        previewed: str | None = None,
    ) -> None:
        actor.check_is_officer_of(organization.pk)
        with writing():
            organization = locked(organization)
            if _basis(organization.pk) != self._basis:
                self.plan = self._planner(organization.pk)
            if previewed not in (None, self.plan.fingerprint):
                raise Conflict(_("The preview has changed. Look it over, then save again."))
            plans = self.plan.tournaments
            _save_players(organization, self.plan)
            new = [plan for plan in plans if plan.stored is None]
            created = _create(actor, organization, new, bool(season and season.is_private))
            if season:
                join(actor, season, [*created, *(plan.stored for plan in plans if plan.stored)])
            corrected = {
                plan.stored.pk: plan for plan in plans if plan.stored and plan.is_corrected
            }
            for pk in sorted(corrected):
                _correct(actor, pk, corrected[pk])


def _basis(organization_id: int | None) -> tuple[list[object], list[object]]:
    """What a plan rests on. A score leaves a tournament's stamp alone."""
    roster = Player.objects.filter(organization=organization_id or 0).order_by("pk")
    return (
        list(candidates(organization_id).values_list("pk", "stamp")),
        list(roster.values_list("pk", "name", "club")),
    )


def _save_players(organization: Organization, plan: Plan) -> None:
    """A misspelling is remembered, so that the same file finds the same player again."""
    for who, name in plan.respelled:
        who.player.remember_names(name)
        if who.player.pk:
            who.player.save(update_fields=["earlier_names"])
    if players := [who.player for who in plan.new_players]:
        for player in players:
            player.organization_id, player.owner_id = organization.pk, organization.owner_id
        insert_rows(players)


def _create(
    actor: Actor, organization: Organization, plans: Sequence[TournamentPlan], is_private: bool
) -> list[Tournament]:
    if not plans:
        return []
    taken = set(Tournament.objects.values_list("slug", flat=True))
    tournaments = [
        Tournament(
            slug=_claim_slug(plan, taken),
            name=plan.given.name,
            date=plan.given.date,
            team_size=plan.given.team_size,
            places_key=plan.given.key,
            organization_id=organization.pk,
            owner_id=organization.owner_id,
            is_private=is_private,
            version=1,
        )
        for plan in plans
    ]
    try:
        insert_rows(tournaments)
    except IntegrityError as error:  # Another organization took one of the addresses meanwhile.
        raise Conflict(_("The preview has changed. Look it over, then save again.")) from error
    organization.owner.tournaments.add(*tournaments)
    each = list(zip(tournaments, plans, strict=True))
    entries = [
        (_team(tournament.pk, seed, entry), entry)
        for tournament, plan in each
        for seed, entry in enumerate(plan.added, 1)
    ]
    insert_rows([team for team, _entry in entries])
    insert_rows([member for team, entry in entries for member in _members(team, entry)])
    for tournament, plan in each:
        if len({entry.name for entry in plan.added}) < len(plan.added):
            rename_teams(tournament.pk)
    LogEntry.objects.bulk_create(
        LogEntry(
            tournament=tournament,
            version=1,
            actor=actor.name,
            action="places-imported",
            details={"count": len(plan.added)},
        )
        for tournament, plan in each
    )
    return tournaments


def _claim_slug(plan: TournamentPlan, taken: set[str]) -> str:
    """With the year, or for one that is held more often, the day."""
    base, day = slugify(plan.given.name)[:48].strip("-") or "event", plan.given.date
    yearly = base if str(day.year) in base else f"{base}-{day.year}"
    slugs = chain([yearly, f"{base}-{day}"], (f"{base}-{day}-{n}" for n in count(2)))
    slug = next(slug for slug in slugs if slug not in taken)
    taken.add(slug)
    return slug


def _team(tournament_id: int, seed: int, entry: Entry) -> Team:
    return Team(
        tournament_id=tournament_id,
        name=entry.name,
        seed=seed,
        attendance=Team.Attendance.HERE,
        final_place=entry.place,
        final_tier=entry.tier,
    )


def _members(team: Team, entry: Entry) -> list[Member]:
    return [
        Member(team_id=team.pk, player_id=who.player.pk, position=position)
        for position, who in enumerate(entry.lineup)
    ]


def _correct(actor: Actor, pk: int, plan: TournamentPlan) -> None:
    """As any other change, so the log can take it back. The plan has said what it does."""
    with organizing(actor.agreeing(), pk) as change:
        teams = {team.pk: team for team in Team.objects.current().filter(tournament=pk)}
        change.retire([teams.pop(team.pk) for team in plan.removed])
        fields = ("final_place", "final_tier", "seed")
        before = {team: {name: getattr(team, name) for name in fields} for team in teams.values()}
        for stored, entry in plan.moved:
            teams[stored.pk].final_place, teams[stored.pk].final_tier = entry.place, entry.tier
        added = [_team(pk, 0, entry) for entry in plan.added]
        in_order = sorted(
            [*teams.values(), *added], key=lambda team: (not team.final_place, team.final_place)
        )
        for seed, team in enumerate(in_order, 1):
            team.seed = seed
        edits = {
            team: {name: old for name, old in was.items() if getattr(team, name) != old}
            for team, was in before.items()
        }
        change.save_edits({team: was for team, was in edits.items() if was})
        change.add_all(added)
        change.add_all([m for own in zip(added, plan.added, strict=True) for m in _members(*own)])
        rename_teams(pk)
        change.log("places-corrected", count=len(plan.changes))
