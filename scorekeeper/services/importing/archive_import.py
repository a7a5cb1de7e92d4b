"""Opens an event that has come from another installation: whole, or not at all."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from django.db import OperationalError, models
from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...models import (
    Alert,
    Appearance,
    Disc,
    EntryTerms,
    Incident,
    LogEntry,
    Match,
    Member,
    Organization,
    Player,
    Pool,
    PoolEntry,
    Registration,
    Round,
    Shot,
    Stage,
    Team,
    TieDecision,
    Tournament,
)
from ...queries.rights import roster_seen_by
from ...rules.refusals import Refusal
from ..bulk import insert_rows
from ..change import organizing, writing
from ..entrants.players import edit_player
from ..events.replacing import hand_over, set_aside
from ..events.tournaments import create_tournament
from ..slugs import free_slug
from .archive_validation import Damaged, validate_import

# What travels with an event, each after those that it refers to, with its path to the event.
PARTS: dict[type[models.Model], str] = {
    Player: "",
    Team: "tournament",
    Member: "team__tournament",
    Stage: "tournament",
    Pool: "stage__tournament",
    PoolEntry: "team__tournament",
    TieDecision: "stage__tournament",
    Match: "tournament",
    Appearance: "match__tournament",
    Round: "match__tournament",
    Disc: "round__match__tournament",
    Shot: "match__tournament",
    Incident: "match__tournament",
    Alert: "match__tournament",
    LogEntry: "tournament",
    EntryTerms: "tournament",
    Registration: "tournament",
}

Ids = dict[type[models.Model], dict[int, int]]


@dataclass
class ArchivedEvent:
    """`rows` are unsaved. Each is under the id by which the others refer to it."""

    settings: dict[str, Any]
    rows: dict[type[models.Model], dict[int, Any]]


@cache
def _references(model: type[models.Model]) -> list[tuple[str, Any]]:
    return [(f.attname, f.related_model) for f in model._meta.concrete_fields if f.is_relation]


def renumber(row: models.Model, ids: Ids) -> None:
    """Change every reference that the row makes, also those inside its JSON."""
    for name, model in _references(type(row)):
        if model in ids and (old := getattr(row, name)) is not None:
            setattr(row, name, ids[model][old])
    if isinstance(row, Stage):
        row.intake = [[ids[Team][team] for team in group] for group in row.intake]
    elif isinstance(row, TieDecision):
        row.order = [ids[Team][team] for team in row.order]


def import_archive(
    actor: Actor,
    event: ArchivedEvent,
    *,
    replace: bool = False,
    organization: Organization | None = None,
) -> Tournament:
    """If its address is taken it gets another, unless it is to `replace` the event that has it.

    An event that is replaced is set aside, and its cards score in this one.
    """
    with writing():
        settings = dict(event.settings)
        old = Tournament.objects.filter(slug=settings["slug"]).first()
        if old and replace and not old.is_kitchen_game:
            set_aside(actor, old)
        elif old:
            settings["slug"], old = free_slug(old.slug), None
        organization = old.organization if old else organization
        tournament = create_tournament(actor, organization=organization, **settings)
        try:
            respelled = _fill(actor, tournament, event)
        except (OperationalError, Damaged):
            raise
        except Refusal as refusal:
            raise Damaged(str(refusal)) from refusal
        except Exception as error:  # Whatever fails here would otherwise fail on a page.
            raise Damaged(_("Its parts do not fit together.")) from error
        if old:
            tournament.links.all().delete()
            hand_over(old, tournament)
            if old.registrations.exists():
                with organizing(actor.agreeing(), tournament.pk) as change:
                    change.log("registrations-carried")
        for known, player in respelled if old and actor.is_officer_of(old.organization_id) else []:
            # An archive from before a correction here must not undo it.
            if old and not old.log.filter(action="renamed", details__old=player.name).exists():
                edit_player(actor, known, player.name, player.club)
        return Tournament.objects.get(pk=tournament.pk)


Respelled = list[tuple[Player, Player]]


def _fill(actor: Actor, tournament: Tournament, event: ArchivedEvent) -> Respelled:
    """Writes the rows. Returns (roster's, archive's) for players whose name or club differs."""
    with organizing(actor, tournament.pk) as change:
        change.checks_invariants, change.edited.is_scoring = False, True
        tournament.log.all().delete()
        roster = {each.uid: each for each in roster_seen_by(None, tournament.organization_id)}
        players = event.rows[Player]
        known = {n: roster[player.uid] for n, player in players.items() if player.uid in roster}
        ids: Ids = {}
        for model, rows in event.rows.items():
            new = [row for n, row in rows.items() if model is not Player or n not in known]
            for row in new:
                renumber(row, ids)
                row.tournament_id, row.owner_id = tournament.pk, tournament.owner_id
                row.organization_id = tournament.organization_id
            # SQLite may read a fraction from JSON with its last digit changed.
            if model in (Disc, EntryTerms):
                model._default_manager.bulk_create(new, batch_size=500)
            elif new:
                insert_rows(new)
            saved = rows | known if model is Player else rows
            ids[model] = {number: row.pk for number, row in saved.items()}
        change.tournament.version = max(
            (e.version for e in event.rows[LogEntry].values()), default=0
        )
        validate_import(change)
        change.forget_journal()
        change.log("archive-opened")
    pairs = [(known[number], players[number]) for number in known]
    return [(old, new) for old, new in pairs if (old.name, old.club) != (new.name, new.club)]
