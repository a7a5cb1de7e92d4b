"""Saves what a damaged database holds beyond its backup, as far as that can still be read."""

from contextlib import suppress
from typing import NamedTuple

from django.db import DatabaseError

from ...access.actors import OPERATOR, as_organizer
from ...models import Organization, Organizer, Tournament
from ...rules.refusals import Refusal
from ...services.importing.archive_import import import_archive
from ..archives.reading import read_archive
from ..archives.writing import write_archive


class Newer(NamedTuple):
    """An event that has changed since the backup. It has no archive if it cannot be read."""

    name: str
    owner_id: int
    organization_id: int
    archive: bytes | None


def newer_events(backup_alias: str) -> list[Newer]:
    versions = dict(Tournament.objects.using(backup_alias).values_list("pk", "version"))
    with suppress(DatabaseError, ValueError):
        # A kitchen game would come back as an organizer's, with its players on their roster.
        events = list(
            Tournament.objects.filter(is_set_aside=False).exclude(owner=None).order_by("pk")
        )
        changed = [event for event in events if event.version > versions.get(event.pk, -1)]
        return [
            Newer(event.name, event.owner_id or 0, event.organization_id or 0, _archive_of(event))
            for event in changed
        ]
    return [Newer("any event", 0, 0, None)]


def bring_back(event: Newer) -> bool:
    """In place of the backup's copy, which is set aside. Says whether that could be done."""
    organization = Organization.objects.filter(pk=event.organization_id).first()
    owner = Organizer.objects.filter(pk=event.owner_id).first()
    owner = organization.owner if organization else owner
    if event.archive:
        with suppress(Refusal):
            actor = as_organizer(owner) if owner else OPERATOR
            import_archive(
                actor, read_archive(event.archive), replace=True, organization=organization
            )
            return True
    return False


def _archive_of(event: Tournament) -> bytes | None:
    with suppress(DatabaseError, Refusal, LookupError, ValueError):
        return write_archive(event)
    return None
